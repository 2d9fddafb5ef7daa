"""Small parts of English sentences."""

from collections.abc import Iterable


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalised(words: str) -> str:
    """Unless the first word may be a name, as one with a hyphen is."""
    plain = words.partition(" ")[0].replace("'", "").isalpha()
    return words[:1].upper() + words[1:] if plain else words


def sentence(words: str) -> str:
    words = capitalised(words)
    return words if not words or words.endswith((".", "?", "!")) else f"{words}."
