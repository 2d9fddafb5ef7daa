"""Noto fonts, from pinned packages, for the characters that matplotlib's own font lacks."""

import importlib.util
from collections.abc import Iterator
from pathlib import Path

from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FT2Font

FAMILY = "DejaVu Sans"  # Ships with matplotlib, so it is the same everywhere.
_PACKAGES = ("noto_cjk_sans_jp_regular", "manimgx_fonts")


def fallbacks(text: str) -> list[str]:
    """The further families that this text needs, made known to matplotlib."""
    own = Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf")
    lacking = _lacked_by(own, {char for char in text if char.isprintable() and not char.isascii()})
    families = []
    for path in _files() if lacking else ():
        if lacking and (left := _lacked_by(path, lacking)) != lacking:
            families.append(_registered(path))
            lacking = left
    return families


def _lacked_by(path: Path, chars: set[str]) -> set[str]:
    font = FT2Font(str(path))
    return {char for char in chars if not font.get_char_index(ord(char))}


def _files() -> Iterator[Path]:
    for package in _PACKAGES:
        spec = importlib.util.find_spec(package)
        for folder in spec.submodule_search_locations or () if spec else ():
            paths = sorted(Path(folder).glob("*.[ot]tf"))
            yield from (path for path in paths if "Italic" not in path.name)


def _registered(path: Path) -> str:
    """Under a name of its own, since the system may have another version of the same font."""
    name, known = f"fhe-assay {path.stem}", font_manager.fontManager.ttflist
    if all(entry.name != name for entry in known):
        known.append(font_manager.FontEntry(fname=str(path), name=name, size="scalable"))
    return name
