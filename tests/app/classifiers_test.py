"""Classifiers and their predicted errors, against the direct code of tests/bench/losses.py and against scikit-learn."""
import csv
import io
import itertools
import unittest

import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from inspection import InspectionTest
from program import ProgramTest

import losses

LOSSES = ("squared", "logistic", "hinge")


class AgainstTheReference(InspectionTest):
    def test_kernels_and_features(self):
        def gaussian(a, b):
            return np.exp(-((a[:, None] - b) ** 2).sum(axis=2) / 2 / 5)

        def relu_features(a, b):
            neurons = self.table("neurons") / np.sqrt(5)
            return np.maximum(a @ neurons.T, 0) @ np.maximum(b @ neurons.T, 0).T / len(neurons)

        def tangent(a, b):
            neurons = self.table("neurons")
            return a @ b.T / 5 * ((a @ neurons.T > 0) * 1.0 @ (b @ neurons.T > 0).T) / len(neurons)

        models = {"model=linear": lambda a, b: a @ b.T, "model=kernel": gaussian,
                  "model=random-features p=15": relu_features, "model=random-features p=200": relu_features,
                  "model=ntk p=30": tangent}
        for (model, kernel), loss, ridge in itertools.product(models.items(), ("logistic", "hinge"), (1e-2, 1e-4, 0)):
            if ridge == 0 and model in ("model=linear", "model=random-features p=15"):
                continue  # The reference needs classes that can be separated.
            with self.subTest(model, loss=loss, ridge=ridge):
                self.inspect(f"inputs=gaussian d=5 task=classes truth=x1*x2+x3 label_noise=0.1 n=40 test_points=50 "
                             f"loss={loss} ridge={ridge} {model}")
                train, test = self.table("train"), self.table("test")
                fit = losses.logistic_fit if loss == "logistic" and ridge else losses.hinge_fit
                x, y = train[:, :5], train[:, 5]
                expected = kernel(test[:, :5], x) @ fit(kernel(x, x), y, ridge)
                np.testing.assert_allclose(test[:, 6], expected, atol=1e-4 * abs(expected).max())


class AgainstScikitLearn(InspectionTest):
    def test_data(self):
        random = np.random.default_rng(3)
        inputs = random.normal(size=(150, 4)) * [1, 10, 0.1, 3] + 7
        score = inputs[:, 0] + np.sin(inputs[:, 3]) + 0.5 * random.normal(size=150)
        for edges, ridge in itertools.product(([0.75], [0.2, 0.6]), (1, 3e-2, 1e-3)):
            kinds = np.digitize(score, np.quantile(score, edges))
            lines = [",".join([*map(str, row), "pqr"[kind]]) for row, kind in zip(inputs, kinds)]
            (self.dir / "table.csv").write_text("\n".join(["a,b,c,d,kind", *lines]))
            strength = 1 / (2 * 90 * ridge)
            peers = {"model=linear loss=logistic": LogisticRegression(C=strength, solver="newton-cg", tol=1e-7),
                     "model=linear loss=hinge": OneVsRestClassifier(SVC(C=strength, kernel="linear", tol=1e-6)),
                     "model=kernel loss=hinge": OneVsRestClassifier(SVC(C=strength, gamma=0.5 / 4, tol=1e-6))}
            for settings, peer in peers.items():
                with self.subTest(settings, classes=len(edges) + 1, ridge=ridge):
                    summary = self.inspect(f"data=table.csv n=90 ridge={ridge} {settings}")
                    train, test = summary["train_rows"], summary["test_rows"]
                    x = StandardScaler().fit(inputs[train]).transform(inputs)
                    expected = peer.fit(x[train], kinds[train]).decision_function(x[test]).reshape(len(test), -1)
                    np.testing.assert_allclose(self.table("outputs"), expected, atol=1e-4 * abs(expected).max())


