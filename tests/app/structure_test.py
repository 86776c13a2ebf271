"""The source against the rules that docs/architecture.md states."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
           for folder in ("app", "core", "ui") for path in (ROOT / folder).rglob("*.[ch]pp")
           if "node_modules" not in path.parts}
# The same words with another meaning: an activation, an axis's scale, fields of `analyze`, a lesson's diagram, a
# function, two kernels and a column of `inspect`.
HOMONYMS = {"linear": ("core/kernels/activations", "core/plot/", "core/study/", "core/io/study_json",
                       "core/views/controls/", "ui/"),
            "null_risk": ("core/theory/analysis", "core/theory/task_analysis"),
            "theorem_1": ("core/theory/analysis",), "single-index": ("core/lessons/diagram",),
            "two-layer": ("core/lessons/diagram",),
            "floor": ("core/formula/",), "kernel": ("core/theory/analysis",), "gaussian": ("core/kernels/distance",),
            "ntk": ("core/kernels/network",), "prediction": ("core/views/inspector/run_files",)}
MIGRATIONS = "core/io/migrations.cpp"  # It knows the models that earlier releases had.
MANUAL = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def includes(name):
    return re.findall(r'^#include [<"](.+)[>"]', SOURCES.get(name, ""), re.MULTILINE)


def reached_from(name, found):
    for header in set(includes(name)) - found:
        found.add(header)
        reached_from(header, found)
    return found


def folder_of(name):
    return "/".join(name.split("/")[:2])


class Structure(unittest.TestCase):
    def test_each_folder_of_the_core_uses_only_those_above_it_in_the_manual(self):
        order = re.findall(r"^\| `(core/\w+)` \|", MANUAL, re.MULTILINE)
        self.assertCountEqual(order, [f"core/{path.name}" for path in (ROOT / "core").iterdir() if path.is_dir()])
        for name in SOURCES:
            if folder_of(name) not in order:
                continue
            for header in includes(name):
                self.assertNotRegex(header, "^(Q|ui/|app/)", name)
                self.assertNotIn(folder_of(header), order[order.index(folder_of(name)) + 1:], name)

    def test_theory_and_figures_run_no_solver(self):
        solvers = {"core/learning/solver.hpp", "core/run/trial.hpp", "core/run/runner.hpp"}
        self.assertLessEqual(solvers, SOURCES.keys())
        for name in SOURCES:
            if folder_of(name) in ("core/theory", "core/quantities", "core/report", "core/plot"):
                self.assertFalse(reached_from(name, set()) & solvers, name)

    def test_no_part_is_asked_for_by_name(self):
        owners = {key: name for name, text in SOURCES.items() for key in re.findall(
            r'(?ms)^(?:Model|InputLaw|Overlay|Loss|Optimiser) \w+\(\) \{$.*?\.key = "([\w-]+)"', text)}
        self.assertGreater(len(owners), 20)
        for name, text in SOURCES.items():
            for key, owner in owners.items():
                if name not in (owner, MIGRATIONS) and not name.startswith(HOMONYMS.get(key, ())):
                    self.assertFalse(f'"{key}"' in text, f"{name} spells {key}")
            if not name.startswith("core/learning/models/"):
                self.assertNotRegex(text, r'#include "core/learning/models/\w+/|(model|overlay|law|loss)_named\("')

    def test_the_pages_script_names_no_setting_and_none_of_their_choices(self):
        table = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
        names = set(re.findall(r"(?m)^\| `(\w+)` \|", table))
        names.update(name for choices in re.findall(r"(?m)\| one of (.*) \|$", table) for name in choices.split(", "))
        self.assertLessEqual({"ridge", "ntk", "hinge"}, names)
        scripts = list((ROOT / "ui" / "web").glob("*/*.ts"))
        self.assertGreater(len(scripts), 5)
        for path in scripts:
            # In HTML, p is a tag and off a value of attributes.
            self.assertLessEqual(names & set(re.findall(r'"([\w-]+)"', path.read_text("utf-8"))), {"p", "off"}, path)

    def test_only_code_about_files_asks_whether_a_task_has_any(self):
        askers = {name for name, text in SOURCES.items() if "files_of(" in re.sub(r"data_files_of", "", text)}
        self.assertIn("core/io/data_records.cpp", askers)
        for name in askers:
            self.assertRegex(name, r"^core/(tasks/data|io|views)/|/(task_analysis|data_\w+)\.cpp$")

    def test_only_the_migrations_know_of_earlier_releases(self):
        for name, text in SOURCES.items():
            if not name.startswith("core/io/migrations"):
                self.assertNotRegex(text, r"(?i)first release|release 1\.|numerics (==|<|>=) \d+\)", name)

    def test_the_controls_do_not_use_the_window(self):
        controls = [name for name in SOURCES if folder_of(name) == "ui/controls"]
        self.assertGreater(len(controls), 10)
        for name in controls:
            self.assertNotIn("ui/window", map(folder_of, reached_from(name, set())), name)

    def test_every_file_that_the_manual_names_exists(self):
        paths = re.findall(r"`((?:\w+/)+\w+\.(?:[ch]pp|py|json))`", MANUAL)
        self.assertGreater(len(paths), 40)
        for path in paths:
            self.assertTrue((ROOT / path).exists() or (ROOT / "core" / path).exists(), path)

    def test_no_two_types_share_a_name(self):
        """The linker would keep one destructor for both."""
        homes = {}
        for name, text in SOURCES.items():
            shared = re.sub(r"(?ms)^namespace \{$.*?^\}  // namespace$", "", text)
            for kind in re.findall(r"(?m)^(?:struct|class|enum class) (\w+)(?: final)? (?:: .* )?\{", shared):
                space = re.search(r"(?m)^namespace (\S+) \{", text)[1]
                self.assertEqual(homes.setdefault((space, kind), name), name, kind)
        self.assertGreater(len(homes), 100)

    def test_only_one_folder_knows_the_operating_system(self):
        for name, text in SOURCES.items():
            if not name.startswith("core/base/system/"):
                found = re.search(r'<(unistd|fcntl|sched|malloc|windows)\.h>|<sys/|"/(dev|proc|sys)/|#if', text)
                self.assertTrue(not found or "HWY_ONCE" in text or "HWY_TARGET_TOGGLE" in text, f"{name}: {found}")


if __name__ == "__main__":
    unittest.main()
