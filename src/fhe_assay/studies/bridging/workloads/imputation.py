"""The workload `imputation`: p-Impute's private table look-up, a batch at a time (§4.4.2)."""

from math import ceil
from typing import Any

import numpy as np
from pydantic import Field

from fhe_assay.api import InputError, Metric, Metrics, Task, Vetted
from fhe_assay.circuits import Input, Program, SecureMod, SecureUint, WordType, product, total
from fhe_assay.circuits.circuit import Integers
from fhe_assay.readers.remarks import Remarks
from fhe_assay.studies.bridging import p_impute
from fhe_assay.studies.bridging.base import CircuitWorkload
from fhe_assay.studies.bridging.genotypes import Panel, generate_panel, read_panel
from fhe_assay.studies.bridging.job import Job, JobParams, Sample

_GENERATED_SAMPLES = 300


class ImputationParams(JobParams):
    queries: int = Field(262_144, ge=1)
    """Pairs of an individual and a missing SNP; the paper's fill eight ciphertexts of 2^15."""
    tags: int = Field(4, ge=1, le=6)
    neighbours: int = Field(40, ge=1)
    held_out: int = Field(64, ge=1)


def look_up(index: Any, table: list[Any], width: int) -> Any:
    """Each entry times the XNORs of its number with the index, multiplied in one tree."""
    terms = []
    for number, entry in enumerate(table):
        label = SecureUint(number, width)
        terms.append(product([*(index[place] == label[place] for place in range(width)), entry]))
    return total(terms)


def _check_panel(panel: Panel, remarks: Remarks, params: ImputationParams) -> None:
    snps, samples = panel.shape
    if samples < params.held_out + params.neighbours:
        wanted = f"held_out {params.held_out} and neighbours {params.neighbours}"
        raise InputError(Vetted(f"data: {samples} samples are too few for {wanted}"))
    if snps < params.tags + p_impute.TARGET_SPACING:
        problem = f"data: {snps} common SNPs are too few for {params.tags} tags"
        raise InputError(Vetted(f"{problem}. {remarks}".rstrip(". ")))


class Imputation(CircuitWorkload[ImputationParams]):
    summary = "Imputes missing genotypes by looking encrypted tag SNPs up in encrypted tables."
    Params = ImputationParams
    takes_data = True

    def validate(self, task: Task[ImputationParams]) -> None:
        if task.data is None or (task.data.file and task.data_at_hand):
            _check_panel(*self._panel(task), task.params)

    def job(self, task: Task[ImputationParams]) -> Job:
        params, entries = task.params, 3**task.params.tags
        width = (entries - 1).bit_length()
        arguments = {
            "index": Input(SecureUint, width=width, high=entries - 1),
            "table": Input(SecureMod, entries),
            "width": width,
        }
        program = Program(look_up, arguments, WordType(p_impute.ENTRY_BITS))
        return Job(program, params, ceil(params.queries / params.ring_degree), fills_ring=True)

    def sample(self, task: Task[ImputationParams], job: Job, rng: np.random.Generator) -> Sample:
        params, (panel, remarks) = task.params, self._panel(task)
        _check_panel(panel, remarks, params)
        held_out, reference = np.split(rng.permutation(panel, axis=1), [params.held_out], axis=1)
        batch = min(params.queries, params.ring_degree)
        targets = min(max(1, batch // params.held_out), p_impute.count_targets(len(panel)))
        queries = p_impute.build_queries(
            reference, held_out, targets, params.tags, params.neighbours
        )

        def score(entries: Integers) -> Metrics:
            right = p_impute.predicted_genotype(entries[0]) == queries.truth
            return {
                "accuracy": Metric(right.mean(), combine="mean"),
                "untagged_accuracy": Metric(
                    (queries.commonest == queries.truth).mean(), basis="simulated", combine="mean"
                ),
            }

        expected = np.take_along_axis(queries.table, queries.index[None], axis=0)
        values = {"index": queries.index, "table": queries.table}
        facts = {"input_count": panel.size, "snps": len(panel)}
        return Sample(values, expected, score, {**facts, **remarks.metrics()})

    def _panel(self, task: Task[ImputationParams]) -> tuple[Panel, Remarks]:
        if task.data:
            return read_panel(task.data_file(), task.data.encoding)
        return generate_panel(task.rng("panel"), 4096, _GENERATED_SAMPLES), Remarks()


WORKLOAD = Imputation()
