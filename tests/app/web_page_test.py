"""Exported web pages, used in a browser as a student would."""
import csv
import functools
import http.server
import io
import json
import shutil
import threading
import unittest
from xml.etree import ElementTree

from browser import Firefox
from program import HOSTILE, PROGRAM, ProgramTest
from reader import PageTest, source_of

TITLE = "</script><img src=x> @title@ <!-- $\\sigma^2$"
SWEEP = {"format": 1, "title": TITLE, "description": TITLE, "runs": 3,
         "sweep": {"over": "p", "values": [3, 10, 30, 100, 300]},
         "settings": {"truth": "sin(2*theta)", "n": 15, "noise": 0.1, "ridge": 1e-3, "test_points": 100},
         "curves": [{"label": "<b>" + TITLE[:20]}], "view": {"math": True}}
LESSON = {"format": 1, "title": HOSTILE, "markdown": True, "math": True, "learned": ["The moral"],
          "study": {"settings": SWEEP["settings"], "curves": [{"label": "Mycurve"}], "runs": 3,
                    "sweep": SWEEP["sweep"]},
          "steps": [{"title": "Giveaway", "guess": True, "text": "A **bold** $x^2$ </section><script>",
                     "predict": "Which?", "answer": "Secret", "inspector": "fit", "controls": ["noise", "truth"]},
                    {"title": "Training", "inspector": "training",
                     "study": {"curves": [{"model": "network", "steps": 20}]}}]}
TABLE = "a,größe,y\n" + "".join(f"{k * k % 17},{k * 7 % 11},{k % 13}.28125\n" for k in range(60))
ON_DATA = {"format": 1, "runs": 2, "settings": {"inputs": "data", "data": "table.csv", "n": 30, "ridge": 0.1},
           "curves": [{"model": "ntk"}], "sweep": {"over": "p", "values": [5, 50]}}


def errors_in(text):
    return [float(row["test_mse"]) for row in csv.DictReader(io.StringIO(text))]


class ExportTest(PageTest):
    def export(self, study, *flags):
        self.write("case.json", study)
        self.call("run", "case.json", "--figure", "a.html", *flags)
        return self.dir / "a.html"

    def assert_rows_are_those_of(self, *words, name="a.csv"):
        page, native = errors_in(self.reader.download("csv", name).read_text()), errors_in(self.runs(*words))
        for ours, theirs in zip(page, native, strict=True):
            self.assertAlmostEqual(ours / theirs, 1, 8)


class HomeworkInChromium(ExportTest):
    def do_the_homework(self, **screen):
        self.write("lesson.json", LESSON)
        self.call("handout", "lesson.json", "--out", "work.html", "--no-answers")
        for words in (b"Giveaway", b"Secret", b"The moral"):
            self.assertNotIn(words, source_of(self.dir / "work.html"))
        reader = self.reader
        reader.open(self.dir / "work.html", **screen)
        self.assertEqual(reader.value("document.title"), HOSTILE)
        self.assertIn("A bold x2 </section><script>", reader.text(".words"))
        self.assertNotIn("Mycurve", reader.text("plot"))
        self.assertFalse(reader.sees("fit") or reader.sees("noise") or reader.overflows())

        reader.type("seed", "s20261234")
        self.assertEqual((reader.shown("seed"), reader.sees("refusal")), ("s20261234", True))
        reader.stroke("plot", (0.3, 0.3), (0.4, 0.3))
        self.assertEqual((reader.shown("seed"), reader.sees("refusal")), ("1", False))
        reader.type("seed", "20261234")
        reader.stroke("plot", (0.3, 0.3), (0.5, 0.2), (0.8, 0.6))
        self.browser.reload()
        reader.wait()
        self.assertEqual(reader.shown("seed"), "20261234")
        reader.click("reveal")
        self.assertRegex(reader.text("plot"), "Mycurve.*Your guess")
        reader.slide("noise", 0.7)
        self.assertGreater(float(noise := reader.shown("noise")), 0.1)

        self.write("same.json", {"format": 1, **LESSON["study"]})
        same = ["same.json", "--seed=20261234", f"--set=noise={noise}"]
        self.assert_rows_are_those_of(*same, name="work-step-1.csv")
        figure = reader.download("figure", "work-step-1.svg")
        self.assertIn("Your guess", "".join(ElementTree.parse(figure).getroot().itertext()))
        self.assertEqual(self.runs(figure), self.runs(*same))
        opened = self.call("run", reader.download("study", "work-step-1.descent"), "--csv", "-")
        self.assertIn("computed 0 of 15 fits", opened.stderr)
        self.assertEqual(opened.stdout, (self.dir / "browser" / "work-step-1.csv").read_text())

        link, drawn = reader.link(), figure.read_text()
        reader.click("next")
        self.assertEqual(reader.shown("seed"), "20261234")
        trained = reader.drawing("fit")
        reader.slide("frame", 0.1)
        self.assertNotEqual(reader.drawing("fit"), trained)
        reader.click("replay")
        self.assertEqual(reader.drawing("fit"), trained)
        reader.open(link, **screen)
        self.assertEqual(reader.download("figure", "work-step-1.svg").read_text(), drawn)

    def test_with_a_mouse(self):
        self.do_the_homework()

    def test_with_a_finger(self):
        self.do_the_homework(width=390, height=844, phone=True)


