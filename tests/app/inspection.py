"""A test that writes out single runs with `inspect`, and reads their tables."""
import json

import numpy as np

from program import ProgramTest


class InspectionTest(ProgramTest):
    def inspect(self, settings):
        self.call("inspect", "--out", "run", *(f"--set={item}" for item in settings.split()))
        summary = json.loads((self.dir / "run" / "summary.json").read_text())
        self.assertEqual(summary["status"], "ok", summary.get("message"))
        return summary

    def table(self, name):
        return np.loadtxt(self.dir / "run" / f"{name}.csv", delimiter=",", skiprows=1, ndmin=2)
