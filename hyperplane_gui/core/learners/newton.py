"""Newton's method for a cross-entropy (PRML 4.92), which also notices when there is no minimum to find."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.run import Steps

Expansion = tuple[float, Array, Array]
MAX_STEPS = 1000  # with λ = 1e−100 on separable data the minimum is at t·y ≈ 230, and a step gains about 1
PATIENCE = 50  # steps that may go by with no visible gain, while a far point's curvature dies away
SURE = 7.0  # a margin at which the right class has a probability above 0.999
TIED = 1e-11


def minimise(
    expand: Callable[[Array], Expansion], margins: Callable[[Array], Array] | None, v: Array, strays: bool = False
) -> Steps:
    """Yield v after each step of v ← v − H⁻¹∇E, shortened where a whole one would raise E.

    `expand(v)` is E, ∇E and H. `margins(v)` is linear in v, and E falls as any of them grows: t·y for two classes.
    Pass None when a penalty guarantees a minimum. With `strays`, far points can make H vast and the step tiny long
    before the minimum, so a small step is no sign of the end.
    """
    E, gradient, H = expand(v)
    lowest, stalled = E, 0
    for _ in range(MAX_STEPS):
        step = -_solved(H, gradient)
        gain = -float(gradient @ step)  # twice what the step would save if E were quadratic
        if margins is not None and _endless(margins(v), margins(step)):
            return "no-finite-optimum"
        size, reach = float(np.abs(step).max()), float(np.abs(v).max())
        if size <= 64 * EPS * reach or gain <= EPS**2 * E:
            return "converged"
        # The error squares at each step, so a small one is the last.
        if not strays and size <= 3e-5 * reach and gain <= 1e-9 * E:
            yield v + step
            return "converged"
        length = 1.0
        while (trial := expand(v + length * step))[0] > E * (1 + 64 * EPS) - 1e-4 * length * gain:
            length /= 4
            if length * size <= EPS * reach:
                return "converged"
        v, (E, gradient, H) = v + length * step, trial
        yield v
        lowest, stalled = (E, 0) if lowest * (1 - 64 * EPS) > E else (lowest, stalled + 1)
        if stalled > PATIENCE:
            return "converged"
    return "limit"


def _solved(H: Array, gradient: Array) -> Array:
    """H⁻¹∇E. A trace of damping keeps it finite where far points have left no curvature."""
    damped = H.copy()
    damped.flat[:: len(H) + 1] = H.diagonal() * (1 + 8 * EPS * len(H)) + 1e-300
    return np.linalg.solve(damped, gradient)


def _endless(margins: Array, change: Array) -> bool:
    """Whether E falls for ever: every point is sure, but for ties that the next step would leave where they are."""
    unsure = margins < SURE
    if not unsure.any():
        return True
    tolerance = TIED * change.max()
    return bool(change.max() > 0.5 and change.min() >= -tolerance and change[unsure].max() <= tolerance)
