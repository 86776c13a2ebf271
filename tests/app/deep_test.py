"""Deep networks, their training and their probes, against the direct code of tests/bench/deep.py."""
import csv
import io
import itertools
import math
import unittest

import numpy as np
from scipy import special
from sklearn.linear_model import Ridge

from inspection import InspectionTest

import deep
import kernels
from replica import Replica

TASKS = {"squared": "truth=x1*x2+x3", "logistic": "truth=x1*x2+x3 task=classes", "hinge": "truth=x1*x2+x3 task=classes"}


class DeepTest(InspectionTest):
    def replica(self, settings):
        self.summary = self.inspect("model=mlp inputs=gaussian d=3 n=24 p=7 test_points=20 scale_labels=false "
                                    f"steps=200 {settings}")
        return Replica(self, self.summary)

    def assert_close(self, found, expected, tolerance=1e-6):
        np.testing.assert_allclose(found, expected, atol=tolerance * np.abs(expected).max())


class DeepTraining(DeepTest):
    def assert_agrees(self, settings):
        with self.subTest(settings):
            run = self.replica(settings)
            names = ("step_size", "steps", "optimizer", "momentum", "weight_decay")
            *_, (_, weights) = deep.descend(run.network, run.objective, *(run.settings[name] for name in names))
            self.assertGreater(np.abs(weights - run.network.start).max(), 0.01)
            self.assert_close(run.trained, weights, 1e-4)
            expected = run.network.predict(weights, run.x_test)
            found = self.table("outputs") if run.y.shape[1] > 1 else self.table("test")[:, -1:]
            self.assert_close(found, expected, 1e-4)

    def test_depths_scalings_losses_and_optimisers(self):
        rules = ("", "momentum=0.8 weight_decay=0.01", "optimizer=adam step_size=0.003 weight_decay=0.1")
        for depth, scaling, loss, rule in itertools.product((1, 2, 5), ("standard", "mup"), TASKS, rules):
            self.assert_agrees(f"depth={depth} scaling={scaling} loss={loss} {TASKS[loss]} activation=tanh {rule}")

    def test_activations_and_biases(self):
        for activation, scaling, bias in itertools.product(kernels.ACTIVATIONS, ("standard", "mup"), ("true", "false")):
            self.assert_agrees(f"depth=2 {TASKS['squared']} activation={activation} scaling={scaling} bias={bias}")

    def test_other_starts_and_many_classes(self):
        for more in ("depth=20 p=24", "depth=2 init_scale=0.3", "depth=3 scaling=mup richness=0.3 init_scale=1.5"):
            self.assert_agrees(f"{TASKS['squared']} {more}")
        for scaling in ("standard", "mup"):
            self.assert_agrees(f"inputs=modular modulus=7 depth=2 loss=logistic scaling={scaling}")

    def test_the_starting_weights_have_the_stated_variances(self):
        self.inspect("model=mlp inputs=gaussian d=40 p=400 depth=3 steps=0 init_scale=0.5 n=5 test_points=5")
        for layer, variance in enumerate((1 / 40, 2 / 400, 2 / 400, 1 / 400), 1):
            table = self.table(f"layer_{layer}") / 0.5
            self.assertAlmostEqual((table[:, 1:] ** 2).mean() / variance, 1, delta=5 * math.sqrt(2 / table[:, 1:].size))
            self.assertAlmostEqual((table[:, 0] ** 2).mean(), layer == 1, delta=0.3 * (layer == 1))
        self.assertLess(abs(np.corrcoef(self.table("layer_2").ravel(), self.table("layer_3").ravel())[0, 1]), 0.02)

    def test_a_cosine_schedule_and_frozen_layers(self):
        for freeze in ("none", "hidden", "output"):
            run = self.replica(f"depth=2 {TASKS['squared']} step_schedule=cosine momentum=0.5 step_size=0.05 "
                               f"freeze={freeze}")
            in_output = np.arange(len(run.trained)) >= len(run.trained) - 8
            moves = {"none": 1, "hidden": in_output, "output": ~in_output}[freeze]
            weights, velocity = run.network.start, 0
            for step in range(200):
                velocity = 0.5 * velocity + run.objective(weights)[1]
                weights = weights - 0.05 * (1 + math.cos(math.pi * step / 200)) / 2 * moves * velocity
            self.assert_close(run.trained, weights)

    def test_the_final_ridge_is_ridge_regression_on_the_last_layer(self):
        for scaling in ("standard", "mup"):
            run = self.replica(f"depth=2 {TASKS['squared']} scaling={scaling} final_ridge=0.01")
            train, test = (run.network.forward(run.trained, x)[0][-1][:, -7:] / math.sqrt(7)
                           for x in (run.x, run.x_test))
            fit = Ridge(alpha=24 * 0.01, fit_intercept=scaling == "standard").fit(train, run.y[:, 0])
            self.assert_close(self.table("test")[:, -1], fit.predict(test))
            self.assert_close(self.table("refit")[:, 0], fit.coef_)

    def test_the_diagonal_network(self):
        for scale in (1e-3, 0.5):
            self.inspect(f"model=diagonal inputs=gaussian d=30 n=15 truth=x1-2*x2 init_scale={scale} step_size=0.02 "
                         "steps=500 scale_labels=false test_points=10")
            train = self.table("train")
            expected = deep.train_diagonal(train[:, :30], train[:, 30], scale, 0.02, 500)
            self.assert_close(self.table("coefficients")[:, 0], expected)
            self.assert_close(self.table("test")[:, -1], self.table("test")[:, :30] @ expected)


