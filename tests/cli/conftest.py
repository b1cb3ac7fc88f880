import shlex
from typing import NamedTuple

import pytest

from hyperplane_gui.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, capsys):
    """Run a command on some text, or on a file."""

    def command(line, content="x1,x2,t\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", encoding="utf-8"):
        path = content
        if isinstance(content, str):
            (path := tmp_path / "points.csv").write_bytes(content.encode(encoding))
        name, *options = shlex.split(line)
        return Done(main([name, str(path), *options]), *capsys.readouterr())

    return command
