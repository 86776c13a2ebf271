"""A study for each model and each setting that it shares work along, and NumPy for them, with peer.py's usage.

NumPy shares what it easily can: features, Gram matrices, one eigendecomposition, and one pass over the test points.
"""
import json
import sys
import time

import numpy as np
from scipy import linalg

import kernels
import models
from peer import SINGLE, draw, single_index
from peer_sweeps import in_blocks, least_squares_by_width

SPHERE = {"inputs": "sphere", "d": 20, "n": 800, "truth": "u+u^2", "noise": 0.1, "test_points": 4096}
# The model, its settings, and its runs.
LINEAR = [("linear", {"inputs": "gaussian", "d": 1200, "p": 1200}, 3),
          ("polynomial", {"d": 3, "n": 2000, "p": 60, "basis": "legendre"}, 40),
          ("fourier", {"d": 2, "n": 300, "p": 2001, "truth": "sin(theta)"}, 6),
          *(("random-features", {"p": 2000, "activation": name}, 3) for name in ("relu", "tanh", "erf")),
          ("random-features", {"n": 4000, "p": 400, "activation": "relu"}, 6),
          ("random-fourier", {"p": 2000, "bandwidth": 0.5}, 3),
          *(("ntk", {"p": 1000, "activation": name}, 3) for name in ("relu", "tanh")),
          *(("ntk-infinite", {"activation": name}, 4) for name in ("relu", "erf")),
          *(("kernel", {"kernel": name, "bandwidth": 0.5}, 4) for name in ("gaussian", "laplace")),
          ("kernel", {"kernel": "ntk", "activation": "relu", "depth": 3}, 2)]
LAYER = {"inputs": "gaussian", "n": 1000, "p": 100, "truth": "u^2", "bias": True, "richness": 1, "step_size": 0.2}
TRAINED = [("network", {"d": 10, "n": 300, "p": 1000, "step_size": 0.005, "steps": 300}),
           *(("two-layer", {**LAYER, "activation": name, "steps": 1000}) for name in ("relu", "abs", "tanh", "sin")),
           ("two-layer", {**LAYER, "activation": "erf", "steps": 200}),
           ("two-layer", {**LAYER, "activation": "relu", "batch": 32, "steps": 10000}),
           ("two-layer", {**LAYER, "activation": "tanh", "batch": 32, "steps": 10000}),
           ("single-index", {"inputs": "gaussian", "n": 4000, "p": 100, "truth": "sin(u)", "tau": 2, "step_size": 0.5,
                             "ridge": 1e-4, "refit_ridge": 1e-4, "warmup": 100, "steps": 1000})]


def studies():
    def study(model, given, runs, over, values):
        marks = model, given.get("kernel"), given.get("activation"), "batch" in given and "batches"
        name = " ".join(filter(None, (*marks, given.get("p") == 400 and "tall")))
        return f"{name}, by {over}", {"format": 1, "settings": {**SPHERE, **given, "model": model}, "runs": runs,
                                      "sweep": {"over": over, "values": sorted(set(values))}}

    def wholes(low, high):
        return np.geomspace(low, high, 20).round().astype(int).tolist()

    for model, given, runs in LINEAR:
        if "p" in given:
            yield study(model, given, runs, "p", wholes(3, given["p"]))
        yield study(model, given, runs, "n", wholes(10, 2 * {**SPHERE, **given}["n"]))
        yield study(model, given, runs, "ridge", np.geomspace(1e-7, 1, 20).tolist())
        yield study(model, {**given, "solver": "gd"}, runs, "steps", wholes(1, 1e6))
    for model, given in TRAINED:
        yield study(model, {**given, "scale_labels": False}, 1, "steps", wholes(1, given["steps"]))


def feature_map(settings, rng):
    p, model = settings["p"], settings["model"]
    neurons, phases = rng.normal(size=(settings["d"], p if "random" in model else 0)), rng.uniform(0, 2 * np.pi, p)
    return {"linear": lambda x: x[:, :p],
            "polynomial": lambda x: np.polynomial.legendre.legvander(x[:, 0], p - 1),
            "fourier": lambda x: models.fourier_features(x, p),
            "random-features": lambda x: kernels.ACTIVATIONS[settings["activation"]][0](x @ neurons),
            "random-fourier": lambda x: np.cos(x @ neurons / settings["bandwidth"] + phases)}[model]


def kernel_of(settings):
    def kernel(a, b):
        if "bandwidth" in settings:
            squares = np.maximum(2 - 2 * a @ b.T, 0) / settings["bandwidth"] ** 2
            return np.exp(-squares / 2 if settings["kernel"] == "gaussian" else -np.sqrt(squares))
        if settings["model"] == "kernel":
            return sum(kernels.network_kernels(a, b, settings["activation"], settings["depth"]))
        cosine = np.clip(a @ b.T, -1, 1)
        return cosine * (np.pi - np.arccos(cosine) if settings["activation"] == "relu" else (9 - 4 * cosine**2) ** -0.5)
    return kernel


def solve(gram, right):
    try:
        return linalg.cho_solve(linalg.cho_factor(gram, check_finite=False), right)
    except linalg.LinAlgError:
        return np.linalg.pinv(gram, hermitian=True) @ right


