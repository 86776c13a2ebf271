"""A researcher's own protocol: a test set from files, shifted inputs, raw predictions, and studies in one figure."""
import csv
import io
import json
import unittest

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from inspection import InspectionTest
from program import STUDY, ProgramTest


def cars(rows, seed):
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"weight": random.normal(1200 + 100 * seed, 200, rows).round(1),
                          "power": random.normal(90, 20, rows).round(2),
                          "doors": random.choice(["2", "3", "4", "more"], rows),
                          "fuel": random.choice(["diesel", "petrol", "gas"], rows)})
    table["price"] = (table.weight / 100 + table.power / 10 + (table.doors == "2") + random.normal(size=rows)).round(3)
    table.loc[random.random(rows) < 0.1, "power"] = np.nan
    return table


class OwnTestSet(InspectionTest):
    def setUp(self):
        super().setUp()
        self.train, self.test = cars(80, 0), cars(30, 1)
        self.save(train=self.train, test=self.test)

    def save(self, **tables):
        for name, table in tables.items():
            table.to_csv(self.dir / f"{name}.csv", index=False)

    def refused(self, settings):
        return self.call("run", *(f"--set={item}" for item in settings.split()), status=2).stderr

    def test_it_is_encoded_as_the_training_rows_say(self):
        # Other places, another spelling, a further column, a new category, and no "more" to make doors a category.
        test = self.test[self.test.doors != "more"].reset_index(drop=True)
        test.loc[:3, "fuel"] = "hydrogen"
        written = test.assign(note="x", fuel=test.fuel.str.upper()).rename(columns={"power": "Power"})
        self.save(test=written[["price", "note", "fuel", "Power", "doors", "weight"]])
        summary = self.inspect("data=train.csv test_data=test.csv model=linear ridge=0.1 n=50")
        train = self.train.iloc[summary["train_rows"]]
        peer = make_pipeline(make_column_transformer((SimpleImputer(), ["weight", "power"]), (
            OneHotEncoder(handle_unknown="ignore"), ["doors", "fuel"]), sparse_threshold=0), StandardScaler(), Ridge(5))
        self.assertEqual(summary["test_rows"], list(range(len(test))))
        np.testing.assert_allclose(self.table("test")[:, -2], test.price)
        np.testing.assert_allclose(self.table("test")[:, -1], peer.fit(train, train.price).predict(test), rtol=1e-9)
        found = json.loads(self.call("analyze", "--set=data=train.csv", "--set=test_data=test.csv").stdout)
        self.assertAlmostEqual(found["null_risk"], np.mean((test.price - self.train.price.mean()) ** 2))
        self.assertIn("new categories in 'fuel'", " ".join(found["notes"]))

    def test_all_rows_can_be_trained_on_and_the_test_rows_change_no_fit(self):
        fits = []
        for test in (self.test, self.test.assign(weight=self.test.weight * 3, price=-self.test.price)[:7]):
            self.save(test=test)
            summary = self.inspect("data=train.csv test_data=test.csv model=linear lasso=best ridge=best n=80")
            self.assertCountEqual(summary["train_rows"], range(80))
            fits.append([summary["metrics"][key] for key in ("train_mse", "weight_norm", "chosen_lasso")])
        self.assertEqual(*fits)

    def test_the_test_files_length_chooses_nothing(self):
        chosen = []
        for rows in (30, 1):
            self.save(test=self.test[:rows])
            runs = self.runs("--set=data=train.csv", "--set=test_data=test.csv", "--set=model=knn",
                             "--set=neighbors=[1, 4, 15, 40]")
            chosen.append([row["chosen_neighbors"] for row in csv.DictReader(io.StringIO(runs))])
        self.assertEqual(*chosen)

    def test_labels_may_have_a_file_of_their_own(self):
        words = ["--set=model=knn", "--set=test_data=test.csv", "--set=data=train.csv"]
        expected = self.runs(*words)
        self.save(test=self.test.drop(columns="price"), answers=self.test.price)
        self.assertEqual(self.runs(*words, "--set=test_labels=answers.csv"), expected)
        self.save(train=self.train.drop(columns="price"), prices=self.train.price)
        self.assertEqual(self.runs(*words, "--set=test_labels=answers.csv", "--set=labels=prices.csv"), expected)
        self.assertIn("as test_labels", self.refused("data=train.csv labels=prices.csv test_data=test.csv"))

    def test_classes_are_matched_by_their_text(self):
        self.save(test=self.train[self.train.fuel != "diesel"].assign(fuel=lambda table: table.fuel + "."))
        done = self.call("run", "--set=data=train.csv", "--set=test_data=test.csv", "--set=target=fuel", "--set=n=80",
                         "--set=model=knn", "--csv", "-")
        self.assertEqual({row["test_error"] for row in csv.DictReader(io.StringIO(done.stdout))}, {"0"})
        self.assertIn("test rows are in the training data too", done.stderr)

    def test_what_does_not_match_is_named(self):
        for test, settings, message in [
                (self.test.rename(columns={"power": "powr"}), "", "test.csv: it has no column 'power'"),
                (self.test.drop(columns="price"), "", "no column 'price'"),
                (self.test.assign(price=np.nan), "", "'price', has no values"),
                (self.test.assign(weight="heavy"), "", "'weight' holds text"),
                (self.test.assign(fuel="steam"), "target=fuel",
                 "class 'steam', and the training data has only 'diesel'")]:
            self.save(test=test)
            self.assertIn(message, self.refused(f"data=train.csv test_data=test.csv {settings}"))
        np.save(self.dir / "test.npy", np.ones((9, 3)))
        self.assertIn("it has 3 columns, and the training data has 5",
                      self.refused("data=train.csv test_data=test.npy"))
        self.assertIn("as test_data", self.refused("data=train.csv test_labels=test.csv"))

    def test_saved_results_follow_the_test_file(self):
        words = ["--set=data=train.csv", "--set=test_data=test.csv", "--set=model=linear"]
        expected = self.runs(*words, "--save", "saved.descent", "--figure", "figure.svg")
        self.assertEqual(self.runs("figure.svg"), expected)
        self.assertIn("named for two purposes", self.call("run", *words, "--csv", "test.csv", status=2).stderr)
        (self.dir / "test.csv").unlink()
        self.assertEqual(self.runs("saved.descent"), expected)
        self.save(test=cars(30, 2))
        done = self.call("run", "saved.descent", "--csv", "-")
        self.assertNotEqual(done.stdout, expected)
        self.assertIn("or its test set has changed", done.stderr)

    def test_own_features_are_used_as_they_are(self):
        random = np.random.default_rng(3)
        x, x_test = 5 + random.normal(size=(40, 60)), 5 + random.normal(size=(15, 60))
        y, y_test = x[:, 0] * x[:, 1], x_test[:, 0] * x_test[:, 1]
        np.savez(self.dir / "features.npz", x_train=x, y_train=y, x_test=x_test, y_test=y_test)
        self.call("run", *"--set=data=features.npz --set=test_data=features.npz --set=standardize=off --set=n=40 "
                  "--set=model=linear --runs=1 --arrays=out.npz".split())
        arrays = np.load(self.dir / "out.npz")
        np.testing.assert_allclose(arrays["prediction"], [x_test @ np.linalg.pinv(x) @ y], rtol=1e-9)
        np.testing.assert_array_equal(arrays["truth"], [y_test])


