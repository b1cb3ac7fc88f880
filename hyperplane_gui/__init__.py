"""Hyperplane: the geometry of linear models, by hand."""
