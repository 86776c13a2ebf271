"""Fonts, pages, animations and the notebook's round trip, each checked by an outside program."""
import json
import unittest
from xml.etree import ElementTree

import numpy as np
from program import ProgramTest
from PIL import Image, ImageSequence

TITLE = "</script><img src=x> @film@ <!-- $\\sigma^2$"
WIDTHS = [3, 10, 30, 100, 300]
SWEEP = {"format": 1, "title": TITLE, "description": TITLE, "runs": 3, "sweep": {"over": "p", "values": WIDTHS},
         "settings": {"truth": "sin(2*theta)", "n": 15, "noise": 0.1, "test_points": 100},
         "curves": [{"label": "<b>" + TITLE[:20]}], "view": {"math": True, "page": {"dpi": 100}}}


def on_page(**page):
    return {**SWEEP, "view": {"math": True, "page": {"dpi": 100, **page}}}


class Pages(ProgramTest):
    def picture(self, study, name="a.png"):
        self.write("case.json", study)
        self.call("run", "case.json", "--figure", name)
        return Image.open(self.dir / name)

    def test_a_machine_without_fonts_draws_the_same(self):
        usual = [np.array(self.picture(on_page(font=font)), int) for font in ("sans", "serif")]
        (self.dir / "fonts.conf").write_text("<fontconfig></fontconfig>")
        self.env["FONTCONFIG_FILE"] = str(self.dir / "fonts.conf")
        bare = [np.array(self.picture(on_page(font=font)), int) for font in ("sans", "serif")]
        for with_fonts, without in zip(usual, bare):
            self.assertTrue((with_fonts == without).all())
        self.assertFalse((bare[0] == bare[1]).all())

    def test_an_svg_names_a_real_family_and_a_fallback(self):
        for font, pattern in (("sans", "^'DejaVu Sans',.* sans-serif$"), ("serif", "^'DejaVu Serif',.* serif$")):
            self.write("case.json", on_page(font=font))
            self.call("run", "case.json", "--figure", "a.svg")
            texts = list(ElementTree.parse(self.dir / "a.svg").iter("{http://www.w3.org/2000/svg}text"))
            self.assertIn("σ", [text.text for text in texts])
            for text in texts:
                self.assertRegex(text.get("font-family"), pattern)

    def test_light_dark_and_transparent(self):
        corners = [self.picture(on_page(theme=theme)).convert("RGBA").getpixel((1, 1))
                   for theme in ("light", "dark", "transparent")]
        self.assertEqual(corners[:2], [(255, 255, 255, 255), (27, 30, 36, 255)])
        self.assertEqual(corners[2][3], 0)

    def test_a_gif_has_a_frame_for_each_point_and_loops(self):
        gif = self.picture(SWEEP, "a.gif")
        frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
        self.assertEqual((len(frames), gif.info["loop"]), (len(WIDTHS), 0))
        half = frames[0].shape[1] // 2
        for before, after in zip(frames, frames[1:]):
            changed = (before != after).any(axis=2)
            self.assertTrue(changed[:, :half].any() and changed[:, half:].any())
            self.assertFalse(changed[:20].any())
        self.assertEqual(list(frames[-1][1, 1]), [255] * 3)

    def test_an_mp4_plays_or_says_what_it_needs(self):
        self.write("case.json", SWEEP)
        self.call("run", "case.json", "--figure", "a.mp4")
        [stream] = json.loads(self.call("-of", "json", "-show_streams", "a.mp4", program="ffprobe").stdout)["streams"]
        self.assertEqual((stream["pix_fmt"], stream["width"], stream["nb_frames"]), ("yuv420p", 708, "11"))
        self.env["PATH"] = str(self.dir)
        self.assertIn("needs the program ffmpeg", self.call("run", "case.json", "--figure", "b.mp4", status=1).stderr)
        self.assertIn("needs a visible curve", self.call("run", "--figure", "b.gif", status=2).stderr)


class Notebook(ProgramTest):
    def test_every_command_reads_standard_input(self):
        piped = {"input": json.dumps(SWEEP)}
        self.write("case.json", SWEEP)
        self.assertEqual(self.call("run", "-", "--csv", "-", **piped).stdout, self.runs("case.json"))
        self.assertAlmostEqual(json.loads(self.call("analyze", "-", **piped).stdout)["null_risk"], 0.5)
        self.call("inspect", "-", "--set", "p=5", "--out", "run", **piped)
        self.call("-", "--screenshot", "window.png", **piped)
        self.assertRegex(self.call("run", "-", input='{"format": 1,\n "runs": }', status=2).stderr,
                         "standard input: .*line 2")


if __name__ == "__main__":
    unittest.main()
