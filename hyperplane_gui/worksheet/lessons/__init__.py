"""Lessons as data: pages, the changes that set them up, and named goals."""
