"""Views as pictures. The code that paints the screen paints the image, the SVG and the PDF."""

import base64
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.plot import Plot
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.widgets.tab import Tab

FORMATS = (".png", ".svg", ".pdf")
MAX_PIXELS = 150_000_000
_DPI = 96
Aside = Callable[[Callable[[], Any]], Any]  # calls a function, perhaps in another thread, and gives its result


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise Refusal(tr("“{name}” must end in .png, .svg or .pdf.", name=path.name))


class _PdfPainter(QPainter):
    def drawImage(self, *arguments: Any) -> None:
        """Qt's PDF writer gives an image the opacity of the last brush, which may be a faint shading."""
        self.save()
        self.setBrush(Qt.GlobalColor.black)
        self.setPen(Qt.GlobalColor.black)
        super().drawImage(*arguments)
        self.restore()


class _SvgPainter(QPainter):
    """Qt would compress each image as it is drawn, which stalls the window. A numbered pixel holds its place."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.images: dict[bytes, QImage] = {}

    def drawImage(self, place: QRectF, image: QImage) -> None:  # type: ignore[override]
        pixel = QImage(1, 1, QImage.Format.Format_RGB32)
        pixel.fill(0xFF000000 + len(self.images))
        self.images[base64.b64encode(_png(pixel))] = image.copy()
        super().drawImage(place, pixel)


@dataclass(frozen=True)
class Figure:
    """One view, or several side by side."""

    title: str
    views: tuple[QWidget, ...]

    @property
    def size(self) -> QSize:
        return QSize(sum(view.width() for view in self.views), max(view.height() for view in self.views))

    def pixels(self, scale: float) -> QSize:
        width, height = self.size.width() * scale, self.size.height() * scale
        if not (scale > 0 and width * height <= MAX_PIXELS):
            raise Refusal(tr("The scale must be above 0, and give at most 150 million pixels."))
        return QSize(max(round(width), 1), max(round(height), 1))

    def image(self, scale: float, aside: Aside = operator.call) -> QImage:
        image = QImage(self.pixels(scale), QImage.Format.Format_RGBX8888)
        if image.isNull():
            raise Refusal(tr("There is not enough memory for this."))
        # The first touch of so much memory is half of the work, and numpy lets the window run meanwhile.
        paper = np.array(ink.colour("paper").getRgb(), np.uint8).view(np.uint32)[0]
        aside(partial(np.frombuffer(image.bits(), np.uint32).fill, paper))
        self._paint(QPainter(image), scale)
        # A slide or a page then gives it the size that it has on screen, whatever the scale.
        image.setDotsPerMeterX(dots := round(_DPI * scale / 0.0254))
        image.setDotsPerMeterY(dots)
        return image

    def svg(self, aside: Aside = operator.call) -> bytes:
        buffer, device = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        device.setOutputDevice(buffer)
        device.setResolution(_DPI)
        device.setSize(self.size)
        device.setViewBox(QRect(QPoint(), self.size))
        device.setTitle(self.title)
        device.setDescription("Hyperplane")
        self._paint(painter := _SvgPainter(device))
        return bytes(aside(partial(_finished, bytes(buffer.data().data()), painter.images)))

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device = QPdfWriter(buffer)
        device.setTitle(self.title)
        device.setCreator("Hyperplane")
        device.setResolution(_DPI)
        # Pages are measured in whole points, so round down and leave no white edge.
        points = QSizeF(self.size.width() * 72 // _DPI, self.size.height() * 72 // _DPI)
        device.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        device.setPageMargins(QMarginsF())
        self._paint(_PdfPainter(device))
        return bytes(buffer.data().data())

    def save(self, path: Path, scale: float, aside: Aside = operator.call) -> None:
        """Painting needs the window's thread. The rest goes through `aside`."""
        suffix = path.suffix.lower()
        made = self.svg(aside) if suffix == ".svg" else self.pdf() if suffix == ".pdf" else self.image(scale, aside)

        def write() -> None:
            with replacing(path) as file:
                file.write(made if isinstance(made, bytes) else _png(made))

        aside(write)

    def _paint(self, painter: QPainter, scale: float = 1.0) -> None:
        with painter:
            painter.setRenderHints(
                QPainter.RenderHint.LosslessImageRendering | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(scale, scale)
            painter.fillRect(QRect(QPoint(), self.size), ink.colour("paper"))
            for view in self.views:
                painter.save()
                if isinstance(view, Plot):
                    view.draw(painter)
                else:
                    view.render(painter, QPoint())
                painter.restore()
                painter.translate(view.width(), 0)


def of(tab: Tab[Any]) -> list[Figure]:
    """The figures that are on screen, the main view first."""
    others = [w for w in tab.findChildren(QWidget) if isinstance(w, Plot) or w.objectName() == "histogram"]
    views: list[QWidget] = [tab.canvas, *(view for view in others if view.isVisible() and view is not tab.canvas)]
    figures = [Figure(view.accessibleName(), (view,)) for view in views]
    beside = [view for view in views[1:] if tab.canvas.parent().isAncestorOf(view)]
    if beside:
        both = Figure(tr("Both views, side by side"), (tab.canvas, max(beside, key=QWidget.height)))
        figures.insert(1, both)
    return figures


def _png(image: QImage) -> bytes:
    buffer: Any = QBuffer()
    kind: Any = "PNG"
    if not image.save(buffer, kind):
        raise MemoryError
    return bytes(buffer.data().data())


def _finished(svg: bytes, images: dict[bytes, QImage]) -> bytes:
    svg = re.sub(rb'font-family="([^"]*)"', _with_fallbacks, svg)
    for pixel, image in images.items():
        svg = svg.replace(pixel, base64.b64encode(_png(image)))
    return svg


def _with_fallbacks(found: re.Match[bytes]) -> bytes:
    """Whoever opens the file may have none of the fonts that Qt names."""
    families = found[1].decode().replace("'", "").split(",")
    last = "serif" if families[0] in tex.SERIF else "Arial,sans-serif"
    named = "".join(f"'{family}'," for family in families if family != "Sans Serif")
    return f'font-family="{named}{last}"'.encode()
