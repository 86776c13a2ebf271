"""No command harms a file that the user did not name, or saved results, and no figure gives away more than it shows."""
import json
import os
import re
import shutil
import subprocess
import unittest

from program import PROGRAM, ProgramTest, skip_without
from reader import source_of

TABLE = "a,b,y\n" + "".join(f"{k * k % 17},{k * 7 % 11},{k % 13}.25\n" for k in range(60))
ON_DATA = {"format": 1, "runs": 2, "settings": {"inputs": "data", "data": "table.csv", "n": 30},
           "curves": [{"model": "ntk"}], "sweep": {"over": "p", "values": [5, 50]}}
MARK = {"kind": "text", "text": "Look here", "at": [10, 1]}


class OwnFilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.dir / "table.csv").write_text(TABLE)
        self.write("data.json", ON_DATA)

    def text(self, name):
        return (self.dir / name).read_text()

    def carried(self, figure):
        return bytes.fromhex(re.search("descent-lab-study:([0-9A-F]+):end", self.text(figure))[1]).decode()


class UnnamedFiles(OwnFilesTest):
    def test_inspect_touches_only_what_it_wrote(self):
        for name in ("test.csv", "trained.csv", "summary.json"):
            (self.dir / name).write_text("mine")
            self.assertIn(name, self.call("inspect", "--out", ".", status=2).stderr)
            self.assertEqual(self.text(name), "mine")
            (self.dir / name).unlink()
        self.call("inspect", "--set=model=network", "--set=steps=2", "--out", ".")
        self.call("inspect", "--out", ".")
        self.assertFalse((self.dir / "trained.csv").exists())
        (self.dir / "train.csv").write_text(self.text("train.csv") + "my own row")
        self.assertIn("train.csv", self.call("inspect", "--out", ".", status=2).stderr)

    def test_a_script_replaces_only_its_own_table(self):
        for _ in range(2):
            self.call("run", "data.json", "--figure", "a.py")
        (self.dir / "a-data.csv").write_text(TABLE)
        self.assertIn("a-data.csv", self.call("run", "data.json", "--figure", "a.py", status=2).stderr)
        self.assertEqual(self.text("a-data.csv"), TABLE)


class SavedResults(OwnFilesTest):
    def test_they_stay_when_their_data_has_changed(self):
        self.call("run", "data.json", "--save", "s.descent")
        saved = self.text("s.descent")
        for table in (TABLE + "1,2,3\n", TABLE[:200].rpartition("\n")[0]):
            (self.dir / "table.csv").write_text(table)
            for source in ("s.descent", "data.json"):
                said = self.call("run", source, "--save", "s.descent", status=2).stderr
                self.assertIn("before it changed", said)
                self.assertNotIn("computed", said)
        self.assertEqual(self.text("s.descent"), saved)

    def test_a_title_marks_and_an_overlays_fits_stay(self):
        plain = {"format": 1, "runs": 2, "settings": {"test_points": 9}, "sweep": {"over": "p", "values": [5, 50]}}
        self.write("plain.json", plain)
        self.write("mine.json", {**plain, "title": "Mine", "curves": [{"label": "My curve"}],
                                 "view": {"marks": [MARK], "overlays": ["limit"]}})
        self.call("run", "mine.json", "--save", "f.descent")
        before = json.loads(self.text("f.descent"))
        self.call("run", "plain.json", "--save", "part.descent")
        for command in (["run", "plain.json"], ["merge", "part.descent"]):
            self.assertIn("keeps its own title", self.call(*command, "--save", "f.descent").stderr)
            self.assertEqual(json.loads(self.text("f.descent")), before)

    def test_a_stale_lock_without_flock_says_what_to_remove(self):
        (self.dir / "shim.c").write_text("#include <errno.h>\nint flock(int f, int o) { errno = ENOSYS; return -1; }")
        self.call("-shared", "-fPIC", "shim.c", "-o", "shim.so", program="cc")
        self.env["LD_PRELOAD"] = "./shim.so"
        (self.dir / ".s.descent.lock").write_text("99999999\ndescent-lab\nother-node\n")
        os.utime(self.dir / ".s.descent.lock", (0, 0))
        said = self.call("run", "data.json", "--save", "s.descent", status=1).stderr
        os.remove(re.search(r"remove (.*\.lock)", said)[1])
        self.call("run", "data.json", "--save", "s.descent")


