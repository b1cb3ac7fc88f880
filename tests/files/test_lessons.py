import json
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.files import lessons, worksheets
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.lessons.changes import PARTS, captured
from hyperplane_gui.worksheet.lessons.lesson import Lesson, Page
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.files.test_worksheets import kept

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.hyperlesson"))


@pytest.fixture
def written(tmp_path):
    def write(page=None, **top):
        lesson = {"name": "a", "pages": [{"name": "p"} | (page or {})]}
        (path := tmp_path / "a.hyperlesson").write_text(
            json.dumps({"format": "hyperplane-lesson", "version": 1, "lesson": lesson} | top)
        )
        return path

    return write


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_saved_sample_opens_with_nothing_lost(path, tmp_path):
    """The samples stand for lecturers' files: add to them, and never change one to make this pass."""
    lessons.save(lessons.load(path), again := tmp_path / path.name)
    assert kept(json.loads(path.read_bytes()), json.loads(again.read_bytes()))


def test_captured_screens_come_back_exactly(tmp_path):
    recipes = [*map(Recipe, EXAMPLES), Recipe("blobs", 20_000)]
    screens = [(Worksheet(classification.example(recipe, classification.first())), "classify") for recipe in recipes]
    screens += [(Worksheet(), tab) for tab in PARTS]
    pages = tuple(Page(str(i), tab=tab, start=captured(sheet, tab)) for i, (sheet, tab) in enumerate(screens))
    lessons.save(Lesson("a", pages=pages), path := tmp_path / "a.hyperlesson")
    for page, (sheet, _) in zip(lessons.load(path).pages, screens, strict=True):
        assert json.loads(worksheets.encode(page.sheet())) == json.loads(worksheets.encode(sheet))


def test_a_page_may_give_only_what_differs(written):
    start = {"example": "xor", "degree": 2, "classify": {"shown": ["levels"], "settings": {"eta": 0.5}}}
    state = lessons.load(written({"start": start})).pages[0].sheet().classify
    assert np.array_equal(state.data.targets, [0, 1, 1, 0]) and state.line.dimension == 5
    assert (state.shown, state.settings.eta) == ({"levels"}, 0.5)


@pytest.mark.parametrize(
    ("page", "top", "cause"),
    [
        ({}, {"version": 2}, "newer version"),
        ({}, {"format": "hyperplane-worksheet"}, "not a lesson"),
        ({}, {"lesson": {"name": "a"}}, "no pages"),
        ({}, {"lesson": {"name": "a", "pages": [{"name": "p"}] * 2}}, "name of its own"),
        ({}, {"lesson": {"name": "a", "pages": [{"name": str(i)} for i in range(201)]}}, "at most 200"),
        ({"script": "x"}, {}, r"pages\[0\]\.script"),
        ({"start": {"classify": {"lien": 1}}}, {}, r"classify\.lien"),
        ({"start": {"classify": {"line": {"w": [1, 2, 3]}}}}, {}, "Page 1: w has 3 weights"),
        ({"start": {"example": "nothing"}}, {}, "no example named"),
        ({"start": {"example": "nothing"}, "tab": "basis"}, {}, "no example named"),
        ({"start": {"example": "nothing"}, "tab": "regression"}, {}, "no regression example"),
        ({"start": {"example": "blobs", "size": 5_000_000}}, {}, "at most 10,000"),
        ({"start": {"points": [[1, 2, 1], [1]]}}, {}, "one row for each"),
        ({"start": {"degree": 10**9}}, {}, "degree"),
        ({"start": {"regression": {}}}, {}, "its own tab"),
        ({"solution": {"example": "nothing"}}, {}, "no example named"),
        ({"view": {"range": [1, 0, 0, 1]}}, {}, "left to right"),
        ({"text": {"en": ["x" * 5001]}}, {}, "5,000 characters"),
        ({"goal": {"name": "__import__"}}, {}, "goal that this version does not know: __import__"),
        ({"goal": {"name": "mse", "numbers": [1]}}, {}, "does not suit"),
        ({"goal": {"name": "errors"}}, {}, "wrong count"),
        ({"goal": {"name": "weights", "numbers": [1, 2]}}, {}, "wrong count"),
        ({"goal": {"name": "through", "numbers": [1, 2, 3]}}, {}, "wrong count"),
        ({"goal": {"name": "choice", "numbers": [2], "labels": [{"en": "a"}]}}, {}, "one of the choices"),
        ({"goal": {"name": "next-weights"}, "start": {"example": "iris-4d", "degree": 3}}, {}, "Page 1"),
    ],
)
def test_a_damaged_or_newer_lesson_is_refused_by_name(written, page, top, cause):
    with pytest.raises(Refusal, match=rf"“a\.hyperlesson”.*{cause}"):
        lessons.load(written(page, **top))


def test_every_truncation_is_refused(written):
    raw = (path := written({"start": {"example": "and"}})).read_bytes()
    for size in range(0, len(raw), 7):
        path.write_bytes(raw[:size])
        with pytest.raises(Refusal, match="damaged"):
            lessons.load(path)
