"""The `data` key of an experiment: which values a case works on."""

from typing import Self

from pydantic import model_validator

from fhe_assay.schema.base import Model, Name


class DataSpec(Model):
    dataset: Name | None = None
    file: str | None = None
    """A user's file, relative to the study file."""
    column: str | None = None
    complete_rows: bool = False
    """Keep only rows in which no cell of any column is empty."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.dataset is None) == (self.file is None):
            raise ValueError("give either `dataset` or `file`")
        return self

    @property
    def label(self) -> str:
        return self.dataset or self.file or ""
