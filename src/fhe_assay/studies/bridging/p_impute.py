"""p-Impute's cleartext half: a table of predictions for each missing SNP (§4.4.2)."""

from dataclasses import dataclass

import numpy as np

from fhe_assay.circuits.circuit import Integers
from fhe_assay.studies.bridging.genotypes import Panel

ENTRY_BITS = 16
# One SNP in this many is missing; the others are tags.
TARGET_SPACING = 4

_PROBABILITY_BITS = 7


@dataclass(frozen=True)
class Queries:
    """One column for each pair of a target SNP and a held-out individual."""

    index: Integers
    """The individual's nearest tag genotypes, as a base-3 number."""
    table: Integers
    """A row for each index: the entry of the column's target."""
    truth: Integers
    commonest: Integers
    """The guess that uses no tag: the reference's most frequent genotype."""


def predicted_genotype(entries: Integers) -> Integers:
    return entries >> 2 * _PROBABILITY_BITS


def count_targets(snps: int) -> int:
    return len(range(TARGET_SPACING // 2, snps, TARGET_SPACING))


def build_queries(
    reference: Panel, held_out: Panel, targets: int, tags: int, neighbours: int
) -> Queries:
    """Tables come from the reference alone, for targets spread evenly along the panel."""
    missing = np.arange(TARGET_SPACING // 2, len(reference), TARGET_SPACING)
    known = np.setdiff1d(np.arange(len(reference)), missing)
    weights = 3 ** np.arange(tags)
    combinations = np.arange(3**tags)[:, None] // weights % 3
    indices, tables, truths, commonest = [], [], [], []
    for target in missing[np.arange(targets) * len(missing) // targets]:
        nearest = known[np.argsort(abs(known - target), kind="stable")[:tags]]
        distances = abs(combinations[:, :, None] - reference[nearest]).sum(axis=1)
        similar = np.argsort(distances, axis=1, kind="stable")[:, :neighbours]
        tables.append(_entries(reference[target][similar].astype(np.int64)))
        indices.append(weights @ held_out[nearest])
        truths.append(held_out[target])
        commonest.append(np.bincount(reference[target]).argmax())
    individuals = held_out.shape[1]
    return Queries(
        np.concatenate(indices),
        np.repeat(np.array(tables).T, individuals, axis=1),
        np.concatenate(truths).astype(np.int64),
        np.repeat(commonest, individuals),
    )


def _entries(genotypes: Integers) -> Integers:
    """For each row of neighbours: their commonest genotype, then the shares of 0 and of 1."""
    votes = (genotypes[:, :, None] == np.arange(3)).sum(axis=1)
    shares = votes * ((1 << _PROBABILITY_BITS) - 1) // genotypes.shape[1]
    winner = votes.argmax(axis=1)
    return np.asarray(
        (winner << _PROBABILITY_BITS | shares[:, 0]) << _PROBABILITY_BITS | shares[:, 1]
    )
