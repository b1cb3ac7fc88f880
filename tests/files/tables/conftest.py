import pytest

from hyperplane_gui.files.tables.choice import Choice, Form
from hyperplane_gui.files.tables.reading import read_table
from hyperplane_gui.files.tables.selection import select
from hyperplane_gui.files.tables.source import Source


@pytest.fixture(scope="session")
def read():
    """Read text or bytes; each keyword goes to the form or to the choice."""

    def read(content, **options):
        content = content.encode() if isinstance(content, str) else content
        form = Form(**{name: options.pop(name) for name in list(options) if hasattr(Form, name)})
        return select(read_table(Source("points", content, len(content)), form), Choice(form=form, **options))

    return read
