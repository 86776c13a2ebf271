"""Installs what `./dev package` has built outside the checkout, as docs/installing.md says, and uses it."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCHIVE_STEPS, DEB_STEPS = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs" / "installing.md").read_text("utf-8"))
USE = """
descent-lab run two-descents --runs 3 --csv preset.csv --figure preset.pdf
descent-lab run --set data=../cars.csv --set target=origin --set n=30 --set model=kernel --set loss=hinge \\
    --set ridge=0.01 --csv classifier.csv
descent-lab handout textbook --out homework.html --no-answers
"""


@unittest.skipUnless(sys.platform == "linux", "the steps are for Linux")
class Packages(unittest.TestCase):
    def use(self, pattern, steps):
        """Takes the steps beside the newest such package. They must leave the shell one folder further down."""
        packages = sorted(ROOT.glob(pattern), key=lambda path: path.stat().st_mtime)
        if not packages:
            self.skipTest(f"there is no {pattern}")
        with tempfile.TemporaryDirectory() as home:
            shutil.copy(packages[-1], home)
            shutil.copy(ROOT / "tests" / "samples" / "1.2" / "made-up-cars.csv", Path(home, "cars.csv"))
            subprocess.run(["bash", "-ec", steps + USE], cwd=home, env={"HOME": home, "PATH": os.defpath}, check=True)
            [folder] = {path.parent for path in Path(home).glob("*/homework.html")}
            for table in ("preset.csv", "classifier.csv"):
                self.assertRegex((folder / table).read_text("utf-8"), r"\A.*\n(.*,ok,.*\n)+\Z")
            self.assertIn("test_error", (folder / "classifier.csv").read_text("utf-8"))
            self.assertTrue((folder / "preset.pdf").read_bytes().startswith(b"%PDF"))
            self.assertEqual(b"descentLab" in (folder / "homework.html").read_bytes(),
                             (ROOT / "build" / "engine" / "web-engine.html").exists())

    def test_the_archive(self):
        self.use("build/conda/descent-lab-*.tar.gz", ARCHIVE_STEPS.rstrip() + " --screenshot window.png")

    def test_the_deb(self):
        """A test must not change the system, so apt only simulates, and the files are unpacked beside it."""
        simulated = DEB_STEPS.replace("sudo apt install", "apt-get install --simulate --quiet --quiet")
        self.use("build/release/descent-lab_*.deb",
                 simulated + "dpkg-deb --extract ./*.deb root; cd root; PATH=$PWD/usr/bin:$PATH")


if __name__ == "__main__":
    unittest.main()
