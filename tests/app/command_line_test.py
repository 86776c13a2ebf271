"""The program from outside: its commands, files and exit statuses, checked by NumPy and by outside tools."""
import csv
import io
import json
import resource
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import HOSTILE, PROGRAM, ROOT, STUDY, ProgramTest, check, hold_after_a_save, skip_without


class Inspect(ProgramTest):
    def deviation(self, settings):
        self.call("inspect", "--out", "run", "--run", "12", "--set", "noise=0.1", "--set", "test_points=300",
                  *(f"--set={item}" for item in settings.split()))
        return check.deviation(self.dir / "run")

    def test_numpy_refits_every_model(self):
        index = "model=single-index truth=tanh(u)+u^2/4 steps=200 warmup=50"
        for settings in [
                "model=ntk inputs=gaussian d=3 truth=hermite(8,u)",
                "model=single-index inputs=gaussian d=4 truth=u+10 steps=20 warmup=5",
                "p=1", "p=65", "n=1 p=7", "d=50 n=120 p=2", "d=50 p=130 bias=true", "d=3 inputs=gaussian ridge=1e-3",
                "p=100 cutoff=1e-2", "p=300 bias=true truth=sin(3*theta)", "model=ntk-infinite",
                "model=ntk-infinite d=7 inputs=gaussian bias=true ridge=1e-4", "model=network p=333 steps=200",
                "model=network d=5 bias=true steps=100", "model=fourier p=10", "model=fourier p=1000",
                "model=fourier p=151 ridge=1e-3", "model=fourier p=301 norm=l1", "model=fourier p=31 cutoff=1e-1",
                "model=linear inputs=gaussian d=90 p=70", "model=linear inputs=gaussian d=90 p=90 norm=l1",
                "model=random-features p=700 d=4", "model=random-features p=30 bias=true ridge=1e-5",
                f"{index} inputs=gaussian d=50 n=777", f"{index} d=5 n=130 p=1", f"{index} d=3 p=65 refit=off"]:
            with self.subTest(settings):
                self.assertLessEqual(*self.deviation(settings))

    def test_the_ill_conditioned_ntk(self):
        self.assertLess(self.deviation("n=700 p=5000")[0], 1e-2)

    def test_it_is_the_run_of_the_csv(self):
        row = [row for row in csv.DictReader(io.StringIO(self.runs("study.json")))
               if (row["model"], row["p"], row["run"]) == ("network", "30", "2")][0]
        self.assertIn("--set p=", self.call("inspect", "study.json", "--out", "run", status=2).stderr)
        self.call("inspect", "study.json", "--set", "p=30", "--curve", "1", "--run", "2", "--out", "run")
        summary = json.loads((self.dir / "run" / "summary.json").read_text())
        self.assertEqual(summary["metrics"]["test_mse"], float(row["test_mse"]))


