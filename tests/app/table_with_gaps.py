"""A table with gaps and categories, and its inputs as a scikit-learn pipeline encodes them."""
import numpy as np
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

RANDOM = np.random.default_rng(8)
ROWS = 80
NUMBERS = RANDOM.normal(size=(ROWS, 9)) * np.arange(1, 10) + 5
COLOUR = RANDOM.choice(4, ROWS, p=[0.45, 0.3, 0.2, 0.05])
TARGET = 20 + NUMBERS[:, 0] + np.sin(NUMBERS[:, 1]) + COLOUR + RANDOM.normal(size=ROWS)
KIND = np.digitize(TARGET, np.quantile(TARGET, [0.3, 0.6]))
NUMBERS[RANDOM.random(NUMBERS.shape) < 0.08] = np.nan
NO_COLOUR = RANDOM.random(ROWS) < 0.1
INPUTS = np.column_stack([NUMBERS, np.where(NO_COLOUR[:, None], np.nan, np.eye(4)[COLOUR])])


def scaled_inputs(train, components):
    """For all rows. A column that is constant in the training rows counts for nothing."""
    steps = make_pipeline(SimpleImputer(), StandardScaler()).fit(INPUTS[train])
    x = steps.transform(INPUTS) * (steps[-1].var_ > 1e-20)
    if not components:
        return x
    x = PCA(components, svd_solver="full").fit(x[train]).transform(x)
    return x / np.sqrt(np.mean(x[train] ** 2))


def table_text():
    lines = [",".join(f"m{k}" for k in range(9)) + ",colour,amount,kind"]
    for numbers, colour, missing, target, kind in zip(NUMBERS, COLOUR, NO_COLOUR, TARGET, KIND):
        lines.append(",".join([*map(str, numbers), "" if missing else "abcd"[colour], str(target), "pqr"[kind]]))
    return "\n".join(lines) + "\n"
