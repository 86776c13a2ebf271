"""What the tests of the whole program share: a small study, and a way to call the program in a folder of its own."""
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "bench"))
import check  # noqa: E402, F401

PROGRAM = os.environ["DESCENT_LAB"]
HOSTILE = "a<b & <img src=x> $\\x{ \"q\" %_ '''"
STUDY = {"format": 1, "title": HOSTILE, "settings": {"n": 20, "noise": 0.1, "test_points": 200},
         "curves": [{"model": "ntk", "label": "=1+1"}, {"model": "network", "steps": 50, "label": "_" + HOSTILE},
                    {"model": "linear"}, {"model": "single-index", "steps": 100, "ridge": [1e-4, 1e-2]}],
         "sweep": {"over": "p", "values": [2, 30, 500]}, "runs": 3}


def hold_after_a_save(process, saved):
    """Saves follow the clock. Mostly held still, even a fast machine reaches the first long before the end."""
    while process.poll() is None and not (saved.exists() and '"rows"' in saved.read_text()):
        process.send_signal(signal.SIGCONT)
        time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.05)


def skip_without(there, what):
    """`./dev test` forbids skips wherever it has installed all that the tests use."""
    assert there or "DESCENT_SKIP_NOTHING" not in os.environ, f"{what} is not installed"
    if not there:
        raise unittest.SkipTest(f"{what} is not installed")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="descent lab ")
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)
        self.env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env.update(XDG_CONFIG_HOME=folder.name, XDG_DATA_HOME=folder.name)
        self.write("study.json", STUDY)

    def write(self, name, study):
        (self.dir / name).write_text(json.dumps(study))

    def call(self, *words, status=0, program=PROGRAM, **options):
        if program != PROGRAM:
            skip_without(shutil.which(program), program)
        result = subprocess.run([program, *words], cwd=self.dir, env=self.env, capture_output=True, text=True,
                                timeout=300, **options)
        self.assertEqual(result.returncode, status, f"{words}: {result.stderr}")
        # Whether progress is reported depends on the machine's load.
        result.stderr = re.sub(r"(?m)^(\d+ of \d+ fits(, about .*)?|.*% of the frames)\n", "", result.stderr)
        return result

    def runs(self, *words):
        return self.call("run", *words, "--csv", "-").stdout


def with_todays_labels(table):
    """A CSV of an earlier release, with the automatic labels that docs/changelog.md says it has now."""
    for old, new in {"truth_as = f": "the truth f", "truth_as = g": "the weights g", "solver = exact": "exact fit",
                     "solver = gd": "gradient descent", "solver = sgd": "stochastic descent",
                     "noise_kind = sd": "noise per label", "noise_kind = norm": "noise in total",
                     "pseudo_truth = off": "the formula's truth", "tune_on = test": "tuned on the test set",
                     "tune_on = validation": "tuned on spare data", "refit = same": "refit on the same data",
                     "refit = fresh": "refit on fresh data", "refit = off": "no refit"}.items():
        table = table.replace(old, new)
    return table
