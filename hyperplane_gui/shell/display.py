"""Checks made before Qt starts. Without a display or one of its libraries, Qt would abort the process."""

import ctypes
import os
import sys
from importlib import import_module, resources
from pathlib import Path

from hyperplane_gui.text.language import Refusal, tr


def debian_packages() -> list[str]:
    text = (resources.files("hyperplane_gui_resources") / "debian-packages.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _missing(error: Exception) -> Refusal:
    message = tr("A library that Qt needs is missing: {cause}", cause=error)
    if sys.platform == "linux":
        message += "\n" + tr("On Debian or Ubuntu, run:") + "\n  sudo apt install " + " ".join(debian_packages())
    return Refusal(message)


def check_libraries() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _missing(error) from None


def check_display() -> None:
    """Raise a `Refusal` that says what to do, if no window can be opened."""
    check_libraries()
    from PySide6 import QtCore, QtWidgets

    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if QtWidgets.QApplication.instance() or sys.platform != "linux" or platform[:3] not in ("", "xcb", "way"):
        return
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), os.environ.get("WAYLAND_DISPLAY", "wayland-0"))
    if platform != "xcb" and socket.exists():
        return
    if os.environ.get("DISPLAY") and platform != "wayland":
        try:
            ctypes.CDLL(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath) + "/platforms/libqxcb.so")
            if _x_answers():
                return
        except OSError as error:
            raise _missing(error) from None
    raise Refusal(
        tr(
            "There is no display to open the window on. Run it from a desktop, or connect with “ssh -X”. "
            "The commands listed by “hyperplane-gui --help” need no display."
        )
    )


_connections: list[ctypes.c_void_p] = []


def _x_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a bare X server resets when its last client leaves, and would then refuse Qt.
    _connections.append(ctypes.c_void_p(xcb.xcb_connect(None, None)))
    return not xcb.xcb_connection_has_error(_connections[-1])
