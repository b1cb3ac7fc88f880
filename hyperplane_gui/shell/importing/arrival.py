"""Where loaded points go."""

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.worksheet import classification, regression


def arrived(data: Dataset) -> tuple[str, classification.Classification | regression.Regression]:
    """The key of the tab for these points, which is also its field of the worksheet, and that field's new value."""
    return ("classify", classification.of(data)) if data.classes else ("regression", regression.of(data))
