"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.language import Refusal, tr


def cause_of(error: Exception) -> str:
    """Why a file could not be read or written, without the paths that the system's message repeats."""
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for this.")
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if exists := target.exists():
            if not target.is_file():
                raise OSError(tr("It is not an ordinary file."))
            target.open("r+b").close()  # a read-only file must refuse, though its folder would let it be replaced
        with draft.open("xb") as file:
            if exists:
                with suppress(OSError):  # memory sticks and some shared folders have no modes
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        checkpoint()
        draft.replace(target)
    except (OSError, MemoryError, UnicodeError) as error:
        raise Refusal(tr("“{name}” could not be saved: {cause}", name=path.name, cause=cause_of(error))) from None
    finally:
        with suppress(OSError):
            draft.unlink()
