"""JSON laid out for version control: a line for each metric, not for each number."""

import json

from pydantic import JsonValue

# A record's metrics are four mappings down: record, variants, variant, metrics.
_OPEN_LEVELS = 4


def json_text(value: JsonValue, level: int = 0) -> str:
    """Outer mappings and top-level lists get a line for each entry; the rest stays inline."""
    if level < _OPEN_LEVELS and isinstance(value, dict) and value:
        lines = [f"{_inline(key)}: {json_text(item, level + 1)}" for key, item in value.items()]
        return _block("{", lines, "}", level)
    if level == 1 and isinstance(value, list) and value:
        return _block("[", [_inline(item) for item in value], "]", level)
    return _inline(value)


def _block(opening: str, lines: list[str], closing: str, level: int) -> str:
    margin = "\n" + " " * level
    return opening + ",".join(f"{margin} {line}" for line in lines) + margin + closing


def _inline(value: JsonValue) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
