"""Shortens Matplotlib's SVG, as figures are kept under version control."""

import re

_GROUP_ID = re.compile(rb'^<g id="\w[\w.]*_\d+"')
_PLACED_GLYPH = re.compile(rb'^(<use [^>]*)transform="translate\(([\d.]+) 0\)"')
_GLYPH_ID = re.compile(rb'^(<path id="|<use xlink:href="#)DejaVuSans')
_PLACES = re.compile(rb'^[MLQC] [-\d. ]+$|(?<= [xy]=")[-\d.]+|(?<=translate\()[-\d. ]+')
_DECIMAL = re.compile(rb"\d+\.\d{3,}")


def shortened(svg: bytes) -> bytes:
    """The same picture to a hundredth of a point, without indentation and with short ids."""
    return b"".join(_shortened(line.strip()) + b"\n" for line in svg.splitlines())


def _shortened(line: bytes) -> bytes:
    line = _PLACED_GLYPH.sub(rb'\1x="\2"', _GROUP_ID.sub(b"<g", line))
    line = _GLYPH_ID.sub(rb"\1g", line)
    return _PLACES.sub(_rounded, line) if line[:2] != b"<!" else line


def _rounded(places: re.Match[bytes]) -> bytes:
    return _DECIMAL.sub(lambda number: b"%g" % round(float(number[0]), 2), places[0])
