"""The standard models, linked settings and the prediction from outside, against NumPy."""
import csv
import io
import itertools
import json
import unittest

import numpy as np

from program import ProgramTest, check
import models
import theory

ACTIVATIONS = ["relu", "abs", "tanh", "erf", "sin", "square"]
LAWS = ["inputs=sphere d=6", "inputs=gaussian d=7", "inputs=gaussian d=9 decay=1", "inputs=uniform d=6",
        "inputs=boolean d=14"]
TWO_DEGREES = {"d": 20, "n": 200, "truth": "harmonic(1,u)+0.5*harmonic(2,u)", "noise": 0.3}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


class Refits(ProgramTest):
    def assert_refitted(self, settings):
        with self.subTest(settings):
            self.call("inspect", "--out", "run", "--set=noise=0.1", "--set=test_points=60", "--set=n=17",
                      "--set=truth=sin(2*u)+u^2", *(f"--set={item}" for item in settings.split()))
            summary = json.loads((self.dir / "run" / "summary.json").read_text())
            self.assertEqual(summary["status"], "ok", summary.get("message"))
            self.assertLessEqual(*check.deviation(self.dir / "run"))

    def test_every_activation_on_every_law(self):
        layers = ["model=ntk p=2", "model=ntk p=300", "model=ntk-infinite", "model=random-features p=9",
                  "model=random-features p=300", "model=kernel kernel=nngp depth=2", "model=kernel kernel=ntk depth=3"]
        for number, (model, activation, law) in enumerate(itertools.product(layers, ACTIVATIONS, LAWS)):
            self.assert_refitted(f"{model} activation={activation} {law} bias={number % 2}")

    def test_the_other_models_on_every_law(self):
        for law in LAWS + ["inputs=uniform d=1", "inputs=gaussian d=1", "inputs=boolean d=1", "inputs=boolean d=2"]:
            for model in ["polynomial p=6", "polynomial p=10 basis=hermite", "polynomial p=9 basis=monomial",
                          "random-fourier p=8", "random-fourier p=300 bandwidth=0.05 bias=true", "linear p=d",
                          "kernel ridge=1e-6", "kernel kernel=laplace bandwidth=2 ridge=1e-6", "ntk p=70",
                          "ntk p=70 bias=true", "random-features p=5 bias=true", "network p=40 steps=30",
                          "network p=40 steps=30 bias=true", "single-index steps=30 warmup=10 refit_ridge=1e-4"]:
                self.assert_refitted(f"model={model} {law}")

    def test_two_layers_with_every_activation(self):
        for number, (activation, law) in enumerate(itertools.product(ACTIVATIONS, LAWS)):
            self.assert_refitted(f"model=two-layer p=30 steps=100 activation={activation} {law} bias={number % 2} "
                                 f"richness={[0.01, 1, 5][number % 3]} weight_decay={[0, 0.001][number // 2 % 2]}")

    def test_trained_weights_give_the_predictions_and_the_trajectory_ends_on_them(self):
        self.assert_refitted("model=two-layer d=5 p=9 steps=300 richness=2")
        start, end, train, test = (check.table(self.dir / "run", f"{name}.csv")
                                   for name in ("neurons", "trained", "train", "test"))
        before, after = (np.maximum(test[:, :5] @ layer[:, 1:].T, 0) @ layer[:, 0] / 18 for layer in (start, end))
        np.testing.assert_allclose((after - before) * np.sqrt(np.mean(train[:, -1] ** 2)), test[:, -1], atol=1e-12)
        for model in ("two-layer", "network", "single-index refit=off"):
            self.assert_refitted(f"model={model} d=5 p=9 steps=30")
            rows = rows_of((self.dir / "run" / "trajectory.csv").read_text())
            summary = json.loads((self.dir / "run" / "summary.json").read_text())
            self.assertEqual((rows[0]["step"], rows[-1]["step"]), ("0", "30"))
            last = {key: float(value) for key, value in rows[-1].items() if key != "step"}
            self.assertEqual(last, {key: summary["metrics"][key] for key in {*last, "test_mse", "weight_norm"}})
            self.assertEqual(len(check.table(self.dir / "run", "trained.csv")), 9)

    def test_descent_and_tuned_ridges(self):
        for model in ["ntk p=1", "ntk p=50 activation=tanh", "ntk-infinite", "linear p=2", "random-features p=6",
                      "random-features p=60", "random-fourier", "polynomial p=25", "kernel", "fourier p=30 d=2"]:
            for way in ["solver=gd steps=700", "solver=gd steps=3 ridge=0.01 step_size=1e-3", "ridge=best",
                        "ridge=[1e-4,1e-2,1]", "ridge=best solver=gd steps=40"]:
                self.assert_refitted(f"d=5 model={model} {way}")

    def test_the_deepest_kernels(self):
        for kernel, activation in itertools.product(["nngp", "ntk"], ACTIVATIONS):
            self.assert_refitted(f"model=kernel kernel={kernel} activation={activation} depth=20 d=8 ridge=1e-4")


