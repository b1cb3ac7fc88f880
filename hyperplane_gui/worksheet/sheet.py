"""Everything that is saved and undone."""

from dataclasses import dataclass, field

from hyperplane_gui.worksheet import classification, curves, regression
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.curves import Curves
from hyperplane_gui.worksheet.regression import Regression


@dataclass(frozen=True, eq=False)
class Worksheet:
    """One field for each tab."""

    classify: Classification = field(default_factory=classification.first)
    curves: Curves = field(default_factory=curves.first)
    regression: Regression = field(default_factory=regression.first)
