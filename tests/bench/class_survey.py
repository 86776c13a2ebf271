"""Compares the predicted share misclassified, wherever it is drawn, with the simulated mean, on random studies.

Usage: compare.py PROGRAM classes [FIRST_SEED COUNT]
"""
import math
import random
import statistics
from concurrent.futures import ThreadPoolExecutor

from prediction_survey import random_model, table_of

TOLERANCE = 0.03
RUNS = {10: 150, 25: 100, 70: 50, 200: 20}  # By n.


def random_settings(chance):
    fit = {**random_model(chance), "loss": chance.choice(["squared", "logistic", "hinge"]), "test_points": 500,
           "ridge": chance.choice([0, 0, 1e-4, 1e-2, "best"]), "label_noise": chance.choice([0, 0, 0.1, 0.25]),
           "d": chance.choice([2, 3, 5, 10, 10, 20, 20, 50, 100])}
    if chance.random() < 0.15:
        return {**fit, "inputs": "mixture", "model": "linear", "p": fit["d"], "separation": chance.uniform(0.5, 3)}
    law = chance.choice(["sphere"] * 5 + ["gaussian"] * 2 + ["uniform", "boolean"])
    u, v = ("(u*sqrt(d))", "(x2*sqrt(d))") if law == "sphere" else ("u", "x2")
    truth = chance.choice([u, u, "sum(xk)", f"{u}+{v}", f"{u}-0.3", f"{u}-1", f"{u}^2-1", f"{u}^3", f"sin(2*{u})+{v}",
                           f"{u}*{v}", f"sign({u})", f"tanh({u})", f"{u}+0.4*({v}^2-1)", f"{u}+{u}*{v}"])
    decay = {"decay": chance.choice([0.5, 1, 2])} if law == "gaussian" and chance.random() < 0.3 else {}
    return {**fit, "inputs": law, "task": "classes", "truth": truth, "noise": chance.choice([0, 0, 0.3]), **decay}


def compare(program, seed):
    """For each n: the settings, and unless it is left out, the prediction, the mean and its standard error."""
    settings = random_settings(random.Random(seed))
    sweep = {"settings": settings, "sweep": {"over": "n", "values": list(RUNS)}, "view": {"overlays": ["prediction"]}}
    drawn = {float(row["n"]): float(row["value"]) for row in table_of(program, "--theory", sweep)}
    found = []
    for n, runs in RUNS.items():
        rows = table_of(program, "--csv", {"settings": {**settings, "n": n}, "runs": runs}) if n in drawn else []
        errors = [float(row["test_error"]) for row in rows if row["status"] == "ok"]
        result = None
        if len(errors) == runs:
            result = drawn[n], statistics.fmean(errors), statistics.stdev(errors) / math.sqrt(runs)
        found.append(({**settings, "n": n}, result))
    return found


def class_survey(program, first=0, count=600):
    with ThreadPoolExecutor(2) as pool:
        seeds = range(int(first), int(first) + int(count))
        points = [point for found in pool.map(lambda seed: compare(program, seed), seeds) for point in found]
    clearly = 0
    for inputs in sorted({settings["inputs"] for settings, _ in points}):
        own = [point for point in points if point[0]["inputs"] == inputs]
        drawn = [(settings, result[0] - result[1], result[2]) for settings, result in own if result]
        outside = [point for point in drawn if abs(point[1]) > TOLERANCE]
        for settings, gap, error in outside:
            print(f"{gap:+.3f} ± {error:.3f} from the mean: {settings}")
        clearly += sum(abs(gap) - 2 * error > TOLERANCE for _, gap, error in outside)
        print(f"{inputs}: drawn at {len(drawn)} of {len(own)} points, {len(outside)} more than {TOLERANCE} off")
    print(f"{clearly} of these by more than two standard errors of the simulation")
    return not clearly
