"""The `data` key of an experiment: which values a case works on."""

import math
from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

from fhe_assay.schema.base import Model, Name


class Layout(Model):
    """Where in a file the values are. The reader finds whatever is not given."""

    column: Annotated[int, Field(strict=True)] | str | None = None
    """A name, or a position from 1."""
    complete_rows: bool = False
    """Keep only rows in which no cell of any column is missing."""
    separator: str | None = None
    """One character, or `tab`, `space` or `none`."""
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    sheet: str | None = Field(None, coerce_numbers_to_str=True)
    header_row: NonNegativeInt | None = None
    """Counted from 1; 0 says that there is no header."""
    last_row: PositiveInt | None = None
    skip_rows: tuple[PositiveInt, ...] = ()
    """Rows to leave out, such as totals."""
    keep_rows: tuple[PositiveInt, ...] = ()
    """Rows that are data, although they look like a summary or a comment."""
    missing: tuple[float | str, ...] = ()
    """Cells to drop, besides empty ones, `NA` and the like."""
    public: bool = False
    """Its values may stand in messages and results."""

    @field_validator("column")
    @classmethod
    def _counted_from_one(cls, column: int | str | None) -> int | str | None:
        if isinstance(column, int) and column < 1:
            raise ValueError("positions count from 1; put a name in quotes")
        return column

    @field_validator("separator")
    @classmethod
    def _one_character(cls, separator: str | None) -> str | None:
        if separator == "\\t":
            return "tab"
        if separator not in (None, "tab", "space", "none") and (
            len(separator or "") != 1 or separator in ('"', "\n", "\r")
        ):
            raise ValueError("give one character, or `tab`, `space` or `none`")
        return separator

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise ValueError("not a known encoding, such as utf-8, cp1250 or shift-jis") from None
        return encoding

    @field_validator("missing", "skip_rows", "keep_rows", mode="before")
    @classmethod
    def _one_or_many(cls, markers: object) -> object:
        return markers if isinstance(markers, list | tuple) else [markers]

    @property
    def private(self) -> bool:
        return not self.public

    def row_filter(self) -> Callable[[int], bool]:
        """Whether a row is to be read, by its number."""
        first, last, skipped = self.header_row or 0, self.last_row or math.inf, set(self.skip_rows)
        return lambda row: first <= row <= last and row not in skipped

    @property
    def missing_numbers(self) -> list[float]:
        return [marker for marker in self.missing if not isinstance(marker, str)]


class DataSpec(Layout):
    dataset: Name | None = None
    file: str | None = None
    """A user's file, relative to the study file."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.dataset is None) == (self.file is None):
            raise ValueError("give either `dataset` or `file`")
        return self

    @property
    def private(self) -> bool:
        return self.dataset is None and not self.public

    @property
    def label(self) -> str:
        return self.dataset or self.file or ""