class Commands(ProgramTest):
    def test_csv_columns_and_statuses(self):
        result = self.call("run", "study.json", "--csv", "-")
        rows = list(csv.DictReader(io.StringIO(result.stdout)))
        self.assertEqual(",".join(rows[0]), "curve,model,p,run,status,test_mse,train_mse,correlation,weight_norm,rank,"
                         "min_eig,bias_mse,noise_mse,model_error,test_mse_before_refit,chosen_ridge")
        self.assertEqual(rows[0]["curve"], "'=1+1")
        self.assertEqual([row["status"] for row in rows if row["model"] == "linear"],
                         ["ok"] * 3 + ["not-applicable"] * 6)
        self.assertTrue(result.stderr.endswith("computed 36 of 36 fits\n"))
        self.assertEqual(self.runs("study.json", "--threads", "1"), self.runs("study.json", "--threads", "5"))

    def test_set_takes_lists_and_wins_over_curves(self):
        text = self.runs("--runs", "1", "--set", "model=single-index", "--set", "step_size=[0.1,0.2]",
                         "--set", "steps=10", "--set", "truth=max(u, 0)")
        self.assertIn("chosen_step_size", text)
        self.assertEqual(len(self.runs("study.json", "--set", "p=1e1").splitlines()), 1 + 4 * 3)

    def test_bad_input_names_its_cause(self):
        (self.dir / "broken.json").write_text('{"format": 1,\n "runs": }')
        (self.dir / "fenced.json").write_text('```json\n{"format": 1}\n```')
        self.write("nan.json", {"format": 1, "runs": float("nan")})
        self.write("later.json", {"format": 2})
        self.write("lesson.json", {"format": 1, "title": "t", "steps": [{"title": "a", "text": "b"}, {"text": "a"}]})
        for words, cause in [
                ("run --set truth=sin(", "ends too early"), ("run --set truth=1/u", "not finite"),
                ("run --set noize=1", "'noise'"), ("run --set model=ntx", "'ntk'"), ("run --set d=1", "at least 2"),
                ("run ntk-lernable", "'ntk-learnable'"), ("run broken.json", "line 2"), ("run later.json", "later"),
                ("run --set n=1e7 --set p=1e7 --set d=1000", "would need"), ("run --runs 0", "--runs"),
                ("run --shard 2/2", "--shard"), ("run --figure a.bmp", ".png"), ("run --nonsense", "--nonsense"),
                ("--set truth=cos(", "too early"), ("run nan.json", "NaN"), ("run fenced.json", "Markdown"),
                ("run noise", "--lesson"), ("run lesson.json", "--lesson"), ("run --set sigma=1", "'noise'"),
                ("run --save a.svg", "--figure"), ("run --save a.json --csv ./a.json", "overwrite"),
                ("run --csv a-data.csv --figure a.py", "overwrite"), ("--lesson noise --set n=3", "--set"),
                ("--lesson lesson.json", "step 2"), ("run study.json --csv study.json", "overwrite")]:
            with self.subTest(words):
                self.assertIn(cause, self.call(*words.split(), status=2).stderr)
        self.assertIn("No such file", self.call("run", "absent.json", status=1).stderr)

    def test_another_kind_of_file_is_called_what_it_is(self):
        for name in ("photo.jpg", "photo.json"):
            (self.dir / name).write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(range(256)))
            self.assertRegex(self.call("run", name, status=2).stderr, "JPEG image|Joint Photographic")
        self.assertIn("is a study", self.call("--lesson", "study.json", status=2).stderr)
        self.assertNotIn("Did you mean", self.call("run", "--set", "momentum=1", status=2).stderr)

    def test_a_tiny_ridge_is_no_ridge(self):
        rows = csv.DictReader(io.StringIO(self.runs(ROOT / "tests" / "samples" / "faults" / "tiny-ridge.json")))
        tiny = [row for row in rows if float(row["ridge"]) < 1e-19]
        plain = list(csv.DictReader(io.StringIO(self.runs("--set", "noise=0.1", "--set", "p=20"))))
        self.assertEqual(len(tiny), 6 * 9)
        for row in tiny:
            self.assertAlmostEqual(float(row["test_mse"]) / float(plain[int(row["run"])]["test_mse"]), 1, 6)

    def test_an_address_space_limit_is_respected(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        self.assertIn("would need", self.call("run", "--set", "model=ntk-infinite", "--set", "n=20000", status=2,
                                              preexec_fn=limit).stderr)
        self.call("run", "study.json", preexec_fn=limit)

    def test_analyze(self):
        cube = json.loads(self.call("analyze", "--set", "truth=u^3").stdout)
        self.assertAlmostEqual(cube["unlearnable_power"], 1 / 32, 12)
        self.assertAlmostEqual(cube["kernel_eigenvalues"][1], 1 / 8, 12)
        self.write("ten.json", {"format": 1, "sweep": {"over": "d", "values": [10]}})
        self.assertAlmostEqual(json.loads(self.call("analyze", "ten.json").stdout)["null_risk"], 3 / 120, 12)
        link = json.loads(self.call("analyze", "--set", "truth=x**3 - 3x", "--set", "inputs=gaussian").stdout)
        self.assertEqual(link["information_exponent"], 3)

    def test_list_names_every_preset_and_lesson(self):
        names = {line.split()[0] for line in self.call("list").stdout.splitlines()}
        self.assertEqual(names, {path.stem for path in (ROOT / "resources").glob("*/*.json")})

    def test_a_german_locale_changes_nothing(self):
        words = ["run", "study.json", "--csv", "-", "--figure", "a.svg", "--figure", "a.tex", "--figure", "a.txt"]

        def outputs():
            return [self.call(*words).stdout] + [(self.dir / name).read_text() for name in words[5::2]]
        plain = outputs()
        skip_without(Path("/usr/share/i18n/locales/de_DE").exists(), "the German locale")
        self.call("-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8", program="localedef")
        self.env.update(LOCPATH=str(self.dir), LC_ALL="de_DE.UTF-8")
        self.assertEqual(self.call("decimal_point", program="locale").stdout, ",\n")
        self.assertEqual(outputs(), plain)

    def test_screenshot(self):
        self.call("study.json", "--screenshot", "window.png")
        self.assertEqual((self.dir / "window.png").read_bytes()[16:24], bytes([0, 0, 5, 0, 0, 0, 2, 208]))


class SavedWork(ProgramTest):
    def test_shards_under_gnu_parallel_merge_into_the_plain_run(self):
        self.call("--will-cite", "-q", PROGRAM, "run", "study.json", "--shard", "{}/3", "--save", "part{}.json",
                  ":::", "0", "1", "2", program="parallel")
        self.assertIn("1/3", self.call("merge", "part0.json", "part2.json", "--save", "all.json", status=2).stderr)
        self.call("run", "study.json", "--seed", "2", "--shard", "1/3", "--save", "other.json")
        self.assertIn("different", self.call("merge", "part0.json", "other.json", "--save", "x.json", status=2).stderr)
        self.call("merge", "part0.json", "part1.json", "part2.json", "--save", "all.json")
        merged = self.call("run", "all.json", "--csv", "-")
        self.assertTrue(merged.stderr.endswith("computed 0 of 36 fits\n"))
        self.assertEqual(merged.stdout, self.runs("study.json"))

    def test_a_later_part_replaces_an_earlier_failure(self):
        plain = self.runs("study.json", "--save", "rerun.json")
        failed = json.loads((self.dir / "rerun.json").read_text())
        failed["results"]["fits"][0]["rows"][0] = [0, "failed", 0, [], "the memory ran out"]
        self.write("failed.json", failed)
        self.call("merge", "failed.json", "rerun.json", "--save", "all.json")
        self.assertEqual(self.runs("all.json"), plain)

    def test_the_same_command_resumes(self):
        self.write("slow.json", {"format": 1, "settings": {"model": "network", "p": 10000}, "runs": 90})
        plain = self.runs("slow.json")
        for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
            words = ["run", "slow.json", "--save", f"{stop.name}.json", "--threads", "1"]
            process = subprocess.Popen([PROGRAM, *words], cwd=self.dir, env=self.env, stderr=subprocess.DEVNULL)
            hold_after_a_save(process, self.dir / words[3])
            for number in (stop, signal.SIGCONT):
                process.send_signal(number)
            self.assertEqual(process.wait(), status)
            resumed = self.call(*words[:4], "--csv", "-")
            self.assertEqual(resumed.stdout, plain)
            self.assertTrue(0 < int(resumed.stderr.split()[-4]) < 90)
        self.assertIn("another study", self.call("run", "study.json", "--save", "SIGINT.json", status=2).stderr)

    def test_saving_changes_no_label(self):
        self.write("mixed.json", {"format": 1, "runs": 1, "curves": [{"d": 3}, {"model": "random-features"}]})
        self.assertEqual(self.runs("mixed.json", "--save", "saved.json"), self.runs("saved.json"))

    def test_a_failed_write_leaves_the_old_file(self):
        self.call("run", "study.json", "--shard", "0/2", "--save", "saved.json")
        old = (self.dir / "saved.json").read_bytes()
        full = self.call("run", "study.json", "--save", "saved.json", status=1,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertIn("saved.json", full.stderr)
        self.assertEqual((self.dir / "saved.json").read_bytes(), old)
        self.assertEqual(list(self.dir.glob(".*")), [])
        self.assertIn("No space", self.call("run", "study.json", "--csv", "/dev/full", status=1).stderr)
        self.assertIn("absent/a.csv", self.call("run", "study.json", "--csv", "absent/a.csv", status=1).stderr)


class Figures(ProgramTest):
    def test_asides_and_a_presets_stale_title_stay_out_of_figures(self):
        said = self.call("run", "ntk-min-eigenvalue", "--runs=1", "--set=n=9", "--set=p=9", "--set=truth=u",
                         "--set=steps=5", "--plot=test_mse", "--figure=a.svg").stderr
        self.assertIn("no curve uses steps", said)
        self.assertIn("needs a plot of the least eigenvalue", said)
        self.assertNotRegex((self.dir / "a.svg").read_text(), "needs a plot|Appendix G")

    def test_figures_carry_their_study_and_keep_text_as_text(self):
        plain = self.runs("study.json", *(f"--figure=a.{kind}" for kind in ("png", "svg", "pdf", "py", "tex")))
        for kind in ("png", "svg", "pdf"):
            self.assertEqual(self.runs(f"a.{kind}"), plain)
        svg = ElementTree.parse(self.dir / "a.svg").getroot()
        self.assertEqual(svg.get("width"), "180mm")
        self.assertIn(HOSTILE, [text.text for text in svg.iterfind(".//{*}text")])
        self.assertEqual(svg.findall(".//{*}image"), [])
        self.assertNotRegex(ElementTree.tostring(svg, "unicode"), r"\b(nan|inf)\b")
        self.assertIn(HOSTILE, self.call("a.pdf", "-", program="pdftotext").stdout)
        fonts = self.call("a.pdf", program="pdffonts").stdout.splitlines()[2:]
        self.assertTrue(fonts and all(line.split()[-5] == "yes" for line in fonts))
        self.assertEqual(len(self.call("-list", "a.pdf", program="pdfimages").stdout.splitlines()), 2)
        self.call("a.py", program=sys.executable)
        self.assertIn("a<b & <img src=x>", self.call("a-matplotlib.pdf", "-", program="pdftotext").stdout)

    def test_a_heat_map_exports_too(self):
        self.write("map.json", {**STUDY, "curves": [{}], "sweep2": {"over": "n", "values": [5, 10]}})
        plain = self.runs("map.json", "--figure", "map.svg", "--figure", "map.py")
        self.assertEqual(self.runs("map.svg"), plain)
        self.call("map.py", program=sys.executable)
        self.assertIn("Test error", self.call("map-matplotlib.pdf", "-", program="pdftotext").stdout)


if __name__ == "__main__":
    unittest.main()