class HomeworkInFirefox(HomeworkInChromium):
    BROWSER = Firefox


class PageControls(ExportTest):
    def sample(self, number):
        self.reader.points("fit")
        return self.reader.points("fit", (0.5, 0.5), within=f".grips circle:nth-child({number})")[0]

    def samples(self):
        return self.reader.value("document.querySelectorAll('.grips circle').length")

    def test_the_cursor_moves_the_fit_and_the_pointer_reads_values(self):
        reader = self.reader
        reader.open(self.export(SWEEP))
        self.assertEqual(reader.value("document.title"), "</script><img src=x> @title@ <!-- σ^2")
        self.assertIn("</script><img src=x>", reader.text("plot"))
        self.assertEqual(reader.value("document.querySelectorAll('img, b').length"), 0)
        reader.slide("p", 0.75)
        self.assertIn("p = 100,", reader.text("subject"))
        reader.stroke("plot", (0.56, 0.4))
        self.assertEqual(reader.shown("p"), "30")
        self.browser.hover(*reader.points("plot", (0.5, 0.5), within="circle"))
        reader.wait()
        middle = sorted(errors_in(self.runs("case.json"))[6:9])[1]
        lines = reader.text("#readout").split("\n")
        self.assertEqual(lines[0], "Width p: 30")
        self.assertIn(f"<b>{TITLE[:20]}: {middle:.3g}", lines)
        reader.press("plot", "ArrowLeft", "ArrowUp", "ArrowUp")
        self.assertIn("p = 10, run 2", reader.text("subject"))
        reader.click("play")
        self.assertEqual(reader.shown("p"), "300")
        self.assertEqual(self.runs("a.html"), self.runs("case.json"))

    def test_the_formula_the_model_the_theory_and_every_view(self):
        reader = self.reader
        reader.open(self.export(SWEEP))
        reader.type("truth", "sin(2*")
        self.assertNotEqual(reader.warnings(), "")
        reader.type("truth", "cos(theta)")
        reader.choose("model", "random-features")
        self.assertEqual(reader.warnings(), "")
        self.assert_rows_are_those_of("case.json", "--set=truth=cos(theta)", "--set=model=random-features",
                                      "--set=ridge=0")
        reader.type("truth", "u")
        reader.type("d", "5")
        reader.click("more")
        reader.click("overlay.prediction")
        self.assertIn("Predicted", reader.text("plot"))
        reader.click("pin")
        reader.type("n", "30")
        self.assertIn("pinned", reader.text("plot"))
        views = reader.value(f"[...{reader.element('inspector', 'select')}.options].map(entry => entry.value)")
        drawings = set()
        for view in views:
            reader.choose("inspector", view)
            drawings.add(reader.drawing("fit"))
        self.assertEqual(len(drawings), len(views))
        self.assertLessEqual({"fit", "spectrum", "conditioning", "numbers"}, set(views))
        reader.click("reset")
        self.assertEqual((reader.shown("model"), reader.link()), ("ntk", (self.dir / "a.html").as_uri()))

    def test_the_pad_rewrites_the_truth(self):
        reader = self.reader
        reader.open(self.export(SWEEP))
        reader.click("more")
        self.assertIn("Predicting zero has error 0.5", reader.text("verdict"))
        reader.stroke("truth pad", (0.70, 0.5), (0.70, 0.4))
        self.assertRegex(reader.shown("truth"), r"sin\(2\*theta\) \+ .*3\*theta")
        self.assertNotIn("has error 0.5.", reader.text("verdict"))
        reader.stroke("truth pad", (0.2, 0.5))
        reader.press("truth pad", "ArrowUp")
        self.assertRegex(reader.shown("truth"), r"^pwl\(")

    def test_samples_move_by_mouse_finger_and_keys(self):
        reader = self.reader
        page = self.export(SWEEP)
        for screen in ({}, {"width": 390, "height": 844, "phone": True}):
            reader.open(page, **screen)
            before, start = reader.drawing("plot"), self.sample(1)
            self.browser.stroke(start, *({**start, "y": start["y"] + step} for step in (10, 20, 30)))
            reader.wait()
            self.assertIn("your samples", reader.text("subject"))
            self.assertNotEqual(reader.drawing("plot"), before)
            self.assertAlmostEqual(self.sample(1)["y"], start["y"] + 30, delta=12)
            self.browser.stroke(self.sample(2), times=2)
            reader.wait()
            self.assertEqual(self.samples(), 14)
        reader.press("fit", "Enter", "+")
        self.assertEqual(self.samples(), 15)
        self.assert_rows_are_those_of(reader.download("figure", "a.svg"))
        reader.click("random")
        self.assert_rows_are_those_of("case.json")

    def test_a_guess_needs_no_pointer(self):
        self.write("lesson.json", LESSON)
        self.call("handout", "lesson.json", "--out", "a.html")
        reader = self.reader
        reader.open(self.dir / "a.html")
        self.assertNotIn("Giveaway", reader.value("document.body.innerText"))
        reader.press("plot", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowRight", "Tab", "Enter")
        self.assertIn("Your guess", reader.text("plot"))
        self.assertRegex(reader.value("document.body.innerText"), "(?s)Giveaway.*Answer")
        self.assertNotIn("Secret", reader.value("document.body.innerText"))

    def test_from_a_web_server_in_the_dark_theme(self):
        self.export(SWEEP)

        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *words):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=self.dir))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.reader.open(f"http://127.0.0.1:{server.server_port}/a.html")
        light = self.reader.drawing("plot")
        self.reader.click("#theme")
        dark = self.reader.drawing("plot")
        self.browser.reload()
        self.reader.wait()
        self.assertNotEqual(dark, light)
        self.assertEqual(self.reader.drawing("plot"), dark)
        self.assertIn("GNU GENERAL PUBLIC LICENSE", self.reader.text("#licences"))


