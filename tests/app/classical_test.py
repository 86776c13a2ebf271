"""Nearest neighbours, the lasso, leave-one-out and the Gaussian process, against scikit-learn and against refits."""
import csv
import io
import itertools
import json
import unittest

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import ElasticNet, Lasso, LassoCV, Ridge
from sklearn.model_selection import PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from inspection import InspectionTest
from table_with_gaps import KIND, TARGET, scaled_inputs, table_text


def elastic_net(lasso, ridge, **options):
    """scikit-learn halves the mean squared error, and the ridge's term."""
    alpha = lasso / 2 + ridge
    return ElasticNet(alpha=alpha, l1_ratio=lasso / 2 / alpha, tol=1e-14, max_iter=10 ** 7, **options)


def fourier(x, p=40):
    angles = np.arctan2(x[:, 1], x[:, 0])[:, None] * (np.arange(2, p + 1) // 2)
    waves = np.where(np.arange(p - 1) % 2, np.sin(angles), np.cos(angles))
    return np.column_stack([np.ones(len(x)), np.sqrt(2) * waves])


class ClassicalOnData(InspectionTest):
    def setUp(self):
        super().setUp()
        (self.dir / "table.csv").write_text(table_text())

    def fitted(self, settings):
        summary = self.inspect("data=table.csv " + settings)
        with open(self.dir / "run" / "test.csv") as file:
            found = [row["prediction"] for row in csv.DictReader(file)]
        return summary, scaled_inputs(summary["train_rows"], 0), found

    def test_regression_is_that_of_a_pipeline(self):
        for n in (10, 50):
            peers = {"model=knn": KNeighborsRegressor(1), "model=knn neighbors=6": KNeighborsRegressor(6),
                     "model=linear ridge=0.3": Ridge(alpha=0.3 * n),
                     "model=linear lasso=0.4": Lasso(alpha=0.2, tol=1e-14, max_iter=10 ** 7),
                     "model=linear lasso=0.1 ridge=0.05": elastic_net(0.1, 0.05)}
            for settings, peer in peers.items():
                with self.subTest(settings, n=n):
                    summary, x, found = self.fitted(f"target=amount ignore=kind,colour n={n} " + settings)
                    train, test, x = summary["train_rows"], summary["test_rows"], x[:, :9]
                    expected = peer.fit(x[train], TARGET[train]).predict(x[test])
                    np.testing.assert_allclose(np.array(found, float), expected, rtol=0, atol=1e-8)
                    if "lasso" in settings:
                        self.assertEqual(summary["metrics"]["nonzeros"], np.count_nonzero(peer.coef_))

    def test_the_lasso_takes_categories(self):
        summary, x, found = self.fitted("target=amount ignore=kind n=60 model=linear lasso=0.1")
        train, test = summary["train_rows"], summary["test_rows"]
        expected = elastic_net(0.1, 0).fit(x[train], TARGET[train]).predict(x[test])
        np.testing.assert_allclose(np.array(found, float), expected, rtol=0, atol=1e-8)

    def test_leave_one_out_is_n_refits_and_centres_again_only_near_interpolation(self):
        for n, ridge in itertools.product((8, 13, 40), (1e-9, 0.1)):
            summary, x, _ = self.fitted(f"target=amount ignore=kind,colour n={n} model=linear ridge={ridge}")
            x, y = x[summary["train_rows"], :9], TARGET[summary["train_rows"]] - summary["label_mean"]
            peer = Ridge(alpha=n * ridge, fit_intercept=n < 15, solver="svd")
            misses = [peer.fit(np.delete(x, i, 0), np.delete(y, i)).predict(x[[i]])[0] - y[i] for i in range(n)]
            self.assertAlmostEqual(summary["metrics"]["loo_mse"] / np.mean(np.square(misses)), 1, 6)

    def test_leave_one_out_names_the_copies_that_lower_it(self):
        (self.dir / "table.csv").write_text(table_text() + "".join(table_text().splitlines(True)[1:20]))
        done = self.call("run", "--set=data=table.csv", "--set=model=knn", "--plot=loo_mse")
        self.assertIn("leave-one-out error is too low", done.stderr)

    def test_the_best_lasso_is_that_of_five_folds(self):
        summary, x, found = self.fitted("target=amount ignore=kind,colour n=50 model=linear lasso=best")
        train, x = summary["train_rows"], x[:, :9]
        y = TARGET[train] - TARGET[train].mean()
        alphas = np.abs(x[train].T @ y).max() / 50 * np.logspace(0, -4, 61)
        peer = LassoCV(alphas=alphas, cv=PredefinedSplit(np.arange(50) % 5), fit_intercept=False, tol=1e-13,
                       max_iter=10 ** 6).fit(x[train], y)
        self.assertAlmostEqual(summary["metrics"]["chosen_lasso"], 2 * peer.alpha_, 9)
        np.testing.assert_allclose(np.array(found, float) - TARGET[train].mean(), peer.predict(x[summary["test_rows"]]),
                                   rtol=0, atol=1e-7)

    def test_a_vote_is_scikit_learns_and_a_tie_goes_to_the_nearest(self):
        ties = 0
        for neighbors in (1, 2, 3, 4, 9):
            summary, x, found = self.fitted(f"target=kind ignore=amount n=60 model=knn neighbors={neighbors}")
            train, test = summary["train_rows"], summary["test_rows"]
            peer = KNeighborsClassifier(neighbors).fit(x[train], KIND[train])
            shares = peer.predict_proba(x[test])
            np.testing.assert_allclose(self.table("outputs"), shares, rtol=0, atol=1e-8)
            for row, nearest, answer in zip(shares, KIND[train][peer.kneighbors(x[test])[1]], found):
                self.assertEqual(answer, "pqr"[next(kind for kind in nearest if row[kind] == row.max())])
                ties += np.count_nonzero(row == row.max()) > 1
        self.assertGreater(ties, 5)


class ClassicalOnFormulas(InspectionTest):
    def test_given_samples_are_the_training_set_exactly(self):
        rows = np.random.default_rng(1).normal(size=(12, 4))
        self.inspect("inputs=gaussian d=3 truth=x1 model=linear ridge=0.1 noise=5 samples="
                     + json.dumps(rows.tolist(), separators=(",", ":")))
        np.testing.assert_allclose(self.table("train"), rows, rtol=1e-14)
        test = self.table("test")
        peer = Ridge(alpha=0.1 * 12, fit_intercept=False).fit(rows[:, :3], rows[:, 3])
        np.testing.assert_allclose(test[:, -1], peer.predict(test[:, :3]), atol=1e-10)

    def samples(self):
        train, test = self.table("train"), self.table("test")
        return train[:, :-1], train[:, -1], test[:, :-2], test[:, -1]

    def test_degree_decay_scales_each_term(self):
        for p, ridge in itertools.product((5, 40, 601), (0, 1e-4)):
            models = {"model=fourier": lambda x: fourier(x, p) * (np.arange(1, p + 1) // 2 + 1) ** -1.5,
                      "model=polynomial inputs=uniform d=1":
                      lambda x: np.polynomial.legendre.legvander(x[:, 0], p - 1) * np.arange(1, p + 1) ** -1.5}
            for model, features in models.items():
                with self.subTest(model, p=p, ridge=ridge):
                    self.inspect(f"{model} p={p} n=12 truth=sin(3*u) noise=0.1 degree_decay=1.5 ridge={ridge}")
                    x, y, x_test, found = self.samples()
                    stacked = np.vstack([features(x), np.sqrt(12 * ridge) * np.eye(p)])
                    weights = np.linalg.lstsq(stacked, np.append(y, np.zeros(p)), rcond=1e-12)[0]
                    np.testing.assert_allclose(found, features(x_test) @ weights, rtol=1e-6, atol=1e-6)

    def test_the_lasso_on_every_kind_of_features(self):

        def tangent(x):
            return ((x @ self.table("neurons").T > 0)[:, :, None] * x[:, None]).reshape(len(x), -1) / np.sqrt(40)

        def waves(x):
            neurons = self.table("neurons")
            return np.sqrt(2 / 40) * np.cos(x @ neurons[:, 1:].T + neurons[:, 0])

        models = {"model=fourier": fourier, "model=ntk": tangent, "model=ntk d=5": tangent,
                  "model=random-features d=5": lambda x: np.maximum(x @ self.table("neurons").T, 0) / np.sqrt(40),
                  "model=random-fourier d=5": waves, "model=linear d=40": lambda x: x,
                  "model=polynomial inputs=uniform d=1": lambda x: np.polynomial.legendre.legvander(x[:, 0], 39)}
        for (model, features), ridge in itertools.product(models.items(), (0, 1e-3)):
            with self.subTest(model, ridge=ridge):
                self.inspect(f"{model} p=40 n=25 truth=sin(3*u) noise=0.1 lasso=0.002 ridge={ridge} test_points=50")
                x, y, x_test, found = self.samples()
                peer = elastic_net(0.002, ridge, fit_intercept=False).fit(features(x), y)
                # Neurons that agree on all samples can share a weight in any way, unless there is a ridge.
                if model == "model=ntk" and ridge == 0:
                    error = np.mean((peer.predict(features(x)) - y) ** 2)
                    summary = json.loads((self.dir / "run" / "summary.json").read_text())
                    self.assertAlmostEqual(summary["metrics"]["train_mse"], error, 9)
                else:
                    np.testing.assert_allclose(found, peer.predict(features(x_test)), rtol=0, atol=1e-7)

    def test_leave_one_out_is_n_refits(self):
        def linear(p, ridge):
            def refit(x, y, left_out):
                stacked = np.vstack([x[:, :p], np.sqrt(20 * ridge) * np.eye(p)])
                return left_out[:p] @ np.linalg.lstsq(stacked, np.append(y, np.zeros(p)), rcond=1e-12)[0]
            return refit

        def kernel(ridge):
            def refit(x, y, left_out):
                def laplace(a, b):
                    return np.exp(-np.linalg.norm(a[:, None] - b, axis=2) / np.sqrt(a.shape[1]))
                system = laplace(x, x) + 20 * ridge * np.eye(19)
                return (laplace(left_out[None], x) @ np.linalg.lstsq(system, y, rcond=1e-10)[0])[0]
            return refit

        def polynomial(x, y, left_out):
            return np.polynomial.legendre.legval(left_out[0], np.polynomial.legendre.legfit(x[:, 0], y, 14))

        cases = {f"model=linear d=40 p={p} ridge={ridge}": linear(p, ridge)
                 for p, ridge in itertools.product((3, 19, 20, 40), (0, 0.01))}
        cases.update({f"model=kernel kernel=laplace d=3 ridge={ridge}": kernel(ridge) for ridge in (0, 0.01)})
        cases["model=kernel kernel=laplace inputs=boolean d=4"] = kernel(0)  # Some of its inputs repeat.
        cases["model=polynomial inputs=uniform d=1 p=15"] = polynomial
        cases["model=knn d=3 neighbors=4"] = lambda x, y, at: KNeighborsRegressor(4).fit(x, y).predict([at])[0]
        for settings, refit in cases.items():
            with self.subTest(settings):
                summary = self.inspect("inputs=gaussian n=20 truth=u noise=0.5 test_points=5 " + settings)
                x, y = self.samples()[:2]
                misses = [refit(np.delete(x, i, 0), np.delete(y, i), x[i]) - y[i] for i in range(20)]
                self.assertAlmostEqual(summary["metrics"]["loo_mse"] / np.mean(np.square(misses)), 1, 6)

    def test_a_kernel_fit_has_the_variance_of_its_gaussian_process(self):
        self.inspect("model=kernel inputs=gaussian d=1 n=30 bandwidth=0.5 ridge=0.001 noise=0.1 test_scale=2")
        x, y, x_test, found = self.samples()
        mean, deviation = GaussianProcessRegressor(RBF(0.5), alpha=30 * 0.001, optimizer=None).fit(x, y).predict(
            x_test, return_std=True)
        np.testing.assert_allclose(found, mean, rtol=0, atol=1e-9)
        np.testing.assert_allclose(self.table("variance")[:, 0], deviation ** 2, rtol=0, atol=1e-9)

    def test_ensembles_have_their_known_errors(self):
        predicted = {100: (0.544, 0.264, 0.194), 160: (1.076, 0.382, 0.208), 250: (0.956, 0.368, 0.220)}
        self.write("ensembles.json", {
            "format": 1, "runs": 60, "curves": [{"model": "random-features", "p": p} for p in predicted],
            "settings": {"d": 20, "n": 200, "truth": "harmonic(1,u)+0.5*harmonic(2,u)", "noise": 0.3,
                         "test_points": 512},
            "sweep": {"over": "ensemble", "values": [1, 4, 16]},
            "view": {"summary": "mean", "overlays": ["prediction"]}})
        means = self.call("run", "ensembles.json", "--summary", "-", "--theory", "theory.csv").stdout
        theory = [float(row["value"]) for row in csv.DictReader(io.StringIO((self.dir / "theory.csv").read_text()))
                  if row["ensemble"] in ("1", "4", "16")]
        np.testing.assert_allclose(theory, np.ravel(list(predicted.values())), rtol=0, atol=6e-4)
        np.testing.assert_allclose([float(row["centre"]) for row in csv.DictReader(io.StringIO(means))], theory,
                                   rtol=0.1)


if __name__ == "__main__":
    unittest.main()
