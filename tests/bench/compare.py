"""Times the product against a peer in NumPy or scikit-learn, or measures how its time grows.

Usage: compare.py PROGRAM [STUDY… | neighbours | pairs [WORD…] | cores | growth | files |
                          prediction [WORD…] | classes [FIRST_SEED COUNT]]
The product is timed as a whole process on one thread, the peer without its start-up, on one BLAS thread.
LEARNING_PYTHON names an interpreter that has JAX and scikit-learn, for peer_learning.py.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from class_survey import class_survey
from prediction_survey import survey

HERE = Path(__file__).resolve().parent
FIRST = {"ntk-circle": 50, "ntk-sphere": 6, "network": 45, "fourier-l1": 8,
         "single-index-d10": 55, "single-index-d50": 30}
LEARNING = {"logistic-widths": 2.5, "hinge-samples": 2.5, "lasso-path": 5, "mlp-small": 4, "mlp-wide": 1.2}
TARGETS = {**FIRST, **LEARNING, "ridge-path": 1.7, "kernel-samples": 2.5, "feature-widths": 1.6,
           "images": 1.25, "two-layer": 2.3, "two-layer-sgd": 50}
NTK, INDEX = "model=ntk noise=0.01", "model=single-index inputs=gaussian truth=tanh(u)"
PLAIN = "truth=u+u^2 noise=0.1 d=20"
CLASSES = "inputs=gaussian task=classes label_noise=0.1 ridge=1e-4"
SPARSE = "inputs=gaussian truth=x1+x2+x3+x4+x5 noise=0.5 n=300 d=1000 p=1000"
GROWTH = [(f"{NTK} d=2 n=50 p=1e6", "p=1e7"), (f"{NTK} d=10 n=2000 p=1e4", "p=1e5"),
          (f"{NTK} d=10 n=200 p=1e5", "n=2000"), (f"{NTK} d=10 n=500 p=2e4", "d=100"),
          (f"{INDEX} d=10 n=1e4 p=100", "n=1e5"), (f"{INDEX} d=10 n=1e4 p=100", "p=1000"),
          (f"{INDEX} d=10 n=1e4 p=100", "d=100"), (f"{INDEX} d=100 n=1e5 steps=200", "n=1e6"),
          *((f"{PLAIN} {base}", change) for base, changes in {
              "model=random-features n=1000 p=2000": "n=1e4 p=2e4 d=200",
              "model=random-fourier bandwidth=0.5 n=1000 p=2000": "n=1e4 p=2e4 d=200",
              "model=ntk activation=tanh n=500 p=2000": "n=5000 p=2e4 d=200",
              "model=kernel kernel=laplace n=1000": "n=1e4 d=200",
              "model=kernel kernel=ntk depth=3 n=1000": "n=1e4 d=200",
              "model=polynomial n=1e4 p=10": "n=1e5 p=100",
              "model=two-layer inputs=gaussian n=1000 p=200 steps=1000": "n=1e4 p=2000 d=200",
              "model=two-layer inputs=gaussian n=1000 p=200 steps=1e5 batch=1": "n=1e4 p=2000 d=200",
              "model=mlp depth=2 n=1000 p=100 steps=500": "n=1e4 p=1000 d=200 depth=20",
              "model=knn n=1e4": "n=1e5 d=200",
              f"{CLASSES} model=random-features loss=logistic n=500 p=1000": "n=5000 p=1e4 d=200",
              f"{CLASSES} model=kernel loss=hinge n=1000": "n=1e4 d=200"}.items()
            for change in changes.split()),
          *((f"{SPARSE} {base}", change) for base in ("model=linear lasso=0.1", "model=diagonal steps=2000")
            for change in ("n=3000", "d=1e4 p=1e4"))]


def measure(command):
    """Seconds, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def product(program, *arguments, threads=1):
    runs = []
    while len(runs) < 3 or sum(seconds for seconds, _ in runs) < 1:
        runs.append(measure([program, "run", *arguments, "--threads", str(threads)]))
    return statistics.median(seconds for seconds, _ in runs), max(memory for _, memory in runs)


