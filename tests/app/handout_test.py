"""The handout of a lesson as a PDF, read back with poppler. web_page_test.py has the web page."""
import unittest

from program import HOSTILE, ROOT, ProgramTest

LESSON = {"format": 1, "title": HOSTILE, "markdown": True, "math": True, "learned": ["The moral"],
          "study": {"settings": {"n": 10, "noise": 0.1, "test_points": 50}, "curves": [{"label": "Mycurve"}], "runs": 3,
                    "sweep": {"over": "p", "values": [3, 30, 300]}},
          "steps": [{"title": "Giveaway", "guess": True, "text": "A **bold** $x^2$ </iframe><script>",
                     "predict": "Which?", "answer": "Secret", "inspector": "fit"},
                    {"title": "Long", "text": "Many words. " * 800 + "Lastword", "inspector": "training",
                     "study": {"curves": [{"model": "network", "steps": 20}]}}]}


class Handouts(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("lesson.json", LESSON)

    def printed(self, *words):
        self.call("handout", *words, "--out", "a.pdf")
        return self.call("a.pdf", "-", program="pdftotext").stdout

    def test_the_pdf_has_the_answers_and_the_guessed_curve_only_if_asked(self):
        whole, bare = self.printed("lesson.json"), self.printed("lesson.json", "--no-answers")
        for words in ("<img src=x>", "A bold", "Which?", "Lastword", "Test error"):
            self.assertIn(words, whole)
            self.assertIn(words, bare)
        for words in ("Giveaway", "Secret", "Mycurve", "The moral"):
            self.assertIn(words, whole)
            self.assertNotIn(words, bare)
        self.assertIn("Test error", self.printed(ROOT / "tests" / "samples" / "lesson.json"))

    def test_faults_name_their_cause_and_write_nothing(self):
        self.write("bad.json", {**LESSON, "steps": [{"title": "a"}, {"title": "b", "large": "plots"}]})
        self.write("wild.json", {**LESSON, "steps": [{"title": "a", "study": {"settings": {"truth": "1/u"}}}]})
        for words, cause in [("lesson.json --out a.docx", ".pdf or .html"), ("textbok --out a.pdf", "'textbook'"),
                             ("bad.json --out a.pdf", "step 2"), ("wild.json --out a.pdf", "step 1"),
                             ("study.json --out a.pdf", "is a study"), ("lesson.json", "--out")]:
            with self.subTest(words):
                self.assertIn(cause, self.call("handout", *words.split(), status=2).stderr)
        self.assertEqual(list(self.dir.glob("a.*")), [])
        self.call("handout", "lesson.json", "--out", "nowhere/a.pdf", status=1)


if __name__ == "__main__":
    unittest.main()
