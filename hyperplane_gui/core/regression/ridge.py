"""Ridge (PRML 3.28): minimise ‖Ba − c‖² + λ‖w‖², where a are the coefficients of the columns ψ and w the weights.

The error is well-conditioned in a, but the penalty is on w, and for polynomials the two can be many orders of
magnitude apart. Each solver here returns a without the constant's, and w with what a adds to w0 in front.
"""

import math
from decimal import Context, Decimal, localcontext

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.regression.columns import Columns, NewtonColumns

MOST_IN_DECIMALS, _MOST_DIGITS = 60, 1000  # the work grows with the cube of the terms and the square of the digits
_decimals = np.frompyfunc(Decimal, 1, 1)


def ridge(B: Array, c: Array, columns: Columns, l2: float) -> tuple[Array, Array]:
    if isinstance(columns, NewtonColumns) and B.shape[1] <= MOST_IN_DECIMALS:
        with localcontext(Context(prec=20)) as context:
            rough = columns.conversion(Decimal)[:, 1:]
            sizes = [0, Decimal(l2).adjusted() // 2, *(x.adjusted() for x in rough.flat if x)]
            context.prec = 70 + 2 * (max(sizes) - min(sizes))
            if context.prec <= _MOST_DIGITS:
                return _in_decimals(B, c, columns.conversion(Decimal)[:, 1:], l2)
    L, U_inverse = _graded(columns.from_weights[1:, 1:])
    # With a = L·U·w, where the columns of L carry the differences in size, both parts are tame in v = U·w.
    A = np.block([[B @ L, c[:, None]], [math.sqrt(l2) * U_inverse, np.zeros((len(L), 1))]])
    R = np.asarray(np.linalg.qr(A, mode="r"))[: len(L)]
    v = np.linalg.solve(R[:, :-1], R[:, -1])
    w = U_inverse @ v
    return L @ v, np.concatenate(([-columns.from_weights[0, 1:] @ w], w))


def _in_decimals(B: Array, c: Array, C: Array, l2: float) -> tuple[Array, Array]:
    """The normal equations for w = C·a, with as many digits as it takes for their conditioning not to matter."""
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


def _graded(matrix: Array) -> tuple[Array, Array]:
    """L and U⁻¹ with matrix = L·U, by elimination with complete pivoting."""
    if np.count_nonzero(matrix) == np.count_nonzero(matrix.diagonal()):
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
