"""An answer as text for people, and as JSON."""

import json
import math
import os
import shlex
from dataclasses import asdict
from pathlib import Path

from fhe_assay.advice.answer import Answer
from fhe_assay.advice.api import Fact, Option
from fhe_assay.advice.link import ONLY_SAMPLED
from fhe_assay.system.digits import rounded_up

FORMAT = 1

_SECONDS = ((86400, "d"), (3600, "h"), (1, "s"), (1e-3, "ms"), (1e-6, "µs"))
_HEADINGS = {
    "memory_bytes": "memory",
    "upload_bytes": "upload",
    "keys_seconds": "key time",
    "key_bytes": "keys",
}
_BYTES = ((1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B"))


def run_command(config: Path, workdir: Path, *more: str) -> str:
    path = min(os.path.relpath(config), str(config.absolute()), key=len)
    place = () if workdir == Path() else ("--workdir", str(workdir))
    return shlex.join(("assay", "run", "--config", path, *more, *place))


def as_json(answer: Answer, workdir: Path, written: Path | None) -> str:
    content = {
        "format": FORMAT,
        "question": {"kind": answer.kind, **answer.question.model_dump(mode="json")},
        "unit_costs": answer.costs and asdict(answer.costs),
        "recommended": answer.recommended and _entry(answer.recommended),
        "nearest": answer.nearest and _entry(answer.nearest),
        "why": " ".join(_why(answer)) or None,
        "options": [_entry(option) for option in answer.options],
        "crossovers": [
            {
                "from_values" if answer.kind == "lookup" else "from_bandwidth": crossover.start,
                "option": answer.options.index(crossover.option),
            }
            for crossover in answer.crossovers
        ],
        "record_costs_with": _recording_commands(answer, workdir),
        "study_file": written and str(written),
    }
    return json.dumps(content, indent=1, allow_nan=False)


def as_text(answer: Answer, workdir: Path) -> str:
    notes = dict.fromkeys(note for option in answer.options for note in option.notes)
    winners = _winners_by_count if answer.kind == "lookup" else _winners_by_bandwidth
    paragraphs = [[_verdict(answer), *_why(answer)], _table(answer), winners(answer), [*notes]]
    paragraphs.append(_provenance(answer, workdir))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _entry(option: Option) -> dict[str, object]:
    return {
        "variant": option.variant,
        "backend": option.backend,
        "security": option.security,
        **option.facts,
        "seconds": option.seconds,
        "marks": list(option.marks),
        "eligible": option.eligible,
        "objection": _objection(option),
        "notes": list(option.notes),
    }


def _objection(option: Option) -> str:
    if option.security and not option.safe:
        return "not secure"
    return option.objection or ("" if option.security else "security not on record")


def _title(option: Option) -> str:
    degree = option.facts.get("ring_degree")
    title = f"{option.variant} on {option.backend}" + (
        f" at ring degree {degree}" if degree else ""
    )
    title += f" with {limbs} limbs" if (limbs := option.facts.get("limbs")) else ""
    return f"{title} ({', '.join(option.marks)})" if option.marks else title


def _verdict(answer: Answer) -> str:
    if best := answer.recommended:
        if best.seconds is None:
            return f"Use {_title(best)}: it takes the least counted work."
        count = getattr(answer.question, "values", 1) if answer.kind == "lookup" else 1
        for_all = f" for all {count:,} values" if count > 1 else ""
        return f"Use {_title(best)}: about {_quantity(best.seconds, _SECONDS)}{for_all}."
    if answer.leader:
        return (
            f"Without unit costs none is known to be fastest; {_title(answer.leader)} sends least."
        )
    if nearest := answer.nearest:
        return f"Nothing meets the request. The nearest is {_title(nearest)}: {nearest.objection}."
    return "Nothing meets the request."


def _why(answer: Answer) -> list[str]:
    best = answer.recommended
    if not (best and best.why):
        return _faster_without_a_bound(answer)
    lines, named = [best.why], None
    if _needs_client(best):
        named = next((o for o in answer.options if o.eligible and not _needs_client(o)), None)
        lines.insert(0, f"That needs a client that holds x in the clear. {_on_the_server(named)}")
    others = (o for o in answer.options if o.eligible and o.method != best.method)
    if (second := next(others, None)) and second.seconds and second is not named:
        time = _quantity(second.seconds, _SECONDS)
        lines.append(f"The next method, {_title(second)}, takes about {time}{_proviso(second)}.")
    return lines + _faster_without_a_bound(answer)


def _faster_without_a_bound(answer: Answer) -> list[str]:
    best = answer.recommended
    unproved = (o for o in answer.options if o.safe and o.objection == ONLY_SAMPLED)
    other = min(unproved, key=lambda option: option.seconds or math.inf, default=None)
    if not (best and best.seconds and other and other.seconds and other.seconds < best.seconds):
        return []
    time = _quantity(other.seconds, _SECONDS)
    return [f"{_title(other)} takes about {time}, but its error has no bound."]


def _needs_client(option: Option) -> bool:
    return option.facts.get("input_from") == "client"


def _proviso(option: Option) -> str:
    return ", if the client holds x in the clear" * _needs_client(option)


def _on_the_server(option: Option | None) -> str:
    if option is None:
        return "No option below meets the request for a value that the server computed."
    time = f": about {_quantity(option.seconds, _SECONDS)}" if option.seconds else ""
    return f"For a value that the server computed, use {_title(option)}{time}."


def _table(answer: Answer) -> list[str]:
    rows: list[dict[str, Fact]] = [
        {"variant": o.variant, "backend": o.backend, "security": o.security or None}
        | {**o.facts, "time_seconds": o.seconds, "marks": ", ".join(o.marks) or None}
        | {"objection": _objection(o) or None}
        for o in answer.options
    ]
    names = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
    lines = [""] * (len(rows) + 1)
    for name in (n for n in names if any(row.get(n) is not None for row in rows)):
        heading = _HEADINGS.get(name, name.removesuffix("_seconds").replace("_", " "))
        cells = [heading, *(_cell(name, row.get(name)) for row in rows)]
        width = max(map(len, cells))
        numeric = any(isinstance(row.get(name), int | float) for row in rows)
        for index, cell in enumerate(cells):
            lines[index] += f"{cell.rjust(width) if numeric else cell.ljust(width)}  "
    return [line.rstrip() for line in lines if line]


def _cell(name: str, value: Fact) -> str:
    if value is None:
        return "" if name in ("marks", "objection") else "-"
    if isinstance(value, str):
        return value
    if name.endswith(("_seconds", "_bytes")):
        return _quantity(value, _SECONDS if name.endswith("_seconds") else _BYTES)
    if name.endswith("_bound"):
        return rounded_up(value)
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _quantity(value: float, units: tuple[tuple[float, str], ...]) -> str:
    size, unit = next((entry for entry in units if value >= entry[0]), units[-1])
    return f"{float(f'{value / size:.3g}'):g} {unit}" if value else "0"


def _winners_by_count(answer: Answer) -> list[str]:
    if len(answer.crossovers) < 2:
        return ["No other method wins at any larger count." for _ in answer.crossovers]
    later = answer.crossovers[1]
    return [
        f"From {later.start:,} values, {_title(later.option)} is faster{_proviso(later.option)}."
    ]


def _winners_by_bandwidth(answer: Answer) -> list[str]:
    if len(answer.crossovers) < 2:
        return [f"{_title(c.option)} is fastest at every bandwidth." for c in answer.crossovers]
    first, *later = answer.crossovers
    return [
        "Fastest by bandwidth:",
        f"  below {_quantity(later[0].start, _BYTES)}/s: {_title(first.option)}",
        *(f"  from {_quantity(c.start, _BYTES)}/s: {_title(c.option)}" for c in later),
    ]


def _provenance(answer: Answer, workdir: Path) -> list[str]:
    commands = [f"  {command}" for command in _recording_commands(answer, workdir)]
    if answer.costs is None:
        lead = "No times: neither this machine nor a reference run has the unit costs on record."
        return [lead, "Record them with:", *commands] if commands else []
    costs = answer.costs
    machine = "this machine" if costs.this_machine else f"another machine, {costs.cpu}"
    runs = f"the run{'s' * (len(costs.runs) > 1)} {', '.join(map(repr, costs.runs))}"
    lines = [f"Times are modelled for one thread, from unit costs of {machine}, in {runs}."]
    if not costs.this_machine:
        return [*lines, "Record this machine's with:", *commands] if commands else lines
    return [*lines, "To time the remaining options too:", *commands] if commands else lines


def _recording_commands(answer: Answer, workdir: Path) -> list[str]:
    return [run_command(path, workdir, "--name", "costs") for path in answer.calibrations]
