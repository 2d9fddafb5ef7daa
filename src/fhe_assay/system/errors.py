"""Faults that a user is told about in one message, without a traceback."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

_MOST_LISTED = 40


class Vetted(str):
    """A message that quotes no value of the data, and so is shown whole where that is private.

    `if_public` is a fuller wording, which may quote values. It is the string's own value.
    """

    __slots__ = ("if_private",)
    if_private: str

    def __new__(cls, text: str, if_public: str | None = None) -> Self:
        self = super().__new__(cls, if_public or text)
        self.if_private = text
        return self


class AssayError(Exception):
    """Its message names the cause and, where there is one, the remedy."""


class InputError(AssayError, ValueError):
    """A bad option, config or data file: exit status 2."""


class Unavailable(AssayError):
    """A dataset or tool cannot be had here: its cases are skipped."""


class ProvisionError(AssayError):
    """A download has the wrong content, or a build broke: its cases fail."""


class BackendError(AssayError):
    """A backend crashed, hung or broke the protocol: the variant fails."""


def without_credentials(text: str) -> str:
    """A private index's address may hold a password, and reasons end up in published records."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Word the refusal of a name, with the nearest known one."""
    choices = sorted(known)
    listed = ", ".join(choices) if len(choices) <= _MOST_LISTED else f"{len(choices)} in all"
    return f"unknown {kind} '{name}': {suggestion(name, choices)}(known: {listed or 'none'})"


def suggestion(name: object, known: Iterable[str]) -> str:
    nearest = get_close_matches(str(name).lower(), known, n=1, cutoff=0.5)
    return f"did you mean '{nearest[0]}'? " if nearest else ""
