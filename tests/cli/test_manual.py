"""The commands in docs/commands.md give what it says."""

import re
import shlex
from pathlib import Path

from hyperplane_gui.cli import main
from hyperplane_gui.cli.arguments import COMMANDS

PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("and.csv").write_text(blocks("csv"))
    sessions = blocks("console").split("$ hyperplane-gui ")[1:]
    assert sessions
    for session in sessions:
        line, _, printed = session.partition("\n")
        assert (main(shlex.split(line)), capsys.readouterr().out.strip()) == (0, printed.strip())


def test_every_option_is_described():
    assert [option.flag for _, options in COMMANDS.values() for option in options if option.flag not in PAGE] == []
