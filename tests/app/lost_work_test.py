"""No second writer, failed output or tight limit may lose results, or hang."""
import json
import os
import resource
import signal
import subprocess
import unittest

from program import PROGRAM, ROOT, ProgramTest, hold_after_a_save

FAULTS = ROOT / "tests" / "samples" / "faults"
SLOW = {"format": 1, "settings": {"model": "network", "p": 10000}, "runs": 120}


class LostWork(ProgramTest):
    def start(self, *words):
        process = subprocess.Popen([PROGRAM, *words], cwd=self.dir, env=self.env, stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def stopped_after_a_save(self, *words):
        """A run of the slow study, held still once it has saved some of its rows."""
        self.write("slow.json", SLOW)
        process = self.start("run", "slow.json", "--threads", "1", "--save", "saved.json", *words)
        hold_after_a_save(process, self.dir / "saved.json")
        return process

    def test_a_second_writer_is_refused_and_a_killed_one_blocks_nobody(self):
        first = self.stopped_after_a_save("--shard", "0/2")
        second = ["run", "slow.json", "--shard", "1/2", "--save", "saved.json"]
        before = (self.dir / "saved.json").read_bytes()
        (self.dir / "link.json").symlink_to("saved.json")
        for words in (second, second[:-1] + ["link.json"]):
            self.assertIn("another Descent Lab is saving", self.call(*words, status=1).stderr)
        self.assertEqual((self.dir / "saved.json").read_bytes(), before)
        first.kill()
        first.wait()
        self.call(*second)
        self.assertLess(int(self.call("run", "saved.json").stderr.split()[-4]), 60)

    def test_shards_saved_in_turn_to_one_file_add_up(self):
        for shard in ("0/2", "1/2"):
            self.call("run", "study.json", "--shard", shard, "--save", "saved.json")
        self.assertTrue(self.call("run", "saved.json").stderr.endswith("computed 0 of 36 fits\n"))

    def test_a_file_that_changes_under_a_run_is_left_alone(self):
        process = self.stopped_after_a_save()
        self.write("saved.json", {"format": 1, "title": "Someone else's"})
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(), 1)
        self.assertIn("Someone else's", (self.dir / "saved.json").read_text())
        [refuge] = self.dir.glob("saved.*.json")
        self.assertIn(refuge.name, process.stderr.read())
        self.assertTrue(self.call("run", refuge).stderr.endswith("computed 0 of 120 fits\n"))

    def test_a_closing_terminal_saves(self):
        process = self.stopped_after_a_save()
        for number in (signal.SIGHUP, signal.SIGCONT):
            process.send_signal(number)
        self.assertEqual(process.wait(), 130)
        self.assertIn("run the same command again to resume", process.stderr.read())

    def test_many_shards_in_one_folder_keep_their_own_results(self):
        shards = [self.start("run", "study.json", "--shard", f"{k}/12", "--save", f"part{k}.json") for k in range(12)]
        self.assertEqual([shard.wait() for shard in shards], [0] * 12)
        for k in range(12):
            self.assertEqual(json.loads((self.dir / f"part{k}.json").read_text())["results"]["shard"], k)
        self.assertEqual(list(self.dir.glob(".*")), [])

    def test_results_too_large_to_save_are_refused_before_the_work(self):
        done = self.call("run", FAULTS / "too-large-to-save.json", "--save", "a.json", "--csv", "a.csv", status=2)
        self.assertRegex(done.stderr, "would take about .* MiB.*--csv")
        self.assertEqual(list(self.dir.glob("a.*")), [])

    def test_one_failed_output_costs_no_other(self):
        outputs = [("--save", "a.json"), ("--csv", "a.csv"), ("--summary", "b.csv"), ("--figure", "a.svg"),
                   ("--figure", "a.tex")]
        for _, broken in outputs:
            with self.subTest(broken):
                for _, name in outputs:
                    (self.dir / name).unlink(missing_ok=True)
                (self.dir / broken).symlink_to("/dev/full")
                said = self.call("run", "study.json", *(word for output in outputs for word in output), status=1).stderr
                self.assertRegex(said, f"{broken}.*No space")
                self.assertEqual([name for _, name in outputs if not (self.dir / name).is_file()], [broken])

    def test_the_outputs_need_neither_standard_error_nor_a_reader(self):
        reading, unread = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, unread)
        with open("/dev/full", "w") as full:
            for streams, status in (({"stderr": full, "stdout": subprocess.DEVNULL}, 0),
                                    ({"stderr": unread, "stdout": unread}, 1)):
                done = subprocess.run([PROGRAM, "run", "study.json", "--set", "tau=3", "--csv", "-",
                                       "--summary", f"{status}.csv"], cwd=self.dir, env=self.env, **streams)
                self.assertEqual(done.returncode, status)
                self.assertIn("test_mse", (self.dir / f"{status}.csv").read_text())

    def test_standard_output_sent_to_a_file_is_written_once_and_by_one_output(self):
        self.write("slow.json", SLOW)
        for words, status in (("slow.json --threads 1 --save /dev/stdout", 0), ("--csv - --summary out.json", 2)):
            with open(self.dir / "out.json", "a") as file:
                done = subprocess.run([PROGRAM, "run", *words.split()], cwd=self.dir, env=self.env, stdout=file,
                                      stderr=subprocess.DEVNULL)
            self.assertEqual(done.returncode, status)
            self.assertTrue(self.call("run", "out.json").stderr.endswith("computed 0 of 120 fits\n"))

    def test_a_setting_that_nothing_reads_does_not_make_another_study(self):
        self.call("run", "--set", "tau=3", "--save", "saved.json")
        self.assertEqual(self.call("run", "--save", "saved.json").stderr, "computed 0 of 9 fits\n")

    def test_inspect_leaves_a_link_and_its_target_alone(self):
        (self.dir / "neurons.csv").symlink_to("study.json")
        self.call("inspect", "--set", "model=fourier", "--out", ".", status=2)
        self.assertTrue((self.dir / "neurons.csv").is_symlink())
        self.assertTrue((self.dir / "study.json").exists())

    def test_a_dangling_link_is_written_through(self):
        for option, name in (("--csv", "a.csv"), ("--save", "a.json"), ("--figure", "a.png")):
            (self.dir / name).symlink_to("real-" + name)
            self.call("run", "--runs", "1", option, name)
            self.assertTrue((self.dir / name).is_symlink() and (self.dir / ("real-" + name)).is_file())

    def test_no_output_replaces_its_input(self):
        self.write("summary.json", {"format": 1})
        self.write("lesson.json", json.loads((ROOT / "tests" / "samples" / "lesson.json").read_text()))
        self.call("run", "--runs", "1", "--figure", "a.png")
        os.link(self.dir / "study.json", self.dir / "hard.json")
        before = {path: path.read_bytes() for path in self.dir.glob("*.*")}
        for words in ("study.json --screenshot study.json", "a.png --screenshot ./a.png",
                      "inspect summary.json --out .", "--lesson lesson.json --screenshot lesson.json",
                      "run study.json --summary hard.json"):
            self.assertIn("overwrite", self.call(*words.split(), status=2).stderr)
        self.assertEqual({path: path.read_bytes() for path in self.dir.glob("*.*")}, before)

    def test_a_saved_lack_of_memory_is_tried_again(self):
        saved = (FAULTS / "saved-out-of-memory.json").read_text().replace("4000", "40")
        (self.dir / "saved.json").write_text(saved)
        self.assertIn(",ok,", self.runs("saved.json"))

    def test_a_limit_is_computed_once(self):
        words = ["run", FAULTS / "limit.json", "--set", "n=30"]
        self.assertEqual(self.call(*words, "--save", "saved.json").stderr, "computed 27 of 27 fits\n")
        drawn = self.call("run", "saved.json", "--figure", "a.svg", "--csv", "-")
        self.assertEqual(drawn.stderr, "computed 0 of 27 fits\n")
        self.assertEqual(len(drawn.stdout.splitlines()), 1 + 18)

    def test_any_limit_on_address_space_gives_a_result_or_a_refusal(self):
        outcomes = set()
        for kilobytes in range(250000, 900001, 20000):
            def limit():
                resource.setrlimit(resource.RLIMIT_AS, (kilobytes << 10, kilobytes << 10))
                resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
            done = subprocess.run([PROGRAM, "run", "--runs=2", "--set=n=300", "--set=d=5"], env=self.env, text=True,
                                  capture_output=True, preexec_fn=limit)
            if "error while loading shared libraries" not in done.stderr:
                self.assertRegex(f"{done.returncode} {done.stderr}", "^0 computed|^2 .*memory", kilobytes)
                outcomes.add(done.returncode)
        self.assertIn(0, outcomes)


if __name__ == "__main__":
    unittest.main()
