"""The manual's examples run as they are printed, its lists follow the program, and its links lead somewhere."""
import csv
import json
import os
import re
import shutil
import sys
import unittest
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest, skip_without

DOCS = ROOT / "docs"
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]}
EVERYTHING = "\n".join(PAGES.values())


def anchors(page):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", page)}


def examples(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", EVERYTHING)


class ManualExamples(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env.update(PATH=str(Path(PROGRAM).parent) + os.pathsep + self.env["PATH"], HOME=str(self.dir))

    def test_every_example_is_in_a_language_that_is_tested(self):
        self.assertEqual(set(re.findall(r"(?m)^ *```(.*)", EVERYTHING)[::2]), {"sh", "python", "json"})
        # The steps of installing are run by tests/packages, after `./dev package`.
        for block in examples("sh"):
            self.assertRegex(block, r"(?m)^(parallel )?descent-lab |\./dev |descent-lab[-_]\*")

    def test_the_commands_run(self):
        skip_without(shutil.which("parallel"), "parallel")
        rows = (f"{k % 7},{k * k % 31},{k % 7 + k / 9},{'north' if k % 7 > 3 else 'south'}\n" for k in range(300))
        (self.dir / "cars.csv").write_text("cylinders,weight,mpg,origin\n" + "".join(rows))
        shutil.copy(self.dir / "cars.csv", self.dir / "train.csv")
        (self.dir / "test.csv").write_text("weight,cylinders,mpg,origin\n12,4,5.5,north\n20,1,3,south\n")
        shutil.copy(self.dir / "study.json", self.dir / "study.descent")
        self.env["SLURM_ARRAY_TASK_ID"] = "0"
        blocks = [block for block in examples("sh") if re.search(r"(?m)^(parallel )?descent-lab ", block)]
        self.assertGreaterEqual(len(blocks), 8)
        for block in blocks:
            with self.subTest(block):
                self.call("-ec", block, program="bash")
        self.assertEqual(self.runs("all.descent"), self.runs("study.descent"))
        self.assertEqual((self.dir / "noise.csv").read_text(), self.runs("ntk-noise"))

    def test_the_python_examples_run_in_order(self):
        printed = self.call("-c", "".join(examples("python")) + "print(len(runs), means.notna().sum())",
                            program=sys.executable).stdout
        self.assertTrue(printed.endswith("(1, 50)\n45 5\n"), printed)
        self.assertIn("Mean, by pandas", self.call("figure.pdf", "-", program="pdftotext").stdout)

    def test_the_study_and_the_lesson_open(self):
        study, lesson = examples("json")
        rows = csv.DictReader(self.call("run", "-", "--csv", "-", input=study).stdout.splitlines())
        self.assertEqual({(row["model"], row["status"]) for row in rows}, {("ntk", "ok"), ("fourier", "ok")})
        (self.dir / "a.descent-lesson").write_text(lesson)
        self.call("handout", "a.descent-lesson", "--out", "a.pdf")
        self.assertIn("A peak grows.", self.call("a.pdf", "-", program="pdftotext").stdout)

    def test_the_commands_of_dev_exist(self):
        """They build for minutes, and one runs this very test, so they are only looked up in its help."""
        usage = self.call("help", program=str(ROOT / "dev")).stdout
        commands = set(re.findall(r"\./dev ([a-z]+)", EVERYTHING))
        self.assertLessEqual({"run", "test", "package"}, commands)
        self.assertLessEqual(commands, set(re.findall(r"(?m)^  (\w+)", usage)))


class ManualPages(ProgramTest):
    def test_it_stays_short(self):
        self.assertLessEqual(len(EVERYTHING.split()), 18500)

    def test_the_settings_are_as_the_program_lists_them(self):
        listed = self.call("list", "--settings").stdout.splitlines()[2:]
        self.assertCountEqual(re.findall(r"(?m)^\| `.*", PAGES[DOCS / "settings.md"]), listed)

    def test_every_preset_is_under_its_question_with_a_picture_two_sentences_and_a_source(self):
        sections = dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", PAGES[DOCS / "experiments.md"]))
        questions = json.loads((ROOT / "resources" / "contents.json").read_text(encoding="utf-8"))["presets"]
        for question, presets in questions.items():
            row = r"(?m)^\| !\[\]\(images/(.*)\.png\) \| `\1`: [^.]+\. [^.]+\. \(.+\) \|$"
            self.assertEqual(re.findall(row, sections[question]), list(presets))

    def test_every_option_is_described(self):
        for command in re.findall(r"(?m)^  ([a-z]+)  ", self.call("--help").stdout):
            for option in set(re.findall(r"(?m)^ +(--[\w-]+)", self.call(command, "--help").stdout)):
                self.assertIn(option, PAGES[DOCS / "command-line.md"])

    def test_links_and_pictures_exist(self):
        for path, page in PAGES.items():
            for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page):
                target = (path.parent / name).resolve() if name else path
                self.assertTrue(target.exists(), f"{path.name}: {name}")
                self.assertTrue(not anchor or anchor in anchors(PAGES[target]), f"{path.name}: {name}#{anchor}")

    def test_every_page_is_in_the_readmes_table_and_every_picture_is_used(self):
        listed = re.findall(r"(?m)^\| \[.*\]\(docs/(.*)\)", PAGES[ROOT / "README.md"])
        self.assertCountEqual(listed, [path.name for path in DOCS.glob("*.md")])
        for path in [*DOCS.glob("*.gif"), *(DOCS / "images").iterdir()]:
            self.assertIn(f"{path.relative_to(DOCS).as_posix()})", EVERYTHING)


if __name__ == "__main__":
    unittest.main()
