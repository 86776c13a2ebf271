"""A fit on data against a scikit-learn pipeline on the same split, with gaps, categories and principal components."""
import csv
import json
import unittest

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from program import ProgramTest

RANDOM = np.random.default_rng(8)
ROWS = 80
NUMBERS = RANDOM.normal(size=(ROWS, 9)) * np.arange(1, 10) + 5
COLOUR = RANDOM.choice(4, ROWS, p=[0.45, 0.3, 0.2, 0.05])
TARGET = 20 + NUMBERS[:, 0] + np.sin(NUMBERS[:, 1]) + COLOUR + RANDOM.normal(size=ROWS)
KIND = np.digitize(TARGET, np.quantile(TARGET, [0.3, 0.6]))
NUMBERS[RANDOM.random(NUMBERS.shape) < 0.08] = np.nan
NO_COLOUR = RANDOM.random(ROWS) < 0.1
INPUTS = np.column_stack([NUMBERS, np.where(NO_COLOUR[:, None], np.nan, np.eye(4)[COLOUR])])


def scaled_inputs(train, components):
    """For all rows. A column that is constant in the training rows counts for nothing."""
    steps = make_pipeline(SimpleImputer(), StandardScaler()).fit(INPUTS[train])
    x = steps.transform(INPUTS) * (steps[-1].var_ > 1e-20)
    if not components:
        return x
    x = PCA(components, svd_solver="full").fit(x[train]).transform(x)
    return x / np.sqrt(np.mean(x[train] ** 2))


class Pipelines(ProgramTest):
    def setUp(self):
        super().setUp()
        lines = [",".join(f"m{k}" for k in range(9)) + ",colour,amount,kind"]
        for numbers, colour, missing, target, kind in zip(NUMBERS, COLOUR, NO_COLOUR, TARGET, KIND):
            lines.append(",".join([*map(str, numbers), "" if missing else "abcd"[colour], str(target), "pqr"[kind]]))
        (self.dir / "table.csv").write_text("\n".join(lines) + "\n")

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
