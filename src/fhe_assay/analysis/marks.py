"""What a reader must know of the build and the machine behind a number."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from fhe_assay.schema.record import BackendBuild, Machine

Mark = Literal["unencrypted", "unoptimised", "own installation", "third-party build"]

MEANINGS: dict[Mark, str] = {
    "unencrypted": "The backend works in cleartext.",
    "unoptimised": "It was compiled for debugging, and judges no claim.",
    "own installation": "The library is the user's copy, of unknown version and compiler flags.",
    "third-party build": "Another project compiled it, so its times do not rank the library.",
}


def marks_of(builds: Iterable[BackendBuild], *, timed: bool = True) -> frozenset[Mark]:
    """Who compiled a pinned version bears on its times alone."""
    found: set[Mark] = set()
    for build in builds:
        holds: dict[Mark, bool] = {
            "unencrypted": not build.encrypts,
            "unoptimised": build.unoptimised,
            "own installation": build.own_installation,
            "third-party build": timed and bool(build.built_by),
        }
        found |= {mark for mark, true in holds.items() if true}
    return frozenset(found)


def in_order(marks: Collection[Mark]) -> list[Mark]:
    return [mark for mark in MEANINGS if mark in marks]


def particulars(build: BackendBuild) -> str:
    """What sets a build apart from a plain one, in brackets to follow its name."""
    words: list[str] = [*in_order(marks_of([build], timed=False))]
    words += [f"third-party build by {build.built_by}"] if build.built_by else []
    words += [f"{name}={value}" for name, value in build.variables.items()]
    return f" ({', '.join(words)})" if words else ""


class Condition(NamedTuple):
    """Times are comparable only where they agree in each kind of these."""

    kind: Literal["machines", "thread counts"]
    name: str
    described: str


def conditions_of(machine: Machine, threads: int) -> frozenset[Condition]:
    name, count = f"machine {machine.label}", f"{threads} thread{'s' * (threads > 1)}"
    hardware = f"{machine.cpu}, {machine.cores} cores, {machine.memory_gb} GB"
    where = Condition("machines", name, f"{name} ({hardware})")
    return frozenset((where, Condition("thread counts", count, count)))


def differing(conditions: Collection[Condition]) -> list[Condition]:
    """Those that meet another of their kind."""
    return sorted(
        {a for a in conditions for b in conditions if a.kind == b.kind and a.name != b.name}
    )
