"""Reads YAML as people mean it: `1e-4` and `2^15` are numbers, and a repeated key is an error."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from fhe_assay.schema.base import Invalid, M, Place, validated
from fhe_assay.system.errors import InputError
from fhe_assay.system.files import as_text

MAX_BYTES = 4 * 2**20
MAX_NESTING = 50
MAX_VALUES = 1_000_000
"""With aliases expanded."""

_TOO_DEEP = f"nesting is past the limit of {MAX_NESTING} levels"
# YAML 1.1 reads `no` as false, `010` as 8, `1:30` as 90 and `2024-01-01` as a date.
_SCALARS = {
    "tag:yaml.org,2002:null": r"~|null|Null|NULL|",
    "tag:yaml.org,2002:bool": r"true|True|TRUE|false|False|FALSE",
    "tag:yaml.org,2002:int": r"[-+]?\d[\d_]*",
    "tag:yaml.org,2002:float": r"[-+]?(\d[\d_]*(\.\d*)?|\.\d+)([eE][-+]?\d+)?",
    "!power": r"(-?)(\d{1,3}) ?(?:\^|\*\*) ?(-?\d{1,3})(?: ?([-+] ?\d+))?",
    "tag:yaml.org,2002:merge": r"<<",
}
# What copying from a web page or a word processor leaves behind, and YAML's errors do not name.
_STRAYS = {
    r"^ *\t": "indent with spaces, not tabs",
    r"[\u00a0\u202f\u200b]": "replace its no-break or zero-width space with an ordinary one",
    r"^```": "remove the ``` lines",
    r"[“”‘’]": "use straight quotation marks",
}


class _Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}


class _Dumper(yaml.SafeDumper):
    """Quotes the text that the loader would take for a number."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


def _power(_: _Loader, node: yaml.Node) -> Any:
    sign, base, exponent, offset = re.findall(_SCALARS["!power"], node.value)[0]
    return int(f"{sign}1") * int(base) ** int(exponent) + int(offset.replace(" ", "") or 0)


for _tag, _pattern in _SCALARS.items():
    _Loader.add_implicit_resolver(_tag, re.compile(f"^(?:{_pattern})$"), None)
_Dumper.yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers
_Loader.add_constructor("!power", _power)
_Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(node.value.replace("_", "")))


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as stream:
            raw = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path}: it is over the size limit of {MAX_BYTES >> 20} MiB")
    if "\0" in (text := as_text(raw)):
        raise InputError(f"{path}: it is binary, or UTF-16 with no byte-order mark; save as UTF-8")
    return parse_yaml(text, path)


def parse_yaml(text: str, source: object) -> Any:
    try:
        _check_structure(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise InputError(f"{source}: {_explained(error, text)}") from None
    except (yaml.YAMLError, ValueError, ArithmeticError, LookupError) as error:
        raise InputError(f"{source}: not valid YAML: {' '.join(str(error).split())}") from None


def load(model: type[M], path: Path) -> M:
    content = read_yaml(path)
    if not isinstance(content, dict):
        raise InputError(
            f"{path}: expected `key: value` lines, with {', '.join(model.model_fields)}"
        )
    try:
        return validated(model, content, path)
    except Invalid as error:
        raise InputError(f"{path}: line {line_of(path, error.place)}: {error.problem}") from None


def line_of(path: Path, place: Place) -> int:
    """In a file that has been read: the line of a key, or of as much of the way as is written."""
    node, line = _tree(path.read_bytes()), 0
    for part in place:
        steps: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.MappingNode):
            steps = {str(key.value): (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            steps = {str(index): (item, item) for index, item in enumerate(node.value)}
        if str(part) not in steps:
            break
        start, node = steps[str(part)]
        line = start.start_mark.line
    return line + 1


@functools.lru_cache(maxsize=1)
def _tree(raw: bytes) -> Any:
    return yaml.compose(as_text(raw), _Loader)


def parse_scalar(text: str) -> int | float | str:
    """The number that a study file would read here, or else the text."""
    kinds = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float", "!power")
    if not any(re.fullmatch(_SCALARS[kind], text) for kind in kinds):
        return text
    try:
        number: int | float = yaml.load(text, _Loader)
    except (ValueError, ArithmeticError):
        return text
    return number


def dump_yaml(content: object) -> str:
    return yaml.dump(
        content, Dumper=_Dumper, sort_keys=False, default_flow_style=None, allow_unicode=True
    )


@dataclass
class _Collection:
    anchor: str | None
    first_value: int
    keys: set[str] | None
    """None for a list."""
    children: int = 0


def _check_structure(text: str) -> None:
    """Runs on the parser's events, since building a deep or self-multiplying tree is the harm."""
    opened: list[_Collection] = []
    sizes: dict[str | None, float] = {}
    values = 0.0

    def refuse(problem: str) -> yaml.MarkedYAMLError:
        mark: Any = event.start_mark  # The C parser's has the same fields under another class.
        return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)

    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            closed = opened.pop()
            sizes[closed.anchor] = values - closed.first_value
        if not isinstance(event, yaml.NodeEvent):
            continue
        if opened:
            parent = opened[-1]
            is_key = parent.children % 2 == 0
            if is_key and parent.keys is not None and isinstance(event, yaml.ScalarEvent):
                if event.value in parent.keys:
                    raise refuse(f"the key '{event.value}' is repeated")
                parent.keys.add(event.value)
            parent.children += 1
        if isinstance(event, yaml.CollectionStartEvent):
            keys: set[str] | None = set() if isinstance(event, yaml.MappingStartEvent) else None
            opened.append(_Collection(event.anchor, int(values), keys))
            # An alias inside its own anchor would never end.
            sizes[event.anchor] = float("inf")
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_NESTING:
            raise refuse(_TOO_DEEP)
        if values > MAX_VALUES:
            raise refuse(f"with aliases expanded, it is over the limit of {MAX_VALUES:,} values")


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    if error.problem_mark is None:
        return str(error.problem)
    last = error.problem_mark.line
    if "nesting depth" in str(error.problem):  # The parser looks ahead, and may stop first.
        return f"line {last + 1}: {_TOO_DEEP}"
    if type(error) is not yaml.MarkedYAMLError:
        for number, line in list(enumerate(text.split("\n"), 1))[max(last - 1, 0) : last + 1]:
            for pattern, remedy in _STRAYS.items():
                if re.search(pattern, line):
                    return f"line {number}: {remedy} ({error.problem})"
    return f"line {last + 1}: {error.problem}"
