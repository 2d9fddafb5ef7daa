"""A variant looks the same in every figure, and no reader needs to see colour."""

import itertools

import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb

from fhe_assay.exhibits.api import COLOURS, Estimate, Table, draw_bars, draw_line, published
from fhe_assay.exhibits.figure import plotted
from fhe_assay.exhibits.key import Key
from fhe_assay.workload import catalog
from fhe_assay.workload.variants import declared_variants

STUDY = Table("", "", [], variants=["slow", "fast", "fast-tuned"])
ONE = [Estimate(1)]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "common": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, vision):
    """In CIELAB."""
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(vision @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def looks(plot):
    with plotted(lambda _, figure: plot(figure.subplots()), STUDY) as figure:
        handles, labels = figure.axes[0].get_legend_handles_labels()
    styles = ((to_hex(each.get_color()), each.get_marker()) for each in handles)
    return dict(zip(labels, styles, strict=True))


@pytest.mark.parametrize("vision", VISION)
def test_the_colours_stay_apart(vision):
    pairs = itertools.combinations((seen(colour, VISION[vision]) for colour in COLOURS), 2)
    assert min(np.linalg.norm(a - b) for a, b in pairs) > 15


def test_a_variant_keeps_its_look_whatever_the_chart_the_order_and_the_label():
    first = looks(
        lambda axes: draw_bars(axes, ["x"], {"fast-tuned": ONE, "slow": ONE, "fast": ONE})
    )
    assert len({colour for colour, _ in first.values()}) == 3
    second = looks(lambda axes: draw_line(axes, [1], ONE, "Fast, on seal", 7))
    third = looks(lambda axes: draw_bars(axes, ["x"], {"Ours": ONE}, variants={"Ours": "fast"}))
    theirs = looks(
        lambda axes: draw_bars(axes, ["x"], {"fast": ONE, "fast, paper": [published(1)]})
    )
    assert {*second.values(), *third.values(), *theirs.values()} == {first["fast"]}


def test_no_other_series_takes_the_colour_of_a_variant_beside_it():
    series = dict.fromkeys(["encode", "decode", "slow", "fast on seal", "fast on lattigo"], ONE)
    found = looks(lambda axes: draw_bars(axes, ["x"], series))
    assert len({colour for colour, _ in found.values()}) == len(series)
    assert found["slow"][0] == COLOURS[0].lower()


def test_a_variants_further_series_take_no_marker_that_the_figure_uses():
    names = [f"v{place}" for place in range(8)]
    series = dict.fromkeys(["v0 on seal", "v0 on lattigo", "v0 on openfhe", *names[1:]], ONE)

    def plot(_, figure):
        draw_bars(figure.subplots(), ["x"], series)

    with plotted(plot, Table("", "", [], variants=names)) as figure:
        handles, _ = figure.axes[0].get_legend_handles_labels()
    assert len({handle.get_marker() for handle in handles}) == len(series)


def test_a_series_can_say_that_its_label_names_no_variant():
    def plot(axes):
        draw_line(axes, [1], ONE, "fast")
        draw_line(axes, [1], ONE, "fast boats", 2, variant=None)

    assert looks(plot)["fast boats"][0] in {colour.lower() for colour in COLOURS[2:]}


def test_a_marker_stands_under_each_bar():
    def plot(_, figure):
        draw_bars(figure.subplots(), ["x", "y"], {"slow": ONE * 2, "fast": ONE * 2})

    with plotted(plot, STUDY) as figure:
        (axes,) = figure.axes
        feet = {x: line.get_marker() for line in axes.lines for x in line.get_xdata()}
        assert list(feet) == pytest.approx([bar.get_center()[0] for bar in axes.patches])
        keyed = [handle.get_marker() for handle in axes.get_legend_handles_labels()[0]]
        assert list(feet.values()) == [keyed[0]] * 2 + [keyed[1]] * 2
        assert keyed[0] != keyed[1]


@pytest.mark.parametrize("study", catalog.studies().values(), ids=lambda study: study.name)
def test_the_variants_of_a_shipped_study_all_look_different(study):
    names = list(declared_variants(study))
    styles = list(map(Key(names).style, names))
    assert len(set(styles)) == len(names) > 1
