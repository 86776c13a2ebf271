"""Times the product against the NumPy peer, or measures how its time grows.

Usage: compare.py PROGRAM [STUDY… | neighbours | growth | files]
The product is timed as a whole process on one thread, the peer without its start-up, on one BLAS thread.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = {"ntk-circle": 25, "ntk-sphere": 4, "network": 15, "fourier-l1": 3,
           "single-index-d10": 55, "single-index-d50": 30}
NTK, INDEX = "model=ntk noise=0.01", "model=single-index inputs=gaussian truth=tanh(u)"
GROWTH = [(f"{NTK} d=2 n=50 p=1e6", "p=1e7"), (f"{NTK} d=10 n=2000 p=1e4", "p=1e5"),
          (f"{NTK} d=10 n=200 p=1e5", "n=2000"), (f"{NTK} d=10 n=500 p=2e4", "d=100"),
          (f"{INDEX} d=10 n=1e4 p=100", "n=1e5"), (f"{INDEX} d=10 n=1e4 p=100", "p=1000"),
          (f"{INDEX} d=10 n=1e4 p=100", "d=100"), (f"{INDEX} d=100 n=1e5 steps=200", "n=1e6")]


def measure(command):
    """Seconds, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def product(program, study, threads=1, *more):
    runs = []
    while len(runs) < 3 or sum(seconds for seconds, _ in runs) < 3:
        runs.append(measure([program, "run", study, "--threads", str(threads), *more]))
    return statistics.median(seconds for seconds, _ in runs), max(memory for _, memory in runs)


def time_peer(study):
    return float(subprocess.check_output([sys.executable, "-B", HERE / "peer.py", study], text=True,
                                         env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}).split()[-1])


def medians(one_round, rounds=3):
    """What is compared takes turns, so that a slow spell of the machine falls on both sides."""
    return [statistics.median(column) for column in zip(*(one_round() for _ in range(rounds)))]


def compare(program, study, name, target):
    peer, ours, memory = medians(lambda: (time_peer(study), *product(program, study)))
    print(f"{name:<28} peer {peer:7.3f} s  ours {ours:6.3f} s  ratio {peer / ours:6.1f}  target {target:>2}"
          f"  {memory:4.0f} MB  {'ok' if peer / ours >= target else 'SHORT'}", flush=True)
    return peer / ours >= target


def neighbours(program):
    met = []
    for name, target in TARGETS.items():
        for factor in (0.8, 1.26):
            study = json.loads((HERE / f"{name}.json").read_text())
            study["settings"]["n"] = round(factor * study["settings"]["n"])
            with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
                json.dump(study, file)
                file.flush()
                met.append(compare(program, file.name, f"{name} n={study['settings']['n']}", target))
    return all(met)


def growth(program):
    for base, change in GROWTH:
        (small, _), (large, memory) = (
            measure([program, "run", "--runs", "1", *(f"--set={item}" for item in settings.split())])
            for settings in (base, f"{base} {change}"))
        print(f"{base}: {small:.2f} s; with {change}: {large:.2f} s ({large / small:.1f} times), {memory:.0f} MB",
              flush=True)
    return True


def files(program):
    with tempfile.TemporaryDirectory() as folder:
        saved, many = Path(folder, "saved.json"), Path(folder, "many.json")
        measure([program, "run", "ntk-learnable", "--save", saved])
        for kind in ("png", "svg", "pdf"):
            seconds, _ = measure([program, "run", saved, "--figure", saved.with_suffix(f".{kind}")])
            print(f"a saved Figure 1a to {kind}: {seconds:.2f} s (target 1 s)")
        saved.write_text(json.dumps({"format": 1, "settings": {"n": 5, "test_points": 16}, "runs": 1000,
                                     "sweep": {"over": "p", "values": list(range(1, 101))}}))
        measure([program, "run", saved, "--save", many])
        shown = measure(["env", "QT_QPA_PLATFORM=offscreen", program, many, "--screenshot", many.with_suffix(".png")])
        print("100,000 results, opened and drawn in the window: %.2f s, %.0f MB (target 2 s, 500 MB)" % shown)
    return True


def main(program, names):
    others = {"neighbours": neighbours, "growth": growth, "files": files}
    if names and names[0] in others:
        return others[names[0]](program)
    met = [compare(program, HERE / f"{name}.json", name, TARGETS[name]) for name in names or TARGETS]
    if not names:
        one, two = medians(lambda: [product(program, HERE / "ntk-sphere.json", threads, "--runs", "18")[0]
                                    for threads in (1, 2)])
        print(f"two threads against one: {one / two:.2f} times as fast (target 1.7)")
        print("ntk-learnable on two threads: %.2f s, %.0f MB (target 5 s)" % product(program, "ntk-learnable", 2))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], sys.argv[2:]) else 1)