class Theory(ProgramTest):
    def theory_of(self, settings, sweeps, *words, overlays=("prediction",), **more):
        self.write("theory.json", {"format": 1, "settings": settings, "view": {"overlays": overlays}, "runs": 3,
                                   **dict(zip(("sweep", "sweep2"), sweeps)), **more})
        result = self.call("run", "theory.json", "--theory", "-", *words)
        return rows_of(result.stdout), result.stderr

    def test_the_prediction_is_that_of_numpy_at_every_point_of_its_grid(self):
        degrees = range(13)
        values = np.array([models.ntk_eigenvalue(degree, 20, True) for degree in degrees[:7]] + [0] * 6)
        counts = np.array([models.multiplicity(degree, 20) for degree in degrees], float)
        rows, said = self.theory_of({**TWO_DEGREES, "bias": True, "ridge": 1e-4}, [{"over": "p", "values": [1, 500]}])
        self.assertGreater(len(rows), 60)
        self.assertEqual(list(rows[0]), ["curve", "p", "overlay", "value"])
        self.assertNotIn("computed", said)
        for row in rows:
            expected = theory.predicted_risk(values, counts, [0, 1, 0.25] + [0] * 10, 200, 21 * int(row["p"]), 1e-4,
                                             0.09, 0.5 - values @ counts)
            self.assertAlmostEqual(float(row["value"]) / expected, 1, delta=1e-4)

    def test_coordinates_with_a_decay_on_a_map(self):
        rows, _ = self.theory_of({"model": "linear", "inputs": "gaussian", "d": 60, "decay": 1.5, "noise": 0.2,
                                  "truth": "sum(xk/k) + 0.3"},
                                 [{"over": "p", "values": [5, 60]}, {"over": "n", "values": [10, 100]}])
        self.assertGreater(len(rows), 100)
        variances = np.arange(1.0, 61) ** -1.5
        powers = variances / np.arange(1.0, 61) ** 2
        for row in rows:
            p, n = int(row["p"]), int(row["n"])
            expected = theory.predicted_risk(variances[:p], np.ones(p), powers[:p], n, noise_variance=0.04,
                                             rest_of_power=powers[p:].sum() + 0.09)
            self.assertTrue(np.isclose(float(row["value"]), expected, rtol=1e-7), (row, expected))

    def test_every_kind_of_overlay_is_written(self):
        rows, said = self.theory_of({"truth": "u^2", "d": 3, "p": 8, "test_points": 50},
                                    [{"over": "n", "values": [5, 10, 20, 40]}],
                                    overlays=["null_risk", "limit", "theorem_1", "threshold", "theorem_6_1"])
        values = {key: [float(row["value"]) for row in rows if row["overlay"] == key]
                  for key in {row["overlay"] for row in rows}}
        self.assertCountEqual(values, ["null_risk", "limit", "theorem_1", "threshold"])
        np.testing.assert_allclose(values["null_risk"], [0.2] * 4)
        self.assertAlmostEqual(values["theorem_1"][0] / values["theorem_1"][1], 2)
        self.assertTrue(10 < values["threshold"][0] < 40)
        self.assertIn("Rate of finding the direction does not apply", said)
        kernel = rows_of(self.call("run", "theory.json", "--set=model=ntk-infinite", "--summary", "-").stdout)
        self.assertEqual(values["limit"], [float(row["centre"]) for row in kernel])

    def test_it_says_where_it_is_an_estimate_or_does_not_apply(self):
        sweep = [{"over": "n", "values": [10, 20]}]
        rows, said = self.theory_of({"model": "kernel", "inputs": "uniform", "d": 12}, sweep)
        self.assertTrue(rows and "is an estimate" in said, said)
        rows, said = self.theory_of({"model": "ntk"}, sweep)
        self.assertTrue(not rows and "does not apply" in said and "on the circle" in said, said)
        self.assertIn("only one of", self.call("run", "--theory", "-", "--csv", "-", status=2).stderr)
        self.call("run", "theory.json", "--theory", "theory.json", status=2)


class Links(ProgramTest):
    STUDY = {"format": 1, "settings": {"model": "linear", "inputs": "gaussian", "n": "5*d", "p": "d", "noise": 0.1,
                                       "truth": "sum(xk)/sqrt(d)", "test_points": 30},
             "sweep": {"over": "d", "values": [1, 3, 8]}, "runs": 2}

    def test_a_link_gives_the_fit_of_its_number_and_a_column(self):
        self.write("linked.json", self.STUDY)
        rows = rows_of(self.runs("linked.json", "--save", "saved.json"))
        self.assertEqual(list(rows[0])[-2:], ["n", "p"])
        self.assertEqual([(row["d"], row["n"], row["p"]) for row in rows[::2]],
                         [("1", "5", "1"), ("3", "15", "3"), ("8", "40", "8")])
        plain = rows_of(self.runs("linked.json", "--set=d=8", "--set=n=40", "--set=p=8"))
        self.assertEqual([row["test_mse"] for row in plain], [row["test_mse"] for row in rows[4:]])
        self.assertEqual(json.loads((self.dir / "saved.json").read_text())["settings"]["n"], "5*d")
        self.assertIn("computed 0 of", self.call("run", "saved.json").stderr)
        halves = rows_of(self.call("run", "linked.json", "--set", "n = d/2 + 0.1", "--summary", "-").stdout)
        self.assertEqual([row["n"] for row in halves], ["1", "2", "4"])

    def test_a_wrong_link_names_the_setting_and_the_point(self):
        self.write("linked.json", self.STUDY)
        for sets, words in [(["n=2*p", "p=n/2"], ["n = 2*p", "p = n/2", "depend on each other", "d = 1"]),
                            (["n=10/abs(d-3)"], ["n = 10/abs(d-3) is not finite", "d = 3"]),
                            (["n=5-d"], ["n = 5-d gives -3", "d = 8"]), (["n=5*dd"], ["n must be", "'dd'"]),
                            (["ridge=best", "noise=ridge"], ["noise = ridge needs one number"])]:
            said = self.call("run", "linked.json", *(f"--set={item}" for item in sets), status=2).stderr
            for word in words:
                self.assertIn(word, said)


if __name__ == "__main__":
    unittest.main()
