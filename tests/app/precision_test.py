"""Every closed-form fit against a solve with hundreds of digits, at extreme ridges and scales."""
import json
import random
import unittest

import mpmath as mp
import numpy as np

from program import ProgramTest, check

mp.mp.dps = 420
RIDGES = [0, 1e-300, 1e-60, 1e-33, 1e-30, 1e-24, 1e-20, 1e-17, 1e-14, 1e-12, 1e-10, 1e-8, 1e-3, 1e3, 1e12]
SCALES = [1e-100, 1e-30, 1e-8, 1, 1, 1e8, 1e18]


def exact(array):
    return [[mp.mpf(float(value)) for value in row] for row in array]


def embedded(x, settings):
    d = len(x[0])
    rows = [[value / mp.sqrt(d if settings["inputs"] == "gaussian" else 1) for value in row] for row in x]
    return [[value * mp.sqrt(d) for value in row] + [mp.mpf(1)] for row in rows] if settings["bias"] else rows


def features(folder, settings, x):
    """Rows whose inner products are the model's kernel."""
    model, p = settings["model"], settings["p"]
    if model == "linear":
        return [row[:p] for row in x]
    if model == "fourier":
        return [[mp.mpf(1)] + [mp.sqrt(2) * (mp.cos if k % 2 else mp.sin)((k + 1) // 2 * mp.atan2(row[1], row[0]))
                               for k in range(1, p)] for row in x]
    neurons = exact(check.table(folder, "neurons.csv"))
    if model == "single-index":
        theta = exact(check.table(folder, "direction.csv").T)[1]
        return [[max(sign * mp.fdot(row, theta) - bias, 0) / mp.sqrt(p) for sign, bias, _ in neurons] for row in x]
    unit = 1 / mp.sqrt(p * (len(x[0]) + 1 if settings["bias"] else 1))
    if model == "ntk":
        return [[value * unit * (mp.fdot(row, v) > 0) for v in neurons for value in row]
                for row in embedded(x, settings)]
    return [[max(mp.fdot(row, v), 0) * unit for v in neurons] for row in embedded(x, settings)]


def infinite_kernel(a, b, settings):
    def value(x, z):
        cosine = max(-1, min(1, mp.fdot(x, z) / mp.sqrt(mp.fdot(x, x) * mp.fdot(z, z))))
        return mp.fdot(x, z) * (mp.pi - mp.acos(cosine)) / (2 * mp.pi) / (len(x) if settings["bias"] else 1)
    return mp.matrix([[value(x, z) for z in embedded(b, settings)] for x in embedded(a, settings)])


def true_predictions(folder, settings):
    """None where the features are so nearly dependent that double precision leaves under six digits."""
    train, test = check.table(folder, "train.csv"), check.table(folder, "test.csv")
    x, x_test, y = exact(train[:, :-1]), exact(test[:, :-2]), mp.matrix(exact(train[:, -1:]))
    if settings["model"] == "ntk-infinite":
        gram, across = infinite_kernel(x, x, settings), infinite_kernel(x_test, x, settings)
    else:
        rows = features(folder, settings, x)
        values = np.linalg.svd(np.array(rows, float), compute_uv=False)
        if np.any((values > 3e-15 * values[0]) & (values < 1e-7 * values[0])):
            return None
        gram, across = (mp.matrix(m) * mp.matrix(rows).T for m in (rows, features(folder, settings, x_test)))
    ridge = settings["refit_ridge" if settings["model"] == "single-index" else "ridge"]
    dual = mp.lu_solve(gram + len(x) * mp.mpf(ridge or 1e-300) * mp.eye(len(x)), y)
    return np.array([float(value) for value in across * dual])


def random_settings(chance, model):
    d = 2 if model == "fourier" else chance.choice([2, 2, 3, 6])
    scale = chance.choice(SCALES)
    settings = {"model": model, "d": d, "n": chance.choice([1, 3, 7, 12]), "test_points": 5,
                "inputs": {"fourier": "sphere", "single-index": "gaussian"}.get(model)
                or chance.choice(["sphere", "gaussian"]),
                "truth": f"{scale}*({chance.choice(['u', 'u^2', 'sin(3*u)+x2'])})",
                "noise": min(1e6, scale * chance.choice([0, 0.1, 10])),
                "p": chance.randint(1, d) if model == "linear" else chance.choice([1, 2, 5, 11, 20]),
                "bias": chance.random() < 0.3, "ridge": chance.choice(RIDGES),
                "cutoff": chance.choice([1e-12, 1e-12, 0])}
    if model == "single-index":
        settings.update(refit_ridge=settings.pop("ridge"), steps=0)
    return settings


class Precision(ProgramTest):
    def inspected(self, settings, seed):
        self.write("case.json", {"format": 1, "settings": settings, "seed": seed})
        self.call("inspect", "case.json", "--out", "run")
        summary = json.loads((self.dir / "run" / "summary.json").read_text())
        self.assertEqual(summary["status"], "ok")
        return summary, check.table(self.dir / "run", "test.csv")[:, -1]

    def test_least_squares_keeps_five_digits(self):
        chance = random.Random(12)
        for model in ["ntk", "ntk-infinite", "fourier", "linear", "random-features", "single-index"]:
            compared = 0
            for seed in range(40):
                settings = random_settings(chance, model)
                with self.subTest(seed=seed, **settings):
                    summary, found = self.inspected(settings, seed)
                    expected = true_predictions(self.dir / "run", summary["settings"])
                    if expected is not None:
                        compared += 1
                        self.assertLessEqual(np.abs(found - expected).max(), 1e-5 * np.abs(expected).max())
            self.assertGreater(compared, 30, model)

    def test_least_l1_scales_with_its_labels(self):
        for settings in ({"model": "fourier", "p": 31}, {"model": "linear", "inputs": "gaussian", "d": 30, "p": 30}):
            plain = None
            for scale in [1, 1e-200, 1e-30, 1e18]:
                found = self.inspected({**settings, "norm": "l1", "n": 9, "truth": f"{scale}*abs(u)"}, 1)[1] / scale
                plain = found if plain is None else plain
                np.testing.assert_allclose(found, plain, atol=1e-9)


if __name__ == "__main__":
    unittest.main()