class DeepProbes(DeepTest):
    def test_sharpness_and_the_tangent_kernel(self):
        cases = [f"depth={depth} scaling={scaling} loss={loss} {TASKS[loss]} activation={activation}"
                 for (depth, activation), scaling, loss in itertools.product(
                     ((1, "sin"), (2, "gelu"), (3, "tanh"), (2, "relu")), ("standard", "mup"), TASKS)]
        cases += [f"inputs=modular modulus=7 depth=2 activation=erf loss=logistic {more}"
                  for more in ("", "scaling=mup richness=3")]
        for settings in cases:
            with self.subTest(settings):
                run = self.replica(f"{settings} steps=20")
                found = self.summary["metrics"]
                hessian = run.network.rate * run.slopes(lambda at: run.objective(at)[1], run.trained)
                self.assertAlmostEqual(found["sharpness"] / np.linalg.eigvalsh(hessian)[-1], 1, delta=1e-3)
                start, now = run.kernel(run.network.start), run.kernel(run.trained)
                if "relu" not in settings:  # A dead layer leaves the next one exactly on its kinks.
                    change = np.linalg.norm(now - start) / np.linalg.norm(start)
                    self.assertAlmostEqual(found["kernel_change"], change, 5)
                    ideal = run.y @ run.y.T
                    self.assertAlmostEqual(found["kernel_alignment"],
                                           (now * ideal).sum() / np.linalg.norm(now) / np.linalg.norm(ideal), 5)

    def test_the_sharpness_of_linear_models(self):
        common = "inputs=gaussian d=6 n=20 test_points=10 truth=x1+x2 steps=30 scale_labels=false"
        for solver, loss in itertools.product(("gd", "sgd"), ("squared", "logistic")):
            found = self.inspect(f"model=linear {common} task=classes solver={solver} loss={loss} ridge=0.1")["metrics"]
            x, test = self.table("train")[:, :6], self.table("test")
            chances = special.expit(x @ np.linalg.lstsq(test[:, :6], test[:, -1], rcond=None)[0])
            curvatures, penalty = (np.ones(20), 0.1) if loss == "squared" else (chances * (1 - chances), 0.2)
            mean = np.linalg.eigvalsh(x.T * curvatures @ x / 20)[-1] + penalty
            self.assertAlmostEqual(found["sharpness"] / mean / (20 if solver == "gd" else 1), 1, 4)
            self.assertEqual(found["kernel_change"], 0)

        found = self.inspect(f"model=diagonal {common} init_scale=0.3 step_size=0.01")["metrics"]
        x, y = np.hsplit(self.table("train"), [6])
        u = v = np.full(6, 0.3)
        for _ in range(31):
            slopes, pull = np.hstack([2 * x * u, -2 * x * v]), x.T @ (x @ (u * u - v * v) - y[:, 0]) / 20
            u, v = u * (1 - 0.02 * pull), v * (1 + 0.02 * pull)
        hessian = slopes.T @ slopes / 20 + np.diag(np.hstack([2 * pull, -2 * pull]))
        self.assertAlmostEqual(found["sharpness"] / np.linalg.eigvalsh(hessian)[-1], 1, 4)

    def test_the_predicted_error_of_online_descent(self):
        study = {"format": 1, "runs": 400, "view": {"overlays": ["prediction"], "summary": "mean"},
                 "settings": {"model": "linear", "solver": "sgd", "online": True, "inputs": "gaussian", "d": 12,
                              "decay": 1, "truth": "sum(xk)", "noise": 0.3, "test_points": 256},
                 "curves": [{"p": 12, "step_size": 0.1}, {"p": 4, "batch": 3},
                            {"p": 8, "batch": 2, "step_size": 0.2, "step_schedule": "cosine"}],
                 "sweep": {"over": "steps", "values": [3, 30, 200]}}
        self.write("online.json", study)
        self.call("run", "online.json", "--csv", "runs.csv", "--theory", "theory.csv")
        runs, theory = (list(csv.DictReader(io.StringIO((self.dir / name).read_text())))
                        for name in ("runs.csv", "theory.csv"))
        self.assertEqual(len(theory), 9)
        for point in theory:
            errors = [float(row["test_mse"]) for row in runs
                      if (row["curve"], row["steps"]) == (point["curve"], point["steps"])]
            self.assertAlmostEqual(np.mean(errors), float(point["value"]), delta=4 * np.std(errors) / 20)


if __name__ == "__main__":
    unittest.main()
