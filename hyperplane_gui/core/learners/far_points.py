"""Stray points far beyond all the others, which would leave a solver no digits for the rest."""

import numpy as np

from hyperplane_gui.core.arrays import Array, sampled
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import short

FURTHEST = 1e11


def refuse_far_points(X: Array) -> None:
    """Refuse a stray value such as 1e20 for "missing": beside it, the other points have no digits left to differ in."""
    flat = X.ravel("K")
    if len(X) < 4 or np.vdot(flat, flat) < 1e18 or max(X.max(), -X.min()) < 1e9:  # the first test is the quicker
        return
    for x in X.T:
        distances = np.abs(x - np.median(sampled(x, 1024)))
        outer = np.sort(distances)[(len(X) + 1) // 2 :]
        if ((outer[1:] > np.maximum(FURTHEST * outer[:-1], 1e9)) & (outer[:-1] > 0)).any():
            message = tr(
                "The value {value} is over 1e11 times further out than most, which is beyond the arithmetic. "
                "Remove or correct that point.",
                value=short(x[distances.argmax()]),
            )
            raise Refusal(message)


def drawn_in(X: Array) -> tuple[Array, Array | None]:
    """X with its very far points drawn in, and by what factor. They hardly count here, so must not set the scale."""
    some = sampled(X, 1024)
    low, middle, high = np.sort(some, axis=0)[[len(some) // 4, len(some) // 2, 3 * len(some) // 4]]
    limit = np.where(high - low > 1e-12 * np.abs(middle), np.maximum(1e3 * (high - low), 1e-150), np.inf)
    if (X.max(axis=0) - X.min(axis=0) <= limit).all():
        return X, None
    anchor = some[(np.abs(some - middle) / limit).max(axis=1).argmin()]
    factor = np.maximum((np.abs(X - anchor) / limit).max(axis=1), 1.0)
    if np.count_nonzero(factor > 1) > 1 + len(X) // 20:  # not stray points but the feature's shape, as of a Gaussian
        return X, None
    factor = np.minimum(factor, 1e8)
    return anchor + (X - anchor) / factor[:, None], factor
