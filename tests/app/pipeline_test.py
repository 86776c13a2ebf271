"""A fit on data against a scikit-learn pipeline on the same split, with gaps, categories and principal components."""
import csv
import json
import unittest

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier
from sklearn.preprocessing import StandardScaler

from program import ProgramTest
from table_with_gaps import KIND, TARGET, scaled_inputs, table_text


class Pipelines(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.dir / "table.csv").write_text(table_text())

    def fitted(self, settings):
        """The rows that the run trains and tests on, and its predictions."""
        self.call("inspect", "--out", "run", *(f"--set={item}" for item in f"data=table.csv {settings}".split()))
        summary = json.loads((self.dir / "run" / "summary.json").read_text())
        with open(self.dir / "run" / "test.csv") as file:
            return summary["train_rows"], summary["test_rows"], [row["prediction"] for row in csv.DictReader(file)]

    def test_regression(self):
        for n, components in [(50, 0), (10, 0), (50, 4), (10, 4)]:
            gaussian = KernelRidge(alpha=n * 0.01, kernel="rbf", gamma=0.5 / (components or 13))
            peers = {"model=linear ridge=0.1": Ridge(alpha=n * 0.1),
                     "model=kernel ridge=0.01": TransformedTargetRegressor(
                         gaussian, transformer=StandardScaler(with_std=False))}
            if components:
                peers["model=linear"] = LinearRegression()
            for settings, peer in peers.items():
                with self.subTest(settings, n=n, components=components):
                    train, test, found = self.fitted(f"target=amount ignore=kind n={n} components={components} "
                                                     + settings)
                    x = scaled_inputs(train, components)
                    expected = peer.fit(x[train], TARGET[train]).predict(x[test])
                    np.testing.assert_allclose(np.array(found, float), expected, rtol=1e-9)

    def test_classes(self):
        for n in (12, 60):
            train, test, found = self.fitted(f"target=kind ignore=amount model=linear ridge=0.1 n={n}")
            x = scaled_inputs(train, 0)
            expected = RidgeClassifier(alpha=n * 0.1).fit(x[train], KIND[train]).predict(x[test])
            self.assertEqual(found, ["pqr"[kind] for kind in expected])


if __name__ == "__main__":
    unittest.main()
