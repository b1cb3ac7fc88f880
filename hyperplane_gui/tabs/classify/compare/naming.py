"""Where to write the name of each line, so that it cannot be taken for another's."""

import numpy as np

from hyperplane_gui.canvas.labels import Labels
from hyperplane_gui.canvas.mapping import Box
from hyperplane_gui.canvas.sketch import unit
from hyperplane_gui.core.arrays import Array

GAP = 6.0  # pixels between a line and its name
_AMPLE = 16.0  # a name this far from every other line is plainly not theirs
_ALONG = np.repeat([0.04, 0.96, 0.1, 0.9, 0.17, 0.83, 0.24, 0.76, 0.32, 0.68, 0.41, 0.59], 2)[:, None]
_SIDES = np.tile([1.0, -1.0], len(_ALONG) // 2)[:, None]


def places(lines: Array, sizes: Array, box: Box, labels: Labels) -> list[tuple[Array, Array]]:
    """For each name, a pixel on its line and the direction from there to the name.

    `lines` holds the two end pixels of each. The first are named, by texts of `sizes`, and any others are only avoided,
    as is whatever `labels` already avoids.
    """
    normals = np.array([unit(end - start)[::-1] * (1, -1) for start, end in lines])
    offsets = (normals * lines[:, 0]).sum(axis=1)
    spots = np.empty((0, 2)) if labels.spots is None else labels.spots
    low, high = np.hsplit(np.reshape(labels.taken, (-1, 4)), 2)
    found, taken = [], np.hstack((high + low, high - low)) / 2  # centres and half sizes
    for (start, end), normal, half in zip(lines, normals, sizes / 2, strict=False):
        feet, sides = start + _ALONG * (end - start), _SIDES * normal
        centres = feet + sides * (GAP + half / (np.abs(normal).max() or 1.0))
        # Lines that run together here share their names.
        apart = np.abs(feet @ normals.T - offsets) + 50 * np.abs(normals @ unit(end - start)) > 5
        clear = np.abs(centres @ normals.T - offsets) - np.abs(normals) @ half
        score = np.where(apart, clear, _AMPLE).min(axis=1).clip(-8, _AMPLE) - 0.1 * np.arange(len(feet))
        score -= 100 * ((centres - half < box[:2]) | (centres + half > box[2:])).any(axis=1)
        score -= 100 * (np.abs(centres[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(axis=2).any(axis=1)
        across, down = (np.abs(centres[:, k, None] - spots[:, k]) < half[k] + 6 for k in range(2))
        score -= 20 * (across & down).any(axis=1)
        best = int(score.argmax())
        found.append((feet[best], sides[best]))
        taken = np.vstack((taken, [*centres[best], *half]))
    return found
