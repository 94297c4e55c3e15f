import numpy as np
import pytest

from minilearn import Lasso, MeanEncoder, compare_scaling, explain_scaling, load_diabetes
from minilearn.views.figures import plot_comparison

pytest.importorskip("matplotlib")
X, Y, _ = load_diabetes()


def test_a_comparison_alone_is_drawn_with_a_line_for_each_shuffle():
    comparison = compare_scaling(X, Y, model=Lasso(), n_repeats=4)
    (axes,) = plot_comparison(comparison).axes
    slopes = [np.diff(line.get_ydata())[0] for line in axes.lines[:4]]
    assert slopes == comparison.differences.tolist()


def test_every_step_gets_a_panel_on_one_scale_and_its_name_stays_text():
    result = explain_scaling(X, Y, steps={r"$\nosuch$": MeanEncoder(0)}, alpha=1.0, n_repeats=2)
    figure = plot_comparison(result)
    figure.draw_without_rendering()
    assert [axes.get_title().split("\n")[0] for axes in figure.axes] == list(result.findings)
    ((low, high),) = {axes.get_ylim() for axes in figure.axes}
    assert all(low <= axes.dataLim.y0 <= axes.dataLim.y1 <= high for axes in figure.axes)
