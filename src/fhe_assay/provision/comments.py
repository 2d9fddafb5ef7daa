"""A source file without its comments and layout. In doubt, the file stands as it is.

A highlighter's lexers will not do: they guess, change between releases, and take over a second.
"""

import ast
import functools
import re
import tomllib
from collections.abc import Callable
from pathlib import PurePath

import yaml

from fhe_assay.system import python_code

_COMMENT = r"//[^\n]*|/\*.*?\*/"
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n])+'"
# A run of operators is one token, since `a + +b` is not `a++ b`.
_PLAIN = r"[\w$]+|(?:[-+*%&|^<>=!~?:.#@]|/(?![/*]))+|\S"
_ACTING = re.compile(
    r"//(go:|export |extern |line )|/\*line |// *\+build|"
    r"/[/*]\s*(synthesis|synopsys|verilator|pragma|xilinx|altera|cadence|ambit|yosys)\b"
)
_IN_DIRECTIVE = re.compile(rf"({_STRING}|{_CHARACTER})|(?:{_COMMENT}|\\\n|\s)+", re.S)


class _Doubt(Exception):
    """The file may not mean what these rules would make of it."""


@functools.cache
def without_comments(name: str, content: bytes) -> str | None:
    """None for a file of an unknown kind, and for one whose every byte must count."""
    reader = _READERS.get(name) or _READERS.get(PurePath(name).suffix)
    try:
        return reader(content) if reader else None
    except (_Doubt, SyntaxError, ValueError, RecursionError, yaml.YAMLError):
        return None


def _python(content: bytes) -> str:
    words, docstrings = python_code.tokens(ast.parse(content))
    shebang = [repr(content.partition(b"\n")[0])] if content.startswith(b"#!") else []
    return " ".join(shebang + words + docstrings * python_code.reads_docstrings(set(words)))


def _braces(
    literals: str, doubts: str, *, directive: str = "", line_ends: str = ""
) -> Callable[[bytes], str]:
    """For a language with C's comments. `line_ends` matches the line ends that mean something."""
    line = rf"^[ \t]*{directive}(?:{_COMMENT}|{_STRING}|{_CHARACTER}|\\\n|[^\n])*"
    parts = (line if directive else "", _COMMENT, literals, _PLAIN, r"\n" if line_ends else "")
    pattern = "|".join(filter(None, parts))

    def read(content: bytes) -> str:
        text = content.decode().replace("\r\n", "\n")
        if "\r" in text or re.search(doubts, text):
            raise _Doubt
        kept = []
        for token in re.findall(pattern, text, re.S | re.M):
            if token.startswith(("//", "/*")) and not _ACTING.match(token):
                kept += ["\n"] * token.count("\n") if line_ends else []
            elif directive and token.lstrip(" \t").startswith(directive) and not line_ends:
                kept.append(_IN_DIRECTIVE.sub(lambda found: found[1] or " ", token).strip())
            elif token in ('"', "\\"):
                raise _Doubt
            else:
                kept.append(token)
        joined = "\0".join(kept) + "\0"
        return re.sub(line_ends, "", joined) if line_ends else joined

    return read


def _script(content: bytes, *, trailing: bool = True) -> str:
    """Shell, CMake or Make. From the first line that may open a longer text on, all counts."""
    lines = content.decode().split("\n")
    kept: list[str] = []
    for number, line in enumerate(lines):
        if re.search(r"LINENO|LIST_LINE", line):
            raise _Doubt
        continued = number > 0 and lines[number - 1].endswith("\\")
        if not continued and re.fullmatch(r" *(#( .*)?)?(?<!\\)", line):
            continue
        unquoted = re.sub(r"""\\.|"(?:[^"\\]|\\.)*"|'[^']*'""", "", line)
        nested = "$(" in line and '"' in line and line.count("(") != line.count(")")
        opening = re.search(r"<<|\[=*\[|`|\bdefine\b|\$'|#.*\\$", line)
        if nested or opening or re.search("[\"']", unquoted):
            return "\n".join(kept + lines[number:])
        plain = trailing and re.fullmatch(r"""((?:[^"'\\{#]|\{\w+\})*?) +# .*""", line)
        kept.append(plain[1] if plain else line)
    return "\n".join(kept)


def _toml(content: bytes) -> str:
    return ascii(tomllib.loads(content.decode()))


def _yaml(content: bytes) -> str:
    """Its events and not its values, as readers differ on what `no` or `010` is."""
    facts = ("anchor", "tag", "implicit", "value", "version")
    events = yaml.parse(content, yaml.SafeLoader)
    return ascii([(type(e).__name__, [getattr(e, fact, None) for fact in facts]) for e in events])


_c = _braces(
    rf"""\w*R"\(.*?\)"\w*|\.?\d(?:[eEpP][-+]|'\w|[\w.])*|\w*(?:{_STRING}|{_CHARACTER})\w*""",
    # Line numbers, trigraphs, raw strings with delimiters or in macros, and comments that
    # continue on the next line, precede a directive or stand in a header's name.
    r"""__LINE__|source_location|\?\?/|R"[^(\s"]+\(|#.*R"\(|\\\n.*R"\(|\\[ \t]+\n|"""
    r"""//.*\\\n|[*/]\\\n|\*/[ \t]*#|%:|include\s*<[^>\n]*/[/*]""",
    directive="#",
)
# A line's end may end a statement, but a blank line adds nothing. Cgo compiles comments.
_go = _braces(
    rf"`[^`]*`|{_STRING}|{_CHARACTER}",
    r'"C"|runtime\.Caller',
    line_ends=r"\A(\n\0)+|(?<=\0\n\0)(\n\0)+",
)
_rust = _braces(
    r"""\b[bc]?r"[^"]*"|\b[bc]?r#".*?"#|\w*"(?:[^"\\]|\\.)*"|\w*'(?:[^'\\]|\\.[^']*)'""",
    r"(?s)\b(line|column)!|Location::caller|r##|/\*((?!\*/).)*/\*|\A#!/",
)
# Every line counts: synthesis names cells by line number, and their order steers its mapping.
_verilog = _braces(rf"{_STRING}|\\\S+", r'"""|`".*/[/*]', directive="`", line_ends=r"(\n\0)+\Z")
_make = functools.partial(_script, trailing=False)

_READERS: dict[str, Callable[[bytes], str]] = {
    **dict.fromkeys((".c", ".h", ".cc", ".hh", ".cpp", ".hpp", ".cxx", ".cu", ".cuh"), _c),
    **dict.fromkeys((".sv", ".svh"), _verilog),
    **dict.fromkeys(("CMakeLists.txt", ".cmake", ".sh", ".bash"), _script),
    **dict.fromkeys(("Makefile", ".mk"), _make),
    **dict.fromkeys((".yaml", ".yml"), _yaml),
    ".go": _go,
    ".py": _python,
    ".rs": _rust,
    ".toml": _toml,
}
