"""A change to one tab's state, written as data. It sets a page up, and it is what "show me" does."""

from dataclasses import dataclass, field, fields, make_dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, get_type_hints

import numpy as np
from msgspec import UNSET, UnsetType

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression import examples as sources
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet import classification, curves, edits, features, regression
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.curves import Curves
from hyperplane_gui.worksheet.regression import Regression
from hyperplane_gui.worksheet.sheet import Worksheet

TabKey = Literal["classify", "basis", "regression"]
PARTS: dict[TabKey, str] = {"classify": "classify", "basis": "curves", "regression": "regression"}
MOST_GENERATED = 10_000  # so that a short file cannot ask for a great deal of memory
PICTURES = {f"{kind}-{swept}".removesuffix("-nothing"): (kind, swept) for kind, swept in curves.PICTURES}


def _some_fields_of(state: type) -> Any:
    """A dataclass with the fields of a state, any of which may be left out. It follows the worksheet's format."""
    rows = [(name, kind | UnsetType, field(default=UNSET)) for name, kind in get_type_hints(state).items()]
    return make_dataclass(f"{state.__name__}Fields", rows, frozen=True, eq=False)


if TYPE_CHECKING:
    ClassifyFields = Any
    CurvesFields = Any
    RegressionFields = Any
else:
    ClassifyFields, CurvesFields, RegressionFields = map(_some_fields_of, (Classification, Curves, Regression))


@dataclass(frozen=True, eq=False)
class Change:
    """Its parts take effect in this order."""

    example: str | None = None
    size: int | None = None  # of a generated example
    points: tuple[tuple[float, ...], ...] | None = None  # rows of coordinates, each followed by its t
    degree: int | None = None  # of a polynomial basis
    classify: ClassifyFields | None = None
    curves: CurvesFields | None = None
    regression: RegressionFields | None = None
    train: int | Literal["end"] = 0  # steps of the tab's learner, which the window takes so that they can be watched


def setting(tab: TabKey, **values: Any) -> Change:
    """The change that gives these values to fields of the tab's state."""
    kinds: dict[TabKey, Any] = {"classify": ClassifyFields, "basis": CurvesFields, "regression": RegressionFields}
    part: dict[str, Any] = {PARTS[tab]: kinds[tab](**values)}
    return Change(**part)


def captured(sheet: Worksheet, tab: TabKey, since: Worksheet | None = None) -> Change:
    """The tab's whole state, so that it depends on no example; or only the fields that were edited `since`."""
    state, before = getattr(sheet, PARTS[tab]), getattr(since, PARTS[tab], None)
    values = {item.name: getattr(state, item.name) for item in fields(state)}
    return setting(tab, **{name: v for name, v in values.items() if v is not getattr(before, name, UNSET)})


def applied(change: Change, sheet: Worksheet, tab: TabKey) -> Worksheet:
    if (change.size or 0) > MOST_GENERATED:
        raise Refusal(tr("An example in a lesson has at most {limit} points.", limit=f"{MOST_GENERATED:,}"))
    if any(getattr(change, part) for key, part in PARTS.items() if key != tab):
        raise Refusal(tr("A page can set up only its own tab."))
    state: Any = getattr(sheet, PARTS[tab])
    state = {"classify": _classify, "basis": _curves, "regression": _regression}[tab](change, state)
    if given := getattr(change, PARTS[tab]):
        state = replace(state, **{name: value for name, value in vars(given).items() if value is not UNSET})
    return replace(sheet, **{PARTS[tab]: state})


def _classify(change: Change, state: Any) -> Any:
    if change.example:
        state = classification.example(Recipe(change.example, change.size), state)
    if change.points is not None:
        data = Dataset.of_signs(*_columns(change.points, 2))
        if (data.dimension, data.classes) == (state.data.dimension, state.data.classes):
            state = edits.with_data(state, data)
        else:
            state = Classification(data, Hyperplane(np.ones(data.dimension)))
    return state if change.degree is None else features.polynomial(state, change.degree)


def _regression(change: Change, state: Any) -> Any:
    if name := change.example:
        recipe = sources.Recipe.named(name) if name in sources.SOURCES else sources.Recipe(name, 1, 0)
        state = regression.example(replace(recipe, size=change.size or recipe.size), state)
    if change.points is not None:
        state = regression.of(Dataset(*_columns(change.points, 1)))
    if change.degree is not None:
        state = replace(state, basis=Basis.polynomial(state.data.dimension, change.degree))
    return state


def _curves(change: Change, state: Any) -> Any:
    if change.example and change.example not in PICTURES:
        raise Refusal(tr("There is no example named “{name}”.", name=change.example[:40]))
    return curves.picture(*PICTURES[change.example]) if change.example else state


def _columns(rows: tuple[tuple[float, ...], ...], dimension: int) -> tuple[Any, Any]:
    """X and t. Without rows, X has the given dimension."""
    if len(widths := {len(row) for row in rows} or {dimension + 1}) > 1 or min(widths) < 2:
        raise Refusal(tr("X must have one row for each target, and at least one column."))
    table = np.array(rows, float).reshape(len(rows), min(widths))
    return table[:, :-1], table[:, -1]
