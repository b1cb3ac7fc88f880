"""The learners once more, as a reader would write them in a few lines of numpy. Scripts are made of their source.

Each row of Phi begins with 1, so each weight vector begins with the bias w0. They may use nothing but `np`, and
have no annotations, which a beginner would have to read past.
"""

# mypy: allow-untyped-defs, no-check-untyped-defs

import numpy as np


def perceptron(Phi, t, start, eta, updates, bias=True, seed=None):
    """If t * y <= 0, add eta * t * x to w (PRML 4.55). With a seed, each epoch is shuffled."""
    w, random = np.array(start, float), np.random.default_rng(seed)
    while updates:
        before = updates
        for n in range(len(t)) if seed is None else random.permutation(len(t)):
            x = Phi[n]
            rounding = 1e-13 * (abs(w) + eta * abs(x)) @ abs(x)  # so that 0.1 + 0.2 - 0.3 counts as 0
            if updates and t[n] * (w @ x) <= rounding:
                w += eta * t[n] * x
                w[0] *= bias
                updates -= 1
        if updates == before:
            break
    return w


def perceptron_by_hand(Phi, t, start, eta, rows, bias=True):
    """Add eta * t * x to w (PRML 4.55) for each wrong point that was chosen."""
    w = np.array(start, float)
    for n in rows:
        w += eta * t[n] * Phi[n]
        w[0] *= bias
    return w


def class_perceptron(Phi, t, start, eta, updates, bias=True, seed=None):
    """If a rival class scores as high as a point's own, move the one towards the point and the other away."""
    W, random = np.array(start, float), np.random.default_rng(seed)
    while updates:
        before = updates
        for n in range(len(t)) if seed is None else random.permutation(len(t)):
            x, y = Phi[n], W @ Phi[n]
            rounding = 1e-13 * (abs(W).max(axis=0) + eta * abs(x)) @ abs(x)
            own, y[t[n]] = y[t[n]], -np.inf
            if updates and own <= y.max() + rounding:
                W[t[n]] += eta * x
                W[np.argmax(y >= y.max() - rounding)] -= eta * x
                W[:, 0] *= bias
                updates -= 1
        if updates == before:
            break
    return W


def least_squares(Phi, t, l2=0.0):
    """Minimise sum((t - y)**2) + l2 * |w|**2, leaving w0 out of the penalty (PRML 3.15, 3.28)."""
    A = np.vstack([Phi, np.sqrt(l2) * np.eye(Phi.shape[1])[1:]])
    size = np.linalg.norm(A, axis=0) + 1e-300  # columns of equal size keep more digits
    return np.linalg.lstsq(A / size, np.append(t, np.zeros(len(A) - len(t))), rcond=None)[0] / size


def one_of_k(Phi, t):
    """Least squares on 1-of-K targets (PRML 4.16)."""
    return np.linalg.lstsq(Phi, np.eye(t.max() + 1)[t], rcond=None)[0].T


def fisher(Phi, t):
    """w is inv(S_W) (m+ - m-) at unit length (PRML 4.30), with the boundary midway between the means."""
    plus, minus = Phi[t > 0, 1:], Phi[t < 0, 1:]
    spread = np.vstack([plus - plus.mean(axis=0), minus - minus.mean(axis=0)])
    w = np.linalg.solve(spread.T @ spread, plus.mean(axis=0) - minus.mean(axis=0))
    w /= np.linalg.norm(w)
    return np.append(-w @ (plus.mean(axis=0) + minus.mean(axis=0)) / 2, w)


def discriminant_analysis(Phi, t):
    """Gaussian classes with one covariance (PRML 4.69, 4.70), measured from the mean of all the points."""
    centre = Phi[:, 1:].mean(axis=0)
    X = Phi[:, 1:] - centre
    means = np.array([X[t == k].mean(axis=0) for k in range(t.max() + 1)])
    W = np.linalg.solve((X - means[t]).T @ (X - means[t]) / len(t), means.T).T
    return np.column_stack([np.log(np.bincount(t) / len(t)) - (W * (means / 2 + centre)).sum(axis=1), W])