class ShiftedInputs(InspectionTest):
    def test_only_the_test_inputs_move(self):
        for inputs, model in [("sphere", "ntk"), ("sphere", "fourier"), ("uniform", "knn"), ("gaussian", "linear")]:
            settings = f"inputs={inputs} model={model} truth=x1^2+sin(x2) noise=0.1 p=2 test_points=64"
            self.inspect(settings)
            train, x = self.table("train"), self.table("test")[:, :2]
            self.inspect(settings + " test_scale=1.5 test_shift=-2")
            test = self.table("test")
            np.testing.assert_array_equal(self.table("train"), train)
            np.testing.assert_allclose(test[:, :2], 1.5 * x + [-2, 0], atol=1e-14)
            np.testing.assert_allclose(test[:, 2], test[:, 0] ** 2 + np.sin(test[:, 1]), atol=1e-13)

    def test_the_null_risk_moves_too_and_the_prediction_says_why_not(self):
        self.write("shifted.json", {"format": 1, "view": {"overlays": ["null_risk", "prediction"]}, "settings": {
            "inputs": "gaussian", "d": 10, "truth": "u", "model": "linear", "test_shift": 3, "test_scale": 2}})
        done = self.call("run", "shifted.json", "--theory", "-")
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([row["overlay"] for row in rows], ["null_risk"])
        self.assertAlmostEqual(float(rows[0]["value"]) / (3 ** 2 + 2 ** 2), 1, delta=0.03)
        self.assertIn("inputs have the same distribution", done.stderr)


class Arrays(ProgramTest):
    def arrays(self, *words):
        rows = list(csv.DictReader(io.StringIO(self.runs(*words, "--arrays", "out.npz"))))
        with np.load(self.dir / "out.npz") as file:
            return np.array([float(row["test_mse"] or "nan") for row in rows]), dict(file)

    def test_they_give_the_errors_of_the_csv_row_by_row(self):
        errors, arrays = self.arrays("study.json", "--save", "saved.descent")
        self.assertEqual(arrays["prediction"].shape, (36, 200))
        self.assertEqual(np.isnan(errors).sum(), 6)
        np.testing.assert_allclose(((arrays["prediction"] - arrays["truth"]) ** 2).mean(axis=1), errors, rtol=1e-10)
        np.testing.assert_array_equal(self.arrays("saved.descent")[1]["prediction"], arrays["prediction"])
        errors, part = self.arrays("study.json", "--shard", "1/3")
        self.assertLess(len(errors), 36)
        np.testing.assert_allclose(((part["prediction"] - part["truth"]) ** 2).mean(axis=1), errors, rtol=1e-10)

    def test_classes_have_an_axis_and_short_test_sets_are_padded(self):
        self.write("classes.json", {"format": 1, "settings": {"inputs": "modular", "modulus": 5, "model": "kernel"},
                                    "sweep": {"over": "n", "values": [10, 20]}, "runs": 2})
        errors, arrays = self.arrays("classes.json")
        self.assertEqual(arrays["truth"].shape, (4, 15, 5))
        np.testing.assert_allclose(np.nanmean(((arrays["prediction"] - arrays["truth"]) ** 2).sum(axis=2), axis=1),
                                   errors)

    def test_a_weighted_test_set_has_its_weights(self):
        errors, arrays = self.arrays("--set=inputs=gaussian", "--set=truth=hermite(8,u)", "--runs=2")
        np.testing.assert_allclose((arrays["weight"] * (arrays["prediction"] - arrays["truth"]) ** 2).mean(axis=1),
                                   errors)

    def test_too_many_are_refused_before_the_work(self):
        done = self.call("run", "--runs=100000", "--set=test_points=1e6", "--arrays", "out.npz", status=2)
        self.assertIn("ask for fewer runs", done.stderr)


