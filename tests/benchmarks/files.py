"""Loading tables into the window, and saving, opening and exporting a million points, with the longest stall."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QDialog

import hyperplane_gui as hg
from hyperplane_gui.files.exports import spreadsheet
from hyperplane_gui.shell.exporting import dialog, figures, film, player_of
from hyperplane_gui.shell.waiting import wait_for
from tests.benchmarks.stopwatch import fresh_window, waited
from tests.benchmarks.tasks import plotted, two_classes
from tests.benchmarks.timing import Row, best_ms


def table_files(folder):
    X, t = two_classes(10**6, tails=5)
    table = pd.DataFrame(X).add_prefix("x").round(5).assign(t=np.where(t > 0, "yes", "no"))
    wide = pd.DataFrame(two_classes(10**5, 50)[0]).add_prefix("x").round(5).assign(t=t[: 10**5])
    for title, frame in (
        ("100 rows", table[:100]),
        ("1e6 rows", table),
        ("1e6 rows, 1% missing", table.assign(x1=table.x1.mask(table.index % 100 == 0))),
        ("1e5 rows of 50 features", wide),
    ):
        frame.to_csv(path := Path(folder, "table.csv"), index=False)
        yield f"Load a CSV file, {title}", path, pd.read_csv, {}
    table[: 10**5].to_excel(path := Path(folder, "table.xlsx"), index=False)
    yield "Load a workbook, 1e5 rows", path, pd.read_excel, {"engine": "calamine"}


def loading():
    """Until the points are drawn and judged. The peer reads and draws."""
    with tempfile.TemporaryDirectory() as folder:
        for title, path, read, options in table_files(folder):
            window = fresh_window()
            ms, stall = waited(window, partial(window.document.open, path))
            if asking := window.findChild(QDialog):  # about the rows that are left out
                agreed = waited(window, asking.accept)
                ms, stall = ms + agreed.ms, max(stall, agreed.stall_ms)
            assert len(window.X) >= 100
            window.close()
            table = read(path, **options).dropna()
            drawing = plotted(table.iloc[:, :-1].to_numpy(), (table.t == "yes").to_numpy()).draw
            peer = best_ms(partial(read, path, **options)) + best_ms(drawing)
            yield Row(title, ms, "pandas and matplotlib", peer, more={"Stall (ms)": stall})


def rows():
    yield from loading()
    random = np.random.default_rng(0)
    X = random.standard_t(5, size=(1_000_000, 2))
    window = hg.show(X, X @ [1, 2] + random.normal(size=len(X)) > 0, block=False)
    document = window.document
    waited(window)

    def autosave():
        window.tab.part.change("", line=window.hyperplane.scaled(2))
        document.recovery.update()

    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "a.hyperplane")

        def figure(suffix, scale=2):
            return lambda: dialog.save(window, figures.of(window.tab)[0], path.with_suffix(suffix), scale)

        def points():
            spreadsheet.save(spreadsheet.classified(window.store.sheet.classify), path.with_suffix(".csv"))

        def training():
            film.save(window, player_of(window), figures.of(window.tab)[0], path.with_suffix(".gif"), 1)

        for title, work in {
            "Save": lambda: document.save_to(path),
            "Open": lambda: document.open(path),
            "Autosave": autosave,
            "PNG at 2×": figure(".png"),
            "PNG at 6×": figure(".png", 6),
            "SVG": figure(".svg"),
            "PDF": figure(".pdf"),
            "CSV": lambda: wait_for(window, "", points),
            "GIF": training,
        }.items():
            ms, stall = waited(window, work)
            yield Row(f"{title}, 1e6 points", ms, more={"Stall (ms)": stall})
        ours = best_ms(points, 1)
        table = pd.read_csv(path.with_suffix(".csv"))
        peer = best_ms(lambda: table.to_csv(path.with_suffix(".csv"), index=False), 1)
        yield Row("Write 1e6 points with scores as CSV", ours, "pandas to_csv", peer, 1.0)
    window.close()
