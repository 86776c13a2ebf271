"""The manual's commands run as they are printed, and its links lead somewhere."""
import os
import re
import shutil
import sys
import unittest
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest, skip_without

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def anchors(page):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", page)}


class Manual(ProgramTest):
    def test_every_example_that_calls_the_program_runs(self):
        skip_without(shutil.which("parallel"), "parallel")
        rows = (f"{k % 7},{k * k % 31},{k % 7 + k * k % 31 / 9}\n" for k in range(300))
        (self.dir / "cars.csv").write_text("cylinders,weight,mpg\n" + "".join(rows))
        shutil.copy(self.dir / "cars.csv", self.dir / "train.csv")
        (self.dir / "test.csv").write_text("weight,cylinders,mpg\n12,4,5.5\n20,6,8\n")
        for name in ("study", "first", "second"):
            shutil.copy(self.dir / "study.json", self.dir / f"{name}.descent")
        shutil.copy(ROOT / "tests" / "samples" / "lesson.json", self.dir / "mine.descent-lesson")
        self.env.update(PATH=str(Path(PROGRAM).parent) + os.pathsep + self.env["PATH"], SLURM_ARRAY_TASK_ID="0",
                        HOME=str(self.dir))
        blocks = [block for page in PAGES.values() for block in re.findall(r"(?s)```sh\n(.*?)```", page)
                  if re.search(r"(?m)^(parallel )?descent-lab ", block)]
        self.assertGreaterEqual(len(blocks), 6)
        for block in blocks:
            with self.subTest(block):
                self.call("-ec", block, program="bash")

    def test_the_example_of_own_features_runs(self):
        self.env["PATH"] = str(Path(PROGRAM).parent) + os.pathsep + self.env["PATH"]
        code = re.search(r"(?s)```python\n(.*?)```", PAGES[ROOT / "docs" / "data.md"])[1]
        self.assertEqual(self.call("-c", code + "print(prediction.shape)", program=sys.executable).stdout, "(50,)\n")

    def test_links_and_pictures_exist(self):
        for path, page in PAGES.items():
            for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page):
                target = (path.parent / name).resolve() if name else path
                self.assertTrue(target.exists(), f"{path.name}: {name}")
                self.assertTrue(not anchor or anchor in anchors(PAGES[target]), f"{path.name}: {name}#{anchor}")

    def test_every_page_and_picture_is_used(self):
        for path in (ROOT / "docs").rglob("*.*"):
            name = path.relative_to(ROOT / "docs").as_posix()
            self.assertTrue(any(re.search(rf"[(/]{name}[)#]", page) for page in PAGES.values()), name)


if __name__ == "__main__":
    unittest.main()
