"""An inspected deep network in the terms of tests/bench/deep.py, which is given the two activations that it lacks."""
import math

import numpy as np
from scipy import special

import deep
import kernels

kernels.ACTIVATIONS.update(
    gelu=(lambda t: t * special.ndtr(t), lambda t: special.ndtr(t) + t * np.exp(-t * t / 2) / math.sqrt(2 * math.pi)),
    linear=(lambda t: t, np.ones_like))
GAINS = {"gelu": 1 / (1 / 3 + 1 / (2 * math.pi * math.sqrt(3))), "linear": 1}
deep.gain = lambda activation, known=deep.gain: GAINS.get(activation) or known(activation)


class Replica:
    """The run that was inspected last, in the reference's terms."""

    def __init__(self, test, summary):
        self.settings = settings = summary["settings"]
        self.d, layers = settings["d"], range(1, settings["depth"] + 2)
        self.network = deep.Network([test.table(f"layer_{k}") for k in layers], settings["activation"],
                                    settings["scaling"], settings["bias"], settings["richness"])
        self.trained = np.concatenate([test.table(f"trained_{k}").ravel() for k in layers])
        train, outputs = test.table("train"), self.network.shapes[-1][0]
        self.x, self.x_test = self.inputs(train), self.inputs(test.table("test"))
        self.y = train[:, -1:] if outputs == 1 else np.eye(outputs)[train[:, -1].astype(int)]
        self.objective = self.network.objective(self.x, self.y, settings["loss"])

    def inputs(self, table):
        x = table[:, :self.d] * (math.sqrt(self.d / 2) if self.settings["inputs"] == "modular" else 1)
        if self.settings["scaling"] == "standard":
            return x
        x = np.hstack([x, np.ones((len(x), 1))]) if self.settings["bias"] else x
        return x / math.sqrt(x.shape[1])

    def slopes(self, function, weights):
        return np.array([function(weights + move) - function(weights - move)
                         for move in 1e-5 * np.eye(len(weights))]) / 2e-5

    def kernel(self, weights):
        slopes = self.slopes(lambda at: self.network.forward(at, self.x)[1][-1], weights)
        return np.einsum("wik,wjk->ij", slopes, slopes)