def solutions(gram, right, n, over, values):
    """A column for each value."""
    if over == "n":
        return np.column_stack([np.pad(solve(gram[:k, :k], right[:k]), (0, n - k)) for k in values])
    modes, vectors = np.linalg.eigh(gram)
    modes, values = np.maximum(modes, 1e-300)[:, None], np.array(values)
    gains = 1 / (modes + n * values) if over == "ridge" else (1 - (1 - modes / modes.max()) ** values) / modes
    return vectors @ ((vectors.T @ right)[:, None] * gains)


def by_features(settings, over, values, x, y, x_test, rng):
    features = feature_map(settings, rng)
    train = features(x)
    n, p = train.shape
    if over == "p":
        try:
            weights = least_squares_by_width(train, y, values)
        except linalg.LinAlgError:
            weights = np.column_stack([np.pad(np.linalg.lstsq(train[:, :k], y, None)[0], (0, p - k)) for k in values])
    elif over == "n":
        wide, tall = [k for k in values if k <= p], [k for k in values if k > p]
        first, gram = train[:wide[-1]], 0
        columns = [first.T @ solutions(first @ first.T, y, len(first), over, wide)]
        for done, k in zip([0] + tall, tall):
            gram = gram + train[done:k].T @ train[done:k]
            columns.append(solve(gram, train[:k].T @ y[:k]))
        weights = np.column_stack(columns)
    elif p < n:
        weights = solutions(train.T @ train, train.T @ y, n, over, values)
    else:
        weights = train.T @ solutions(train @ train.T, y, n, over, values)
    return in_blocks(lambda block: features(block) @ weights, x_test).T


def by_kernel(settings, over, values, x, y, x_test, rng):
    kernel = kernel_of(settings)
    duals = solutions(in_blocks(lambda block: kernel(block, x), x), y, len(y), over, values)
    return in_blocks(lambda block: kernel(block, x) @ duals, x_test).T


def by_slopes(settings, over, values, x, y, x_test, rng):
    neurons, slope = rng.normal(size=(x.shape[1], settings["p"])), kernels.ACTIVATIONS[settings["activation"]][1]
    train, inner, shared = slope(x @ neurons), x @ x.T, 0
    if over == "p":
        duals = []
        for done, p in zip([0] + values, values):
            shared = shared + train[:, done:p] @ train[:, done:p].T
            duals.append(solve(inner * shared, y))
    else:
        duals = solutions(inner * (train @ train.T), y, len(y), over, values).T
    changes = [train[:, :p].T @ (x * dual[:, None])
               for p, dual in zip(values if over == "p" else [None] * len(values), duals)]

    def predict(block):
        slopes = slope(block @ neurons)
        return np.column_stack([(slopes[:, :len(change)] @ change * block).sum(axis=1) for change in changes])
    return in_blocks(predict, x_test).T


def by_training(settings, over, values, x, y, x_test, rng):
    if settings["model"] == "single-index":  # Only its last point, to NumPy's advantage.
        yield from single_index(settings, [settings["p"]], x, y, x_test, rng)
        return
    x, y, x_test = (m.astype(SINGLE) for m in (x, y, x_test))
    x, x_test = (models.embed(m, settings["inputs"], "bias" in settings).astype(SINGLE) for m in (x, x_test))
    top, neurons = (rng.normal(size=size).astype(SINGLE) for size in (settings["p"], (settings["p"], x.shape[1])))
    value, slope = kernels.ACTIVATIONS[settings.get("activation", "relu")]
    target, batch = y + value(x @ neurons.T) @ top / len(top), settings.get("batch")
    for steps in np.diff([0] + values):
        if settings["model"] == "network":
            neurons = models.train_network(x, y, neurons, np.sign(top), settings["step_size"], steps)
        for _ in range(steps if settings["model"] == "two-layer" else 0):
            rows = rng.integers(len(x), size=batch) if batch else slice(None)
            inputs = x[rows] @ neurons.T
            hidden = value(inputs)
            push = (hidden @ top / len(top) - target[rows]) * (settings["step_size"] / len(inputs))
            neurons -= top[:, None] * (slope(inputs).T @ (x[rows] * push[:, None]))
            top -= push @ hidden
        yield value(x_test @ neurons.T) @ top / len(top)


def main(path):
    with open(path) as file:
        study = json.load(file)
    over, values = study["sweep"]["over"], study["sweep"]["values"]
    settings = {**study["settings"], over: values[-1]}
    method = {"kernel": by_kernel, "ntk-infinite": by_kernel, "ntk": by_slopes,
              **{model: by_training for model, _ in TRAINED}}.get(settings["model"], by_features)
    started = time.perf_counter()
    for run in range(study["runs"]):
        rng = np.random.default_rng(run)
        x, y = draw(settings, settings["n"], rng)
        x_test, truth = draw(settings, settings["test_points"], rng)
        y = y + settings["noise"] * rng.normal(size=len(y))
        errors = [np.mean((f - truth) ** 2) for f in method(settings, over, values, x, y, x_test, rng)]
    print(f"last test_mse: {errors[-1]:.3g}\n{time.perf_counter() - started:.3f}")


if __name__ == "__main__":
    main(sys.argv[1])
