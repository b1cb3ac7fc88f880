"""Least squares, ridge and gradient descent (PRML 1.1 and 3.1)."""