class PageFaults(ExportTest):
    def test_a_bad_link_is_named_and_the_page_still_works(self):
        page = self.export(SWEEP).as_uri()
        self.reader.open(page)
        self.reader.type("n", "20")
        for link in (self.reader.link()[:-6], page + "#%3Cimg%20src=x%3E"):
            self.reader.open(link)
            self.assertIn("The link cannot be followed", self.reader.warnings())
            self.assertEqual(self.reader.shown("n"), "15")

    def test_a_study_that_is_too_large_or_too_long_says_so(self):
        reader = self.reader
        kernel = {**SWEEP, "curves": [{"model": "kernel"}], "sweep": {"over": "noise", "values": [0, 1]}}
        reader.open(self.export(kernel))
        reader.type("n", "50000")
        self.assertTrue(reader.sees(".stale"))
        self.assertRegex(reader.warnings(), "GB.*in a browser.*desktop program")
        self.assertEqual(json.loads(reader.download("study", "a.descent").read_text())["settings"]["n"], 50000)
        reader.type("n", "20")
        self.assertEqual((reader.warnings(), reader.text("#status")), ("", "6 fits, all done"))
        slow = {**SWEEP, "curves": [{"model": "network", "steps": 10, "fits": [{"p": 300}]}]}
        reader.open(self.export(slow))
        reader.type("steps", "1e9")
        self.assertRegex(reader.warnings(), r"would take about \d+")
        self.assertTrue(reader.sees("go on"))
        reader.type("steps", "20")
        self.assertEqual((reader.warnings(), reader.text("#status")), ("", "15 fits, all done"))
        self.assertIn("Learned", reader.text("plot"))

    def test_a_step_that_cannot_be_computed_does_not_show_the_curve_of_another(self):
        steps = [{"title": "Open", "controls": ["n"]},
                 {"title": "Hidden", "guess": True, "study": {"curves": [{"label": "Unguessed"}]}}]
        self.write("lesson.json", {**LESSON, "steps": steps})
        self.call("handout", "lesson.json", "--out", "a.html")
        self.reader.open(self.dir / "a.html")
        self.reader.type("n", "1e7")
        self.reader.click("next")
        self.reader.click("back")
        self.assertIn("cannot be computed", self.reader.warnings())
        self.assertNotIn("Unguessed", self.reader.text("plot"))

    def test_the_rows_below_take_the_seed_and_their_own_files(self):
        (self.dir / "pages").mkdir()
        (self.dir / "table.csv").write_text(TABLE)
        (self.dir / "pages" / "table.csv").write_text(TABLE.replace(".28125", "00"))
        self.write("case.json", ON_DATA)
        self.write("pages/other.json", ON_DATA)
        self.call("run", "case.json", "--below", "pages/other.json", "--figure", "pages/a.html", "--with-data")
        self.reader.open(self.dir / "pages" / "a.html")
        self.reader.type("seed", "77")
        self.assert_rows_are_those_of("case.json", "--seed=77")
        self.assertEqual(json.loads(self.reader.download("study", "a.descent").read_text())["below"][0]["seed"], 77)

    def test_data_goes_into_a_page_only_if_asked(self):
        (self.dir / "table.csv").write_text(TABLE)
        self.assertIn(b".28125", source_of(self.export(ON_DATA, "--with-data")))
        self.reader.open(self.dir / "a.html")
        self.reader.type("n", "20")
        self.assert_rows_are_those_of("case.json", "--set=n=20")
        self.assertNotIn(b".28125", source_of(self.export(ON_DATA)))

    def test_a_dropped_file_stays_through_a_reload_and_a_bad_one_is_named(self):
        (self.dir / "table.csv").write_text(TABLE)
        reader = self.reader
        reader.open(self.export(ON_DATA))
        self.assertIn("needs table.csv", reader.text("missing"))
        (self.dir / "broken.csv").write_text(TABLE + "4,5,6,7,8\n" + "1,2,3\n" * 20)
        self.browser.choose_file("[type=file]", self.dir / "broken.csv")
        reader.wait()
        self.assertRegex(reader.warnings(), "table.csv.*line 62")
        # As a spreadsheet on Windows saves it.
        (self.dir / "mine.csv").write_bytes(TABLE.replace("\n", "\r\n").encode("cp1252"))
        self.browser.drop_file({"x": 600, "y": 300}, self.dir / "mine.csv")
        reader.wait()
        reader.type("n", "20")
        self.browser.reload()
        reader.wait()
        self.assertEqual((reader.sees("missing"), reader.sees("files")), (False, True))
        self.assert_rows_are_those_of("case.json", "--set=n=20")


class PageWithoutEngine(ProgramTest):
    def test_it_has_the_finished_pictures_and_says_how_to_get_more(self):
        alone = shutil.copy(PROGRAM, self.dir)
        self.write("lesson.json", LESSON)
        for words in (["run", "study.json", "--figure"], ["handout", "lesson.json", "--out"]):
            self.assertIn("./dev web", self.call(*words, "a.html", program=alone).stderr)
            self.assertNotIn("<script>", (self.dir / "a.html").read_text())
        self.assertRegex((self.dir / "a.html").read_text(), "(?s)<svg.*Mycurve.*Secret")
        self.call("handout", "lesson.json", "--no-answers", "--out", "a.html", program=alone)
        self.assertEqual((self.dir / "a.html").read_text().count("Mycurve"), 0)
        self.assertIn("./dev web", self.call("site", "--out", "site", program=alone, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