class Leaks(OwnFilesTest):
    def test_a_figure_has_the_hash_of_what_was_fitted(self):
        self.call("run", "data.json", "--figure", "a.svg")
        os.mkfifo(self.dir / "runs.csv")
        os.mkfifo(self.dir / "summary.csv")
        words = ["run", "data.json", "--csv", "runs.csv", "--summary", "summary.csv", "--figure", "b.svg"]
        with subprocess.Popen([PROGRAM, *words], cwd=self.dir, env=self.env, stderr=subprocess.DEVNULL) as run:
            self.text("runs.csv")  # The fits are done, and the figure waits for the next pipe.
            (self.dir / "table.csv").write_text(TABLE + "1,2,3\n")
            self.text("summary.csv")
        self.assertEqual((run.returncode, self.carried("b.svg")), (0, self.carried("a.svg")))

    def test_a_figure_names_none_of_the_users_folders(self):
        self.env["USER"] = "alice"
        for folder in ("alice", "paper"):
            (self.dir / folder).mkdir()
            shutil.copy(self.dir / "table.csv", self.dir / folder)
        self.call("run", "data.json", "--set=data=paper/table.csv", "--figure", "a.svg")
        self.assertIn('"data":"paper/table.csv"', self.carried("a.svg"))
        self.call("run", "data.json", "--set=data=alice/table.csv", "--save", "s.descent", "--figure", "a.svg")
        self.assertIn('"data":"table.csv"', self.carried("a.svg"))
        self.call("run", "s.descent", "--set=inputs=sphere", "--figure", "a.svg")
        self.assertNotIn("table", self.carried("a.svg"))
        shutil.rmtree(self.dir / "alice")
        self.write("unread.json", {"format": 1, "runs": 1, "curves": [{"data": "alice/table.csv"}]})
        for study in ("s.descent", "unread.json"):
            self.call("run", study, "--figure", "a.txt")
            self.assertIn("table.csv", self.text("a.txt"))
            self.assertNotIn("alice", self.text("a.txt"))

    def test_two_files_of_one_name_stay_two_when_their_folders_are_left_out(self):
        self.env["USER"] = "alice"
        for part in ("train", "test"):
            (self.dir / "alice" / part).mkdir(parents=True)
            shutil.copy(self.dir / "table.csv", self.dir / "alice" / part)
        self.call("run", "data.json", "--set=data=alice/train/table.csv", "--set=test_data=alice/test/table.csv",
                  "--figure", "a.svg")
        settings = json.loads(self.carried("a.svg"))["settings"]
        self.assertEqual({settings["data"], settings["test_data"]}, {"table.csv", "2-table.csv"})

    def test_moving_figures_show_rows_only_when_asked(self):
        self.write("trained.json", {**ON_DATA, "curves": [{"model": "two-layer", "steps": 5}],
                                    "view": {"animation": {"replay": "training"}}})
        for study in ("data.json", "trained.json"):
            for asked in (False, True):
                self.call("run", study, "--figure", "a.html", "--figure", "a.gif", *["--data-rows"] * asked)
                self.assertEqual(b"Predicted y" in source_of(self.dir / "a.html"), asked, study)

    def test_a_handout_without_answers_has_none_anywhere(self):
        study = {"description": "SECRET", "runs": 1, "sweep": {"over": "n", "values": [10, 100]}}
        view = {"lines": [{"formula": "n^-3", "label": "SECRET"}], "marks": [{**MARK, "text": "SECRET"}]}
        study["below"] = [{"format": 1, **study}]
        self.write("lesson.json", {"format": 1, "title": "Rates", "study": study, "learned": ["SECRET"], "steps": [
            {"title": "SECRET", "guess": True, "answer": "SECRET", "study": {"view": view}},
            {"title": "Open", "answer": "SECRET"}]})
        for flags in ([], ["--no-answers"]):
            self.call("handout", "lesson.json", "--out", "q.html", *flags)
            whole = source_of(self.dir / "q.html")
            self.assertEqual([b"SECRET" in whole, b"n^-3" in whole], [not flags] * 2)


class Outputs(OwnFilesTest):
    def test_an_mp4_is_h264_with_colour_tags(self):
        skip_without(shutil.which("ffmpeg"), "ffmpeg")
        self.call("run", "data.json", "--figure", "a.mp4")
        [stream] = json.loads(self.call("-of", "json", "-show_streams", "a.mp4", program="ffprobe").stdout)["streams"]
        self.assertEqual([stream[key] for key in ("codec_name", "color_space", "color_transfer", "color_primaries")],
                         ["h264", "bt709", "bt709", "bt709"])

    def test_a_slope_is_printed_without_a_figure(self):
        self.write("slope.json", {"format": 1, "settings": {"test_points": 9}, "view": {"slope": [5, 50]},
                                  "sweep": {"over": "n", "values": [5, 15, 50]}})
        for words in ([], ["--csv", "-"]):
            self.assertRegex(self.call("run", "slope.json", *words).stderr,
                             r"slope from 5 to 50 \(95% interval\): NTK: .* ± ")


if __name__ == "__main__":
    unittest.main()