def logistic(Phi, t, l2=0.0):
    """Newton's method on the cross-entropy + l2 / 2 * |w|**2, leaving w0 out of the penalty (PRML 4.99)."""
    w, penalty = np.zeros(Phi.shape[1]), np.diag([0.0] + [l2] * (Phi.shape[1] - 1))
    for _ in range(50):
        p = (1 + np.tanh(Phi @ w / 2)) / 2  # the sigmoid, in a form that cannot overflow
        hessian = Phi.T * (p * (1 - p)) @ Phi + penalty
        w -= np.linalg.lstsq(hessian, Phi.T @ (p - (t > 0)) + penalty @ w, rcond=None)[0]
    return w


def softmax(Phi, t, l2=0.0):
    """Newton's method on the cross-entropy of K classes + l2 / 2 * |W|**2 (PRML 4.109, 4.110)."""
    K, M = t.max() + 1, Phi.shape[1]
    W, penalty = np.zeros((K, M)), np.diag(([0.0] + [l2] * (M - 1)) * K)
    for _ in range(50):
        Y = Phi @ W.T
        P = np.exp(Y - Y.max(axis=1, keepdims=True))
        P /= P.sum(axis=1, keepdims=True)
        hessian = np.block([[Phi.T * (P[:, k] * ((j == k) - P[:, j])) @ Phi for j in range(K)] for k in range(K)])
        gradient = ((P - np.eye(K)[t]).T @ Phi).ravel() + penalty @ W.ravel()
        W -= np.linalg.lstsq(hessian + penalty, gradient, rcond=1e-13)[0].reshape(K, M)
    return W - W.mean(axis=0)


def svm(Phi, t, C=None):
    """Minimise |w|**2 / 2 + C * sum(xi) with t * y >= 1 - xi (PRML 7.21), by an interior-point method.

    Without C the margin is hard. a are the Lagrange multipliers, and s = t * y - 1 + xi.
    """
    A, P = t[:, None] * Phi, np.diag([0.0] + [1.0] * (Phi.shape[1] - 1))
    w, s, xi = np.zeros(len(P)), np.ones(len(t)), np.full(len(t), 1.0 if C else 0.0)
    a, C = np.full(len(t), C / 2 if C else 1.0), C or np.inf
    for _ in range(200):
        mu = (a @ s) / len(t) / 5
        d, r = 1 / (xi / (C - a) + s / a), 1 - A @ w - mu / (C - a) + mu / a
        dw = np.linalg.lstsq(P + A.T * d @ A, A.T @ (a + d * r) - P @ w, rcond=1e-18)[0]
        da = d * (r - A @ dw)
        ds, dxi = (mu - s * da) / a - s, (mu + xi * da) / (C - a) - xi
        steepest = max((-da / a).max(), (da / (C - a)).max(), (-ds / s).max(), (-dxi / (xi + 1e-300)).max())
        step = 0.95 / max(steepest, 0.95)
        w, a, s, xi = w + step * dw, a + step * da, s + step * ds, xi + step * dxi
        if a @ s < 1e-11 * a.sum():
            break
    return w


def one_versus_rest(Phi, t, learn, **settings):
    """A discriminant for each class against all the others."""
    return np.array([learn(Phi, np.where(t == k, 1, -1), **settings) for k in range(t.max() + 1)])


def one_versus_one(Phi, t, learn, **settings):
    """A discriminant for each pair of classes j < k, with k as the positive one."""
    pairs = [(k, (t == j) | (t == k)) for j in range(t.max()) for k in range(j + 1, t.max() + 1)]
    return np.array([learn(Phi[rows], np.where(t[rows] == k, 1, -1), **settings) for k, rows in pairs])


def gradient_descent(Phi, t, start, eta, steps, standardise=False, batch=None, seed=0):
    """w <- w - eta * (the gradient of the mean squared error), on all the points or on shuffled mini-batches."""
    units = np.eye(Phi.shape[1])  # w = units @ v, where v are the weights of the inputs that descent sees
    if standardise:
        spread = np.where(Phi.std(axis=0) > 0, Phi.std(axis=0), 1.0)
        units[0, 1:] = -Phi[:, 1:].mean(axis=0)
        units /= spread
    Z, v, rows = Phi @ units, np.linalg.solve(units, start), slice(None)
    for step in range(steps):
        if batch:
            epoch, place = divmod(step, len(t) // batch)
            rows = np.random.default_rng([seed, epoch]).permutation(len(t))[place * batch : (place + 1) * batch]
        v -= eta * 2 * (Z[rows] @ v - t[rows]) @ Z[rows] / len(t[rows])
    return units @ v
