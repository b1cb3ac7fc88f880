"""Every ordinary way of writing one table reads the same."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file

from hyperplane_gui.text.language import Refusal

X = [[1.5, -2.0], [1234.5, 0.25], [3.0, 4.0]]
BODY = "1.5,-2,no\n1234.5,0.25,yes\n3,4,yes\n"
CLEAN = "a,b,t\n" + BODY
NAMED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN[:-1],
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "japanese commas": CLEAN.replace(",", "、"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'a,b,t\n"1,5",-2,no\n"1234,5","0,25",yes\n3,4,yes\n',
    "thousands points": "a;b;t\n1,5;-2;no\n1.234,5;0,25;yes\n3;4;yes\n",
    "thousands spaces": "a;b;t\n1,5;-2;no\n1\u00a0234,5;0,25;yes\n3;4;yes\n",
    "quoted thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "full width": CLEAN.replace("1.5", "１．５").replace("-", "−"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": "a,b,t\n" + BODY.replace("\n", ",\n"),
    "aligned": "     a     b  t\n------  ----  ---\n   1.5    -2  no\n1234.5  0.25  yes\n     3     4  yes\n",
    "aligned with tabs": "a\t\tb\tt\n1.5\t\t-2\tno\n1234.5\t0.25\tyes\n3\t\t\t4\tyes\n",
    "markdown": "| a | b | t |\n|---|---|---|\n| 1.5 | -2 | no |\n| 1234.5 | 0.25 | yes |\n| 3 | 4 | yes |\n",
    "title": "Survey 3, spring\n\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "comments": '# by "me\n# 1,2,3\n' + CLEAN.replace("3,4", "# 9,9,no\n3,4"),
    "commented header": "# a b t\n" + BODY.replace(",", " "),
    "empty rows": CLEAN.replace("no\n", "no\n\n  \n,,\n") + ",,\n\n",
    "units row": "a,b,t\ncm,kg,-\n" + BODY,
    "units": "a,b,t\n1.5 cm,-$2,no\n1234.5 cm,$0.25,yes\n3cm,$4,yes\n",
    "footnote": CLEAN + "\nSource: a survey,,\n",
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "write.csv": '"","a","b","t"\n"1",1.5,-2,"no"\n"2",1234.5,0.25,"yes"\n"3",3,4,"yes"\n',
    "write.table": '"a" "b" "t"\n"1" 1.5 -2 "no"\n"2" 1234.5 0.25 "yes"\n"3" 3 4 "yes"\n',
    "printed frame": str(pd.read_csv(io.StringIO(CLEAN))),
    "total": "who,a,b,t\np,1.5,-2,no\nq,1234.5,0.25,yes\nr,3,4,yes\nTotal,1239,2.25,\n",
    "rows called #1": "id,a,b,t\n#1,1.5,-2,no\n#2,1234.5,0.25,yes\n#3,3,4,yes\n",
    "totals anywhere": "who,a,b,t\n合　計,9,9,\np,1.5,-2,no\n小計,9,9,\nq,1234.5,0.25,yes\nr,3,4,yes\n小計,9,9,\n",
    "statistics": "who,a,b,t\np,1.5,-2,no\nq,1234.5,0.25,yes\nr,3,4,yes\nSumme,9,9,\n平均,9,9,\nSD,9,9,\n",
    "german dates": "day;a;b;t\n01.02.2024;1,5;-2;no\n02.02.2024;1234,5;0,25;yes\n03.02.2024;3;4;yes\n",
    "pandas twice": ",Unnamed: 0,a,b,t\n0,0,1.5,-2,no\n1,1,1234.5,0.25,yes\n2,2,3,4,yes\n",
    "readr": "...1,a,b,t\n1,1.5,-2,no\n2,1234.5,0.25,yes\n3,3,4,yes\n",
    "savetxt with a title": "# my data 2024\n# a, b, t\n" + BODY.replace(",", " "),
    "savetxt with another separator": "# a b t\n" + BODY,
    "unseen space": CLEAN.replace("0.25", "\u200b0.25"),
    "label case": CLEAN.replace("4,yes", "4, ＹＥＳ "),
    "line break in a cell": 'c,a,b,t\n"x\ny",1.5,-2,no\nz,1234.5,0.25,yes\nz,3,4,yes\n',
}


@pytest.mark.parametrize("form", NAMED)
def test_forms_with_a_header(read, form):
    found = read(NAMED[form])
    data = found.data
    assert (data.X.tolist(), data.targets.tolist(), len(found.dropped)) == (X, [0, 1, 1], 0)
    assert (data.features, data.target, data.classes) == (("a", "b"), "t", ("no", "yes"))


@pytest.mark.parametrize("above", ["", "My points\n", "# Source: here\n", "\n\n", "Three labelled points today\n"])
@pytest.mark.parametrize("separator", ",;\t ")
def test_forms_without_a_header(read, above, separator):
    data = read(above + BODY.replace(",", separator)).data
    assert (data.X.tolist(), data.features) == (X, ("x₁", "x₂"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "cp1252"])
def test_encodings(read, encoding):
    names = ("Größe", "Länge") if encoding == "cp1252" else ("身長㎝", "髙さ")
    data = read((",".join(names) + ",t\n" + BODY).encode(encoding)).data
    assert (data.X.tolist(), data.features) == (X, names)


@pytest.mark.parametrize(
    "text",
    [
        "a,1.5,1234.5,3\nb,-2,0.25,4\nt,no,yes,yes\n",
        "A title\n1.5 1234.5 3\n-2 0.25 4\n0 1 1\n",
        ";1;2;3\na;1,5;1234,5;3\nb;-2;0,25;4\nt;0;1;1\n",
    ],
)
def test_transposed(read, text):
    data = read(text, transpose=True).data
    assert (data.X.tolist(), data.targets.tolist()) == (X, [0, 1, 1])


@pytest.mark.parametrize("columns", [[0, 1, 2], [0, 1, "target"], [2019, 2020, "t"]])
@pytest.mark.parametrize("index", [True, False])
def test_a_header_of_numbers_is_not_a_point(read, columns, index):
    frame = pd.DataFrame([[*x, t] for x, t in zip(X, (0, 1, 1), strict=True)], columns=columns)
    assert read(frame.to_csv(index=index)).data.X.tolist() == X


@pytest.mark.parametrize("text", ["0,1,1\n1,0,1\n0,0,0\n", "0,1\n0.5,0.88\n1,0.54\n", "0,1,a\n0.5,1.5,b\n2.5,0.1,a\n"])
def test_a_point_is_not_a_header_of_numbers(read, text):
    assert len(read(text).data) == 3


def test_years_over_whole_numbers_are_a_header_and_a_count_above_a_header_is_not(read):
    assert read("2019,2020,t\n1,2,a\n3,4,b\n").data.features == ("2019", "2020")
    assert read("n,2\nx,t\n1,0\n2,1\n").data.features == ("x",)


def test_row_names_that_could_be_data_are_mentioned(read):
    assert "first column" in read("x,y\n7,2.5,a\n3,4,b\n").notes[0]


def test_the_user_can_settle_the_header(read):
    assert read("7,3,1\n" + BODY, header=True).data.features == ("7", "3")
    assert len(read("0,1,2\n0.5,0.5,1\n1.5,0.1,0\n", header=False).data) == 3


def test_names_with_spaces_over_aligned_columns(read):
    text = "sepal length  petal width  kind\n5.1           0.2          wild iris\n7.0           1.4          lily\n"
    data = read(text).data
    assert (data.features, data.classes) == (("sepal length", "petal width"), ("lily", "wild iris"))


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_as_scikit_learn_writes_it(read, zero_based):
    sparse, file = np.array([[1.5, 0, -2], [0, 0, 0], [0, 1e-7, 0]]), io.BytesIO()
    dump_svmlight_file(sparse, [1, -1, 1], file, zero_based=zero_based, comment="made here")
    data = read(file.getvalue()).data
    assert (data.X.tolist(), data.targets.tolist(), data.classes) == (sparse.tolist(), [1, 0, 1], ("−1", "+1"))


def test_missing_values_are_counted_and_listed_among_the_chosen_rows_and_columns(read):
    text = "a,b,c,t\nNA,NA,NA,p\n1,2,,p\n3,-,1,q\n5,6,1,\n7,8,1,q\n#N/A,1,1,r\n9,9\n"
    found = read(text, features=("a,b",), positive="p", negative="q")
    assert (found.rows.tolist(), found.dropped.tolist()) == ([3, 6], [2, 4, 5, 8])
    assert "(4): 2, 4–5, 8" in found.notes[0]


def test_a_short_row_between_spaces_is_left_out_whole(read):
    found = read("1 2 3 0\n4 6 1\n7 8 9 1\n1 1 1 0\n", features=(1,), target=2, task="regress")
    assert found.dropped.tolist() == [2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("1.5", "about 1.5"), r"Row 2, column 1 \(a\): “about 1.5”"),
        (BODY.replace("1.5", "l.5"), "Row 1, column 1: “l.5”"),
        (CLEAN.replace("0.25", "1e999"), "Row 3, column 2"),
        (CLEAN.replace("0.25", "10²"), "Row 3, column 2"),
        (CLEAN.replace("0.25", "1_0"), "Row 3, column 2"),
        ("a,b,t\n1,(2.5),x\n2,(1.5),y\n3,4,y\n", "Row 2, column 2"),
        ("a;t\n1.5;x\n2,5;y\n3.5;y\n", "Row 3, column 1"),
        ("a;t\n12;x\n1,234;y\n", "Row 3, column 1.*decimals or thousands"),
        ("a;t\n990;x\n1.200;y\n", "Row 3, column 1.*decimals or thousands"),
        (CLEAN.replace("1234.5", "1,234.5"), "Row 3 has 4 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Row 1 names 2 columns"),
        (CLEAN.replace("no", '"no'), "Row 2 opens a quotation mark"),
        (CLEAN + CLEAN, "Row 5, column 1"),
        ("1 1:2 2:3\n0 1:2 1:3\n", "Row 2 is not in LIBSVM"),
        ("1 1:2\n0 1:x\n", "Row 2 is not in LIBSVM"),
        ("a;t\n1.200;x\n2.500;y\n", "Row 2, column 1.*decimals or thousands"),
        ("a\tt\n990 €\tx\n1.200 €\ty\n", "Row 3, column 1.*decimals or thousands"),
        ("a,t\n12%,x\n0,x\n0.3,y\n50%,y\n7%,y\n", "Row 4, column 1.*another unit"),
        ("[[1. 2. 0.]\n [3. 4. 1.]]", "lists in brackets"),
        ("x,y\n1,2,5\n2,3,5\n3,4,7\n", "Row 1 names 2 columns"),
        ("", "empty"),
        ("a,b,t\n", "No rows of numbers"),
        ("1\n2\n", "only one column"),
        ('{"a": [1, 2],\n"b": [3, 4]}', "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_the_user_can_settle_what_is_unclear(read):
    assert read("a;t\n12;x\n1,234;y\n", decimal=",").data.X[1, 0] == 1.234
    assert read("a;t\n12;x\n1,234;y\n", decimal=".").data.X[1, 0] == 1234
    assert read('a,t\n12,x\n"1,234",y\n').data.X[1, 0] == 1234
    assert read(CLEAN.replace("1.5", "l.5"), skip_unreadable=True).dropped.tolist() == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_the_encoding_is_found_far_down(read, encoding):
    assert read(("1,a\n" * 20_000 + "2,合格\n").encode(encoding)).data.classes == ("a", "合格")


def test_an_encoding_that_shows_too_late_is_asked_for(read):
    text = "1,a\n" * 80_000 + "2,合格\n"
    assert read(text).data.classes == read(text.encode("cp932"), encoding="cp932").data.classes == ("a", "合格")
    with pytest.raises(Refusal, match="Choose its encoding"):
        read(text.encode("cp932"))


@pytest.mark.parametrize(
    ("text", "X"),
    [
        ("0,label\n1.5,0\n2.5,1\n", [[1.5], [2.5]]),
        ("0,1\n2.5,0.5\n1.5,0.25\n", [[2.5], [1.5]]),
        ("0,1,2\n5,3,0\n2,7,1\n8,1,0\n", [[5, 3], [2, 7], [8, 1]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5], [3.5]]),
        ("@relation r\n@attribute t {x,y}\n@data\n1,2,x\n3,4,y\n", [[1, 2], [3, 4]]),
        ("kind,a,t\ngood,1,0\naverage,2,1\nbad,3,1\n", [[1], [2], [3]]),
    ],
)
def test_the_first_row_and_column_are_what_they_seem(read, text, X):
    assert read(text).data.X.tolist() == X


@pytest.mark.parametrize(
    ("text", "doubt"),
    [("0,1\n1,3\n2,5\n", "--header"), ("1,0\n2,1\n3,O\n", "Row 3, column 2"), ("1 2 3 4 5\n5 3 1 2 4", "--transpose")],
)
def test_what_may_be_meant_otherwise_is_said(read, text, doubt):
    assert doubt in read(text).notes[-1]


@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("True", "false"), ("WAHR", "FALSCH")])
def test_truth_values_are_numbers_as_features_and_words_as_labels(read, yes, no):
    found = read("a;b;t\n0;0;0\n0;1;0\n1;NA;0\n1;1;1\n".replace("0", no).replace("1", yes))
    assert (found.data.X.tolist(), found.dropped.tolist()) == ([[0, 0], [0, 1], [1, 1]], [4])
    assert (found.data.classes, found.data.targets.tolist()) == ((no, yes), [0, 0, 1])


def test_the_apostrophe_that_guards_a_formula_is_not_part_of_the_text(read):
    data = read("'=a,t\n1,'=1+1\n2,'tis\n").data
    assert (data.features, data.classes) == (("=a",), ("'tis", "=1+1"))


def test_a_mistake_in_a_transposed_file_is_placed_as_the_file_has_it(read):
    with pytest.raises(Refusal, match="Row 3, column 2"):
        read("Title\n\n1,x,3\n0,1,1\n", transpose=True)
