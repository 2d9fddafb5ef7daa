"""Genotype panels: a row for each common SNP, a column for each sample, holding 0, 1 or 2."""

import re
import tempfile
from array import array
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.readers.content import check_count, check_lines, decode, lines_of, opened
from fhe_assay.readers.remarks import Remarks
from fhe_assay.system.errors import InputError

Panel = NDArray[np.int8]

MIN_ALLELE_FREQUENCY = 0.05

_FIXED = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT"]
_META = '##fileformat=VCFv4.4\n##FORMAT=<ID=GT,Number=1,Type=String,Description="">\n'
_DOSAGES = {(a, b): a + b for a in (0, 1) for b in (0, 1)}


@lru_cache(1)
def read_panel(path: Path, encoding: str | None = None) -> tuple[Panel, Remarks]:
    """The common biallelic SNPs of a VCF, in file order, that are called in every sample."""
    import pysam  # Seldom needed.

    rows, remarks = [], Remarks()
    pysam.set_verbosity(0)  # htslib's warnings quote the file.
    with opened(path) as raw, tempfile.TemporaryFile() as tidy:
        lines = iter(_tidy(decode(raw, encoding), tidy))
        tidy.seek(0)
        try:
            with pysam.VariantFile(tidy) as records:
                for record in records:
                    found, line = _dosages(record), next(lines)
                    if isinstance(found, str):
                        remarks.leave_out(found, line)
                    else:
                        rows.append(found)
        except (OSError, ValueError):
            raise InputError(f"line {next(lines, 1)} is not a valid VCF record") from None
        if not rows:
            raise InputError(f"it has no common SNP that is called in every sample. {remarks}")
    return np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1), remarks


def _tidy(text: str, tidy: IO[bytes]) -> "array[int]":
    """Write what htslib needs, as strictly as it wants it. Return the records' line numbers."""
    found = re.search(r"(?im)^ *#CHROM *\t.*", text) or re.search(r"(?m)^(?!##).*\S", text)
    heading, start = (found[0].strip(), found.start()) if found else ("", 0)
    first, header = text.count("\n", 0, start) + 1, heading.split("\t")
    samples = len(header) - len(_FIXED)
    if samples < 1 or [name.strip().upper() for name in header[: len(_FIXED)]] != _FIXED:
        problem = f"line {first}: a VCF needs a tab-separated #CHROM line before its records"
        raise InputError(f"{problem}: {', '.join(_FIXED)}, then the sample names")
    check_lines(text, first)
    check_count((text.count("\t", start) // (len(header) - 1) - 1) * samples, samples)
    tidy.write((_META + "\t".join([*_FIXED, *map(str, range(samples))]) + "\n").encode())
    numbers = array("q")
    for number, line in enumerate(lines_of(text), 1):
        fields = line.replace(" ", "").strip().split("\t")
        if line.startswith("##") or fields == [""] or line.strip() == heading:
            continue
        if number < first or fields[0].upper() == _FIXED[0]:
            raise InputError(f"line {number}: a VCF has one #CHROM line, above all its records")
        if len(fields) != len(header):
            raise InputError(f"line {number}: {len(fields)} columns, not {len(header)}")
        # htslib's time grows with the square of the contigs and tags that it has not been told of.
        fields[:3], fields[5], fields[7] = ("c", "1", "."), ".", "."
        fields[6] = "PASS" if fields[6].upper() in ("PASS", ".", "") else "failed"
        tidy.write("\t".join(fields).encode() + b"\n")
        numbers.append(number)
    return numbers


def _dosages(record: Any) -> bytes | str:
    """One for each sample, or else why the record is left out."""
    if "failed" in record.filter:
        return "as records that failed FILTER"
    if not re.fullmatch("[ACGT],[ACGT]", ",".join(record.alleles).upper()):
        return "as records that are no biallelic SNP"
    calls = [sample.allele_indices for sample in record.samples.values()]
    if odd := set(calls) - _DOSAGES.keys():
        missing = any(not call or None in call for call in odd)
        return f"as records with {'missing' if missing else 'haploid or polyploid'} calls"
    dosages = [_DOSAGES[call] for call in calls]
    frequency = sum(dosages) / (2 * len(dosages))
    return (
        bytes(dosages) if min(frequency, 1 - frequency) >= MIN_ALLELE_FREQUENCY else "as rare SNPs"
    )


def generate_panel(rng: np.random.Generator, snps: int, samples: int) -> Panel:
    """Mosaics of a few founder haplotypes, so that neighbouring SNPs are correlated."""
    founders = rng.random((snps, 6)) < rng.uniform(0.2, 0.8, (snps, 1))
    crossovers = rng.random((snps, 2 * samples)) < 0.01
    copied = (crossovers * rng.integers(1, 6, crossovers.shape)).cumsum(axis=0)
    copied = (copied + rng.integers(6, size=2 * samples)) % 6
    haplotypes = np.take_along_axis(founders, copied, axis=1).astype(np.int8)
    return haplotypes[:, ::2] + haplotypes[:, 1::2]
