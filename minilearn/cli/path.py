"""See features enter and leave the Lasso as its penalty falls, and choose the penalty."""

from argparse import ArgumentParser, Namespace

import numpy as np

from ..linear_model import LassoCV, path_events
from ..model_selection import KFold
from ..preprocessing import StandardScaler
from ..views import figures
from ..views.path import Choice, describe_choice, describe_path
from .options import add_plot, add_seed
from .progress import progress
from .table import add_table, load_and_describe

N_FOLDS = 5
MOST_ROWS = 30  # of events, and of weights


def add_arguments(parser: ArgumentParser) -> None:
    add_table(parser)
    parser.add_argument("--full", action="store_true", help="list every event and every weight")
    add_seed(parser)
    add_plot(parser)


def run(args: Namespace) -> None:
    table = load_and_describe(args)
    scaler = StandardScaler().fit(table.data)
    X, y, names = scaler.transform(table.data), table.target, table.feature_names
    splitter = KFold(min(N_FOLDS, len(y)), shuffle=True, random_state=args.seed)
    with progress(2, "steps") as step:
        model = LassoCV(cv=splitter).fit(X, y)
        step()
        path, events = path_events(X, y, eps=eps_past_the_choice(model))
    choice = choice_of(model, scaler)

    if args.plot:
        figures.plot_path(path, events, names, choice).savefig(args.plot)
    most = None if args.full else MOST_ROWS
    print("The features are standardised, once, on all rows.")
    print(describe_path(path, events, names, most))
    if events:
        print(f"\n{describe_choice(choice, names, most)}")


def eps_past_the_choice(model: LassoCV) -> float:
    """Three decades of α, or as many as it takes to show one more below the chosen α."""
    if model.alpha_ == 0:  # as α_max is
        return 1e-3
    return float(min(1e-3, max(model.alpha_ / 10, model.alphas_[-1]) / model.alphas_[0]))


def choice_of(model: LassoCV, scaler: StandardScaler) -> Choice:
    """The model predicts ((x − mean) / scale) · w + b, which is a line in x too."""
    weights, mse = model.coef_ / scaler.scale_, model.mse_path_.mean(axis=1)
    by_effect = np.argsort(-np.abs(model.coef_), kind="stable")
    return Choice(
        alphas=model.alphas_,
        fold_mse=model.mse_path_,
        mse=mse,
        best=int(mse.argmin()),
        kept=by_effect[: np.count_nonzero(model.coef_)].tolist(),
        standardised_weights=model.coef_,
        weights=weights,
        intercept=float(model.intercept_ - scaler.mean_ @ weights),
    )
