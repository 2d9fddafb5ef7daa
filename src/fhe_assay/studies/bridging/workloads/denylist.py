"""The workload `denylist`: the set-up of a private membership test (§4.4.1), and its queries."""

from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import Field

from fhe_assay.api import InputError, Metric, Metrics, Task, Vetted, Wrong
from fhe_assay.circuits import Input, Program, PublicMod, WordType, total
from fhe_assay.circuits.circuit import Integers
from fhe_assay.readers import read_names
from fhe_assay.readers.remarks import Remarks
from fhe_assay.studies.bridging.base import CircuitWorkload
from fhe_assay.studies.bridging.bfv.ring import Ring
from fhe_assay.studies.bridging.bloom import Layout
from fhe_assay.studies.bridging.job import Job, JobParams, Sample

_QUERIES = 20_000

_read_names = lru_cache(1)(read_names)


class DenylistParams(JobParams):
    entries: int = Field(10_000, ge=1, le=100_000_000)
    """The first names of the list. Generated names make up for a shorter list, or for none."""
    hashes: int = Field(6, ge=1, le=32)
    false_positive_rate: float = Field(0.001, gt=0, lt=1)
    narrow_index: bool = False
    """Compare indices at the fewest bits that hold them, not at the width of the filter's words."""


def permute(order: list[Any], chunks: list[Any]) -> Any:
    """Listing 10: the filter's chunks, encrypted, in an order that only the client knows."""
    return [total((wanted == j) * chunk for j, chunk in enumerate(chunks)) for wanted in order]


def _generated(kind: str, count: int) -> list[str]:
    # No name can be registered under .invalid.
    return [f"{kind}-{number}.invalid" for number in range(count)]


def _layout(params: DenylistParams) -> Layout:
    slot_bits = params.plain_modulus.bit_length() - 1
    return Layout.holding(
        params.entries, params.false_positive_rate, params.ring_degree, slot_bits, params.hashes
    )


class Denylist(CircuitWorkload[DenylistParams]):
    summary = "Permutes a Bloom filter of names into an encrypted order, then queries it."
    Params = DenylistParams
    takes_data = True

    def validate(self, task: Task[DenylistParams]) -> None:
        params = task.params
        if Ring.default(params.ring_degree, params.plain_modulus).slots == 1:
            problem = f"{params.plain_modulus} allows no batching at ring_degree"
            raise InputError(Vetted(f"params.plain_modulus: {problem} {params.ring_degree}"))
        if task.data_at_hand:
            _read_names(task.data_file(), task.data)

    def job(self, task: Task[DenylistParams]) -> Job:
        layout = _layout(task.params)
        width = max(1, (layout.chunks - 1).bit_length()) if task.params.narrow_index else None
        arguments = {
            "order": Input(shape=layout.chunks, width=width),
            "chunks": Input(PublicMod, layout.chunks),
        }
        program = Program(permute, arguments, WordType(layout.slot_bits))
        return Job(program, task.params, fills_ring=True)

    def sample(self, task: Task[DenylistParams], job: Job, rng: np.random.Generator) -> Sample:
        layout, entries = _layout(task.params), task.params.entries
        listed, remarks = _read_names(task.data_file(), task.data) if task.data else ([], Remarks())
        real, remarks = listed[:entries], deepcopy(remarks)
        remarks.leave_out("as names beyond `entries`", count=len(listed) - len(real))
        names = real + _generated("listed", entries - len(real))
        # With one chunk there is only one order, and each round still needs its own answer.
        layout = replace(layout, salt=rng.bytes(8))
        words, order = layout.build(names), rng.permutation(layout.chunks)

        def query(permuted: Integers) -> Metrics:
            members = [names[i] for i in rng.permutation(entries)[:_QUERIES]]
            if missed := np.count_nonzero(~layout.contains(permuted, order, members)):
                raise Wrong(Vetted(f"{missed} of {len(members)} listed names were not found"))
            accepted = layout.contains(permuted, order, _generated("unlisted", _QUERIES))
            return {
                "members_found": len(members),
                "non_members_queried": _QUERIES,
                "false_positive_ratio": Metric(accepted.mean(), combine="mean"),
            }

        values = {"order": np.repeat(order[:, None], layout.slots, axis=1), "chunks": words}
        facts = {"input_count": len(real), "generated_names": entries - len(real)}
        return Sample(
            values, words[order], query, {**facts, **remarks.metrics(), "chunks": layout.chunks}
        )


WORKLOAD = Denylist()
