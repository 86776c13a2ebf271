"""Data files from outside: as NumPy and gzip write them, refitted by NumPy, and moved, changed or lost."""
import gzip
import json
import pickle
import resource
import shutil
import struct
import sys
import unittest
import zlib
from pathlib import Path

import numpy as np

from program import HOSTILE, ROOT, ProgramTest, check, skip_without
from models_test import rows_of
from scripts_test import DOCUMENT

RANDOM = np.random.default_rng(5)
X = RANDOM.integers(0, 100, size=(90, 6))
TABLE = np.column_stack([X, X[:, 0] + abs(X[:, 1] - 50) + RANDOM.integers(0, 9, size=90)])
STUDY = {"format": 1, "settings": {"inputs": "data", "data": "table.csv", "n": 30}, "runs": 2,
         "curves": [{"model": "random-features"}], "sweep": {"over": "p", "values": [5, 30, 200]}}


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + struct.pack(f">{array.ndim}I", *array.shape) + array.astype("u1").tobytes()


class DataTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save_table("table.csv", TABLE)
        self.write("study.json", STUDY)

    def save_table(self, name, values):
        np.savetxt(self.dir / name, values, "%d", ",", header="a,b,c,d,e,f,y", comments="")

    def analysis(self, *settings):
        return json.loads(self.call("analyze", *(f"--set={item}" for item in settings)).stdout)


class Reading(DataTest):
    def test_arrays_and_gzip_give_the_numbers_of_the_text(self):
        expected = self.runs("study.json")
        text = (self.dir / "table.csv").read_bytes()
        files = {"t.csv.gz": gzip.compress(text), "members.gz": gzip.compress(text[:99]) + gzip.compress(text[99:]),
                 "t-ubyte": idx(TABLE), "t-ubyte.gz": gzip.compress(idx(TABLE))}
        for name, content in files.items():
            (self.dir / name).write_bytes(content)
        arrays = [TABLE.astype(kind) for kind in ("<f8", ">f8", "f4", "f2", "u1", ">i2", "u4", "i8")]
        for number, array in enumerate(arrays + [np.asfortranarray(TABLE)]):
            with open(self.dir / f"{number}.npy", "wb") as file:
                np.lib.format.write_array(file, array, version=(1 + number % 3, 0))
            files[f"{number}.npy"] = None
        for name in files:
            self.assertEqual(self.runs("study.json", f"--set=data={name}"), expected, name)
        np.save(self.dir / "x.npy", X)
        np.save(self.dir / "y.npy", TABLE[:, -1])
        self.assertEqual(self.runs("study.json", "--set=data=x.npy", "--set=labels=y.npy", "--set=task=regression"),
                         expected)

    def test_analyze_says_what_was_read(self):
        (self.dir / "cars.csv").write_text("name;kind;size;price\n" + "".join(
            f"car {k};{'ab'[k % 2]};{k * k},5;{k if k else 'NA'}\n" for k in range(11)))
        found = self.analysis("data=cars.csv")
        keys = ("rows", "dropped_rows", "d", "target", "task", "classes", "ignored_columns", "null_risk")
        self.assertEqual([found[key] for key in keys], [10, 1, 3, "price", "regression", 0, ["name"], 8.25])
        found = self.analysis("data=cars.csv", "target=kind", "ignore=[size]")
        self.assertEqual([found[key] for key in keys[:7]], [11, 0, 1, "kind", "classes", 2, ["name", "size"]])
        self.assertIn("dropped 1 row", self.call("run", "--set=data=cars.csv", "--set=n=5", "--csv", "-").stderr)

    def test_nothing_in_a_file_is_run(self):
        class Trap:
            def __reduce__(self):
                return open, ("sprung", "w")
        np.save(self.dir / "objects.npy", np.array([Trap()], dtype=object))
        (self.dir / "objects.pkl").write_bytes(pickle.dumps(Trap()))
        for name in ("objects.npy", "objects.pkl"):
            self.assertIn("pickle", self.call("analyze", f"--set=data={name}", status=2).stderr)
        self.assertFalse((self.dir / "sprung").exists())

    def test_files_past_the_limits_are_refused_under_a_memory_cap(self):
        (self.dir / "swells.gz").write_bytes(zlib.compress(b"1,2\n" * (1 << 22), wbits=31) * 70)
        (self.dir / "lies-ubyte").write_bytes(bytes([0, 0, 8, 3]) + struct.pack(">3I", 4 * 10**9, 28, 28) + bytes(99))
        np.save(self.dir / "lies.npy", TABLE)
        (self.dir / "lies.npy").write_bytes((self.dir / "lies.npy").read_bytes()[:-8])
        with open(self.dir / "large.csv", "wb") as file:
            file.truncate(3 << 30)
        for name, cause in [("swells.gz", "1024 MiB"), ("large.csv", "1024 MiB"), ("lies-ubyte", "promises"),
                            ("lies.npy", "promises")]:
            result = self.call("analyze", f"--set=data={name}", status=2,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (900 << 20, 900 << 20)))
            self.assertIn(cause, result.stderr)


