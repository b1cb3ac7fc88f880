import json
import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.files import packing, worksheets
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.hyperplane"))
ODD = [
    None,
    True,
    -1,
    0,
    0.5,
    3,
    300,
    10**30,
    1e308,
    -1e-320,
    "",
    "x",
    [],
    [[]],
    [[1], []],
    [1, "2"],
    [None],
    {},
    {"a": 1},
]


def sheet_of(n, names=("a", "b")):
    X = np.random.default_rng(n).normal(size=(n, 2)) * [1e-7, 1e9]
    state = classification.of(Dataset(X, np.arange(n) % 2, names))
    return Worksheet(replace(state, split=classification.Split.drawn(n, 0.5, 1)))


def places(value):
    """Every (container, key) of a JSON value; of a list, only its first two items."""
    items = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for key, part in items:
        yield value, key
        yield from places(part)


def kept(old, new):
    """Whether all that `old` says is in `new`."""
    if isinstance(old, dict):
        return all(key in new and kept(part, new[key]) for key, part in old.items())
    return len(old) == len(new) and all(map(kept, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize("n", [0, 1, 5_000, 5_001, 70_001])
def test_every_digit_and_name_comes_back(n):
    sheet = sheet_of(n, ('"base64":"', "=1+1 <b>猫\\"))
    raw = worksheets.encode(sheet, "basis")
    for text in (raw, b"\xef\xbb\xbf" + json.dumps(json.loads(raw), indent=1, sort_keys=True).encode()):
        back, tab = worksheets.decode(text, "a")
        assert back.classify.data.X.tobytes() == sheet.classify.data.X.tobytes()
        assert json.loads(worksheets.encode(back, tab)) == json.loads(raw)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_saved_sample_opens_with_nothing_lost(path):
    """The samples stand for users' files: add to them, and never change one to make this pass."""
    listed = path.with_stem("training") if path.stem == "packed-arrays" else path  # the same worksheet, in both forms
    assert kept(json.loads(listed.read_bytes()), json.loads(worksheets.encode(*worksheets.load(path))))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":1', b'"version":2', "newer version"),
        (b'"hyperplane-worksheet"', b'"other"', "not a worksheet"),
        (b'"eta":', b'"zeta":1,"eta":', r"would lose: \$.worksheet.classify.settings.zeta"),
        (b'"kind":', b'"tint":1,"kind":', r"terms\[0\].tint"),
        (b'"tab":', b'"notes":"","tab":', r"\$.notes"),
        (b'"shape":[6000,2]', b'"shape":[6000000000,2]', "stated shape"),
        (b'"<f8"', b'"|O"', "packed array"),
    ],
)
def test_what_cannot_be_read_whole_is_refused_by_name(old, new, cause):
    with pytest.raises(Refusal, match=f"“mine”.*{cause}"):
        worksheets.decode(worksheets.encode(sheet_of(6000)).replace(old, new, 1), "mine")


@pytest.mark.parametrize(
    "part",
    [
        {"scaling": {"mean": [0, 0], "spread": [1e-90, 1]}},
        {"basis": {"dimension": 2, "terms": [{"kind": "monomial", "powers": [p, 0]} for p in (1, 5)]}},
    ],
)
def test_features_that_would_overflow_are_refused(part):
    tree = json.loads(worksheets.encode(sheet_of(4)))
    tree["worksheet"]["classify"] |= part
    worksheets.decode(json.dumps(tree).encode(), "mine")
    tree["worksheet"]["classify"]["data"]["X"][0][0] = 1e90
    with pytest.raises(Refusal, match=r"“mine”.*1e100"):
        worksheets.decode(json.dumps(tree).encode(), "mine")


@pytest.mark.parametrize("seed", range(3))
def test_any_damage_gives_a_worksheet_or_a_refusal(seed, monkeypatch):
    monkeypatch.setattr(packing, "MOST_LISTED", 50 * seed)
    chance, refused = random.Random(seed), 0
    sources = [worksheets.encode(sheet_of(30)), *(path.read_bytes() for path in SAMPLES)]
    for i in range(200):
        raw = chance.choice(sources)
        if i % 4:
            holder, key = chance.choice(list(places(tree := json.loads(raw))))
            holder[key] = chance.choice(ODD)
            raw = json.dumps(tree).encode()
        else:
            at = chance.randrange(len(raw))
            raw = raw[:at] + chance.randbytes(chance.randrange(3)) + raw[at + chance.choice([0, 1, 1, 9999]) :]
        try:
            again = worksheets.encode(*worksheets.decode(raw, "a"))
        except Refusal:
            refused += 1
        else:
            assert worksheets.encode(*worksheets.decode(again, "a")) == again
    assert 100 < refused < 200


def test_deep_nesting_and_things_that_are_no_file_are_refused(tmp_path):
    with pytest.raises(Refusal):
        worksheets.decode(b'{"x":' + b"[" * 100_000, "a")
    for path in (tmp_path, tmp_path / "absent"):
        with pytest.raises(Refusal, match="could not be opened"):
            worksheets.load(path)
    with pytest.raises(Refusal, match="could not be saved"):
        worksheets.save(Worksheet(), tmp_path)


def test_the_old_file_is_whole_at_every_moment_of_a_save(tmp_path):
    worksheets.save(Worksheet(), path := tmp_path / "a.hyperplane")
    before, seen = path.read_bytes(), []

    def look(done):
        seen.append(path.read_bytes() == before)
        if done is None:  # the last moment
            raise Cancelled

    with pytest.raises(Cancelled), listening(look):
        worksheets.save(sheet_of(70_000), path)
    assert len(seen) > 3 and all(seen) and path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link.hyperplane").symlink_to(real)
    worksheets.save(Worksheet(), link)
    assert link.is_symlink() and real.stat().st_size and real.stat().st_mode & 0o777 == 0o600
