"""The comparison, done with scikit-learn at its defaults."""

from sklearn.metrics import r2_score
from sklearn.model_selection import RepeatedKFold
from sklearn.preprocessing import StandardScaler


def folds(X, n_repeats):
    return RepeatedKFold(n_splits=3, n_repeats=n_repeats, random_state=0).split(X)


def predict(X, y, train, test, seen, model):
    scaler = StandardScaler().fit(X[seen])
    return model.fit(scaler.transform(X[train]), y[train]).predict(scaler.transform(X[test]))


def compare(X, y, model, n_repeats):
    return [
        r2_score(y[test], predict(X, y, train, test, seen, model))
        for train, test in folds(X, n_repeats)
        for seen in (train, ...)
    ]
