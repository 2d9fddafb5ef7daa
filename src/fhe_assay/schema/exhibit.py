"""A table or a plot as a study file declares it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from fhe_assay.schema.base import Model
from fhe_assay.system.errors import unknown

Values = dict[str, JsonValue]


def _listed(written: Any) -> Any:
    return [written] if isinstance(written, str) else written


def _selecting(written: Any) -> Any:
    if isinstance(written, str):
        return {"variant": written}
    if not isinstance(written, dict) or not written:
        raise ValueError("give a variant's name, or settings such as {threads: 1}")
    if any(isinstance(value, list) for value in written.values()):
        raise ValueError("give one value for each setting; a list belongs in `where`")
    return written


def _keyed_by_text(written: Any) -> Any:
    return {str(k): v for k, v in written.items()} if isinstance(written, dict) else written


def _file_stem(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise ValueError("an exhibit's name has up to 80 letters, digits, '_' and '-'")
    return name


_ONE_OR_MORE = BeforeValidator(_listed, json_schema_input_type=str | list[str])
Names = Annotated[list[str], _ONE_OR_MORE]
Pick = Annotated[Values, BeforeValidator(_selecting, json_schema_input_type=str | Values)]
"""Settings that single out a result; a bare name is that of a variant."""
ExhibitName = Annotated[str, AfterValidator(_file_stem)]


class PublishedColumn(Model):
    """A paper's figures, to stand beside ours."""

    of: str
    """One of the exhibit's metrics, or its `ratio` or `speed-up`."""
    source: str = Field(min_length=1)
    """The paper's table, figure or page."""
    where: Values = {}
    by: str
    values: Annotated[dict[str, float | str], BeforeValidator(_keyed_by_text), Field(min_length=1)]
    """For each value of `by`: a number in base units, or the id of the claim that holds it."""


class Exhibit(Model):
    metric: Annotated[Names, Field(min_length=1)]
    where: Values = {}
    rows: Names | None = None
    """By default every setting that varies."""
    columns: str | None = None
    """By default `variant`, unless that is among the rows."""
    baseline: Pick | None = None
    """The first metric is set against it."""
    compare: Literal["ratio", "speed-up"] = "ratio"
    """Each value over the baseline's, or the baseline's over each value."""
    published: list[PublishedColumn] = []
    plot: Literal["lines", "bars"] | None = None
    x: str | None = None
    """By default the last of the rows."""
    y: Names = []
    """A panel for each; by default the first metric."""
    panels: str | None = None
    """A panel for each value of this setting."""
    log: Annotated[list[Literal["x", "y"]], _ONE_OR_MORE] = []
    title: str = ""
    caption: str = ""
    notes: Names = []
    labels: Annotated[
        dict[str, Annotated[str, Field(min_length=1)]], BeforeValidator(_keyed_by_text)
    ] = {}
    """Words to show for metrics, settings and their values."""

    @property
    def quantities(self) -> list[str]:
        """In the order of their columns."""
        first, *others = self.metric
        return [first, *([self.compare] if self.baseline else []), *others]

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        lists = {"metric": self.quantities, "rows": self.rows or [], "y": self.y}
        for key, names in (lists | {"labels": list(self.labels.values())}).items():
            if twice := [name for name in names if names.count(name) > 1]:
                raise ValueError(f"{key}: '{twice[0]}' is there twice")
        if self.columns in (self.rows or ()):
            raise ValueError(f"columns: '{self.columns}' is already among the rows")
        if self.compare != "ratio" and not self.baseline:
            raise ValueError("compare: needs a `baseline`")
        for key, names in {"y": self.y, "published": [p.of for p in self.published]}.items():
            if strange := [name for name in names if name not in self.quantities]:
                raise ValueError(f"{key}: {unknown('column', strange[0], self.quantities)}")
        if not self.plot and (self.x or self.y or self.panels or self.log):
            raise ValueError("`x`, `y`, `panels` and `log` need `plot: lines` or `plot: bars`")
        if self.plot == "bars" and "x" in self.log:
            raise ValueError("log: bars have no logarithmic x axis")
        return self
