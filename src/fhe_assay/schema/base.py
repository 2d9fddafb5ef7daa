"""What all formats share: a strict base model, the vocabulary, and readable refusals."""

import re
import typing
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from fhe_assay.system.errors import InputError, suggestion, unknown

Scale = Literal["quick", "standard", "paper"]
Status = Literal["ok", "wrong", "failed", "skipped"]
Basis = Literal["measured", "simulated", "modelled", "published"]
Security = Literal["", "128-bit", "128-bit-2018", "library-claimed", "below-128", "toy", "broken"]
Combine = Literal["median", "mean", "max", "min", "sum"]

SCALES: tuple[Scale, ...] = typing.get_args(Scale)
MODEL_BACKEND = "model"

Name = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=80)]
"""Safe as one part of a path and as a word of a command."""
Sha256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Model(BaseModel):
    """Immutable, and refuses keys it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


M = TypeVar("M", bound=BaseModel)
Place = tuple[int | str, ...]
"""The keys and indices that lead to a value."""


class Invalid(InputError):
    def __init__(self, source: object, problem: str, place: Place) -> None:
        super().__init__(f"{source}: {problem}")
        self.problem, self.place = problem, place


def validated(model: type[M], content: object, source: object, key: str = "") -> M:
    """Check `content`, or raise one InputError that names source, key and value."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing: the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise Invalid(source, *_describe(model, first, key)) from None


def dotted(place: Place, start: str = "") -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in place)
    return (start + "".join(parts)).lstrip(".")


def _describe(model: type[BaseModel], fault: ErrorDetails, key: str) -> tuple[str, Place]:
    extra = fault["type"] == "extra_forbidden"
    model, place = _followed(model, fault["loc"][:-1] if extra else fault["loc"])
    key = dotted(place, key)
    if extra:
        known = [field.alias or name for name, field in model.model_fields.items()]
        problem, place = unknown("key", fault["loc"][-1], known), (*place, fault["loc"][-1])
    elif fault["type"] == "missing":
        problem = "this key is required"
    else:
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "string_pattern_mismatch" and "\\w" in problem:
            problem = "a name may hold only letters, digits, '_', '.' and '-'"
        if fault["type"] == "model_type":
            problem = "expected `key: value` lines"
        if fault["type"] != "value_error" or not isinstance(fault["input"], Mapping):
            problem += f" (got {fault['input']!r:.200})"
        if fault["type"] == "literal_error" and isinstance(fault["input"], str):
            choices = re.findall("'([^']+)'", fault["ctx"]["expected"])
            problem = f"{problem}; {suggestion(fault['input'], choices)}".rstrip("; ")
    return f"{key}: {problem}" if key else problem, place


def _followed(model: type[BaseModel], place: Place) -> tuple[type[BaseModel], Place]:
    """The model at a place, and the place without the names of a union's members."""
    members: dict[object, type[BaseModel]] = {}
    written = []
    for part in place:
        if part in members:
            model = members[part]
            continue
        written.append(part)
        if isinstance(part, str) and part in model.model_fields:
            within = _models_within(model.model_fields[part].annotation)
            members = {each.__name__: each for each in within}
            model = within[0] if within else model
    return model, tuple(written)


def _models_within(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for each in typing.get_args(annotation) for model in _models_within(each)]
