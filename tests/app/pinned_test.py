"""What the first release computed, and the keys that it saved its results under, against today's program.

tests/samples/pinned holds that release's `--save` and `--csv` of each study below. They are never written again.
They come from a processor with AVX-512. Where a descent amplifies the other rounding of AVX2, that table is there too.
"""
import csv
import io
import json
import math
import unittest

from program import ROOT, ProgramTest, with_todays_labels

PINNED = ROOT / "tests" / "samples" / "pinned"
SMALL = {"n": 24, "p": 40, "steps": 60, "warmup": 20, "test_points": 64}
SMALL_SWEEPS = {"n": [8, 30], "p": [3, 14, 90], "steps": [1, 60], "d": [3, 6]}
MODELS = ["ntk", "ntk-infinite", "network", "fourier", "linear", "random-features", "single-index"]
# As the release saved a study. In one written by hand, `solver` now serves every least-ℓ2 model.
EVERY_SETTING = {
    "truth": "abs(u)", "truth_as": "f", "drop_below": 1, "normalize": True, "n": 9, "noise": 0.1, "test_points": 16,
    "p": 2, "ridge": 0.01, "norm": "l2", "bias": True, "solver": "gd", "steps": 7, "step_size": 0.02, "cutoff": 1e-9,
    "step_ratio": 5, "warmup": 2, "tau": 1.5, "refit": "fresh", "refit_ridge": 0.001, "refit_n": 11, "refit_p": 3,
    "start_nonzeros": 1, "start_norm": 2, "smoothing": 0.9, "train_biases": True, "aligned_start": True,
    "tune_on": "test", "pseudo_truth": "off", "known_link": False}
# Each of these changes which of the other settings some model reads.
SWITCHES = [
    {}, {"solver": "exact", "ridge": 0, "refit": "same"}, {"solver": "exact", "norm": "l1", "refit": "off"},
    {"pseudo_truth": "delta", "start_nonzeros": 0, "truth_as": "g"}, {"known_link": True, "step_size": "auto"},
    {"inputs": "gaussian", "d": 3, "population": True, "train_biases": False},
    {"inputs": "gaussian", "population": True, "train_biases": False, "refit": "same"},
    {"inputs": "gaussian", "population": True, "known_link": True, "noise_kind": "norm"}]
TUNED = [{"ridge": [0.01]}, {"ridge": [0.1, 0.001], "step_size": [0.02, 1e9, 0.3], "tune_on": "validation"},
         {"inputs": "gaussian", "refit_ridge": "schedule"}, {"refit_ridge": [1, 1e-5]}]


def every_setting():
    curves = [{"model": model, **switch} for model in MODELS for switch in SWITCHES]
    curves += [{"model": "single-index", **tuned} for tuned in TUNED]
    return {"format": 1, "settings": EVERY_SETTING, "curves": curves, "runs": 1, "seed": 7,
            "view": {"plots": ["min_eig", "bias_mse"]}}


def small_preset(name):
    study = json.loads((ROOT / "resources" / "presets" / f"{name}.json").read_text())
    study["settings"].update(SMALL)
    study["runs"] = 2
    for curve in study.get("curves", []):
        curve.update({key: value for key, value in SMALL.items() if key in curve})
    for key in {"sweep", "sweep2"} & study.keys():
        study[key] = {"over": study[key]["over"], "values": SMALL_SWEEPS[study[key]["over"]]}
    return study


def study_named(name):
    return every_setting() if name == "every-setting" else small_preset(name)


def keys_of(path):
    """As the release wrote them, when labels were not scaled by default."""
    fits = json.loads(path.read_text())["results"]["fits"]
    return [fit["settings"].replace(";scale_labels=false", "") for fit in fits]


def differences(found, expected):
    found, expected = (list(csv.DictReader(io.StringIO(text))) for text in (found, expected))
    if [list(row) for row in found] != [list(row) for row in expected]:
        return ["the rows or columns differ"]
    # The single-index descent runs in single precision, whose rounding differs between processors.
    return [f"{column} is {row[column]} in {pinned}" for row, pinned in zip(found, expected)
            for column, value in pinned.items() if row[column] != value
            and not math.isclose(float(row[column]), float(value), abs_tol=1e-12,
                                 rel_tol=1e-3 if row["model"] == "single-index" else 1e-6)]


class Pinned(ProgramTest):
    names = sorted(path.stem for path in PINNED.glob("*.json"))

    def test_keys_and_numbers_are_those_of_the_release(self):
        self.assertEqual(len(self.names), 19)
        for name in self.names:
            with self.subTest(name):
                self.write("small.json", study_named(name))
                table = self.runs("small.json", "--save", f"{name}.json")
                keys, pinned = keys_of(self.dir / f"{name}.json"), keys_of(PINNED / f"{name}.json")
                self.assertEqual(keys[:len(pinned)], pinned)
                # The release did not save the fits of the limit overlay.
                self.assertEqual([key.split(";")[0] for key in keys[len(pinned):]],
                                 ["ntk-infinite"] * 3 * (name == "ntk-noise"))
                tables = [with_todays_labels(path.read_text()) for path in PINNED.glob(f"{name}.*csv")]
                self.assertEqual(min((differences(table, old) for old in tables), key=len), [])

    def test_saved_rows_stay_in_use(self):
        for name in self.names:
            with self.subTest(name):
                result = self.call("run", PINNED / f"{name}.json", "--csv", "-")
                self.assertIn("computed 0 of", result.stderr)
                self.assertEqual(result.stdout, with_todays_labels((PINNED / f"{name}.csv").read_text()))


if __name__ == "__main__":
    unittest.main()
