"""Shortens Matplotlib's SVG, as figures are kept under version control."""

import re
import zlib

from numpy import base_repr

_TAG = re.compile(r"<(?:\w[^>]*|/g)>\n?")
_INDENT = re.compile(r"^ +", re.MULTILINE)
_GROUP_ID = re.compile(r'^<g id="\w[\w.]*_\d+"')
_NO_TURN = re.compile(r' transform="rotate\(-?0 [-\d. ]+\)"')
_PLACES = re.compile(r'(?<= [dxy]=")[^"]+|(?:translate|rotate)\([-\d. ]+')
_DECIMAL = re.compile(r"\d+\.\d{3,}")
_COMMAND = re.compile(r"\s*([MLQCz])\s*")
_CLIP = re.compile(r' clip-path="([^"]*)" style="')
_STYLE = re.compile(r' style="([^"]*)"')
# Verdana has about the widths of DejaVu Sans, and is there where that is not.
_FAMILY, _FAMILIES = "'DejaVu Sans'", "'DejaVu Sans', Verdana, sans-serif"


def shortened(svg: bytes) -> bytes:
    """The same picture to a hundredth of a point, with each style once and no idle groups."""
    styles: dict[str, str] = {}
    open_groups: list[bool] = []

    def as_class(style: re.Match[str]) -> str:
        # Named by content, since a notebook may hold several figures in one page.
        name = styles.setdefault(style[1], "s" + base_repr(zlib.crc32(style[1].encode()), 36))
        return f' class="{name}"'

    def shorter(found: re.Match[str]) -> str:
        tag = _NO_TURN.sub("", _GROUP_ID.sub("<g", found[0]))
        tag = _CLIP.sub(r' style="clip-path: \1; ', tag)
        if tag.startswith("</g>"):
            return tag if open_groups.pop() else ""
        if tag.startswith("<g/>"):
            return ""
        if tag.startswith(("<g>", "<g ")) and not tag.rstrip().endswith("/>"):
            open_groups.append(tag.startswith("<g "))
        return "" if tag.startswith("<g>") else _STYLE.sub(as_class, _PLACES.sub(_rounded, tag))

    text = _TAG.sub(shorter, _INDENT.sub("", svg.decode()))
    rules = "".join(f"\n.{name}{{{style}}}" for style, name in styles.items())
    return text.replace("</style>", f"{rules.replace(_FAMILY, _FAMILIES)}</style>", 1).encode()


def _rounded(places: re.Match[str]) -> str:
    numbers = _DECIMAL.sub(lambda number: f"{round(float(number[0]), 2):g}", places[0])
    return _COMMAND.sub(r"\1", numbers).strip()
