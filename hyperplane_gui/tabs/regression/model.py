"""The controls of the fit with basis functions: the family, its size and width, and ridge."""

import math
from dataclasses import replace
from functools import partial

from hyperplane_gui.core.regression.fitting import many_answers
from hyperplane_gui.core.regression.generalisation import LN_LAMBDAS, size_of, sized
from hyperplane_gui.tabs.regression.base import GAP, Regressing
from hyperplane_gui.tabs.regression.scatter import TEST, TRAINING
from hyperplane_gui.text import families, tex
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import Choice, button, column, row, tick
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet.curves import reshaped

_FIRST_LN_LAMBDA = -8.0
_SLIDER_SIZE = 20


def size_title(tab: Regressing) -> str:
    return tr("Degree") if tab.state.basis.family == "polynomial" else tr("Count")


def propose_size(tab: Regressing, size: float) -> None:
    basis = tab.state.basis
    if round(size) != size_of(basis):
        tab.propose(later("Choose basis functions"), basis=sized(basis.family, tab.sample.training.X, round(size)))


def propose_ridge(tab: Regressing, ln_lambda: float | None) -> None:
    tab.propose(later("Change λ"), ln_lambda=ln_lambda)


def _named(role: str, name: str, error: float) -> str:
    """The line never breaks between a number and its name."""
    return tex.tinted(role, f"{name} **{short(error)}**".replace(" ", "\u00a0"))


class ModelControls:
    def __init__(self, tab: Regressing) -> None:
        self._tab = tab
        titles = {family: tr(title) for family, title in families.TITLES.items()}
        self._family = Choice(titles, self._set_family, "family", tr("Basis functions"))
        self._size_title = label("")
        self._size = NumberField(self._type_size, "basis-size", tr("Degree or count"), whole=True, chars=2)
        self._sizer = Slider(
            0, _SLIDER_SIZE, partial(propose_size, tab), tab.store, "size-slider", tr("Degree or count"), 20
        )
        self._width = NumberField(self._type_width, "regression-width", tr("The width s"), chars=6)
        tip = tr("Minimise $\\sum(t − y)^2 + \\lambda\\|\\mathbf{w}\\|^2$. $w_0$ is not penalised.")
        self._ridge = tick(tr("Ridge"), lambda on: self._type_ridge(_FIRST_LN_LAMBDA if on else None), "ridge", tip)
        self._lambda = NumberField(self._type_ridge, "ln-lambda", "ln λ", chars=4)
        low, high = LN_LAMBDAS[0], LN_LAMBDAS[-1]
        slide = partial(propose_ridge, tab)
        self._lambda_slider = Slider(low, high, slide, tab.store, "ln-lambda-slider", "ln λ", 2 * (high - low))
        self._hold = tick(tr("Keep every fourth point for testing"), self._hold_out, "hold-out")
        self._formula, self._errors = Text(name="model-formula"), Text(name="rms", lines=1)
        tip = tr("Open these curves, with their fitted weights, in the Basis functions tab.")
        send = button("← " + tr("Take apart"), self._send, "regression-send", tip)
        width = row(label(tr("The width s")), self._width, None, spacing=4)
        strength = row(label(r"$\ln\lambda$"), self._lambda, self._lambda_slider)
        basis = row(self._family, self._size_title, self._size, self._sizer)
        ridge = row(self._ridge, strength, None)
        ridge.layout().setStretchFactor(strength, 1000)  # type: ignore[union-attr]
        ridge.setMinimumHeight(strength.sizeHint().height())
        whole = column(basis, self._formula, width, ridge, self._hold, self._errors, row(None, send))
        tab.add_to_panel(whole)
        for key, title, widget, when in (
            ("model", tr("The fit's controls"), whole, tab.curved),
            ("basis", tr("Basis functions"), basis, tab.curved),
            ("basis", tr("Basis functions"), width, lambda: tab.state.basis.family != "polynomial"),
            ("ridge", tr("Ridge"), ridge, tab.curved),
            ("ridge", tr("Ridge"), strength, lambda: tab.state.ln_lambda is not None),
            ("hold-out", tr("Test points"), self._hold, lambda: not tab.state.recipe),
            ("send", tr("Take apart"), send, tab.one_input),
        ):
            tab.control(key, title, widget, when)
        tab.watch(whole, self._update)

    def _update(self) -> None:
        tab, state, basis = self._tab, self._tab.state, self._tab.state.basis
        self._family.set(basis.family)
        self._size_title.setText(size_title(tab))
        self._size.set(size_of(basis))
        self._sizer.set(size_of(basis))
        widths = {term.width for term in basis.terms}
        self._width.set(widths.pop() if len(widths) == 1 else None)
        self._ridge.setChecked(state.ln_lambda is not None)
        self._lambda.set(state.ln_lambda)
        self._lambda_slider.set(state.ln_lambda or 0.0)
        self._hold.setChecked(state.hold_out)
        counted = tex.tinted(
            "muted", tr("Weights: {m}. Points: {n}.", m=len(basis) + 1, n=f"{len(tab.sample.training):,}")
        )
        self._formula.set(f"{families.SUM}\n{counted}")
        self._errors.set(self._verdict())

    def _verdict(self) -> str:
        tab = self._tab
        if not (fitted := tab.fitted):
            if refusal := tab.fit_job.refusal:
                return tex.tinted("wrong", tex.escape(refusal))
            return tr("Fitting") + "…" if tab.fit_job.busy else tr("The fit was cancelled. Any change starts it again.")
        text = r"$\mathrm{RMS}$" + GAP + _named(TRAINING, tr("Training set"), math.sqrt(fitted.solution.mse))
        if fitted.test_rms is not None:
            text += GAP + _named(TEST, tr("Test set"), fitted.test_rms)
        return text if fitted.solution.unique else f"{text}\n{tex.tinted('muted', many_answers())}"

    def _set_family(self, family: str) -> None:
        tab, before = self._tab, self._tab.state.basis
        size = size_of(before)
        if (family == "polynomial") != (before.family == "polynomial"):
            size = (3 if tab.one_input() else 1) if family == "polynomial" else 5
        tab.part.change(later("Choose basis functions"), basis=sized(family, tab.sample.training.X, size))

    def _type_size(self, size: float) -> None:
        if size < 1 and self._tab.state.basis.family != "polynomial":
            raise Refusal(tr("The count of basis functions must be a whole number, 1 or more."))
        propose_size(self._tab, size)
        self._tab.store.commit()

    def _type_width(self, width: float) -> None:
        self._tab.part.change(later("Change a width"), basis=reshaped(self._tab.state.basis, "width", width))

    def _type_ridge(self, ln_lambda: float | None) -> None:
        propose_ridge(self._tab, ln_lambda)
        self._tab.store.commit()

    def _hold_out(self, on: bool) -> None:
        self._tab.part.change(later("Test points"), hold_out=on)

    def _send(self) -> None:
        tab = self._tab
        if not (fitted := tab.fitted):
            raise Refusal(tab.fit_job.refusal or tr("The fit is not ready yet."))
        tab.store.apply(later("Take apart"), replace(tab.store.sheet, curves=fitted.as_curves()))
        tab.open_tab("basis").fit()
