"""The Python API. The commands call the same functions, so the two cannot disagree."""
