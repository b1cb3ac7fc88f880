"""The plot: drawing in pixels, and gestures. It knows no store."""
