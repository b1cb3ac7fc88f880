"""A close guess at the soft margin, by Mehrotra's interior-point method. `hinge` makes it exact.

An active set changes by one point a step, so with hundreds of features it needs thousands of steps. This needs about
twenty, whatever their number.
"""

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks

MAX_STEPS = 60
CLOSE = 1e-9  # the duality gap to stop at, as a part of the objective


def approach(A: Array, goal: Array, H: Array) -> tuple[list[Array], Array] | None:
    """Minimise ½Σ H·v² + Σ max(0, goal − A·v). None if the arithmetic does not get close.

    Returns v after each step, and how stiffly each point holds the last: vastly on the margin, and hardly elsewhere.
    """
    v = np.zeros(A.shape[1])
    path: list[Array] = []
    # The multipliers a and 1 − a, and what they pair with: how far each point is beyond the margin, and its slack.
    state = np.array([0.5, 0.5, 1.0, 1.0])[:, None] * np.ones(len(A))
    with np.errstate(all="ignore"):
        for _ in range(MAX_STEPS):
            gap = np.vdot(state[:2], state[2:])
            stiffness = 1 / (state[2:] / state[:2]).sum(axis=0)
            if gap <= CLOSE * (H @ v**2 / 2 + state[3].sum()):
                return path, stiffness
            try:
                dv, change = _step(A, goal, H, v, state, stiffness)
            except np.linalg.LinAlgError:
                break
            length = 0.99 * _room(state, change)
            v, state = v + length * dv, state + length * change
            if not np.isfinite(v).all():
                break
            path.append(v)
    return None


def _step(A: Array, goal: Array, H: Array, v: Array, state: Array, stiffness: Array) -> tuple[Array, Array]:
    """Newton's step straight for the optimum shows how much of the gap can go. The step returned aims at that much."""
    system, root = np.diag(H), np.sqrt(stiffness)
    for block in row_blocks(A):
        weighted = A[block].T * root[block]
        system += np.dot(weighted, weighted.T)
    unmet, products = goal - A @ v + state[2] - state[3], state[:2] * state[2:]

    def towards(wanted: Array) -> tuple[Array, Array]:
        pull = (wanted - products) / state[:2]
        push = stiffness * (unmet + pull[0] - pull[1])
        dv = np.linalg.solve(system, (state[0] + push) @ A - H * v)
        da = (push - stiffness * (A @ dv)) * np.array([[1.0], [-1.0]])
        return dv, np.concatenate((da, pull - state[2:] * da / state[:2]))

    bold = towards(np.zeros(1))[1]
    after = state + _room(state, bold) * bold
    left = np.vdot(after[:2], after[2:]) / products.sum()
    return towards(left**3 * products.mean() - bold[:2] * bold[2:])


def _room(state: Array, change: Array) -> float:
    """How much of the change leaves the state positive."""
    return 1 / max(1.0, -float((change / state).min()))
