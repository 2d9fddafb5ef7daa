"""Shortening an SVG moves nothing that a reader could see."""

import re

import pytest

from fhe_assay.exhibits.svg import shortened


def short(text):
    return shortened(text.encode()).decode()


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ('  <path d="M 0 1 \nL 501.0264 -44.45712 \nz\n"/>', '<path d="M0 1L501.03 -44.46z"/>'),
        (
            '<text x="1.23456" y="2" transform="rotate(-0 1.23456 2)">1.23456</text>',
            '<text x="1.23" y="2">1.23456</text>',
        ),
        ('<a transform="rotate(-90 8.696857 1)"/>', '<a transform="rotate(-90 8.7 1)"/>'),
        (
            '<g transform="translate(60.02276 153.911468) scale(0.075 -0.075)"></g>',
            '<g transform="translate(60.02 153.91) scale(0.075 -0.075)"></g>',
        ),
        (
            '<g id="matplotlib.axis_1"><g id="text_2"/><g id="mine"><g><a/></g></g><b/></g>',
            '<g id="mine"><a/></g><b/>',
        ),
    ],
)
def test_places_are_kept_to_a_hundredth_and_idle_groups_go(given, expected):
    assert short(given) == expected


@pytest.mark.parametrize(
    "text",
    [
        '<path transform="scale(0.015625)"/>',
        '<text transform="rotate(-90 1 2)">a label: x="0.12345" style="bold" &lt;g&gt;</text>',
        '<!-- a label: x="0.12345" -->',
    ],
)
def test_scales_turns_and_labels_stay(text):
    assert short(text) == text


def test_each_style_is_written_once_and_named_alike_in_every_figure():
    faint, red = '<path style="opacity: 0.125"/>', '<path style="fill: red"/>'
    text = short(f"<style></style>{faint}{red}{faint}")
    rules = dict(re.findall(r"\.(\w+)\{(.*?)\}", text))
    names = re.findall(r'class="(\w+)"', text)
    assert [rules[name] for name in names] == ["opacity: 0.125", "fill: red", "opacity: 0.125"]
    assert text.count("opacity") == 1
    clipped = short('<style></style><path clip-path="url(#p)" style="fill: red"/>')
    assert "{clip-path: url(#p); fill: red}" in clipped
    assert names[1] in short(f"<style></style>{red}")
