"""Asks the studies a question, and ranks what they offer."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fhe_assay.advice.api import Adviser, Costs, Option
from fhe_assay.advice.costs import Origin, Source
from fhe_assay.analysis.marks import MEANINGS
from fhe_assay.schema.base import Model
from fhe_assay.system.errors import AssayError
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog
from fhe_assay.workload.imports import defines


@dataclass(frozen=True)
class Crossover:
    """The fastest option from this bandwidth, or this count of values, up to the next one's."""

    start: float
    option: Option


@dataclass(frozen=True)
class Answer:
    kind: str
    question: Model
    options: Sequence[Option]
    """Best first."""
    costs: Origin | None
    """Where the unit costs came from; None if there were none."""
    crossovers: Sequence[Crossover] = field(default=())

    @property
    def recommended(self) -> Option | None:
        """None also where options meet the request but nothing tells which is fastest."""
        best = self.leader
        return best if best and (best.seconds is not None or best.work is not None) else None

    @property
    def leader(self) -> Option | None:
        return next((option for option in self.options if option.eligible), None)

    @property
    def nearest(self) -> Option | None:
        return None if self.leader else next((o for o in self.options if o.safe), None)

    @property
    def calibrations(self) -> list[Path]:
        """The study files whose runs would time the options on this machine."""
        local = self.costs is not None and self.costs.this_machine
        fit = (option for option in self.options if not option.objection)
        untimed = (o for o in fit if o.borrowed or not (local and o.seconds))
        names = dict.fromkeys(o.calibration for o in untimed if o.safe or not o.security)
        return [shipped("configs") / "advise" / name for name in names]


def ask(kind: str, question: Model, sources: Sequence[Source]) -> Answer:
    """Price the options with the first source that can time one that fits, or else a safe one."""
    advisers = [advise(question) for advise in _answering(kind)]
    if not advisers:
        raise AssayError(f"no installed study gives advice on '{kind}'")

    def priced(costs: Costs) -> list[Option]:
        return [option for adviser in advisers for option in adviser(costs)]

    falling_short = None
    for asked in sources:
        options = priced(asked)
        if (source := asked.unmixed()) is not asked:
            options = priced(source)
        if timed := [option for option in options if option.seconds is not None and option.safe]:
            options = [_marked(option, source) for option in options]
            answer = Answer(kind, question, sorted(options, key=_rank), source.describe())
            if any(option.eligible for option in timed):
                return answer
            falling_short = falling_short or answer
    return falling_short or Answer(kind, question, sorted(priced(lambda _: ()), key=_rank), None)


def _marked(option: Option, source: Source) -> Option:
    marks = source.marks(option.backend)
    notes = (f"{mark.capitalize()}: {option.backend}. {MEANINGS[mark]}" for mark in marks)
    return replace(option, marks=marks, notes=[*option.notes, *notes])


def _answering(kind: str) -> Iterator[Callable[[Model], Adviser]]:
    for study in catalog.studies().values():
        for workload in list(study.workloads.values())[:1]:
            package = workload.name.rsplit(".", 2)[0]
            module = catalog.Module(f"{package}.advice", workload.path.parents[1] / "advice.py")
            if module.path.is_file() and defines(module, kind):
                yield getattr(module.load(), kind)


def _rank(option: Option) -> tuple[object, ...]:
    seconds, work = (math.inf if x is None else x for x in (option.seconds, option.work))
    size = option.facts.get("upload_bytes") or 0
    fitness = not option.safe, bool(option.objection), option.shortfall
    return *fitness, seconds, option.borrowed, work, size
