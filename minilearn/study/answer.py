"""An Explanation in two or three lines: size, direction and what to do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..bookkeeping.text import figure, label, wrap
from ..verdict import MATTERS, Comparison

if TYPE_CHECKING:
    from .explanation import Explanation, Finding

RULE = "For rows yet to come, fit the scaler on training rows only."
WORTH_SAYING = 0.1  # how much better no scaling must score for the answer to mention it


def answer(result: Explanation) -> str:
    if result.in_order is None:
        return wrap(f"Answer: {outcome(result)} {advice(result)}")
    return "\n".join(
        [
            "Answer: neighbouring rows are alike, so it depends on what you will predict.",
            wrap(f"- Later rows (in order): {outcome(result.in_order)}", hang="  "),
            wrap(f"- Rows among these (shuffled): {outcome(result)}", hang="  "),
            wrap(f"{advice(result)} For grouped rows, use --group."),
        ]
    )


def outcome(result: Explanation) -> str:
    """What the scaler with the clearest difference shows."""
    judged = {name: f for name, f in result.findings.items() if not f.comparison.obstacle}
    if not judged:
        return f"no verdict, since {next(iter(result.findings.values())).comparison.obstacle}."
    name = max(judged, key=lambda name: weight(judged[name].comparison))
    comparison = judged[name].comparison

    train_only = comparison.pooled_train_only.mean()
    unscaled = result.unscaled.pooled_train_only.mean()
    score = f"R^2 is {figure(train_only, digits=2)}"
    if train_only < -MATTERS:
        score = f"R^2 is a poor {figure(train_only, digits=2)}"
    if comparison.matters or len(judged) < len(result.findings):
        score += f" with the {name} scaler"
    if unscaled > train_only + WORTH_SAYING:
        score += f" ({figure(unscaled, digits=2)} with no scaling)"
    if not comparison.matters:
        return f"{score}. Which rows the scaler sees does not matter (under {MATTERS})."
    if not comparison.has_direction:
        return f"{score}. Fitting it on all rows moves R^2 up or down, by luck."
    verb = "raises" if comparison.difference > 0 else "lowers"
    size = figure(abs(comparison.difference), digits=2) + comparison.caveat
    return f"{score}. Fitting it on all rows {verb} R^2 by {size}{nature(judged[name])}."


def weight(comparison: Comparison) -> tuple[bool, float]:
    """How much a comparison has to say. Those that do not matter all say the same."""
    return comparison.has_direction, abs(comparison.difference) if comparison.matters else 0.0


def nature(finding: Finding) -> str:
    """The end of a sentence that says what most of a rise is."""
    if finding.tips_alpha:
        return ", by changing the choice of alpha"
    if finding.optimism is None or finding.gain is None or finding.comparison.difference < 0:
        return ""
    if not finding.adds_up:
        return ", for no clear reason"
    if finding.optimism > 2 * finding.gain:
        return ", mostly by flattering the test"
    if finding.gain > 2 * finding.optimism:
        return ", mostly by a gain from seeing such rows"
    return ", partly by flattering the test"


def advice(result: Explanation) -> str:
    for finding in result.findings.values():
        if cell := finding.culprit:
            name = label(result.feature_names[cell.feature], 30)
            return f"{RULE} Check the {cell.value:.10g} in {name}."
    if wild := result.wild_row:
        return f"{RULE} Check {result.place(wild.row)}."
    return RULE


def headline(comparisons: list[Comparison]) -> str:
    """A title that is true of all these comparisons together."""
    judged = [comparison for comparison in comparisons if not comparison.obstacle]
    n_directed = sum(comparison.has_direction for comparison in judged)
    if not judged:
        return "These scores cannot say which rows to fit the scaler on"
    if n_directed == len(comparisons):
        return "Here it matters which rows the scaler is fitted on"
    if n_directed:
        return f"Which rows the scaler sees matters in {n_directed} of {len(comparisons)} cases"
    if any(comparison.matters for comparison in judged):
        return "Which rows the scaler sees moves R² in no steady direction"
    if len(judged) < len(comparisons):
        return "Where there is a verdict, the difference is too small to matter"
    return "Which rows the scaler sees moves R² too little to matter"