class StudiesOfClasses(ProgramTest):
    STUDY = {"format": 1, "runs": 2, "settings": {"inputs": "moons", "label_noise": 0.1, "test_points": 50},
             "curves": [{"model": "kernel", "loss": "hinge", "ridge": "best"},
                        {"model": "random-fourier", "loss": "logistic", "solver": "gd", "steps": 20}],
             "sweep": {"over": "n", "values": [10, 30]},
             "view": {"plots": ["test_error", "margin", "test_loss"], "overlays": ["bayes", "max_margin"]}}

    def test_the_shards_of_a_heat_map_merge_into_the_same_rows(self):
        self.write("map.json", {**self.STUDY, "sweep2": {"over": "scatter", "values": [0.1, 0.3]}})
        for part in "01":
            self.call("run", "map.json", "--shard", f"{part}/2", "--save", f"{part}.json")
        self.call("merge", "0.json", "1.json", "--save", "all.json")
        merged = self.call("run", "all.json", "--csv", "-", "--figure", "map.svg")
        self.assertIn("computed 0 of", merged.stderr)
        self.assertEqual(merged.stdout, self.runs("map.json"))
        rows = list(csv.DictReader(io.StringIO(merged.stdout)))
        self.assertEqual([row["status"] for row in rows if row["margin"] and row["test_loss"]], ["ok"] * 16)

    def test_the_decision_map_is_in_an_animation_in_both_colours(self):
        self.write("film.json", {**self.STUDY, "curves": [{"model": "linear"}], "view": {"page": {"dpi": 80}}})
        self.call("run", "film.json", "--figure", "a.gif")
        with Image.open(self.dir / "a.gif") as film:
            pixels = np.array(film.convert("RGB"), int)
        redness = (pixels[..., 0] - pixels[..., 2])[:, pixels.shape[1] // 2:]
        self.assertGreater(min((redness > 10).mean(), (redness < -10).mean()), 0.05)


class PredictedShares(ProgramTest):
    def predicted(self, settings, over, values):
        self.write("theory.json", {"format": 1, "settings": settings, "sweep": {"over": over, "values": values},
                                   "view": {"overlays": ["prediction"]}})
        rows = csv.DictReader(io.StringIO(self.call("run", "theory.json", "--theory", "-").stdout))
        heights = {float(row[over]): float(row["value"]) for row in rows}
        return [heights[value] for value in values]

    def test_mixture(self):
        for loss, ridge, wrong in [*((loss, 1e-4, 0) for loss in LOSSES), *((loss, 0.1, 0.2) for loss in LOSSES)]:
            with self.subTest(loss, ridge=ridge):
                sizes = [100, 400] if loss == "logistic" else [50, 100, 200, 400, 800]
                found = self.predicted({"inputs": "mixture", "d": 100, "model": "linear", "loss": loss, "ridge": ridge,
                                        "label_noise": wrong}, "n", sizes)
                expected = [losses.predicted_mixture_error(100, 1.5, n, loss, ridge, wrong) for n in sizes]
                np.testing.assert_allclose(found, expected, atol=0.002)

    def test_the_sign_of_a_formula(self):
        variances = np.arange(1, 61) ** -0.5
        powers = np.append(variances[:3], np.zeros(57))
        for loss, ridge in itertools.product(LOSSES, (1e-3, 0.1)):
            with self.subTest(loss, ridge=ridge):
                found = self.predicted({"inputs": "gaussian", "d": 60, "decay": 0.5, "task": "classes", "noise": 0.5,
                                        "truth": "x1+x2+x3", "model": "linear", "loss": loss, "ridge": ridge,
                                        "label_noise": 0.05}, "n", [60, 300])
                expected = [losses.predicted_error(variances, np.ones(60), powers, n, loss, ridge, noise_variance=0.25,
                                                   label_noise=0.05) for n in (60, 300)]
                np.testing.assert_allclose(found, expected, atol=0.002)

    def test_random_features(self):
        """The reference takes a minute for these, so its values are given."""
        widths = [10, 30, 60, 100, 200, 400, 2000]
        for loss, expected in {"squared": [.343, .256, .252, .294, .407, .336, .298],
                               "logistic": [.343, .257, .265, .276, .239, .219, .202]}.items():
            found = self.predicted({"d": 20, "truth": "u", "task": "classes", "n": 200, "label_noise": 0.1,
                                    "model": "random-features", "loss": loss, "ridge": 1e-6}, "p", widths)
            np.testing.assert_allclose(found, expected, atol=0.002)


if __name__ == "__main__":
    unittest.main()
