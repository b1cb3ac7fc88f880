"""The proof of the verdict, in words and numbers."""

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.proofs import Witness
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.verdict.judge import Judge
from hyperplane_gui.text import tex
from hyperplane_gui.text.equations import linear, vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import button, column, row
from hyperplane_gui.widgets.text import Text


def why_page(tab: Classify, judge: Judge) -> QWidget:
    def update() -> None:
        text.set(explanation(tab, judge))
        line = judge.line()
        taking.setVisible(line is not None)
        taking.setEnabled(line is not None and not line.same(tab.state.line))

    text, taking = Text(name="proof"), button(tr("Take this line"), judge.take, "take-proof")
    page = column(text, row(taking, None), None)
    tab.watch(page, update)
    return page


def explanation(tab: Classify, judge: Judge) -> str:
    verdict = judge.verdict()
    if verdict is None:
        return judge.headline()
    if verdict.separable is None:
        return tr(
            "The hulls are so close, for the size of these numbers, that rounding hides whether they meet. "
            "Neither proof passed its check. Subtracting a common offset from the data may settle it."
        )
    lines = _meeting(tab, verdict.witness) if verdict.witness else _apart(tab, judge)
    if tab.state.line.dimension > 2:
        lines.append(tex.tinted("muted", tr("On a flat screen, hulls can seem to overlap where they do not.")))
    if tab.state.split:
        lines.append(tex.tinted("muted", tr("The verdict includes the test points.")))
    return "\n".join(lines)


def _apart(tab: Classify, judge: Judge) -> list[str]:
    t, gap, line = tab.problem.t, judge.gap(), judge.line()
    if (t > 0).any() and (t < 0).any():
        lines = [
            tr(
                "The convex hulls of the two classes do not meet, so by the **separating hyperplane theorem** "
                "a hyperplane fits between them."
            )
        ]
    else:
        lines = [tr("A class has no points, so any hyperplane with the rest on their own side will do.")]
    if gap:
        ends = zip(tab.sides(), (gap.negative, gap.positive), strict=True)
        lines += [
            tr("The shortest segment between them has length {length}:", length=f"${short(gap.length)}$"),
            "$" + r" \to ".join(tex.tinted(role, vector(_denoised(x))) for role, x in ends) + "$",
            tr("Its perpendicular bisector leaves the widest margin:"),
        ]
    if line:
        weights = _denoised(line.weights * np.append(1.0, tab.problem.reach)) != 0
        w0, *w = np.where(weights, line.weights, 0.0).tolist()
        lines.append(f"${linear(w, w0, tab.problem.symbols)} = 0$")
        lines.append(tex.tinted("good", tr("Checked: every point has $t\\,y > 0$.")))
    return lines


def _meeting(tab: Classify, witness: Witness) -> list[str]:
    problem = tab.problem
    lines = [
        tr(
            "The convex hulls meet, and the **separating hyperplane theorem** needs them apart. "
            "These {n} points prove it: ★ is a weighted average of each class.",
            n=len(witness.rows),
        ),
        rf"$\text{{★}} = {vector(_denoised(witness.point))}$",
    ]
    for sign, role in zip((1, -1), tab.sides()[::-1], strict=True):
        mine = problem.t[witness.rows] == sign
        rows, weights = witness.rows[mine].tolist(), witness.weights[mine].tolist()
        if len(witness.point) > 3:
            terms = [rf"{short(u)}\;\mathbf{{x}}_{{\#{i + 1}}}" for i, u in zip(rows, weights, strict=True)]
            lines.append(rf"$\text{{★}} = {tex.tinted(role, ' + '.join(terms))}$")
            continue
        for i, u in zip(rows, weights, strict=True):
            term = tex.tinted(role, rf"{short(u)} \times {vector(problem.Phi[i])}")
            start = r"\text{★} =" if i == rows[0] else r"\quad\;{+}\;"
            lines.append(f"${start} {term}$\u00a0\u00a0" + tex.tinted("muted", rf"\#{i + 1}"))
    lines.append(tr("A line that got these points right would need both $y > 0$ and $y < 0$ at ★."))
    lines.append(tex.tinted("good", tr("Checked: the two averages agree.")))
    return lines


def _denoised(x: Array) -> Array:
    """A 0 that arithmetic has turned into 1e−17 is written as 0."""
    return np.where(np.abs(x) > 1e-14 * np.abs(x).max(), x, 0.0)
