import numpy as np
import pytest

from hyperplane_gui import theme
from hyperplane_gui.files.exports.latex import equation, latex
from hyperplane_gui.text import tex


@pytest.mark.parametrize(
    ("prose", "written"),
    [
        (r"$\textcolor{w}{\mathbf{w}} = −2e−5\,x₁²$", r"\[ {\mathbf{w}} = -2\times 10^{-5}\,x_{1}^{2} \]"),
        (r"**Step 1** \textcolor{good}{η is $ηx ≤ 1$}", r"\textbf{Step 1} $\eta$ is $\eta x \le 1$"),
        (tex.escape(r"5% & $\x{}_ <b>"), r"5\% \& \$\textbackslash{}x\{\}\_ $<$b$>$"),
        ("$a = \\text{猫\\_1}$\n\nso", "\\[ a = \\text{猫\\_1} \\]\n\nso"),
        ("x₁², 2e5", "x$_{1}{}^{2}$, 2e5"),
    ],
)
def test_prose_becomes_latex(prose, written):
    assert latex(prose) == written


def test_the_bias_follows_the_notation():
    theme.look.bias = r"\theta_0"
    assert latex("$-w_0$") == r"\[ -{\theta_0} \]"


def test_a_formula_wider_than_the_page_is_left_where_tex_can_break_it():
    written = latex(equation("y", np.ones(31), [f"x_{{{j}}}" for j in range(30)]))
    assert written.startswith("$y(") and written.endswith("x_{29} + 1$")


def test_an_equation_has_all_its_terms():
    written = latex(equation("y", np.arange(-1.0, 8) * [1, 1, -1, 1, 1, 1, 1, 1, 1], list("abcdefgh")))
    assert written == r"\[ y(\mathbf{x}) = 0\,a - 1\,b + 2\,c + 3\,d + 4\,e + 5\,f + 6\,g + 7\,h - 1 \]"