class Learning(DataTest):
    def test_numpy_refits_every_model(self):
        for model in ["ntk p=3", "ntk p=90 bias=true", "ntk-infinite", "random-features p=200", "random-fourier p=9",
                      "kernel", "kernel kernel=ntk depth=2 components=3 ridge=best", "linear p=6", "polynomial p=4",
                      "two-layer p=20 steps=50", "network p=20 steps=20 step_size=0.01",
                      "single-index steps=20 warmup=5 step_size=1e-4"]:
            with self.subTest(model):
                self.call("inspect", "--out", "run", "--set=data=table.csv", "--set=n=25",
                          *(f"--set={item}" for item in f"model={model}".split()))
                self.assertLessEqual(*check.deviation(self.dir / "run"))
        summary = json.loads((self.dir / "run" / "summary.json").read_text())
        self.assertAlmostEqual(summary["label_mean"], TABLE[summary["train_rows"], -1].mean())
        self.assertLessEqual(set(check.table(self.dir / "run", "train.csv")[:, -1].round(9)), set(TABLE[:, -1]))

    def test_names_stay_text(self):
        classes = ["=1+1", HOSTILE, "\\input{x}"]
        quoted = ['"' + name.replace('"', '""') + '"' for name in classes]
        (self.dir / "n$_<b>.csv").write_text(
            f"a,{quoted[1]}\n" + "".join(f"{k % 7},{quoted[k % 3]}\n" for k in range(50)))
        self.write("names.json", {**STUDY, "curves": [{"data": "n$_<b>.csv", "target": HOSTILE},
                                                      {"target": "b", "label": "b"}]})
        self.call("inspect", "names.json", "--set=p=5", "--out", "run")
        self.assertEqual({row["y"].lstrip("'") for row in rows_of((self.dir / "run" / "train.csv").read_text())},
                         set(classes))
        self.assertNotIn(",=1+1", (self.dir / "run" / "train.csv").read_text())
        self.call("run", "names.json", *(f"--figure=a.{ending}" for ending in ("svg", "tex", "py", "txt")))
        self.assertNotIn("<img", (self.dir / "a.svg").read_text())
        (self.dir / "page.tex").write_text(DOCUMENT)
        self.call("-interaction=nonstopmode", "-halt-on-error", "page.tex", program="pdflatex", errors="replace")
        self.env["MPLBACKEND"] = "pdf"
        self.call("a.py", program=sys.executable)

    def test_only_studies_with_classes_have_their_columns(self):
        self.assertNotIn("test_error", self.runs("study.json"))
        self.save_table("table.csv", np.column_stack([X, X[:, 0] // 34]))
        self.assertTrue(self.runs("study.json", "--set=task=classes").split("\n")[0].endswith("test_error,train_error"))


class SavedData(DataTest):
    def setUp(self):
        super().setUp()
        self.expected = self.runs("study.json", "--save", "saved.json", "--figure", "saved.svg")

    def test_a_study_names_its_data_and_moves_with_it(self):
        settings = json.loads((self.dir / "saved.json").read_text())["settings"]
        self.assertEqual((settings["data"], len(settings["data_hash"])), ("table.csv", 32))
        expected = self.runs("study.json", "--runs=3")
        (self.dir / "away").mkdir()
        for name in ("saved.json", "saved.svg", "table.csv"):
            self.assertNotIn(str(self.dir), (self.dir / name).read_text())
            shutil.move(self.dir / name, self.dir / "away")
        (self.dir / "link.json").symlink_to("away/saved.json")
        for name in ("away/saved.json", "away/saved.svg", "link.json"):
            self.assertEqual(self.runs(name, "--runs=3"), expected)
        self.runs("away/saved.json", "--save", "again.json")
        self.assertEqual(json.loads((self.dir / "again.json").read_text())["settings"]["data"], "away/table.csv")

    def test_results_of_other_data_are_never_shown(self):
        self.save_table("table.csv", TABLE[::-1])
        result = self.call("run", "saved.json", "--csv", "-")
        self.assertIn("has changed", result.stderr)
        self.assertNotEqual(result.stdout, self.expected)
        self.assertEqual(result.stdout, self.runs("study.json"))

    def test_saved_results_show_without_their_data(self):
        shutil.move(self.dir / "table.csv", self.dir / "other.csv")
        result = self.call("run", "saved.json", "--csv", "-", "--figure", "a.png")
        self.assertEqual(result.stdout, self.expected)
        self.assertIn("is missing", result.stderr)
        for words in (["saved.json", "--runs", "3"], ["study.json"]):
            self.assertIn("table.csv is missing", self.call("run", *words, "--csv", "-", status=1).stderr)
        self.assertEqual(self.runs("saved.json", "--set=data=other.csv"), self.expected)

    def test_merge_takes_only_parts_of_the_same_data(self):
        for shard in (0, 1):
            self.call("run", "study.json", "--shard", f"{shard}/2", "--save", f"{shard}.json")
        self.call("merge", "0.json", "1.json", "--save", "all.json")
        self.assertEqual(self.runs("all.json"), self.expected)
        self.save_table("table.csv", TABLE[::-1])
        self.call("run", "study.json", "--shard", "1/2", "--save", "late.json")
        self.assertIn("different data", self.call("merge", "0.json", "late.json", "--save", "x.json", status=2).stderr)

    def test_no_output_replaces_the_data(self):
        before = (self.dir / "table.csv").read_text()
        for option in ("--csv", "--summary", "--save"):
            self.call("run", "study.json", option, "table.csv", status=2)
        self.assertEqual((self.dir / "table.csv").read_text(), before)


class Fashion(ProgramTest):
    def test_the_measured_curves(self):
        study = json.loads((ROOT / "resources/presets/fashion-width.json").read_text())
        if not Path(study["settings"]["data"]).exists():
            self.assertIn("dataset-fashion-mnist", self.call("run", "fashion-width", "--csv", "-", status=1).stderr)
            skip_without(False, "the data set")
        study.update(runs=2, sweep={"over": "p", "values": [10, 300, 1000, 1500, 10000]},
                     curves=study["curves"] + [{"model": "kernel"}])
        self.write("study.json", study)
        rows = rows_of(self.call("run", "study.json", "--summary", "-").stdout)
        found = [float(row["centre"]) for row in rows if row["quantity"] == "test_error"]
        np.testing.assert_allclose(found[1:6], [0.225, 0.89, 0.30, 0.19, 0.19], atol=0.03)
        self.assertAlmostEqual(found[0], 0.53, delta=0.06)
        found = [self.call("run", "fashion-network", f"--set=p={p}", "--runs=9", "--summary", "-").stdout
                 for p in (2, 10, 60, 200)]
        np.testing.assert_allclose([float(rows_of(text)[0]["centre"]) for text in found], [0.71, 0.32, 0.53, 0.41],
                                   atol=0.06)


if __name__ == "__main__":
    unittest.main()
