import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hyperplane_gui import theme
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.numerals import fixed, parse, short

nasty = st.lists(
    st.sampled_from([*"$*{}^_\\<>&%#~ ab2あ", "**", r"\frac", r"\textcolor", "<img src=x>", r"\text{"])
).map("".join)


@pytest.mark.parametrize(
    "text, value", [("−1.5", -1.5), ("１．５", 1.5), ("ー２", -2), (" 2e3 ", 2000), ("1/4", 0.25), ("+.5", 0.5)]
)
def test_numbers_as_people_type_them(text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    "text", ["nan", "inf", "", "1,5", "1/0", "1e308", "1e999", "1e-200", "1e-999", "1_0", "2²", "1e999/1e999"]
)
def test_what_is_not_a_usable_number_is_refused(text):
    with pytest.raises(ValueError, match=r"not a number|out of range"):
        parse(text)


@given(st.floats(-1e99, 1e99).filter(lambda x: x == 0 or abs(x) > 1e-99))
def test_what_is_shown_reads_back(x):
    assert parse(short(x)) == pytest.approx(x, rel=1e-5, abs=0)
    assert (parse(fixed(x)) == 0) == (x == 0)


def test_missing_values_and_negative_zero():
    assert (short(float("nan")), fixed(None), short(-0.0), fixed(-0.0)) == ("—", "—", "0", "0.000")


@given(nasty)
def test_a_users_text_stays_text(text):
    assert tex.plain(tex.escape(text)) == text
    assert tex.plain(rf"$\text{{{tex.escape(text)}}}$") == text


@given(nasty)
def test_no_source_makes_foreign_tags(source):
    assert set(re.findall(r"</?(\w+)", tex.rich(source))) <= {"span", "b", "i", "sub", "sup", "br", "table", "tr", "td"}


def test_deep_nesting_does_not_overflow():
    assert "x" in tex.plain("$" + r"\sqrt{" * 3000 + "x$")


def test_signs_are_spaced_as_in_a_book():
    assert (
        tex.plain(f"$y = {equations.linear([-1, 0], -1.5, ['x₁', 'x₂'])}$").replace("\u2009", " ")
        == "y = −1 x1 + 0 x2 − 1.5"
    )


def test_the_bias_follows_the_notation():
    theme.look.bias = r"\theta_0"
    assert tex.plain("$w_0, w_{0}, w_1$") == "θ0, w0, w1"


def test_the_books_class_names_and_accents():
    assert tex.plain(r"$\mathcal{C}\mathcal{R}\mathbb{R}\mathbb{E}$") == "𝒞ℛℝ𝔼"
    assert "<b>w\u0303</b>" in tex.rich(r"$\tilde{\mathbf{w}}$") and "<i>y\u0302</i>" in tex.rich(r"$\hat y$")
    assert tex.rich(r"$\bm{w}$") == tex.rich(r"$\mathbf{w}$")
