"""The controls and explanations of the SVM, logistic regression and Fisher's discriminant."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.compare.fits import Fits
from hyperplane_gui.tabs.classify.compare.projection import criterion_text
from hyperplane_gui.tabs.classify.compare.table import WAITING
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import bracketed, short
from hyperplane_gui.widgets.controls import column, describe, row, tick
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet import comparison
from hyperplane_gui.worksheet.comparison import Fit

_LOW, _HIGH, _NOTCH = -3.0, 4.0, 0.1  # powers of ten on the sliders


def svm(tab: Classify, fits: Fits) -> QWidget:
    tip = tr("The price of slack. The right end is the hard margin, which allows none.")
    return column(
        _power_slider(tab, "c", "C", tip, later("Change C"), None),
        _overlay(tab, "margin", tr("Margin, support vectors and slacks")),
        _live(tab, "svm-facts", partial(_svm_facts, fits)),
        _overlay(tab, "own-margin", tr("The margin of your line")),
        _live(tab, "own-margin-facts", partial(_own_margin, fits)),
        spacing=4,
    )


def logistic(tab: Classify, fits: Fits) -> QWidget:
    tip = tr("The penalty on $\\|\\mathbf{w}\\|^2$. The left end is none.")
    return column(
        _power_slider(tab, "l2", "λ", tip, later("Change λ"), 0.0),
        _overlay(tab, "probability", tr("Shade by probability")),
        _live(tab, "logistic-facts", partial(_logistic_facts, fits)),
        spacing=4,
    )


def fisher(tab: Classify, fits: Fits) -> QWidget:
    return column(
        _overlay(tab, "fisher-axis", tr("Class means, and the points projected on w")),
        _live(tab, "fisher-facts", partial(_fisher_facts, fits)),
        spacing=4,
    )


def trouble(fits: Fits) -> str:
    """Why a ticked learner has no line, or perhaps not the one to expect."""
    said = []
    for method in fits.ticked:
        fit = fits.of(method)
        if fit is None and not fits.job(method).busy:
            said.append(_missing(fits, method))
        elif fit and method == "perceptron" and fit.stop != "converged":
            said.append(tr("Perceptron: not converged. This is its best line in {n} updates.", n=f"{fit.steps:,}"))
        elif fit and fit.stop == "inseparable":
            said.append(tr("SVM: no hard margin exists. Lower $C$."))
        elif fit and fit.stop == "no-finite-optimum":
            said.append(tr("Logistic: no finite optimum, so it was stopped."))
        elif fit and not (fit.line and fit.line.norm):
            said.append(_no_boundary(fit))
        elif method == "svm" and (c := fits.tab.state.settings.c):
            said.append(tr("SVM: soft margin, $C = {c}$.", c=short(c)))
    return tex.tinted("muted", " ".join(dict.fromkeys(said))) if said else ""


def _live(tab: Classify, name: str, prose: Callable[[], str]) -> Text:
    text = Text(name=name)
    tab.watch(text, lambda: text.set(prose()))
    return text


def _overlay(tab: Classify, key: str, title: str) -> QWidget:
    box = tick(title, partial(tab.set_shown, key), f"overlay-{key}")
    tab.watch(box, lambda: box.setChecked(tab.shows(key)))
    return box


def _power_slider(tab: Classify, field: str, symbol: str, tip: str, edit: str, beyond: float | None) -> QWidget:
    """A setting on a logarithmic slider, whose last notch is `beyond`: None past the top, or 0 past the bottom."""

    def changed(value: float | None) -> Any:
        values: dict[str, Any] = {field: value}
        return replace(tab.state, settings=replace(tab.state.settings, **values))

    def slide(power: float) -> None:
        within = _LOW - _NOTCH / 2 < power < _HIGH + _NOTCH / 2
        size = 10.0 ** math.floor(power + 1e-9)
        tab.part.preview(edit, changed(float(to_resolution(10**power, size / 10)) if within else beyond))

    low, high = (_LOW, _HIGH + _NOTCH) if beyond is None else (_LOW - _NOTCH, _HIGH)
    slider = Slider(low, high, slide, tab.store, f"compare-{field}-slider", symbol, round((high - low) / _NOTCH))
    typed = NumberField(lambda value: tab.part.apply(edit, changed(value)), f"compare-{field}", symbol, tip)
    typed.setFixedWidth(typed.fontMetrics().horizontalAdvance(hard := "∞ " + tr("(hard)")) + 24)
    typed.setPlaceholderText(hard if beyond is None else "")
    describe(slider, tip=tip)

    def update() -> None:
        value = getattr(tab.state.settings, field)
        typed.set(value)
        slider.set(min(max(math.log10(value), _LOW), _HIGH) if value else high if beyond is None else low)

    holder = row(label(f"${symbol}$", tip), slider, typed)
    tab.watch(holder, update)
    return holder


def _missing(fits: Fits, slot: str) -> str:
    job = fits.job(slot)
    if job.cancelled:
        return tr("Cancelled. Tick the learner again to restart it.")
    return tex.escape(job.refusal) if job.refusal else WAITING


def _no_boundary(fit: Fit) -> str:
    if fit.line:
        return tr("The best weights are $\\mathbf{w} = 0$, which draws no line.")
    return tr("The arithmetic could not settle on a line. Try standardising.")


def _svm_facts(fits: Fits) -> str:
    fit = fits.of("svm")
    if fit is None:
        return _missing(fits, "svm")
    if fit.stop == "inseparable":
        return tr("No line has $t\\,y \\ge 1$ for every point. Lower $C$ to let some points inside the margin.")
    if not (fit.line and fit.line.norm and fit.support is not None):
        return _no_boundary(fit)
    slack = fits.value("slack", comparison.slack_sum, fit.line) if fits.tab.state.settings.c else 0.0
    facts = [
        rf"$1/\|\mathbf{{w}}\| = {short(1 / fit.line.norm, 5)}$",
        tr("Support vectors: {n}", n=f"{len(fit.support):,}"),
    ]
    return " · ".join([*facts, rf"$\sum \xi = {short(slack, 4)}$"] if slack else facts)


def _own_margin(fits: Fits) -> str:
    widest, own = fits.widest(), fits.value(("measures", None), comparison.measures, fits.tab.state.line)
    if widest and widest.stop == "inseparable":
        return tr("No line has a margin, because the classes are not separable.")
    if not (widest and widest.line and widest.line.norm and own):
        return ""
    best = 1 / widest.line.norm
    if not own.margin:
        return tr("Your line has no margin while a point is wrong. The best is {best}.", best=short(best, 4))
    share = math.floor(100 * own.margin / best + 1e-6)
    text = tr(
        "Your margin is {own}: **{share}%** of the best, {best}.",
        own=short(own.margin, 4),
        share=share,
        best=short(best, 4),
    )
    return tex.tinted("good", text) if share >= 100 else text


def _logistic_facts(fits: Fits) -> str:
    fit = fits.of("logistic")
    if fit is None:
        return _missing(fits, "logistic")
    if fit.stop == "no-finite-optimum":
        return tr(
            "**There is no finite optimum.** A line leaves no point on its wrong side, so lengthening $\\mathbf{w}$ "
            "always lowers the loss, and the probabilities harden into 0 and 1. We stopped once they passed 0.999. "
            "Raise $\\lambda$ above 0 for a true minimum."
        )
    if not (fit.line and fit.line.norm):
        return _no_boundary(fit)
    return tr(
        "Newton steps to the minimum: {n}. There $\\|\\mathbf{w}\\| = {norm}$. A larger $\\lambda$ shortens "
        "$\\mathbf{w}$, so the probability changes more gently.",
        n=fit.steps,
        norm=short(fit.line.norm, 4),
    )


def _fisher_facts(fits: Fits) -> str:
    fit, own = fits.of("fisher"), fits.projection()
    if fit is None:
        return _missing(fits, "fisher")
    if not (fit.line and fit.line.norm):
        return tr("The class means coincide, so $J = 0$ in every direction.")
    best = fits.value("best projection", comparison.projection, fit.line)
    lines = [r"$J(\mathbf{w}) = \frac{(m_{+} - m_{-})^2}{s_{+}^2 + s_{-}^2}$"]
    if own:
        (low, high), (minus, plus) = own.heights, own.scatters
        numbers = rf"\frac{{({short(high, 4)} - {bracketed(low, 4)})^2}}{{{short(plus, 4)} + {short(minus, 4)}}}"
        lines = [lines[0], rf"$\quad = {numbers} = \boxed{{{criterion_text(own.criterion)}}}$"]
    most = criterion_text(best.criterion) if best else WAITING
    if fits.tab.state.basis and fits.tab.shows("fisher-axis"):
        lines.append(tex.tinted("muted", tr("The axis is drawn in the view of feature space.")))
    return "\n".join([*lines, tr("Turn your line to raise $J$. Fisher’s direction reaches {most}.", most=most)])
