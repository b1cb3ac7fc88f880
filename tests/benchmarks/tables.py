"""Whole processes that read a million rows, in the forms that people save."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.timing import Row, process

PEER = """
import sys, pandas as pd
from sklearn.linear_model import LinearRegression
table = pd.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3]).dropna()
X, labels = table.iloc[:, :-1].to_numpy(), table.iloc[:, -1]
t = 2.0 * (labels == labels.max()).to_numpy() - 1
model = LinearRegression().fit(X, t)
print(model.coef_, model.intercept_, (t * model.predict(X) <= 0).sum())
"""


def cloud(n):
    rng = np.random.default_rng(0)
    t = rng.integers(0, 2, n)
    return pd.DataFrame(rng.normal(size=(n, 2)) + t[:, None], columns=["x1", "x2"]).assign(t=t)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        path, table = Path(folder) / "points.csv", cloud(1_000_000)
        short = table.round(4)
        worded = short.assign(t=np.where(table.t, "yes", "no"))
        train = ("-m", "hyperplane_gui", "train", path, "--method", "least-squares")
        for form, frame, separator, decimal, target in (
            ("4 decimals", short, ",", ".", 2),
            ("17 digits", table, ",", ".", 2),
            ("words as labels", worded, ",", ".", 2),
            ("decimal commas, 1% missing", worded.assign(x2=short.x2.mask(table.index % 100 == 0)), ";", ",", 2),
            ("1% of labels missing", worded.assign(t=worded.t.mask(table.index % 100 == 0)), ",", ".", 2),
            ("spaces", table, " ", ".", 2),
        ):
            frame.to_csv(path, index=False, sep=separator, decimal=decimal)
            peer = process("-c", PEER, path, separator, decimal, repeats=5).ms
            yield Row(
                f"train on 1e6 rows, {form}", process(*train, repeats=5).ms, "pandas and scikit-learn", peer, target
            )
