"""The pgfplots and matplotlib files that the program writes compile, run, and keep their words on the page."""
import json
import re
import sys
import unittest

from command_line_test import ROOT, STUDY, ProgramTest

FAULTS = ROOT / "tests" / "samples" / "faults"
DOCUMENT = r"""\documentclass{article}\pdfpagewidth=210mm\pdfpageheight=297mm
\hoffset=-45mm\voffset=-35mm\textwidth=190mm\textheight=280mm\parindent=0pt\pagestyle{empty}
\usepackage[T1]{fontenc}\usepackage{lmodern}
\usepackage{pgfplots}\usepgfplotslibrary{groupplots}\pgfplotsset{compat=1.16}
\begin{document}\input{a.tex}\end{document}"""


def forty_curves(label, legend):
    return {"format": 1, "runs": 1, "settings": {"n": 5, "test_points": 20}, "view": {"legend": legend},
            "curves": [{"noise": k / 12, "label": label.format(k)} for k in range(40)],
            "sweep": {"over": "p", "values": [10, 100]}}


class Scripts(ProgramTest):
    def words_on_the_page(self, name):
        boxes = self.call("-bbox", name, "-", program="pdftotext").stdout
        [(width, height)] = re.findall(r'<page width="([\d.]+)" height="([\d.]+)"', boxes)
        words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', boxes)
        for left, top, right, bottom, word in words:
            self.assertTrue(-1 < float(left) < float(right) < float(width) + 1, f"{name}: {word}")
            self.assertTrue(-1 < float(top) < float(bottom) < float(height) + 1, f"{name}: {word}")
        return [word[-1] for word in words]

    def drawn(self, study):
        """The words of our own PDF, of TeX's and of matplotlib's."""
        self.write("case.json", study if isinstance(study, dict) else json.loads((FAULTS / study).read_text()))
        self.call("run", "case.json", "--figure", "a.pdf", "--figure", "a.tex", "--figure", "a.py")
        (self.dir / "page.tex").write_text(DOCUMENT)
        log = self.call("-interaction=nonstopmode", "-halt-on-error", "page.tex", program="pdflatex",
                        errors="replace").stdout
        self.assertNotIn("Overfull \\vbox", log)
        self.env["MPLBACKEND"] = "pdf"
        self.assertEqual(self.call("a.py", program=sys.executable).stderr.count("Warning"), 0)
        return [self.words_on_the_page(name) for name in ("a.pdf", "page.pdf", "a-matplotlib.pdf")]

    def test_awkward_axes(self):
        tiny = {"format": 1, "runs": 1, "settings": {"truth": "1e-100*u^3"}, "sweep": {"over": "n", "values": [5, 9]}}
        for study in ("narrow-axis.json", "zero-on-log.json", "map-range.json", "threshold.json", tiny, STUDY):
            with self.subTest(study):
                for words in self.drawn(study):
                    self.assertIn("Test", words)

    def test_long_labels_stay_whole(self):
        for words in self.drawn("long-labels.json"):
            self.assertEqual((words.count("Two-layer"), words.count("variant"), words.count("B")), (2, 2, 1))

    def test_forty_curves_are_all_named(self):
        for legend in ("below", "right", "top-left"):
            with self.subTest(legend):
                for words in self.drawn(forty_curves("Curve c{}", legend)):
                    self.assertEqual(words.count("Curve"), 40)

    def test_forty_long_names_are_named_or_counted(self):
        own, *scripts = self.drawn(forty_curves("Curve c{} of a long family of tangent models with noise", "right"))
        self.assertIn("more", own)
        for words in scripts:
            self.assertEqual(words.count("Curve"), 40)


if __name__ == "__main__":
    unittest.main()
