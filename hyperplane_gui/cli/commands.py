"""What each command does."""

import gc
import json
import re
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import fields, is_dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from hyperplane_gui.cli.terminal import Progress, write
from hyperplane_gui.core.progress import listening
from hyperplane_gui.files.tables.choice import Choice, Form, Task
from hyperplane_gui.text.language import Refusal, tr

if TYPE_CHECKING:
    from hyperplane_gui.api.results import Result
    from hyperplane_gui.files.tables.selection import Selection


def run(options: Namespace) -> int:
    path = None if options.file is None else Path(options.file)
    if options.version:
        write(f"hyperplane-gui {import_module('importlib.metadata').version('hyperplane-gui')}", sys.stdout)
        return 0
    if path and not path.exists():
        raise Refusal(tr("There is no file called “{name}”.", name=path))
    if not options.command or path is None:
        return int(_with_window("launch").run(path, _choice(options, None), options.lang))
    if options.command == "render":
        _render(options, path)
    else:
        _report(options, path)
    return 0


def _with_window(name: str) -> ModuleType:
    """A module of the shell, imported with the window's code.

    What the imports make lasts as long as the process, so the garbage collector need never look at it. That saves a
    tenth of the start, and shortens each later collection, which would otherwise hold up a drag.
    """
    gc.disable()
    try:
        import_module("hyperplane_gui.shell.display").check_libraries()
        import_module("hyperplane_gui.shell.window")
        import_module("hyperplane_gui.tabs.classify.tab")
        return import_module(f"hyperplane_gui.shell.{name}")
    finally:
        gc.freeze()
        gc.enable()


def _render(options: Namespace, path: Path) -> None:
    if options.out is None:
        raise Refusal(tr("Name the figure with -o, such as -o figure.png."))
    for note in _with_window("render").render(path, _choice(options, None), Path(options.out), options.scale):
        write(note, sys.stdout)


def _report(options: Namespace, path: Path) -> None:
    from hyperplane_gui.files.tables.selection import load

    with closing(Progress()) as progress, listening(progress):
        selection = load(path, _choice(options, "regress" if options.command == "fit" else "classify"))
        result = _answer(options, selection)
    result = replace(result, dropped=len(selection.dropped), notes=selection.notes + result.notes)
    if options.json:
        _print_json(_plain(result) | {"dropped_rows": selection.dropped.tolist()})
    else:
        from hyperplane_gui.cli.reports import report

        write("\n".join(report(options, result, selection)), sys.stdout)


def _choice(options: Namespace, task: Task | None) -> Choice:
    if options.header and options.no_header:
        raise Refusal(tr("Give either --header or --no-header."))
    header = options.header or (False if options.no_header else None)
    return Choice(
        None if options.x is None else (options.x,),
        options.t,
        getattr(options, "positive", None),
        getattr(options, "negative", None),
        task,
        options.skip_unreadable,
        Form(options.sheet, options.encoding, options.transpose, header, options.decimal),
    )


def _answer(options: Namespace, selection: "Selection") -> "Result":
    import numpy as np

    from hyperplane_gui.api.space import Space

    basis = {name: getattr(options, name, None) for name in ("basis", "degree", "count", "width")}
    space = Space.of(selection.data, options.standardise, **basis)
    if options.command == "fit":
        from hyperplane_gui.api.fitting import fit_in

        return fit_in(space, options.method, options.eta, options.steps, options.l2, options.predict)
    from hyperplane_gui.api.classifying import distances_in, separable_in, settings_from, train_in
    from hyperplane_gui.core.hyperplane import Hyperplane

    if options.command == "distances":
        if options.w is None:
            raise Refusal(tr("Give the weights with --w, such as --w 1,1."))
        return distances_in(space, Hyperplane(options.w, options.w0))
    rows = np.arange(1, len(selection.data) + 1)
    if options.command == "separable":
        return separable_in(space, rows)
    settings = settings_from(options.method, eta=options.eta, max_epochs=options.max_epochs, l2=options.l2, c=options.c)
    return train_in(space, settings, options.scheme, rows)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    return value.tolist() if hasattr(value, "tolist") else value


def _print_json(answer: dict[str, Any]) -> None:
    import msgspec

    # msgspec writes null for a number that is not finite. Escapes keep the text right in any encoding.
    text = msgspec.json.encode(answer).decode()
    if not text.isascii() and (sys.stdout.encoding or "").lower() != "utf-8":
        text = re.sub("[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)
    print(text, flush=True)
