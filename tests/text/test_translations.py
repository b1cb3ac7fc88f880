import ast
import json
import re
from collections import defaultdict
from pathlib import Path

from hyperplane_gui.text.language import catalogue, set_language, system_language, tr

ROOT = Path(__file__).parents[2]


def marked_calls():
    for path in (ROOT / "hyperplane_gui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "later"):
                yield path.name, node


CALLS = list(marked_calls())
MARKED = {call.args[0].value for _, call in CALLS if isinstance(call.args[0], ast.Constant)}


def test_every_string_has_a_translation():
    assert sorted(MARKED - set(catalogue("ja"))) == []


def test_no_translation_is_left_over():
    assert sorted(set(catalogue("ja")) - MARKED) == []


def test_marked_text_is_never_built_on_the_spot():
    built = (ast.JoinedStr, ast.BinOp, ast.IfExp)
    assert [(name, call.lineno) for name, call in CALLS if isinstance(call.args[0], built)] == []


def test_translations_keep_their_fields():
    def fields(text):
        return set(re.findall(r"\{(\w+)\}", re.sub(r"\\[a-z]+\{\w+\}", "", text)))

    assert [key for key, text in catalogue("ja").items() if fields(key) != fields(text)] == []


def test_a_string_has_one_translation():
    found = defaultdict(dict)
    for path in (ROOT / "resources" / "translations" / "ja").glob("*.json"):
        for key, text in json.loads(path.read_bytes()).items():
            found[key][path.name] = text
    assert {key: texts for key, texts in found.items() if len(set(texts.values())) > 1} == {}


def test_fields_are_filled_once_and_tex_is_left_alone():
    assert tr(r"{a} \mathbf{w} {b}", a="{b}", b=2) == r"{b} \mathbf{w} 2"


def test_the_language_follows_the_environment(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr:ja_JP:en")
    assert system_language() == "ja"
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    set_language(system_language())
    assert "シード" in tr("A seed must be a whole number, 0 or more.")
