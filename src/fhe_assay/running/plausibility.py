"""What no honest reply says. A run and `assay backend check` apply the same rules."""

from collections.abc import Iterator, Sequence

from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.protocol import Key, ReplyLine, RlweKey
from fhe_assay.system.errors import Vetted

# A clock may tick as seldom as every 10 ms, and runtimes have helper threads.
_TICK_SECONDS = 0.01
_WALL_SLACK, _CPU_SLACK = 1.01, 1.5
# Several ticks, since a busy machine keeps a process waiting.
_SURELY_TICKS_SECONDS = 0.1
_SHORTEST_SECONDS = 1e-9
# A size may be of something made earlier; beyond that, no memory is written faster.
_MOST_BYTES, _MOST_BYTES_A_SECOND = 1e11, 1e11
_MOST_COUNTED = 2.0**53
_NEVER_NEGATIVE = ("s", "B", "cycle", "count", "ratio")


def reply_fault(line: ReplyLine, elapsed: float, threads: int, *, timed: bool) -> Vetted | None:
    """The first impossible figure of a reply that came `elapsed` seconds after its request."""
    figures = list(line.metrics.items())
    for stage, spent in line.stages.items():
        figures += [(f"{stage}_wall", spent.wall), (f"{stage}_cpu", spent.cpu)]
    for name, value in figures:
        if why := _objection(name, value, elapsed, threads, timed):
            unit = default_unit(name)
            if unit in ("s", "B"):
                return Vetted(f"{value:.4g} {unit} for '{name}', {why}")
            # A backend's own metric may be one of the user's values.
            return Vetted(f"a value for '{name}' {why}", f"{value:.4g} for '{name}', {why}")
    return next(_stopped_clocks(line), None) if timed else None


def _objection(name: str, value: float, elapsed: float, threads: int, timed: bool) -> str:
    unit = default_unit(name)
    if value < 0 and (unit in _NEVER_NEGATIVE or name.endswith(("mae", "error"))):
        return "which is below zero"
    if name.endswith("_wall") and value > _WALL_SLACK * elapsed + _TICK_SECONDS:
        return f"but the whole request took {elapsed:.3g} s"
    if timed and name.endswith("_cpu") and value > most_cpu(elapsed, threads):
        return (
            f"but the whole request took {elapsed:.3g} s with a thread limit of {threads}: "
            "the time is false, or it ignores the thread limit"
        )
    if timed and name.endswith(("_cpu", "_wall")) and 0 < value < _SHORTEST_SECONDS / 2:
        return "which is less than any clock can show"
    most = _MOST_BYTES + _MOST_BYTES_A_SECOND * elapsed if unit == "B" else _MOST_COUNTED
    return "which is past belief" if unit in _NEVER_NEGATIVE and value > most else ""


def most_cpu(wall: float, threads: int) -> float:
    """The most CPU time that fits into a request of this length."""
    return threads * (_CPU_SLACK * wall + 2 * _TICK_SECONDS)


def _stopped_clocks(line: ReplyLine) -> Iterator[Vetted]:
    """A coarse clock shows zero only for a stage that the other clock shows to be short."""
    for stage, spent in line.stages.items():
        if min(spent.cpu, spent.wall) == 0 and max(spent.cpu, spent.wall) > _SURELY_TICKS_SECONDS:
            yield Vetted(
                f"{spent.cpu:.3g} s of CPU time and {spent.wall:.3g} s of wall time for '{stage}'"
            )


def key_fault(keys: Sequence[Key], ring_degree: int | None, *, encrypts: bool) -> str:
    """Why these cannot be the keys that one backend made for the case; empty if they can."""
    if keys and not encrypts:
        return "keys, but its backend.yaml says `encrypts: false`; remove one or the other"
    rings = [key for key in keys if isinstance(key, RlweKey)]
    for key in rings:
        if (key.hamming_weight or 0) > key.ring_degree:
            return f"a secret of weight {key.hamming_weight} at ring degree {key.ring_degree}"
    degrees = sorted({key.ring_degree for key in rings})
    if ring_degree and degrees and ring_degree not in degrees:
        return (
            f"keys at ring degree {', '.join(map(str, degrees))}, not the {ring_degree} asked "
            "for; it must use the parameters of the set-up, or decline them"
        )
    return ""
