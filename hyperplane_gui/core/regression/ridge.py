"""Ridge (PRML 3.28): minimise ‖Ba − c‖² + λ‖w‖², where a are the coefficients of the columns ψ and w the weights.

The error is well-conditioned in a, but the penalty is on w, and for polynomials the two can be many orders of
magnitude apart. Each solver here returns a without the constant's, and w with what a adds to w0 in front.
"""

import math
from decimal import Context, Decimal, localcontext

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.regression.columns import Columns, NewtonColumns
from hyperplane_gui.text.language import Refusal, tr

MOST_IN_DECIMALS = 60  # terms
_MOST_WORK = 60**3 * 1000**2  # it grows with the cube of the terms and the square of the digits
_DRIFT = 1e-5  # the share by which rounding may move a solution
_decimals = np.frompyfunc(Decimal, 1, 1)


def ridge(B: Array, c: Array, columns: Columns, l2: float) -> tuple[Array, Array]:
    if not isinstance(columns, NewtonColumns):
        return _in_doubles(B, c, columns.from_weights, l2)
    # No bound on the error is sharp here, so a doubtful case is solved again as if it had been rounded another way.
    draw = np.random.default_rng(0)
    shaken = B + draw.uniform(-2, 2, B.shape) * EPS * np.linalg.norm(B, axis=0)
    if digits := _digits(columns, B.shape[1], l2):
        with localcontext(Context(prec=digits)):
            C = columns.conversion(Decimal)[:, 1:]
            found = _in_decimals(B, c, C, l2)
            again = _in_decimals(shaken, c, C, l2) if columns.has_products else found
    else:
        F = columns.from_weights
        found = again = _in_doubles(B, c, F, l2)
        if not _diagonal(F[1:, 1:]):
            again = _in_doubles(shaken, c, F * (1 + draw.uniform(-8, 8, F.shape) * EPS), l2)
    drifts = any(np.abs(u - v).max() > _DRIFT * np.abs(u).max() for u, v in zip(found, again, strict=True))
    cancels = EPS * np.abs(found[0]).max() > _DRIFT * np.abs(c).max()
    if drifts or cancels:
        raise Refusal(tr("Rounding would spoil this ridge fit. Lower the degree, rescale x, or remove far outliers."))
    return found


def _digits(columns: NewtonColumns, terms: int, l2: float) -> int | None:
    """How many it takes for the conditioning of the normal equations not to matter; None if that is too slow."""
    if terms > MOST_IN_DECIMALS:
        return None
    with localcontext(Context(prec=20)):
        rough = columns.conversion(Decimal)[:, 1:]
    sizes = [0, Decimal(l2).adjusted() // 2, *(x.adjusted() for x in rough.flat if x)]
    digits = 70 + 2 * (max(sizes) - min(sizes))
    return digits if terms**3 * digits**2 <= _MOST_WORK else None


def _in_doubles(B: Array, c: Array, F: Array, l2: float) -> tuple[Array, Array]:
    """F turns weights into coefficients."""
    L, U_inverse = _graded(F[1:, 1:])
    # With a = L·U·w, where the columns of L carry the differences in size, both parts are tame in v = U·w.
    A = np.block([[B @ L, c[:, None]], [math.sqrt(l2) * U_inverse, np.zeros((len(L), 1))]])
    R = np.asarray(np.linalg.qr(A, mode="r"))[: len(L)]
    v = np.linalg.solve(R[:, :-1], R[:, -1])
    w = U_inverse @ v
    return L @ v, np.concatenate(([-F[0, 1:] @ w], w))


def _in_decimals(B: Array, c: Array, C: Array, l2: float) -> tuple[Array, Array]:
    """The normal equations for w = C·a."""
    data, A = np.asarray(_decimals(np.column_stack((B, c)))), np.empty((len(C) - 1, len(C)), object)
    for j in range(len(A)):
        checkpoint()
        A[j] = data[:, j] @ data
        A[j, :-1] += Decimal(l2) * C[1:, j] @ C[1:]
    for j in range(len(A)):
        checkpoint()
        row = A[j, j:] / A[j, j]
        A[:, j:] -= np.outer(A[:, j], row)
        A[j, j:] = row
    return A[:, -1].astype(float), (C @ A[:, -1]).astype(float)


def _diagonal(matrix: Array) -> bool:
    return bool(np.count_nonzero(matrix) == np.count_nonzero(matrix.diagonal()))


def _graded(matrix: Array) -> tuple[Array, Array]:
    """L and U⁻¹ with matrix = L·U, by elimination with complete pivoting."""
    if _diagonal(matrix):
        return matrix, np.eye(len(matrix))
    rest, L, U, free = matrix.copy(), np.zeros_like(matrix), np.zeros_like(matrix), np.ones(len(matrix), bool)
    for k in range(len(rest)):
        checkpoint()
        i, j = np.unravel_index(np.abs(rest).argmax(), rest.shape)
        if not rest[i, j]:  # the remaining powers underflow on this data, and get no weight
            U[k:] = np.eye(len(rest))[free]
            break
        L[:, k], U[k] = rest[:, j], rest[i] / rest[i, j]
        rest -= np.outer(L[:, k], U[k])
        rest[i], rest[:, j], free[j] = 0, 0, False
    return L, np.linalg.inv(U)
