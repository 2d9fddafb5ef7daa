"""Any plot comes out legible, whatever its labels and however little was measured."""

import re
from functools import partial

import numpy as np
import pytest

from fhe_assay.analysis.estimate import Estimate, missing, published
from fhe_assay.exhibits.api import Table, add_legend, draw_bars, draw_line
from fhe_assay.exhibits.figure import plotted, render
from fhe_assay.exhibits.fitting import shown_ticks
from fhe_assay.exhibits.legibility import flaws
from fhe_assay.records.spread import Spread

NO_TABLE = Table("", "", [])


def measured(value, **labels):
    spread = Spread(value, 0.9 * value, 1.2 * value)
    return Estimate(value, "s", "measured", spread=spread, **labels)


def legend_of(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def assert_nothing_is_clipped(figure):
    figure.draw_without_rendering()
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) > -0.01


@pytest.mark.parametrize("groups", [3, 9, 40])
def test_long_labels_neither_collide_nor_leave_the_page(groups):
    def plot(_, figure):
        axes = figure.subplots()
        series = {
            f"a variant with a long name, number {n}": [measured(n + 1.0)] * groups
            for n in range(5)
        }
        draw_bars(axes, [f"a long_group_name_{n}" for n in range(groups)], series)
        axes.set(ylabel="the CPU time that one value takes on one thread, without set-up (s)")
        add_legend(figure)

    with plotted(plot, NO_TABLE) as figure:
        assert_nothing_is_clipped(figure)
        labels = shown_ticks(figure.axes[0])
        assert len(labels) == groups
        assert flaws(figure) == []
        assert not figure.legends[0].get_window_extent().overlaps(figure.axes[0].get_tightbbox())
        assert figure.axes[0].get_window_extent().height / figure.dpi > 1.3
        assert figure.get_figwidth() == (3.4 if groups == 3 else 7)


def test_basis_and_security_show_without_colour():
    numbers = [measured(1.0), measured(2.0).modelled("by counts"), published(3, "s")]

    def plot(_, figure):
        lines, bars = figure.subplots(1, 2)
        for style, number in enumerate(numbers):
            draw_line(lines, [1, 2], [number] * 2, "abc"[style], style)
        draw_line(lines, [1, 2], numbers[:2], "mixed")
        draw_line(lines, [1], [measured(1.0, security="toy")], "small")
        draw_bars(bars, list("xyz"), {"_bars": numbers})
        add_legend(figure)

    with plotted(plot, NO_TABLE) as figure:
        lines, bars = figure.axes
        named = [line for line in lines.lines if line.get_label()[0] in "abc"]
        assert [line.get_linestyle() for line in named] == ["-", "--", ":"]
        assert len({(line.get_fillstyle(), line.get_mfc() == "white") for line in named}) == 3
        fillings = [(bool(bar.get_hatch()), min(bar.get_facecolor()) == 1) for bar in bars.patches]
        assert fillings == [(False, False), (True, False), (False, True)]
        assert legend_of(figure) == [
            *("a", "b (modelled)", "c (published)", "mixed", "small (toy)", "\u200b_bars"),
            *("hollow: modelled", "modelled", "published"),
        ]
        (whisker,) = bars.collections[0].get_segments()[:1]
        assert whisker[:, 1] == pytest.approx(numbers[0].interval, rel=1e-5)


def test_a_panel_without_results_says_so():
    def plot(_, figure):
        for axes, number in zip(figure.subplots(1, 2), (measured(1.0), missing("no")), strict=True):
            draw_line(axes, [1], [number], "a")
            axes.axhline(1)
            axes.set(yscale="log")

    with plotted(plot, NO_TABLE) as figure:
        assert [[t.get_text()[:9] for t in axes.texts] for axes in figure.axes] == [
            [],
            ["no result"],
        ]


@pytest.mark.parametrize(
    ("low", "high", "label"),
    [(1e-9, 1e-5, "10⁻⁷"), (0.02, 900, "0.1"), (3, 40, "20"), (3, 4.2, "3.5")],
)
def test_a_logarithmic_axis_has_plain_labels_in_any_range(low, high, label):
    def plot(_, figure):
        axes = figure.subplots()
        draw_line(axes, [1, 2], [Estimate(low * 1.0), Estimate(high * 1.0)], "a")
        axes.set(yscale="log")

    with plotted(plot, NO_TABLE) as figure:
        assert label in [text.get_text() for text in figure.axes[0].get_yticklabels()]
        assert [text.get_text() for text in shown_ticks(figure.axes[0])] == ["1", "2"]


def test_the_last_bits_of_a_number_change_no_byte():
    def plotter(wobble):
        def plot(_, figure):
            axes = figure.subplots()
            xs = np.arange(1, 200)
            axes.plot(xs, np.exp(xs / 17) * wobble, "o-")
            axes.set(yscale="log")

        return plot

    assert render(plotter(1), NO_TABLE) == render(plotter(1 + 1e-12), NO_TABLE)


