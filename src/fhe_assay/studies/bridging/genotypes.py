"""Genotype panels: a row for each common SNP, a column for each sample, holding 0, 1 or 2."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fhe_assay.api import InputError
from fhe_assay.readers import read_lines

Panel = NDArray[np.int8]

MIN_ALLELE_FREQUENCY = 0.05

_HEADER = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT"]
_FIXED_COLUMNS = len(_HEADER)
_DOSAGES = {f"{a}{bar}{b}": a + b for a in (0, 1) for b in (0, 1) for bar in "|/"}
_BASES = frozenset("ACGT")


@lru_cache(1)
def read_panel(path: Path) -> Panel:
    """The common biallelic SNPs of a VCF, in file order, that are called in every sample."""
    rows, columns = [], 0
    for number, line in enumerate(read_lines(path), 1):
        if line.startswith("##") or not line.strip():
            continue
        fields = line.strip().split("\t")
        if [name.strip().upper() for name in fields[:_FIXED_COLUMNS]] == _HEADER:
            columns = len(fields)
            continue
        if columns <= _FIXED_COLUMNS:
            raise InputError(
                f"data: {path.name}, line {number}: a VCF needs a tab-separated #CHROM line "
                f"before its records: {', '.join(_HEADER)}, then the sample names"
            )
        if len(fields) != columns:
            raise InputError(
                f"data: {path.name}, line {number}: {len(fields)} columns, not {columns}"
            )
        if {fields[3].upper(), fields[4].upper()} <= _BASES and fields[8].split(":")[0] == "GT":
            calls = (field.partition(":")[0] for field in fields[_FIXED_COLUMNS:])
            dosages = [_DOSAGES.get(call, -1) for call in calls]
            frequency = sum(dosages) / (2 * len(dosages))
            if -1 not in dosages and min(frequency, 1 - frequency) >= MIN_ALLELE_FREQUENCY:
                rows.append(dosages)
    if not rows:
        raise InputError(f"data: {path.name} has no common SNP that is called in every sample")
    return np.array(rows, dtype=np.int8)


def generate_panel(rng: np.random.Generator, snps: int, samples: int) -> Panel:
    """Mosaics of a few founder haplotypes, so that neighbouring SNPs are correlated."""
    founders = rng.random((snps, 6)) < rng.uniform(0.2, 0.8, (snps, 1))
    crossovers = rng.random((snps, 2 * samples)) < 0.01
    copied = (crossovers * rng.integers(1, 6, crossovers.shape)).cumsum(axis=0)
    copied = (copied + rng.integers(6, size=2 * samples)) % 6
    haplotypes = np.take_along_axis(founders, copied, axis=1).astype(np.int8)
    return haplotypes[:, ::2] + haplotypes[:, 1::2]
