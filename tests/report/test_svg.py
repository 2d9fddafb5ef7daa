"""Shortening an SVG moves nothing that a reader could see."""

import pytest

from fhe_assay.exhibits.svg import shortened


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  L 501.0264 -44.45712 ", "L 501.03 -44.46"),
        ('<g id="matplotlib.axis_1">', "<g>"),
        ('<path id="DejaVuSans-Bold-4b" d="M 3513 2113', '<path id="g-Bold-4b" d="M 3513 2113'),
        ('<use xlink:href="#DejaVuSans-Bold-4b"/>', '<use xlink:href="#g-Bold-4b"/>'),
        (
            '<use xlink:href="#a" transform="translate(63.629 0)"/>',
            '<use xlink:href="#a" x="63.63"/>',
        ),
        (
            '<g transform="translate(60.02276 153.911468) scale(0.075 -0.075)">',
            '<g transform="translate(60.02 153.91) scale(0.075 -0.075)">',
        ),
    ],
)
def test_places_are_kept_to_a_hundredth(line, expected):
    assert shortened(line.encode()).decode() == expected + "\n"


@pytest.mark.parametrize(
    "line",
    [
        '" transform="scale(0.015625)"/>',
        '<g id="named-by-the-plot">',
        '<!-- a label: x="0.12345" -->',
        '<path style="opacity: 0.125"/>',
    ],
)
def test_scales_styles_names_and_labels_stay(line):
    assert shortened(line.encode()).decode() == line + "\n"