class NewSettings(ProgramTest):
    def test_each_gives_the_same_rows_in_shards_when_saved_and_from_a_figure(self):
        curves = [{"model": "random-features", "ridge": 1e-3}, {"model": "knn", "subsample": 0.7},
                  {"model": "mlp", "steps": 10}]
        sweeps = {"neighbors": [1, 2, 5], "lasso": [0, 1e-3, 0.1], "ensemble": [1, 2, 5], "subsample": [0.5, 1],
                  "test_shift": [-1, 0, 1], "test_scale": [1, 2], "p": [3, 30], "n": [10, 20]}
        for (over, values), redraw in zip(sweeps.items(), 2 * ["all", "samples", "noise", "weights"]):
            with self.subTest(over):
                self.write("new.json", {
                    "format": 1, "curves": curves, "runs": 2, "sweep": {"over": over, "values": values},
                    "settings": {"d": 3, "n": 20, "p": 8, "noise": 0.1, "test_points": 30, "ensemble": 2,
                                 "redraw": redraw}, "view": {"plots": [["test_mse", "loo_mse"], "nonzeros"]}})
                expected = self.runs("new.json", "--figure", "new.svg", "--threads=1")
                parts = [f"{over}{k}.descent" for k in range(3)]
                for k, part in enumerate(parts):
                    self.call("run", "new.json", "--shard", f"{k}/3", "--save", part)
                self.call("merge", *parts, "--save", f"{over}.descent")
                done = self.call("run", f"{over}.descent", "--csv", "-")
                self.assertIn("computed 0 of", done.stderr)
                self.assertEqual([done.stdout, self.runs("new.svg")], [expected, expected])
                self.assertEqual({row["status"] for row in csv.DictReader(io.StringIO(expected))}, {"ok"})


class StudiesInOneFigure(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.dir / "other").mkdir()
        cars(60, 0).to_csv(self.dir / "other" / "cars.csv", index=False)
        self.write("upper.json", {**STUDY, "title": "Upper", "curves": [{"model": "ntk"}]})
        self.write("other/lower.json", {
            "format": 1, "title": "Lower", "runs": 5, "seed": 7, "settings": {"inputs": "data", "data": "cars.csv"},
            "curves": [{"model": "knn"}], "sweep": {"over": "n", "values": [10, 40]}})
        self.call("run", "upper.json", "--save", "upper.descent")
        self.call("run", "other/lower.json", "--save", "other/lower.descent")

    def test_nothing_is_computed_again_and_the_figure_carries_both(self):
        figures = [f"--figure=both.{ending}" for ending in ("svg", "txt", "tex", "py", "html", "gif", "pdf", "png")]
        done = self.call("run", "upper.descent", "--below", "other/lower.descent", "--save", "both.descent", *figures)
        self.assertIn("computed 0 of 19 fits", done.stderr)
        drawn = (self.dir / "both.svg").read_text()
        for words in ("(a) Upper", "(b) Lower", "Width p", "Samples n", "Nearest neighbours"):
            self.assertIn(words, drawn)
        self.assertRegex((self.dir / "both.txt").read_text(),
                         r"^\(a\) Upper\..*3 runs.*\(b\) Lower\..*5 runs \(seed 7\)")
        self.assertIn("computed 19 of 19", self.call("run", "both.svg", "--figure", "again.svg").stderr)
        self.assertEqual((self.dir / "again.svg").read_text(), drawn)
        (self.dir / "other" / "cars.csv").unlink()
        self.assertIn("computed 0 of 19", self.call("run", "both.descent", "--figure", "again.svg").stderr)
        self.assertEqual(self.runs("both.descent"), self.runs("upper.descent"))

    def test_no_output_replaces_the_other_study_or_its_data(self):
        for target in ("other/lower.descent", "other/cars.csv"):
            self.assertIn("two purposes", self.call("run", "upper.descent", "--below", "other/lower.descent", "--csv",
                                                    target, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
