"""Tables whose first row, marks or packing could be misread. Each is written here from the same clean numbers."""
import gzip
import json
import unittest

import numpy as np

from program import ProgramTest

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=(30, 4)).round(2)


def lines(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns))


def cycled(*values):
    return [values[k % len(values)] for k in range(30)]


class Readings(ProgramTest):
    def read(self, content, *settings, name="t.csv"):
        if content is not None:
            (self.dir / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = json.loads(self.call("analyze", f"--set=data={name}", *(f"--set={item}" for item in settings)).stdout)
        return {**found, "notes": " ".join(found["notes"]), "shape": (found["rows"], found["d"], found["classes"])}

    def test_a_first_row_that_is_unlike_the_others_is_the_header(self):
        for header in ("0,1,2,0", "400.5,402.1,403.8,405.4", "10,20,50,100", "PAR1,PAR2,b,y", "ARROW1,a,b,y"):
            found = self.read(f"{header}\n" + lines(*X.T))
            self.assertEqual(found["shape"], (30, 3, 0), header)
            self.assertAlmostEqual(found["null_risk"], X[:, 3].var())
        for first in ("0,0,0,0", "0.5,1.25,2.0,-1.5", "1,0.5,-2,0.25", "90.5,0.1,0.2,0.3"):
            self.assertEqual(self.read(f"{first}\n" + lines(*X.T))["rows"], 31, first)

    def test_the_header_0_of_a_file_of_labels(self):
        (self.dir / "y.csv").write_text("0\n" + lines(cycled(2, 0, 1)))
        for more in ([], ["header=yes"]):
            self.assertEqual(self.read("0,1,2,3\n" + lines(*X.T), "labels=y.csv", *more)["shape"], (30, 4, 3))
        (self.dir / "y.csv").write_text("1\n" + lines(cycled(2, 0, 1)))
        self.assertIn("labels have 31", self.call("analyze", "--set=data=t.csv", "--set=labels=y.csv", status=2).stderr)

    def test_formats_that_describe_their_columns_above_the_rows(self):
        self.assertEqual(self.read("30,4,ash,elm,oak\n" + lines(*X.T, cycled(0, 1, 2)))["shape"], (30, 4, 3))
        arff = "% Two sizes, and a shape\n@RELATION r\n\n@attribute a numeric\n@attribute 'long b' real\n" \
               "@attribute shape {flat,round}\n@data\n% First\n" + lines(X[:, 0], X[:, 1], cycled("flat", "round"))
        found = self.read(arff, name="t.arff")
        self.assertEqual((found["shape"], found["target"]), ((30, 2, 2), "shape"))
        self.assertEqual(self.read(None, "target=long b", name="t.arff")["target"], "long b")

    def test_marks_that_stand_for_numbers(self):
        for marked, plain, note in [(" $-   ", 0, ""), ("- €", 0, ""), ("3+", 3, "'3+'"), ("<0.5", 0.5, "'<0.5'")]:
            found = self.read("a,y\n" + lines(X[:, 0], cycled(1.5, marked, 2.25)))
            self.assertEqual(found["rows"], 30, marked)
            self.assertAlmostEqual(found["null_risk"], np.var([1.5, plain, 2.25]))
            self.assertIn(note, found["notes"])
        self.assertEqual(self.read("a,y\n" + lines(X[:, 0], cycled("<50", ">50")))["classes"], 2)

    def test_classes_that_look_like_each_other_or_like_a_gap(self):
        for classes, count in [(cycled("TT", "Tt", "tt"), 3), (["Yes"] + cycled("yes", "no")[1:], 2),
                               (cycled("K", "Na", "Li"), 3)]:
            self.assertEqual(self.read("a,y\n" + lines(X[:, 0], classes))["shape"], (30, 1, count))

    def test_what_is_ambiguous_names_the_assumption_and_the_other_reading(self):
        for target, advice, assumed, other in [(cycled(4.5, "-", 7.25), "not_missing to -", (20, 1, 0), (30, 1, 0)),
                                               (cycled("ZA", "NA", "BW"), "not_missing to NA", (20, 1, 2), (30, 1, 3)),
                                               (cycled(0, 1, 2), "task to classes", (30, 1, 0), (30, 1, 3))]:
            found = self.read("a,y\n" + lines(X[:, 0], target))
            self.assertEqual(found["shape"], assumed)
            self.assertIn("set " + advice, found["notes"])
            chosen = self.read(None, advice.replace(" to ", "="))
            self.assertEqual((chosen["shape"], advice in chosen["notes"]), (other, False))

    def test_rounding_is_no_input_but_a_tiny_quantity_is(self):
        steps = np.diff(np.arange(31) * 0.1)
        self.assertEqual(self.read("a,step,tiny,y\n" + lines(X[:, 0], steps, 1e-19 * X[:, 1], X[:, 2]))["d"], 2)

    def test_labels_that_are_counts_or_class_numbers(self):
        np.save(self.dir / "x.npy", RANDOM.normal(size=(600, 2)))
        counts = RANDOM.poisson(200 + 50 * RANDOM.normal(size=600).clip(-3))
        for labels, classes in [(counts, 0), (RANDOM.poisson(20, 600), 0), (np.arange(600) % 100, 100),
                                (RANDOM.choice([-1, 1], 600), 2)]:
            np.save(self.dir / "y.npy", labels)
            self.assertEqual(self.read(None, "labels=y.npy", name="x.npy")["classes"], classes)

    def test_gzip_is_read_to_its_end_or_refused(self):
        first, second = (gzip.compress(lines(*part.T).encode()) for part in (X[:12], X[12:]))
        self.assertEqual(self.read(first + bytes(9) + second + bytes(3))["rows"], 30)
        (self.dir / "t.csv").write_bytes(first + b"junk" + second)
        self.assertIn("damaged", self.call("analyze", "--set=data=t.csv", status=2).stderr)

    def test_images_in_fortran_order(self):
        np.save(self.dir / "y.npy", np.arange(30) % 2)
        for shape in ((30, 4, 6), (30, 5, 6, 3)):
            images = RANDOM.integers(0, 255, shape, dtype="u2")
            tables = []
            for order in (np.ascontiguousarray, np.asfortranarray):
                np.save(self.dir / "x.npy", order(images))
                tables.append(self.runs("--set=data=x.npy", "--set=labels=y.npy", "--set=n=20"))
            self.assertEqual(*tables)


if __name__ == "__main__":
    unittest.main()
