"""A lesson and its pages. Their fields are those of the lesson file."""

import secrets
from dataclasses import dataclass, field

from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST
from hyperplane_gui.worksheet.lessons.changes import Change, TabKey, applied
from hyperplane_gui.worksheet.lessons.words import Paragraphs, Words
from hyperplane_gui.worksheet.sheet import Worksheet

MOST_PAGES, MOST_CHARACTERS, MOST_LABELS = 200, 5_000, 12


def new_name() -> str:
    """A name under which progress is remembered, whatever the title and the order become."""
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Goal:
    """A row of `goals.KINDS`, with its arguments."""

    name: str
    numbers: tuple[float, ...] = ()
    labels: tuple[Words, ...] = ()  # of the answer fields, or of the choices
    within: float | None = None  # how near a dragged thing must come; by default, a fiftieth of the points' range

    def __post_init__(self) -> None:
        if not all(abs(x) <= LARGEST for x in (*self.numbers, self.within or 0)):
            raise Refusal(tr("Every value must be a finite number no larger than 1e100."))
        if len(self.labels) > MOST_LABELS:
            raise Refusal(tr("A page has at most {limit} answers or choices.", limit=MOST_LABELS))
        _check_lengths(*self.labels)


@dataclass(frozen=True)
class View:
    """What is open on a tab, and where its canvas looks."""

    page: str = ""  # of the side panel
    companion: str | None = None
    range: tuple[float, float, float, float] | None = None  # left, right, bottom, top; None fits the points
    angles: tuple[float, float] | None = None  # of a 3-D box: azimuth and elevation, in degrees

    def __post_init__(self) -> None:
        left, right, bottom, top = self.range or (0, 1, 0, 1)
        finite = all(abs(x) <= 1e3 * LARGEST for x in (left, right, bottom, top, *(self.angles or ())))
        if not (finite and left < right and bottom < top):
            raise Refusal(tr("A view's range must run from left to right and from bottom to top."))


@dataclass(frozen=True, eq=False)
class Page:
    name: str
    title: Words = field(default_factory=dict)
    tab: TabKey = "classify"
    start: Change = field(default_factory=Change)
    view: View = field(default_factory=View)
    hidden: tuple[str, ...] = ()  # keys of the tab's controls
    only: tuple[str, ...] | None = None  # if given, every other control is hidden too
    revealed: tuple[str, ...] = ()  # hidden controls that appear once the goal is met
    locked: bool = False  # whether the points are held still
    text: Paragraphs = field(default_factory=dict)
    task: Words = field(default_factory=dict)
    goal: Goal | None = None
    hint: Words = field(default_factory=dict)
    solution: Change | None = None  # None leaves "show me" to the goal
    outcome: Words = field(default_factory=dict)  # said once the goal is met

    def __post_init__(self) -> None:
        text = {code: "\n".join(paragraphs) for code, paragraphs in self.text.items()}
        _check_lengths(self.title, text, self.task, self.hint, self.outcome)

    def sheet(self) -> Worksheet:
        """The worksheet that the page starts with."""
        return applied(self.start, Worksheet(), self.tab)

    def concealed(self, keys: set[str], met: bool) -> frozenset[str]:
        """Which of a tab's controls are hidden."""
        hidden = {*self.hidden, *(() if self.only is None else keys - set(self.only))}
        if met and self.goal:
            hidden -= set(self.revealed)
        return frozenset(hidden | {"tools"} if self.locked else hidden)  # they could do nothing


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: Words = field(default_factory=dict)
    pages: tuple[Page, ...] = ()

    def __post_init__(self) -> None:
        _check_lengths(self.title)
        if len(self.pages) > MOST_PAGES:
            raise Refusal(tr("A lesson has at most {limit} pages.", limit=MOST_PAGES))
        if len({page.name for page in self.pages}) < len(self.pages):
            raise Refusal(tr("Each page needs a name of its own."))


def _check_lengths(*texts: Words) -> None:
    if any(len(text) > MOST_CHARACTERS for words in texts for text in words.values()):
        raise Refusal(tr("A text in a lesson has at most {limit} characters.", limit=f"{MOST_CHARACTERS:,}"))
