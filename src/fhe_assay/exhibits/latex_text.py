"""Turns any text into LaTeX that prints it, with no package and in any engine."""

import re
import unicodedata

_TEXT = {
    **{char: f"\\{char}" for char in "#%&_"},
    # After `\\`, a bracket or a star would be read as its option.
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': "''",
    "`": "{`}",
    "–": "{--}",
    "—": "{---}",
    "‘": "{`}",
    "’": "'",
    "“": "{``}",
    "”": "''",
    "…": r"\ldots{}",
    "\N{ZERO WIDTH SPACE}": "",
    **dict(
        zip(
            "ßæÆøØłŁœŒı",
            (f"\\{name}{{}}" for name in ("ss", "ae", "AE", "o", "O", "l", "L", "oe", "OE", "i")),
            strict=True,
        )
    ),
}
_SYMBOLS = r"""
    <:< >:> |:| {:\{ }:\} $:\mathdollar −:- ×:\times ÷:\div ±:\pm ·:\cdot ≤:\leq ≥:\geq ≈:\approx
    ≠:\neq →:\rightarrow ←:\leftarrow ↔:\leftrightarrow ∞:\infty √:\surd ∈:\in °:^\circ µ:\mu ℓ:\ell
    †:\dagger ‡:\ddagger ⌈:\lceil ⌉:\rceil ⌊:\lfloor ⌋:\rfloor ‖:\| ′:' λ:\lambda Λ:\Lambda
    §:\mathsection
"""
_MATH = {pair[0]: pair[2:] for pair in _SYMBOLS.split()}
_GREEK = "αβγδεζηθικμνξπρστυφχψωΓΔΘΞΠΣΦΨΩ"
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_SCRIPTS = {"textsuperscript": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "textsubscript": "₀₁₂₃₄₅₆₇₈₉"}
_PIECES = re.compile("|".join(f"[{chars}]+" for chars in _SCRIPTS.values()) + "|-(?=-)|.")


def escaped(text: str) -> str:
    """A character that LaTeX's own fonts lack is printed as its code point."""
    return _PIECES.sub(_piece, unicodedata.normalize("NFC", " ".join(text.split())))


def _piece(match: re.Match[str]) -> str:
    piece = match[0]
    for command, chars in _SCRIPTS.items():
        if piece[0] in chars:
            return f"\\{command}{{{escaped(unicodedata.normalize('NFKC', piece))}}}"
    if piece == "-" and match.string.startswith("-", match.end()):
        return "-{}"
    if piece in _TEXT:
        return _TEXT[piece]
    if piece in _MATH:
        return f"\\ensuremath{{{_MATH[piece]}}}"
    if piece in _GREEK:
        name = unicodedata.name(piece).split()[-1]
        return f"\\ensuremath{{\\{name.title() if piece.isupper() else name.lower()}}}"
    if piece.isascii() and piece.isprintable():
        return piece
    parts = unicodedata.normalize("NFD", piece)
    letter, accent = parts[0], parts[1:]
    if letter.isascii() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{letter}}}"
    return f"{{[}}U+{ord(piece):04X}{{]}}"
