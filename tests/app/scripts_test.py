"""The pgfplots and matplotlib files that the program writes compile, run, and keep their words on the page."""
import json
import re
import sys
import unittest

from program import ROOT, STUDY, ProgramTest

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
            self.assertTrue(-1 < float(left) <= float(right) < float(width) + 1, f"{name}: {word}")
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

    def test_thousands_of_dots_and_tiles(self):
        small = {"format": 1, "settings": {"n": 3, "noise": 1, "test_points": 2}}
        wide = {"over": "p", "values": list(range(1, 101))}
        for words in self.drawn({**small, "runs": 600, "sweep": wide, "view": {"dots": "on"}}):
            self.assertIn("Width", words)
        self.drawn({**small, "runs": 1, "sweep": wide, "sweep2": {"over": "noise", "values": list(range(1, 201))}})

    def test_decision_maps(self):
        study = {"format": 1, "runs": 1, "sweep": {"over": "n", "values": [20, 60]},
                 "settings": {"inputs": "moons", "model": "kernel", "loss": "hinge", "ridge": 0.01, "test_points": 50},
                 "curves": [{"fits": [{"n": 20}, {"n": 60}]}]}
        for words in self.drawn(study):
            self.assertLessEqual({"Support", "boundary", "Output"}, set(words))

    def test_signs_and_accents_are_kept(self):
        title = "25°C µm €5 Erdős Łódź Ștefan §2 ‰"
        self.drawn({**STUDY, "title": title, "curves": [{}], "runs": 1})
        printed = self.call("page.pdf", "-", program="pdftotext").stdout
        self.assertNotIn("U+", printed)
        for word in ("25°C", "µm", "€5", "Erdős", "Łódź", "§2"):
            self.assertIn(word, printed)

    def test_awkward_axes(self):
        tiny = {"format": 1, "runs": 1, "settings": {"truth": "1e-100*u^3"}, "sweep": {"over": "n", "values": [5, 9]}}
        for study in ("narrow-axis.json", "zero-on-log.json", "map-range.json", "threshold.json", tiny, STUDY):
            with self.subTest(study):
                for words in self.drawn(study):
                    self.assertIn("Test", words)

    def test_a_composed_figure(self):
        for words in self.drawn(json.loads((ROOT / "tests" / "samples" / "composed.json").read_text())):
            for word in ("(a)", "(d)", "Peak", "Theirs", "(pinned:", "$\\input$", "0"):
                self.assertIn(word, words)

    def test_all_of_our_mathematics_is_set_by_both(self):
        commands = sorted(set(re.findall(r"\\([A-Za-z]{2,})", (ROOT / "core/base/text/maths_signs.cpp").read_text())))
        self.assertGreater(len(commands), 120)
        formulas = [" ".join(f"\\{name} x" for name in commands[k:k + 8]) for k in range(0, len(commands), 8)]
        formulas += [r"f'^2 g_i'' {}^a \sqrt[3]{\frac{a_1^2}{b}} \left\langle x \right. \left\| y \right\|_2",
                     r"\mathbb{R}^d \mathcal{N} \mathbf{w} \text{a b} \% \# \_ \{ \} \, \; \: \! ~ a:b<c>d*e/f!?;|"]
        view = {"math": True, "page": {"height_mm": 200}}
        study = {"format": 1, "runs": 1, "settings": {"n": 5}, "view": view,
                 "curves": [{"label": f"\\$ \\ ${formula}$"} for formula in formulas]}
        for words in self.drawn(study):
            self.assertEqual("".join(words).count("$"), len(formulas))
            self.assertIn("α", "".join(words))
        self.assertIn(r"\sqrt[{3}]{\frac{a_{1}^{2}}{b}}", (self.dir / "a.tex").read_text())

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
