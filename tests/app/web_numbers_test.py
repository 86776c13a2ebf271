"""The engine of a web page gives the rows that the program gives, for every model, loss and task."""
import csv
import io
import json
import math
import random
import re
import unittest

import openpyxl
from browser import Firefox
from reader import PageTest

SMALL = {"n": 24, "p": 40, "d": 3, "noise": 0.1, "test_points": 100, "ridge": 0.01, "steps": 30, "modulus": 7,
         "truth": "sin(u)+x2"}
# These have at most d weights, or are ill conditioned with many.
SIZES = {"linear": {"p": 2}, "diagonal": {"p": 2}, "polynomial": {"p": 6}}
DESCENDING = {"network", "single-index", "two-layer", "mlp", "diagonal"}
# Ways of fitting that no model has by default.
VARIANTS = [{"model": "ntk", "ridge": 0, "p": 400}, {"model": "linear", "ridge": 0},
            {"model": "linear", "ridge": "best"}, {"model": "linear", "ridge": [0.01, 1]},
            {"model": "random-features", "ridge": 0, "norm": "l1"},
            {"model": "random-features", "ridge": 0, "lasso": 0.01}, {"model": "random-features", "solver": "sgd"},
            {"model": "random-features", "ensemble": 3}, {"model": "kernel", "kernel": "laplace", "ridge": 0},
            {"model": "mlp", "optimizer": "adam", "depth": 3, "batch": 8, "step_size": 0.01},
            {"model": "two-layer", "batch": 1, "activation": "tanh"}]


class NumbersInChromium(PageTest):
    def setUp(self):
        super().setUp()
        table = self.call("list", "--settings").stdout
        self.models, self.losses, self.inputs = (
            re.search(rf"^\| `{key}` .*one of (.*) \|$", table, re.M)[1].split(", ")
            for key in ("model", "loss", "inputs"))
        self.fitted = set()

    def compare(self, settings):
        curves = [{"model": model, "loss": loss} for model in self.models for loss in self.losses] + VARIANTS
        curves = [{**curve, **SIZES.get(curve["model"], {})} for curve in curves]
        # A study holds only so many curves.
        for first in range(0, len(curves), 12):
            study = {"format": 1, "runs": 1, "settings": {**SMALL, **settings}, "curves": curves[first:first + 12]}
            self.write("case.json", study)
            native, page = (list(csv.DictReader(io.StringIO(text))) for text in
                            (self.runs("case.json"), self.browser.value(f"descentLab.run({json.dumps(study)})")))
            self.assertEqual([list(row) for row in page], [list(row) for row in native])
            for curve, ours, theirs in zip(study["curves"], native, page, strict=True):
                self.compare_rows({**settings, **curve}, ours, theirs)

    def compare_rows(self, case, native, page):
        tolerance = 1e-3 if case["model"] in DESCENDING or "solver" in case else 1e-8
        for column, text in native.items():
            if text != page[column]:
                with self.subTest(case, column=column):
                    self.assertTrue(math.isclose(float(page[column]), float(text), rel_tol=tolerance, abs_tol=1e-12),
                                    f"{page[column]} is not {text}")
        if native["status"] == "ok":
            self.fitted |= {case["model"], case.get("loss", "squared"), case.get("inputs", "data")}

    def test_every_model_loss_and_task(self):
        draw = random.Random(1)
        book = openpyxl.Workbook()
        book.active.append(["a", "b", "colour", "y", "kind"])
        for _ in range(60):
            a, b = draw.gauss(0, 1), draw.gauss(0, 1)
            book.active.append([a, b, draw.choice(["grün", "rot"]), a * b, "xyz"[(a > 0) + (b > 0)]])
        book.save(self.dir / "table.xlsx")
        self.call("run", "--set=data=table.xlsx", "--set=model=linear", "--set=n=20", "--figure", "a.html",
                  "--with-data")
        self.reader.open(self.dir / "a.html")
        tasks = [{"inputs": inputs} for inputs in self.inputs if inputs != "data"]
        tasks += [{"inputs": "sphere", "d": 2}, {"inputs": "gaussian", "task": "classes"},
                  *({"data": "table.xlsx", "target": target} for target in ("y", "kind"))]
        for task in tasks:
            self.compare(task)
        self.assertEqual(self.fitted, {*self.models, *self.losses, *self.inputs})


class NumbersInFirefox(NumbersInChromium):
    BROWSER = Firefox


if __name__ == "__main__":
    unittest.main()
