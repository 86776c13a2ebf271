"""What each release saved still opens, whole. The files in tests/samples are never written again.

They are as they were saved, but that the web pages have lost their fonts, their engine and its licences.
"""
import csv
import io
import json
import shutil
import unittest

from program import ROOT, ProgramTest, with_todays_labels

SAMPLES = ROOT / "tests" / "samples"
SECOND = SAMPLES / "1.1"
THIRD = SAMPLES / "1.2"


def rows_in(table):
    return list(csv.DictReader(io.StringIO(table)))


class Released(ProgramTest):
    def expect_the_runs(self, figure, table):
        saved, again = (rows_in(text) for text in (table, self.runs(figure)))
        self.assertEqual([list(row) for row in again], [list(row) for row in saved])
        for old, new in zip(saved, again):
            for column in ("curve", "model", "p", "run", "status", "rank"):
                self.assertEqual(new[column], old[column])
            self.assertAlmostEqual(float(new["test_mse"]) / float(old["test_mse"]), 1, 4)

    def test_figures_give_their_numbers_back(self):
        for kind in ("png", "svg", "pdf"):
            self.expect_the_runs(SAMPLES / f"figure.{kind}", (SAMPLES / "figure.csv").read_text())
        # These are on data, whose numbers have been corrected since.
        for kind in ("png", "svg", "pdf", "html"):
            self.expect_the_runs(SECOND / f"figure.{kind}", self.runs(SECOND / "on-data.descent"))
            self.expect_the_runs(THIRD / f"figure.{kind}", (THIRD / "on-data.csv").read_text())

    def test_the_studies_of_the_third_release_keep_their_results_and_all_else(self):
        for name in ("models", "on-data"):
            saved = shutil.copytree(THIRD, self.dir / name) / f"{name}.descent"
            again = self.call("run", saved, "--csv", "-", "--save", saved.with_stem("again"))
            self.assertRegex(again.stderr, r"computed 0 of \d+ fits\n$")
            self.assertEqual(again.stdout, (THIRD / f"{name}.csv").read_text())
            old, new = (json.loads(path.read_text()) for path in (saved, saved.with_stem("again")))
            self.assertLessEqual(old["settings"].items(), new["settings"].items())
            for key in ("title", "curves", "sweep", "runs", "seed", "view"):
                self.assertEqual(new[key], old[key])

    def test_saved_results_are_used_and_saving_again_loses_nothing(self):
        again = self.call("run", SECOND / "models.descent", "--csv", "-")
        self.assertRegex(again.stderr, r"computed 0 of \d+ fits\n$")
        self.assertNotIn("scale_labels", again.stderr)
        self.assertEqual(again.stdout, with_todays_labels((SECOND / "models.csv").read_text()))
        self.call("run", SECOND / "models.descent", "--save", "again.descent")
        old, new = (json.loads(path.read_text()) for path in (SECOND / "models.descent", self.dir / "again.descent"))
        for key in ("title", "curves", "sweep", "runs", "seed", "view"):
            self.assertEqual(new[key], old[key])

    def test_only_the_rows_that_were_wrong_are_computed_again_and_the_user_is_told_why(self):
        again = self.call("run", SECOND / "corrected.descent", "--csv", "-", "--save", "new.descent")
        for old, new in zip(rows_in((SECOND / "corrected.csv").read_text()), rows_in(again.stdout), strict=True):
            self.assertEqual(new == old, old["curve"].startswith("right"), old["curve"])
        for reason in ("rare inputs", "own directions", "cannot be fitted accurately", "computed 6 of 14"):
            self.assertIn(reason, again.stderr)
        self.assertIn("computed 0 of", self.call("run", "new.descent").stderr)
        self.assertRegex(self.call("run", SECOND / "shared-points.descent").stderr, "too few points.\ncomputed 1 of 17")

    def test_rows_on_data_are_computed_again_or_else_marked(self):
        old = (SECOND / "on-data.csv").read_text()
        again = self.call("run", SECOND / "on-data.descent", "--csv", "-")
        self.assertRegex(again.stderr, r"(?s)computed again, because .* test rows too.*computed (\d+) of \1 fits")
        self.assertNotEqual(again.stdout, old)
        shutil.copy(SECOND / "on-data.descent", self.dir)
        self.call("run", "on-data.descent", "--save", "copy.descent")
        for name in ("on-data.descent", "copy.descent"):
            shown = self.call("run", name, "--csv", "-", "--figure", "a.svg")
            self.assertEqual(shown.stdout, old)
            self.assertIn("old data protocol", (self.dir / "a.svg").read_text())
        shutil.copy(SECOND / "made-up-cars.csv", self.dir)
        self.assertEqual(self.runs("copy.descent", "--save", "copy.descent"), again.stdout)
        self.assertRegex(self.call("run", "copy.descent").stderr, "computed 0 of")

    def test_lessons_open_by_their_flag_and_as_a_double_click_passes_them(self):
        for lesson in (SAMPLES / "lesson.json", SAMPLES / "written-lesson.json", SECOND / "noise.descent-lesson",
                       THIRD / "written.descent-lesson"):
            self.call("--lesson", lesson, "--screenshot", "flag.png")
            self.call(lesson, "--screenshot", "click.png")
            for picture in ("flag.png", "click.png"):
                self.assertTrue((self.dir / picture).read_bytes().startswith(b"\x89PNG"))
            self.assertIn("is a lesson", self.call(lesson, "--set", "n=3", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
