"""An exhibit's table as booktabs LaTeX."""

import re
import textwrap

from fhe_assay.exhibits.grid import Cell, Grid
from fhe_assay.exhibits.latex_text import escaped

_ROWS_A_PAGE = 44
_LONG_LABEL = 36
_SHORT_HEADING = 10
_SIGNS = {
    "modelled": "m",
    "simulated": "s",
    "published": "p",
    "below-128": "b",
    "toy": "t",
    "broken": "x",
    "unencrypted": "u",
    "unoptimised": "d",
    "own installation": "o",
    "third-party build": "w",
    "mixes machines": "h",
}
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def as_latex(grid: Grid, label: str) -> str:
    """One float, or several where the rows would run off the page."""
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for start in range(0, max(1, len(grid.rows)), _ROWS_A_PAGE):
        rows = grid.rows[start : start + _ROWS_A_PAGE]
        lines += [r"\begin{table*}", r"\centering"]
        if start:
            lines += [
                r"\addtocounter{table}{-1}",
                rf"\caption[]{{{escaped(grid.title)}, continued.}}",
            ]
        else:
            lines += [rf"\caption{{{caption(grid)}}}", rf"\label{{tab:{key(label)}}}"]
        lines += [r"\footnotesize", *(_tabular(grid, rows) if rows else ())]
        last = start + _ROWS_A_PAGE >= len(grid.rows)
        if notes := _notes(grid, rows) + [escaped(note) for note in grid.notes if last]:
            lines += [r"\par\smallskip", r"\parbox{\linewidth}{\scriptsize", *notes, "}"]
        lines.append(r"\end{table*}")
    return "\n".join(lines) + "\n"


def caption(grid: Grid) -> str:
    """Without the number that the exhibit has in its own paper: LaTeX gives it another."""
    title = re.sub(r"^(Table|Fig\.|Figure) \d+[.:] (.)", lambda match: match[2].upper(), grid.title)
    return escaped(f"{title.rstrip('.')}. {grid.caption}")


def key(name: str) -> str:
    """Safe in a label and in a macro's name."""
    return re.sub(r"[^A-Za-z0-9_.+/-]", lambda match: f"u{ord(match[0]):x}", name)


def _tabular(grid: Grid, rows: list[list[Cell]]) -> list[str]:
    kinds = "".join(_column_kind(grid, column) for column in range(len(grid.header)))
    body = (" & ".join(map(_cell, row)) + r" \\" for row in rows)
    header = " & ".join(_heading(grid, column) for column in range(len(grid.header))) + r" \\"
    opening = [_SHRINK_TO_FIT, rf"\begin{{tabular}}{{@{{}}{kinds}@{{}}}}", r"\toprule"]
    return [*opening, header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}}"]


def _heading(grid: Grid, column: int) -> str:
    """On several lines where it would widen its column."""
    width = max(_SHORT_HEADING, *(len(row[column].text) for row in grid.rows))
    lines = [
        escaped(line) for line in textwrap.wrap(grid.header[column], width, break_long_words=False)
    ]
    if len(lines) < 2:
        return "".join(lines)
    side, stacked = "r" if grid.is_numeric(column) else "l", r"\\".join(lines)
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}"


def _column_kind(grid: Grid, column: int) -> str:
    if grid.is_numeric(column):
        return "r"
    return "p{20em}" if any(len(row[column].text) > _LONG_LABEL for row in grid.rows) else "l"


def _cell(cell: Cell) -> str:
    text = escaped(re.sub(r"^-(?=\d)", "−", cell.text) if cell.numeric else cell.text)
    if cell.basis == "modelled":
        text = rf"\textit{{{text}}}"
    if signs := [_SIGNS[mark] for mark in cell.marks] + list(map(str, cell.footnotes)):
        text += rf"\,\textsuperscript{{{','.join(signs)}}}"
    return rf"{text} {{\tiny({escaped(cell.interval)})}}" if cell.interval else text


def _notes(grid: Grid, rows: list[list[Cell]]) -> list[str]:
    cells = [cell for row in rows for cell in row]
    marks = {mark for cell in cells for mark in cell.marks}
    keyed = {sign: mark for mark, sign in _SIGNS.items() if mark in marks}
    keyed |= {
        str(n): grid.footnotes[n - 1] for n in sorted({n for c in cells for n in c.footnotes})
    }
    lines = [r"In brackets: 95\% interval."] if any(c.interval for c in cells) else []
    return lines + [
        rf"\textsuperscript{{{sign}}}\,{escaped(note.rstrip('.'))}." for sign, note in keyed.items()
    ]
