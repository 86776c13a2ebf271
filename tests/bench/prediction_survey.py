"""Compares the predicted error, wherever it is drawn, with the simulated mean, on studies chosen at random.

Usage: compare.py PROGRAM prediction [FIRST_SEED COUNT] [FILE=TARGET…]
With data files, every third study is on one of them; leave out =TARGET for the last column.
"""
import csv
import io
import json
import math
import random
import statistics
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

TOLERANCE = 0.25
RUNS = {10: 120, 30: 120, 100: 40, 300: 14}  # By n.


def random_problem(chance, files):
    if files and chance.random() < 1 / 3:
        path, _, target = chance.choice(files).partition("=")
        return {"inputs": "data", "data": path, "target": target}
    law = chance.choice(["sphere"] * 3 + ["gaussian"] * 2 + ["uniform", "boolean"])
    u, v = ("(u*sqrt(d))", "(x2*sqrt(d))") if law == "sphere" else ("u", "x2")
    truth = chance.choice([u, f"{u}^2", f"{u}^3", f"sin(2*{u})+{v}", f"relu({u})", f"{u}*{v}", f"sign({u})"])
    decay = {"decay": chance.choice([1, 2])} if law == "gaussian" and chance.random() < 0.3 else {}
    return {"inputs": law, "d": chance.choice([2, 3, 5, 10, 10, 20, 20, 50]), "truth": truth,
            "noise": chance.choice([0, 0.3]), **decay}


def random_model(chance):
    neurons = {"activation": chance.choice(["relu"] * 4 + ["tanh", "abs", "sin", "square"]),
               "bias": chance.random() < 0.6}
    width = chance.choice([10, 55, 170, 1000])
    model = chance.choice([
        {"model": "kernel", "kernel": chance.choice(["gaussian", "laplace"])},
        {"model": "kernel", "kernel": chance.choice(["ntk", "nngp"]), "depth": chance.choice([1, 3]), **neurons},
        {"model": "ntk-infinite", **neurons}, {"model": "ntk", "p": chance.choice([3, 20, 200]), **neurons},
        {"model": "random-features", "p": width, **neurons}, {"model": "random-fourier", "p": width},
        {"model": "linear"}])
    return {**model, "ridge": chance.choice([0, 0, 0, 1e-4, 1e-2, "best"])}


def output_of(program, words, study):
    return subprocess.run([program, *words, "-"], input=json.dumps({"format": 1, **study}), capture_output=True,
                          text=True, check=False).stdout


def table_of(program, option, study):
    return list(csv.DictReader(io.StringIO(output_of(program, ["run", "--threads=1", f"{option}=-"], study))))


def is_near_peak(settings, d, n):
    """Within a factor of 1.8 of as many parameters as samples, and with little ridge."""
    parameters = {"linear": min(d, 100), "ntk": settings.get("p", 0) * (d + settings.get("bias", 0))}.get(
        settings["model"], settings.get("p", math.inf))
    return settings["ridge"] in (0, 1e-4) and 1 / 1.8 < n / parameters < 1.8


def compare(program, seed, files):
    """For each n away from a peak: the kind of inputs, and unless it is left out, prediction ÷ mean and its error."""
    chance = random.Random(seed)
    settings = {**random_problem(chance, files), **random_model(chance), "test_points": 500}
    d = settings.get("d") or json.loads(output_of(program, ["analyze"], {"settings": settings}))["d"]
    sweep = {"settings": settings, "sweep": {"over": "n", "values": list(RUNS)}, "view": {"overlays": ["prediction"]}}
    drawn = {float(row["n"]): float(row["value"]) for row in table_of(program, "--theory", sweep)}
    found = []
    for n in (n for n in RUNS if not is_near_peak(settings, d, n)):
        rows = table_of(program, "--csv", {"settings": {**settings, "n": n}, "runs": RUNS[n] if n in drawn else 1})
        if not rows or any(row["status"] != "ok" for row in rows):
            continue
        errors = [float(row["test_mse"]) for row in rows]
        mean = statistics.fmean(errors)
        if n not in drawn:
            found.append((settings, n, None, None))
        elif max(mean, drawn[n]) > 1e-12:
            found.append((settings, n, drawn[n] / mean, statistics.stdev(errors) / math.sqrt(len(errors)) / mean))
    return found


def survey(program, *words):
    first, count = [int(word) for word in words if word.isdigit()] or (0, 600)
    files = [word for word in words if not word.isdigit()]
    points, drawn, outside, clearly = Counter(), Counter(), Counter(), Counter()
    with ThreadPoolExecutor(2) as pool:
        for found in pool.map(lambda seed: compare(program, seed, files), range(first, first + count)):
            for settings, n, ratio, error in found:
                points[settings["inputs"]] += 1
                drawn[settings["inputs"]] += ratio is not None
                if ratio is not None and abs(ratio - 1) > TOLERANCE:
                    outside[settings["inputs"]] += 1
                    clearly[settings["inputs"]] += abs(ratio - 1) - 2 * ratio * error > TOLERANCE
                    print(f"{ratio:.2f} ± {ratio * error:.2f} times the mean at n = {n}: {settings}", flush=True)
    for inputs in sorted(points):
        print(f"{inputs}: drawn at {drawn[inputs]} of {points[inputs]} points, {outside[inputs]} beyond 25%, "
              f"{clearly[inputs]} of them by more than two standard errors of the simulation")
    return not clearly.total()
