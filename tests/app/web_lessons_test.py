"""A reader works through built-in lessons in a browser: every step, with its guess and each of its controls.

WEB_LESSONS names the lessons, or is "all". WEB_SCREENSHOTS names a folder that gets a picture of every step.
"""
import json
import os
import unittest
from pathlib import Path

from browser import Firefox
from program import ROOT
from reader import PageTest

LESSONS = {path.stem: json.loads(path.read_text()) for path in sorted((ROOT / "resources" / "lessons").glob("*.json"))}
CHOSEN = os.environ.get("WEB_LESSONS", "double-descent")


class LessonsInChromium(PageTest):
    SCREEN = {"width": 1366, "height": 768}

    def test_every_step(self):
        for name in LESSONS if CHOSEN == "all" else CHOSEN.split():
            self.call("handout", name, "--out", "lesson.html")
            self.assertLess((self.dir / "lesson.html").stat().st_size, 4e6)
            self.reader.open(self.dir / "lesson.html", **self.SCREEN)
            for number, step in enumerate(LESSONS[name]["steps"], 1):
                with self.subTest(lesson=name, step=number):
                    self.work_through(step, f"{name}-{number}")
                self.reader.click("next")
            self.assertIn("What was learned", self.reader.text(".current"))

    def pictures(self):
        return [self.reader.drawing(name) for name in ("plot", "fit") if self.reader.sees(name)]

    def work_through(self, step, name):
        reader = self.reader
        self.assertEqual(reader.sees("reveal"), step.get("guess", False))
        if reader.sees("reveal"):
            reader.stroke("plot", (0.3, 0.3), (0.5, 0.5), (0.8, 0.4))
            reader.click("reveal")
            self.assertIn("Your guess", reader.text("plot"))
        self.take_screenshot(name)
        self.assertFalse(reader.overflows())
        self.assertTrue(self.pictures() and all(self.pictures()))
        if reader.sees("files"):
            return self.assertIn("needs", reader.text("missing"))
        self.assertEqual(reader.warnings(), "")
        self.assertIn("all done", reader.text("#status"))
        offered = [key for kind in ("slider", "list", "tick", "text") for key in reader.controls(kind)]
        self.assertLessEqual(set(step.get("controls", [])), set(offered))
        for slider in reader.controls("slider")[:1]:
            before, value = self.pictures(), reader.shown(slider)
            for key in ["ArrowLeft"] * 3 + ["ArrowRight"] * 20:
                if reader.shown(slider) == value:
                    reader.press(slider, key, within="[type=range]")
            self.assertNotEqual(self.pictures(), before, slider)
        if reader.sees("frame"):
            before = reader.drawing("fit")
            reader.slide("frame", 0.2)
            self.assertNotEqual(reader.drawing("fit"), before)
        self.assertEqual(reader.warnings(), "")

    def take_screenshot(self, name):
        if folder := os.environ.get("WEB_SCREENSHOTS"):
            self.reader.points(".current .pictures" if self.browser.phone else "#theme")
            Path(folder, f"{type(self).__name__}-{name}.png").write_bytes(self.browser.screenshot())


class LessonsInFirefox(LessonsInChromium):
    BROWSER = Firefox
    SCREEN = {"width": 390, "height": 844, "phone": True}


if __name__ == "__main__":
    unittest.main()
