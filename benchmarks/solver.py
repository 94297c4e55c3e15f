"""Time the Lasso and its peers side by side, on one thread, and print Markdown tables.

    python benchmarks/solver.py [defaults fit path cross_validation command growth]

A ratio is the peer's time over ours, so above 1 is a win. Each time is the best of several runs,
taken in turns. A gap is the duality gap over the objective at w = 0, computed here for every side.
"""

import contextlib
import io
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import celer
import numpy as np
import problems
import skglm
from sklearn import linear_model
from timing import header, main, race, row

import minilearn as ours
from minilearn import cli

GROUPS = problems.tuning_problems, problems.fresh_problems


def title(group):
    return group.__name__.replace("_", " ")


def gap(X, y, w, alpha):
    X, y, n = X - X.mean(axis=0), y - y.mean(), len(y)
    residual = y - X @ w
    c = X.T @ residual / n
    s = min(1, alpha / abs(c).max())
    absolute = (1 - s) ** 2 * (residual @ residual) / (2 * n) + alpha * abs(w).sum() - s * (w @ c)
    return abs(absolute) / (y @ y / (2 * n))


def defaults():
    """Each library's LassoCV as a user would run it: with its own grid, and its own tolerance."""
    for group in problems.tuning_large_tables, problems.fresh_large_tables, problems.fresh_tables:
        header(
            *[f"defaults, {title(group)}", "shape", "ours, ms", "scikit-learn, ms", "ratio"],
            "its error over ours",
        )
        ratios = []
        for name, (X, y, _) in group().items():
            models = ours.LassoCV(), linear_model.LassoCV()
            times = race(*(partial(model.fit, X, y) for model in models))
            errors = [model.mse_path_.mean(axis=1).min() for model in models]
            ratios.append(times[1] / times[0])
            row(name, "{:,} × {:,}".format(*X.shape), *times, ratios[-1], errors[1] / errors[0])
        row("**geometric mean**", "", "", "", geometric_mean(ratios), "")


def fit():
    for group in GROUPS:
        header(
            *[title(group), "shape", "non-zero", "ours, ms", "fastest peer"],
            *["ratio", "ratio to scikit-learn", "our gap", "the peer's gap"],
        )
        ratios = []
        for name, (X, y, alpha) in group().items():
            options = {"alpha": alpha, "tol": 1e-8}
            peers = {
                "scikit-learn": linear_model.Lasso(**options, max_iter=10**5),
                "celer": celer.Lasso(**options),
                "skglm": skglm.Lasso(**options),
            }
            if X.shape[1] < 2000:
                peers["`precompute`"] = linear_model.Lasso(
                    **options, max_iter=10**5, precompute=True
                )
            model = ours.Lasso(alpha)
            mine, *times = race(*(partial(m.fit, X, y) for m in [model, *peers.values()]))
            fastest = list(peers)[np.argmin(times)]
            ratios.append([min(times) / mine, times[0] / mine])
            gaps = [f"{gap(X, y, m.coef_, alpha):.0e}" for m in (model, peers[fastest])]
            shape = "{:,} × {:,}".format(*X.shape)
            row(name, shape, np.count_nonzero(model.coef_), mine, fastest, *ratios[-1], *gaps)
        row("**geometric mean**", *[""] * 4, *map(geometric_mean, np.transpose(ratios)), "", "")


def path():
    for group in GROUPS:
        header(
            *[f"path of 100 α, {title(group)}", "ours, ms", "`lasso_path`, ms", "ratio"],
            *["our worst gap", "its worst gap"],
        )
        ratios = []
        for name, (X, y, _) in group().items():
            X, y = X - X.mean(axis=0), y - y.mean()
            mine = partial(ours.regularization_path, X, y, fit_intercept=False)
            alphas, coefs, _ = mine()
            peer = partial(linear_model.lasso_path, X, y, alphas=alphas, tol=1e-8)
            times = race(mine, peer)
            gaps = [max(map(partial(gap, X, y), each, alphas)) for each in (coefs, peer()[1].T)]
            ratios.append(times[1] / times[0])
            row(name, *times, ratios[-1], *(f"{g:.0e}" for g in gaps))
        row("**geometric mean**", "", "", geometric_mean(ratios), "", "")


def cross_validation():
    """At our defaults. LassoLarsCV counts only where its least error is within 1% of ours."""
    for group in problems.tuning_tables, problems.fresh_tables:
        header(
            *[f"`LassoCV`, {title(group)}", "shape", "ours, ms", "ratio to scikit-learn's"],
            *["ratio to `LassoLarsCV`", "its error over ours"],
        )
        ratios, lars_ratios = [], []
        for name, (X, y, _) in group().items():
            model, lars = ours.LassoCV().fit(X, y), linear_model.LassoLarsCV()
            peer = linear_model.LassoCV(alphas=model.alphas_)
            mine, *times = race(*(partial(m.fit, X, y) for m in (model, peer, lars)))
            error = np.nanmin(lars.mse_path_.mean(axis=1)) / model.mse_path_.mean(axis=1).min()
            ratios.append(times[0] / mine)
            if error <= 1.01:
                lars_ratios.append(times[1] / mine)
            row(name, "{:,} × {:,}".format(*X.shape), mine, ratios[-1], times[1] / mine, error)
        row("**geometric mean**", "", "", geometric_mean(ratios), geometric_mean(lars_ratios), "")


def command():
    header("`minilearn path`", "seconds")
    X, y, _ = problems.synthetic(2000, 1000, 50, 0.01)
    with tempfile.TemporaryDirectory() as folder:
        file, names = Path(folder, "table.csv"), ",".join(f"x{j}" for j in range(1001))
        np.savetxt(file, np.c_[y, X], "%.6f", ",", header=names, comments="")
        start = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["path", str(file), "--target", "x0"])
        row("2,000 × 1,000", time.perf_counter() - start)


def growth():
    header("one fit", "ms", "peak memory, in copies of X")
    for n, p in (100_000, 50), (1_000_000, 50), (200, 20_000), (2000, 20_000):
        X, y, alpha = problems.synthetic(n, p, 25, 0.1)
        call = partial(ours.Lasso(alpha).fit, X, y)
        tracemalloc.start()
        call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"{n:,} × {p:,}", *race(call), peak / X.nbytes)


if __name__ == "__main__":
    main(defaults, fit, path, cross_validation, command, growth)
