"""The figures behind an answer, as text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..bookkeeping.text import count, figure, label, number, table, wrap
from ..verdict import middle_95
from .causes import VERY_WILD

if TYPE_CHECKING:
    from .explanation import Explanation, Finding

HOW = {
    "shuffle": "Shuffled",
    "order": "In order, testing on later rows",
    "group": "By group, testing on new groups",
    "given": "On your own split",
}
REDEAL = "Which groups share a fold can move the score. More repeats deal them anew."
CURE = "If the value is a typo, correct it. If it is real, try a log transform of the column."
GLOSSARY = (
    "Optimism is what a test row gains because the scaler saw that very row, so new rows will not "
    "get it. Gain is what it gets because the scaler saw other test rows, so it needs such rows "
    "at hand. The two need not add up exactly."
)


def details(result: Explanation) -> str:
    model = "a Lasso whose alpha is tuned inside each fold, for each way"
    parts = [wrap(f"The model is {' '.join((result.model or model).split())}.")]
    names = [label(name, 30) for name in result.feature_names]
    for each in result.answers:
        parts.append(scores(each))
        for name, finding in each.findings.items():
            parts.append(describe_finding(name, finding, names, result.place))
        if wild := each.wild_row:
            column = "the target" if wild.feature is None else names[wild.feature]
            sentence = (
                f"One row makes {wild.share:.0%} of the unscaled model's squared error: "
                f"{result.place(wild.row)}. Its most unusual value is {wild.value:.10g}, "
                f"in {column}. {CURE}"
            )
            parts.append(wrap(sentence))
    findings = [finding for each in result.answers for finding in each.findings.values()]
    if any(finding.optimism is not None for finding in findings):
        parts.append(wrap(GLOSSARY))
    return "\n\n".join(parts)


def scores(result: Explanation) -> str:
    n_repeats, n_splits = result.unscaled.train_only.shape
    folds = count(n_splits, "fold")
    if n_repeats > 1:
        folds = f"{n_repeats} shuffles of {folds}"
    heading = f"== {HOW[result.split]}: pooled R^2 over {folds} =="
    if np.isnan(result.unscaled.differences).any():
        return heading

    rows = [["scaler", "train only", "all rows", "difference", "its middle 95%", "all rows won"]]
    for name, finding in result.findings.items():
        comparison = finding.comparison
        low, high = middle_95(comparison.differences)
        rows.append(
            [
                name,
                figure(comparison.pooled_train_only.mean()),
                figure(comparison.pooled_all_rows.mean()),
                figure(comparison.difference, "+"),
                f"{figure(low, '+')} to {figure(high, '+')}",
                f"{comparison.all_rows_won:.0%}",
            ]
        )
    rows.append(["unscaled", figure(result.unscaled.pooled_train_only.mean()), "", "", "", ""])
    if n_repeats == 1:
        text = f"{heading}\n{table([row[:4] for row in rows], '<>>>')}"
        return f"{text}\n{REDEAL}" if result.split == "group" else text
    low, high = middle_95(next(iter(result.findings.values())).comparison.pooled_train_only)
    luck = f"From shuffle to shuffle, the first score runs from {figure(low)} to {figure(high)}."
    return f"{heading}\n{table(rows, '<>>>>>')}\n{luck}"


def describe_finding(
    scaler: str, finding: Finding, names: Sequence[str], place: Callable[[int], str]
) -> str:
    lines = [wrap(f"{scaler}: {finding.comparison.verdict}", hang="  ")]
    if finding.optimism is None or finding.gain is None:
        return lines[0]
    whole = finding.comparison.difference
    text = (
        f"Of {figure(whole, '+')}, optimism is {figure(finding.optimism, '+')} "
        f"and gain is {figure(finding.gain, '+')}."
    )
    if not finding.adds_up:
        text += " Those are far from the whole, so they say little here."
    lines.append(wrap(text, "  "))
    lines.append(wrap(why(finding, names), "  "))
    if cell := finding.culprit:
        sentence = (
            f"One cell is the cause: {place(cell.row)}, column {names[cell.feature]}, holds "
            f"{cell.value:.10g}. With the column's median, {cell.median:.15g}, in its place, the "
            f"difference is {figure(cell.difference, '+')}. {CURE}"
        )
        lines.append(wrap(sentence, "  "))
    return "\n".join(lines)


def why(finding: Finding, names: Sequence[str]) -> str:
    if finding.tips_alpha:
        return (
            "Why: the two ways chose different alphas. If in each fold both get the one that the "
            "training rows chose, most of the difference goes."
        )
    if finding.explained is None:
        return "Why: many small shifts add up. No feature's spread makes a tenth of it."
    named = [
        f"{names[j]} (its spread moves by up to x {number(extreme, 3)}, and gives "
        f"{figure(finding.causes[j], '+')} alone)"
        for j, _, extreme in finding.shifts
        if j in finding.causes
    ]
    if finding.accomplices:
        together = ", ".join(names[j] for j in finding.accomplices)
        named.append(f"{together} (spread over {VERY_WILD:g} times wider)")
    text = f"Why: {'; '.join(named)}."
    if len(finding.causes) > 1 or finding.accomplices:
        text += f" All told, that gives {figure(finding.explained, '+')}."
    share = finding.explained / finding.comparison.difference
    if share < 0.5:
        text += " Most of the difference is spread over other features."
    if share > 1.5:
        text += " Other spreads pull the other way."
    return text