def test_zero_is_written_on_a_logarithmic_axis():
    def plot(_, figure):
        lines, bars = figure.subplots(1, 2, subplot_kw={"yscale": "log"})
        draw_line(lines, [1, 2], [measured(1.0), Estimate(0.0)], "a")
        draw_bars(bars, ["x", "y"], {"a": [measured(1.0), Estimate(0.0)]})

    with plotted(plot, NO_TABLE) as figure:
        written = [(t.get_text(), t.get_position()[0]) for a in figure.axes for t in a.texts]
        assert written == [("0", 2), ("0", pytest.approx(1))]


def test_a_colour_means_one_series_in_every_panel():
    def plot(_, figure):
        for axes, labels in zip(figure.subplots(1, 2), ("ab", "cb"), strict=True):
            draw_bars(axes, ["x"], {label: [measured(1.0)] for label in labels})

    with plotted(plot, NO_TABLE) as figure:
        a, b, c, b_again = (bar.get_facecolor() for axes in figure.axes for bar in axes.patches)
        assert b == b_again
        assert len({a, b, c}) == 3


def test_an_insecure_bar_does_not_taint_its_series():
    def plot(_, figure):
        bars = [measured(1.0, security=verdict) for verdict in ("128-bit", "toy")]
        draw_bars(figure.subplots(), ["x", "y"], {"a": bars})
        add_legend(figure)

    with plotted(plot, NO_TABLE) as figure:
        assert legend_of(figure) == ["a (partly toy)"]
        assert [(text.get_text(), text.xy[0]) for text in figure.axes[0].texts] == [("toy", 1)]


def test_each_broken_bar_says_so_inside_its_panel():
    def plot(_, figure):
        broken = [measured(1.0, security="broken")] * 6
        draw_bars(figure.subplots(), list("uvwxyz"), {"a": broken, "b": broken})

    with plotted(plot, NO_TABLE) as figure:
        (axes,) = figure.axes
        assert [text.get_text() for text in axes.texts] == ["broken"] * 12
        assert max(text.get_window_extent().y1 for text in axes.texts) <= axes.bbox.y1 + 1
        assert flaws(figure) == []


def test_a_time_with_no_interval_is_not_left_to_look_exact():
    for number, said in ((measured(1.0).unchecked(), True), (Estimate(1), False)):
        plot = partial(lambda bar, _, f: draw_bars(f.subplots(), ["x"], {"a": [bar]}), number)
        with plotted(plot, NO_TABLE) as figure:
            assert ("No whisker" in figure.get_suptitle()) == said


@pytest.mark.parametrize(
    ("places", "angle", "found"),
    [
        ([(0.3, 0.5), (0.35, 0.5)], 0, ["'first label' overlaps 'second label'"]),
        ([(0.3, 0.5), (0.31, 0.5)], 45, ["'first label' overlaps 'second label'"]),
        ([(0.3, 0.5), (0.36, 0.5)], 45, []),
        ([(0.3, 0.5), (0.95, 0.5)], 0, ["'second label' is cut off"]),
    ],
)
def test_labels_that_overlap_or_are_cut_off_are_found(places, angle, found):
    def plot(_, figure):
        figure.set_size_inches(3.4, 2.4)
        for place, words in zip(places, ("first label", "second label"), strict=True):
            figure.text(*place, words, rotation=angle)

    assert render(plot, NO_TABLE).flaws == found


def test_crowded_ticks_and_a_legend_over_a_title_are_found():
    def plot(_, figure):
        axes = figure.subplots()
        axes.plot([0, 1], label="a series")
        axes.set_yticks([0.5, 0.51], ["low", "high"])
        axes.set_title("the panel")
        axes.legend(loc="center", bbox_to_anchor=(0.5, 1.05)).set_in_layout(False)

    found = render(plot, NO_TABLE).flaws
    assert found == ["'the panel' overlaps 'a series'", "'low' overlaps 'high'"]


@pytest.mark.filterwarnings("error")  # Matplotlib warns of each box that it draws.
def test_labels_in_other_scripts_are_no_boxes():
    names = ["血糖值", "ひらがな", "혈당", "ग्लूकोज़", "กลูโคส", "جلوكوز", "גלוקוז", "глюкоза"]

    def plot(_, figure):
        draw_bars(figure.subplots(), names, {"தமிழ்": [measured(1.0)] * len(names)})
        add_legend(figure)

    files, _, found = render(plot, NO_TABLE)
    fonts = set(re.findall(rb'id="(\w+)-[^"]*" d=', files["svg"]))
    assert {b"NotoSansCJKjp", b"NotoSansDevanagari", b"NotoSansThai"} <= fonts
    assert b"LastResort" not in files["svg"] + files["pdf"]
    assert found == []
