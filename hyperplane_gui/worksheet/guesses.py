"""Lines and machines to begin with: roughly right, and with numbers short enough for a pencil."""

import math

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.rounding import to_resolution

SAMPLE = 20_000  # points are enough for a guess


def rough_line(Phi: Array, positive: Array) -> Hyperplane:
    """A first guess with short numbers: halfway between the class means, facing the positive one."""
    if positive.any() and not positive.all():
        ahead, behind = Phi[positive].mean(axis=0), Phi[~positive].mean(axis=0)
        if apart := np.abs(ahead - behind).max():
            return roughly_through(to_resolution((ahead - behind) / apart, 0.1), (ahead + behind) / 2, Phi)
    middle = Phi.mean(axis=0) if len(Phi) else np.zeros(Phi.shape[1])
    return roughly_through(np.ones(Phi.shape[1]), middle, Phi)


def nearest_means(Phi: Array, targets: Array, classes: int) -> Machine:
    """Discriminants that give each point to the class with the nearest mean."""
    means = np.array(
        [Phi[rows].mean(axis=0) if (rows := targets == k).any() else Phi[:1].sum(0) for k in range(classes)]
    )
    means = to_resolution(means, max(float(np.ptp(means, axis=0).max()), 1e-90) / 30)
    return Machine(np.column_stack((-0.5 * (means**2).sum(axis=1), means)))


def roughly_through(w: Array, x: Array, Phi: Array) -> Hyperplane:
    """The line with this w that passes close to x, with a bias rounded to the spread of the points."""
    reach = float(np.ptp(Phi @ w)) if len(Phi) else 0.0
    return Hyperplane(w, float(to_resolution(-w @ x, (reach or 1.0) / 15)))


def turned(w: Array, angle: float) -> Array:
    """One w or several, turned in the plane of the first two features."""
    new = w.copy()
    new[..., :2] = w[..., :2] @ [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    return to_resolution(new, 0.1)
