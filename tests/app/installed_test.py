"""The program as it is installed: its place on the desktop, and the libraries that it names."""
import json
import plistlib
import re
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

from program import PROGRAM, ROOT, ProgramTest, skip_without

PACKAGING = ROOT / "app" / "packaging"
TYPES = {"descent": "application/x-descent-lab-study", "descent-lesson": "application/x-descent-lab-lesson"}


@unittest.skipUnless(sys.platform == "linux", "this is about Linux")
class Installed(ProgramTest):
    def test_about_lists_every_linked_library_under_its_licence(self):
        about = self.call("--version").stdout
        listed = json.loads((ROOT / "resources" / "libraries.json").read_text())
        linked = re.findall(r"NEEDED.*\[(?:lib)?(.*?)\.so", self.call("-d", PROGRAM, program="readelf").stdout)
        self.assertIn("Qt6Charts", linked)
        for library in linked:
            [(licence, name)] = [(licence, name) for licence, group in listed.items() for name, files in group.items()
                                 if files and re.fullmatch(files, library)]
            self.assertRegex(about, rf"(?m)^{licence}: .*{name}")

    def test_no_code_uses_the_instructions_that_are_slow_on_zen_2(self):
        skip_without(shutil.which("objdump"), "objdump")
        code = self.call("--disassemble", "--no-show-raw-insn", "--no-addresses", PROGRAM, program="objdump").stdout
        self.assertIn("sign_bits_for_target", code)
        self.assertEqual(re.findall(r"\t(?:pext|pdep)[lq]? .*", code), [])

    def test_a_double_click_opens_studies_and_lessons_wherever_the_folder_lies(self):
        for tool in ("update-mime-database", "update-desktop-database"):
            skip_without(shutil.which(tool), tool)
        folder = self.dir / 'a "folder" $named 100% ü'
        shutil.copytree(PACKAGING / "archive", folder)
        self.call("--install", Path(PROGRAM).parents[1], "--prefix", folder, program="cmake")
        (folder / "libexec" / "descent-lab").write_text('#!/bin/sh\necho "$@" >"$1.part"; mv "$1.part" "$1.opened"\n')
        (folder / "libexec" / "descent-lab").chmod(0o755)
        self.call(program=folder / "add-to-desktop")
        entry = self.dir / "applications" / "descent-lab.desktop"
        self.assertEqual(self.call(entry, program="desktop-file-validate").stdout, "")
        for ending, kind in TYPES.items():
            path = shutil.copy(self.dir / "study.json", self.dir / f"my work.{ending}")
            self.assertIn(kind, self.call("info", "-a", "standard::content-type", path, program="gio").stdout)
            subprocess.run(["gio", "open", path], env=self.env, check=True)
            deadline = time.monotonic() + 120
            while not Path(f"{path}.opened").exists() and time.monotonic() < deadline:
                time.sleep(0.02)
            self.assertEqual(Path(f"{path}.opened").read_text(), f"{path}\n")
        self.call("--remove", program=folder / "add-to-desktop")
        self.assertFalse(entry.exists())
        self.assertNotIn("descent", (self.dir / "mime" / "globs2").read_text())

    def test_a_faulty_file_that_was_double_clicked_still_gets_its_window(self):
        self.write("later.descent", {"format": 2})
        self.write("misspelt.descent-lesson", {"format": 1, "title": "A", "summary": "B", "step": []})
        for name, cause in [("later.descent", "later version"), ("misspelt.descent-lesson", "Did you mean 'steps'")]:
            self.assertIn(cause, self.call(name, status=2).stderr)
            home = self.dir / f"home of {name}"
            desktop = dict(self.env, DISPLAY="unused", QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=str(home))
            with subprocess.Popen([PROGRAM, name], cwd=self.dir, env=desktop, stderr=subprocess.PIPE) as window:
                while window.poll() is None and not any(home.rglob("*.conf")):
                    time.sleep(0.02)
                window.kill()
                self.assertEqual(window.wait(), -9)
                self.assertIn(cause, window.stderr.read().decode())

    def test_the_bundle_for_macos_claims_the_same_endings(self):
        bundle = plistlib.loads((PACKAGING / "Info.plist.in").read_bytes())
        kinds = bundle["UTExportedTypeDeclarations"]
        self.assertEqual([kind["UTTypeTagSpecification"]["public.filename-extension"] for kind in kinds],
                         [[ending] for ending in TYPES])
        self.assertEqual([kind["UTTypeIdentifier"] for kind in kinds],
                         bundle["CFBundleDocumentTypes"][0]["LSItemContentTypes"])


if __name__ == "__main__":
    unittest.main()