def time_peer(script, study):
    python = os.environ["LEARNING_PYTHON"] if script == "peer_learning.py" else sys.executable
    return float(subprocess.check_output([python, "-B", "-W", "ignore", HERE / script, study], text=True,
                                         env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}).split()[-1])


def medians(one_round, rounds=3):
    """What is compared takes turns, so that a slow spell of the machine falls on both sides."""
    return [statistics.median(column) for column in zip(*(one_round() for _ in range(rounds)))]


def compare(program, script, study, name, target, rounds=3):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(study, file)
        file.flush()
        peer, ours, memory = medians(lambda: (time_peer(script, file.name), *product(program, file.name)), rounds)
    print(f"{name:<34} peer {peer:7.3f} s  ours {ours:6.3f} s  ratio {peer / ours:6.2f}  target {target:>4}"
          f"  {memory:4.0f} MB  {'ok' if peer / ours >= target else 'SHORT'}", flush=True)
    return peer / ours >= target


def with_samples(program, name, factor=1, rounds=3):
    study = json.loads((HERE / f"{name}.json").read_text())
    study["settings"]["n"] = round(factor * study["settings"]["n"])
    if study["sweep"]["over"] == "n":
        study["sweep"]["values"] = [round(factor * n) for n in study["sweep"]["values"]]
    script = "peer.py" if name in FIRST else "peer_learning.py" if name in LEARNING else "peer_sweeps.py"
    return compare(program, script, study, name if factor == 1 else f"{name}, {factor}·n", TARGETS[name], rounds)


def neighbours(program, *names):
    return all([with_samples(program, name, factor, 1) for name in names or TARGETS for factor in (0.8, 1.26)])


def pairs(program, *words):
    from pairs import studies  # Here, since NumPy's memory would count as that of each child.
    return all([compare(program, "pairs.py", study, name, 1, 1) for name, study in studies()
                if all(word in name for word in words)])


def cores(program):
    lone = [f"--set={item}" for item in f"{PLAIN} model=ntk-infinite n=3500".split()]
    met = []
    for name, study, more, target in [("18 runs of ntk-sphere", [HERE / "ntk-sphere.json"], ["--runs", "18"], 1.7),
                                      ("one ntk-infinite fit at n = 3500", lone, ["--runs", "1"], 1.5)]:
        one, two = medians(lambda: [product(program, *study, *more, threads=threads)[0] for threads in (1, 2)])
        print(f"{name}: {one:.2f} s on one thread, {one / two:.2f} times as fast on two (target {target})", flush=True)
        met.append(one / two >= target)
    seconds, memory = product(program, "ntk-learnable", threads=2)
    print(f"Figure 1a on two threads: {seconds:.2f} s (target 1.5 s), {memory:.0f} MB")
    return all(met) and seconds <= 1.5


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
        film = Path(folder, "film.json")
        film.write_text(json.dumps({"format": 1, "sweep": {"over": "p", "from": 10, "to": 10000, "points": 60}}))
        measure([program, "run", film, "--save", film])
        cost = measure([program, "run", film, "--figure", film.with_suffix(".gif")])
        size = film.with_suffix(".gif").stat().st_size / 1e6
        print(f"60 frames as a GIF of {size:.1f} MB: %.2f s, %.0f MB (target 10 s, 500 MB)" % cost)
        saved.write_text(json.dumps({"format": 1, "settings": {"n": 5, "test_points": 16}, "runs": 1000,
                                     "sweep": {"over": "p", "values": list(range(1, 101))}}))
        measure([program, "run", saved, "--save", many])
        shown = measure(["env", "QT_QPA_PLATFORM=offscreen", program, many, "--screenshot", many.with_suffix(".png")])
        print("100,000 results, opened and drawn in the window: %.2f s, %.0f MB (target 2 s, 500 MB)" % shown)
    return True


def main(program, names):
    others = {"neighbours": neighbours, "pairs": pairs, "cores": cores, "growth": growth, "files": files,
              "prediction": survey, "classes": class_survey}
    if names and names[0] in others:
        return others[names[0]](program, *names[1:])
    return all([with_samples(program, name) for name in names or TARGETS])


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], sys.argv[2:]) else 1)
