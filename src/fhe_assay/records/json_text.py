"""JSON laid out for version control: a line for each metric, not for each number."""

import json

from pydantic import JsonValue

# A record's metrics are four mappings down: record, variants, variant, metrics.
_OPEN_LEVELS = 4


def json_text(value: JsonValue, level: int = 0) -> str:
    """Outer mappings and top-level lists get a line for each entry; the rest stays inline."""
    if level < _OPEN_LEVELS and isinstance(value, dict) and value:
        lines = [f"{_inline(key)}:{json_text(item, level + 1)}" for key, item in value.items()]
        return _block("{", lines, "}")
    if level == 1 and isinstance(value, list) and value:
        return _block("[", [_inline(item) for item in value], "]")
    return _inline(value)


def _block(opening: str, lines: list[str], closing: str) -> str:
    """With no indentation, which would be a twentieth of a run's records."""
    return f"{opening}\n" + ",\n".join(lines) + closing


def _inline(value: JsonValue) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
