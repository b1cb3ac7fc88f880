"""A small square matrix that stands for all the points of a least-squares problem."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.core.arrays import Array, blocks
from hyperplane_gui.core.progress import checkpoint

Fill = Callable[[Array, slice], None]
MANY = 20_000  # rows, from which on the faster way is worth a try
_APART = 1e-4  # the least eigenvalue of the columns' cosines at which AᵀA keeps about twelve digits


def triangle(n: int, width: int, fill: Fill) -> Array:
    """The square R of A = QR, for a tall A of shape (n, width) that `fill` writes some rows at a time.

    ‖Av‖ = ‖Rv‖ for every v. R is also the Cholesky factor of AᵀA, which is several times faster to make, but squares
    the rounding error: it is used only if the columns are far from parallel, in a sample and then in all the rows.
    """
    if n >= max(MANY, 100 * width) and _far_apart(_gram(fill, range(0, n, n // (10 * width + 200) | 1), width)):
        gram = np.zeros((width, width))
        for rows in blocks(n, max(2048, 2**17 // width)):
            checkpoint(rows.start / n)
            gram += _gram(fill, range(n)[rows], width)
        if _far_apart(gram):
            return np.linalg.cholesky(gram).T
    R = np.zeros((width, width))
    for rows in blocks(n, max(2 * width, 2**15 // width)):
        checkpoint(rows.start / n)
        A = np.empty((rows.stop - rows.start + width, width), order="F")
        fill(A[:-width], rows)
        A[-width:] = R
        R = np.asarray(np.linalg.qr(A, mode="r"))
    return R


def _gram(fill: Fill, rows: range, width: int) -> Array:
    A = np.empty((len(rows), width), order="F")
    fill(A, slice(rows.start, rows.stop, rows.step))
    return A.T @ A


def _far_apart(gram: Array) -> bool:
    lengths = np.sqrt(gram.diagonal())
    measurable = lengths.min() > 1e-100 and lengths.max() < 1e150
    return bool(measurable and np.linalg.eigvalsh(gram / lengths / lengths[:, None])[0] > _APART)
