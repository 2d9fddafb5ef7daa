"""What all formats share: a strict base model, the vocabulary, and readable refusals."""

import typing
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from fhe_assay.system.errors import InputError, unknown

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


def validated(model: type[M], content: object, source: object, key: str = "") -> M:
    """Check `content`, or raise one InputError that names source, key and value."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing: the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{source}: {_describe(model, first, key)}") from None


def _describe(model: type[BaseModel], fault: ErrorDetails, key: str) -> str:
    place = fault["loc"]
    if fault["type"] == "extra_forbidden":
        problem = unknown("key", place[-1], _keys_at(model, place[:-1]))
        place = place[:-1]
    elif fault["type"] == "missing":
        problem = "this key is required"
    else:
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "string_pattern_mismatch" and "\\w" in problem:
            problem = "a name may hold only letters, digits, '_', '.' and '-'"
        if fault["type"] != "value_error" or not isinstance(fault["input"], Mapping):
            problem += f" (got {fault['input']!r:.200})"
    for part in place:
        key += f"[{part}]" if isinstance(part, int) else f".{part}"
    return f"{key.lstrip('.')}: {problem}" if key else problem


def _keys_at(model: type[BaseModel], place: tuple[int | str, ...]) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_within(model.model_fields[part].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_within(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, typing.get_args(annotation))), None)
