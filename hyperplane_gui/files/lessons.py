"""The `.hyperlesson` file, for the built-in lessons and a lecturer's alike: versioned JSON of a `Lesson`."""

from dataclasses import dataclass
from pathlib import Path

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.files.packing import pieces
from hyperplane_gui.files.versioned import Format, Header
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.worksheet.edits import checked
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.changes import applied
from hyperplane_gui.worksheet.lessons.lesson import Lesson
from hyperplane_gui.worksheet.sheet import Worksheet


@dataclass
class _File(Header):
    lesson: Lesson


FORMAT = Format(
    "hyperplane-lesson",
    1,
    _File,
    300_000_000,
    later("“{name}” is damaged, or is not a lesson: {cause}"),
    later("“{name}” is larger than a lesson’s limit of 300 MB."),
)


@dataclass(frozen=True, eq=False)
class Unfinished:
    """A lesson in the editor, whose goals need not be right yet."""

    lesson: Lesson
    screens: dict[str, Worksheet]  # by the page's name: edits that no page holds
    index: int | None  # of the selected page


@dataclass
class _DraftFile(Header):
    draft: Unfinished


_DRAFT = Format("hyperplane-lesson-draft", 1, _DraftFile, 1_500_000_000, FORMAT.damaged, FORMAT.too_large)


def check(lesson: Lesson) -> None:
    """Refuse a lesson that could not be taken to its end, and name the page."""
    if not lesson.pages:
        raise Refusal(tr("The lesson has no pages yet."))
    for i, page in enumerate(lesson.pages):
        checkpoint(i / len(lesson.pages))
        try:
            start = page.sheet()
            goals.check_arguments(page, start)
            if page.solution:
                applied(page.solution, start, page.tab)
        except Refusal as refusal:
            raise Refusal(tr("Page {n}: {cause}", n=i + 1, cause=refusal)) from None


def load(path: Path) -> Lesson:
    lesson = FORMAT.load(path).lesson
    _check_goal_names(lesson, path)
    try:
        check(lesson)
    except Refusal as refusal:
        raise Refusal(tr(FORMAT.damaged, name=path.name, cause=refusal)) from None
    return lesson


def save(lesson: Lesson, path: Path) -> None:
    """Nothing is written that `load` would refuse."""
    check(lesson)
    with replacing(path) as file:
        for piece in pieces(_File(FORMAT.name, FORMAT.version, lesson)):
            file.write(piece)
            if file.tell() > FORMAT.most_bytes:
                raise Refusal(tr(FORMAT.too_large, name=path.name))


def save_unfinished(draft: Unfinished, path: Path) -> None:
    with replacing(path) as file:
        file.writelines(pieces(_DraftFile(_DRAFT.name, _DRAFT.version, draft)))


def load_unfinished(path: Path) -> Unfinished:
    draft = _DRAFT.load(path).draft
    _check_goal_names(draft.lesson, path)
    for screen in draft.screens.values():
        checked(screen.classify)
    return draft


def _check_goal_names(lesson: Lesson, path: Path) -> None:
    for page in lesson.pages:
        if page.goal and page.goal.name not in goals.KINDS:
            message = tr(
                "“{name}” has a goal that this version does not know: {goal}. Update Hyperplane to open it.",
                name=path.name,
                goal=page.goal.name[:40],
            )
            raise Refusal(message)
