"""What each release saved still opens, whole. The files in tests/samples are never written again.

They are as they were saved, but for the fonts, which have been taken out of the web page.
"""
import csv
import io
import json
import unittest

from program import ROOT, ProgramTest

SAMPLES = ROOT / "tests" / "samples"
SECOND = SAMPLES / "1.1"


class Released(ProgramTest):
    def expect_the_runs(self, figure, table):
        saved, again = (list(csv.DictReader(io.StringIO(text))) for text in (table.read_text(), self.runs(figure)))
        self.assertEqual([list(row) for row in again], [list(row) for row in saved])
        for old, new in zip(saved, again):
            for column in ("curve", "model", "p", "run", "status", "rank"):
                self.assertEqual(new[column], old[column])
            self.assertAlmostEqual(float(new["test_mse"]) / float(old["test_mse"]), 1, 4)

    def test_figures_give_their_numbers_back(self):
        for kind in ("png", "svg", "pdf"):
            self.expect_the_runs(SAMPLES / f"figure.{kind}", SAMPLES / "figure.csv")
        for kind in ("png", "svg", "pdf", "html"):
            self.expect_the_runs(SECOND / f"figure.{kind}", SECOND / "on-data.csv")

    def test_saved_results_are_used_and_saving_again_loses_nothing(self):
        for name in ("on-data", "models"):
            again = self.call("run", SECOND / f"{name}.descent", "--csv", "-")
            self.assertRegex(again.stderr, r"computed 0 of \d+ fits\n$")
            self.assertEqual(again.stdout, (SECOND / f"{name}.csv").read_text())
        self.call("run", SECOND / "models.descent", "--save", "again.descent")
        old, new = (json.loads(path.read_text()) for path in (SECOND / "models.descent", self.dir / "again.descent"))
        for key in ("title", "curves", "sweep", "runs", "seed", "view"):
            self.assertEqual(new[key], old[key])

    def test_lessons_open_by_their_flag_and_as_a_double_click_passes_them(self):
        for lesson in (SAMPLES / "lesson.json", SAMPLES / "written-lesson.json", SECOND / "noise.descent-lesson"):
            self.call("--lesson", lesson, "--screenshot", "flag.png")
            self.call(lesson, "--screenshot", "click.png")
            for picture in ("flag.png", "click.png"):
                self.assertTrue((self.dir / picture).read_bytes().startswith(b"\x89PNG"))
            self.assertIn("is a lesson", self.call(lesson, "--set", "n=3", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
