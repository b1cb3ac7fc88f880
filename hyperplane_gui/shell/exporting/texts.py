"""The open tab's numbers as CSV, LaTeX or a script."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.run import Run
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.files.exports import latex, script, spreadsheet
from hyperplane_gui.shell.exporting import player_of, say_copied, say_saved
from hyperplane_gui.shell.waiting import wait_for
from hyperplane_gui.tabs.classify.constructions import derivations_on
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.widgets.text import Text
from hyperplane_gui.worksheet.fitted import Fitted

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def save_points(window: "Window") -> None:
    tab = window.tab
    if window.tab_key == "classify":
        sheet = spreadsheet.classified(tab.state)
    else:
        fit = _fit(tab)
        sheet = spreadsheet.regressed(tab.sample, fit.solution.values if fit else tab.state.line.score)
    _save(window, "CSV", ".csv", "-points", partial(spreadsheet.save, sheet))


def save_steps(window: "Window") -> None:
    run, step = _paused(window)
    assert run is not None
    sheet = spreadsheet.steps(run, step, window.tab.state if window.tab_key == "classify" else None)
    _save(window, "CSV", ".csv", "-steps", partial(spreadsheet.save, sheet))


def save_script(window: "Window") -> None:
    text = _script(window)

    def write(path: Path) -> None:
        with replacing(path) as file:
            file.write(text.encode())

    _save(window, "Python", ".py", "", write)


def copy_script(window: "Window") -> None:
    _copy(window, _script(window))


def copy_equation(window: "Window") -> None:
    state = window.tab.state
    if window.tab_key == "classify":
        prose = latex.discriminants(state)
    elif fit := _fit(window.tab):
        prose = latex.equation("y", fit.solution.weights, fit.basis.names())
    else:
        prose = latex.equation("f", state.line.weights, plain_names(state.data.dimension))
    _copy(window, latex.latex(prose))


def copy_working(window: "Window") -> None:
    """Every formula in view, in reading order, and the derivations of the constructions that are on."""
    tab = window.tab

    def place(text: Text) -> tuple[bool, int, int]:
        corner = text.mapTo(tab, QPoint())
        return tab.under.parentWidget().isAncestorOf(text), corner.y(), corner.x()

    texts = sorted((text for text in tab.findChildren(Text) if text.isVisible() and "$" in text.prose), key=place)
    prose = "\n".join(text.prose for text in texts)
    if window.tab_key == "classify":
        prose += "".join(f"\n**{title}**\n{steps}" for title, steps in derivations_on(tab) if steps not in prose)
    if not prose:
        raise Refusal(tr("No formula is in view."))
    _copy(window, latex.latex(prose))


def _paused(window: "Window") -> tuple[Run | None, int]:
    """The run on screen and its step, which then stay as they are."""
    if not (player := player_of(window)):
        return None, 0
    player.pause()
    return player.run, player.cursor


def _fit(tab: Any) -> Fitted | None:
    """The Regression tab's model, unless that is the user's line."""
    if tab.curved() and not tab.fitted:
        raise Refusal(tab.fit_job.refusal or tr("The fit is not ready yet."))
    return tab.fitted if tab.curved() else None


def _script(window: "Window") -> str:
    (run, step), tab = _paused(window), window.tab
    if window.tab_key == "classify":
        work = partial(script.classifying, tab.state, run, step)
    else:
        work = partial(script.regressing, tab.state, _fit(tab), run, step)
    return wait_for(window, tr("Writing the script"), work)


def _save(window: "Window", kind: str, suffix: str, ending: str, write: Callable[[Path], None]) -> None:
    if path := window.document.ask_where(tr("Export"), kind, suffix, ending):
        wait_for(window, tr("Saving “{name}”", name=path.name), partial(write, path))
        say_saved(window, path)


def _copy(window: "Window", text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    say_copied(window)
