"""Frames as an animated GIF. All share one palette, so nothing flickers and only what moves is stored."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.atomic import replacing

MOST_FRAMES = 120


def chosen_steps(last: int) -> list[int]:
    """Every step of a short run. Of a long one, every step at first, where most happens, and then ever fewer."""
    spread = np.geomspace(1, last + 1, MOST_FRAMES) - 1
    return np.unique(np.minimum(np.maximum(spread.round(), np.arange(MOST_FRAMES)), last)).astype(int).tolist()


class Film:
    """Frames are (height, width, 4) arrays of bytes: red, green, blue and one that is ignored."""

    def __init__(self, samples: Sequence[Array]) -> None:
        """The palette comes from the samples. The commonest colours are kept exactly, and edges share the rest."""
        packed = np.concatenate([sample.view("<u4").ravel() for sample in samples]) & 0xFFFFFF
        colours, counts = np.unique(packed, return_counts=True)
        rgb = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
        mixed = Image.fromarray(rgb[None].copy()).quantize(192).getpalette() or []
        self._palette = np.vstack((rgb[np.argsort(-counts)[:63]], np.reshape(mixed, (-1, 3))[:192])).astype(np.float32)
        self._known = np.full(1 << 24, 255, np.uint8)  # each colour's place in the palette; 255 until it is met
        self._frames: list[Image.Image] = []

    def add(self, pixels: Array) -> None:
        packed = pixels.view("<u4")[..., 0] & 0xFFFFFF
        new = np.unique(packed[self._known[packed] == 255]).astype("<u4")
        rgb = new.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        self._known[new] = ((self._palette**2).sum(axis=1) - 2 * rgb @ self._palette.T).argmin(axis=1)
        frame = Image.fromarray(self._known[packed])
        frame.putpalette(self._palette.astype(np.uint8).tobytes())
        self._frames.append(frame)

    def save(self, path: Path) -> None:
        """It plays in about ten seconds or less, and rests at both ends."""
        first, *rest = self._frames
        pace = min(max(10_000 // len(self._frames) // 10 * 10, 80), 700)

        def following() -> Iterator[Image.Image]:
            for i, frame in enumerate(rest):
                checkpoint(i / len(rest))
                yield frame

        durations = [1000, *[pace] * (len(rest) - 1), 2500]
        with replacing(path) as file:
            first.save(
                file, "GIF", save_all=True, append_images=following(), duration=durations, loop=0, optimize=False
            )
