"""The constructions, as rows of one table."""

from collections.abc import Callable
from dataclasses import dataclass

from hyperplane_gui.tabs.classify.base import PROBE
from hyperplane_gui.tabs.classify.constructions import derivations
from hyperplane_gui.tabs.classify.constructions.figures import Figures
from hyperplane_gui.tabs.classify.constructions.scene import Scene
from hyperplane_gui.text.language import later


@dataclass(frozen=True)
class Construction:
    key: str  # in `state.shown`
    title: str
    points: tuple[str, ...]  # the anchors that it lets the user move
    derivation: Callable[[Scene], str]
    figure: Callable[[Figures], None] | None
    least_dimension: int = 1


CONSTRUCTIONS = (
    Construction(
        "perpendicularity",
        later("Why w is perpendicular"),
        ("A", "B"),
        derivations.perpendicular,
        Figures.perpendicular,
        2,
    ),
    Construction("offset", later("Offset from the origin"), ("P",), derivations.offset, Figures.offset),
    Construction("distance", later("Distance of a point"), (PROBE,), derivations.distance, Figures.distance),
    Construction("hesse", later("Hesse normal form"), ("p", PROBE), derivations.hesse, Figures.hesse),
    Construction("levels", later("Level lines of y(x)"), (), derivations.levels, None),
)
