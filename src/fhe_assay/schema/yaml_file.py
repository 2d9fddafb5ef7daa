"""Reads YAML as people mean it: `1e-4` and `2^15` are numbers, and a repeated key is an error."""

import codecs
import re
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from fhe_assay.errors import InputError
from fhe_assay.schema.base import M, validated

_MERGE = "tag:yaml.org,2002:merge"
# YAML 1.1 reads `no` as false, `010` as 8, `1:30` as 90 and `2024-01-01` as a date.
_SCALARS = {
    "tag:yaml.org,2002:null": r"~|null|Null|NULL|",
    "tag:yaml.org,2002:bool": r"true|True|TRUE|false|False|FALSE",
    "tag:yaml.org,2002:int": r"[-+]?\d[\d_]*",
    "tag:yaml.org,2002:float": r"[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?",
    "!power": r"-?\d{1,3}\^-?\d{1,3}([-+]\d+)?",
    _MERGE: r"<<",
}


class _Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE:
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"the key '{key.value}' is repeated", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _power(_: object, node: yaml.Node) -> Any:
    sign, base, exponent, offset = re.findall(r"(-?)(\d+)\^(-?\d+)(.*)", node.value)[0]
    return int(f"{sign}1") * int(base) ** int(exponent) + int(offset or 0)


for _tag, _pattern in _SCALARS.items():
    _Loader.add_implicit_resolver(_tag, re.compile(f"^(?:{_pattern})$"), None)
_Loader.add_constructor("!power", _power)
_Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(node.value.replace("_", "")))


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(_decode(path.read_bytes()), _Loader)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{path}: {line}{error.problem}") from None
    except (yaml.YAMLError, ValueError, ArithmeticError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None


def load(model: type[M], path: Path) -> M:
    content = read_yaml(path)
    if not isinstance(content, dict):
        raise InputError(
            f"{path}: expected `key: value` lines, with {', '.join(model.model_fields)}"
        )
    return validated(model, content, path)


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
