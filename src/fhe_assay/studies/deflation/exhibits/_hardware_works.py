"""The hardware rows of the paper's Table 4, as the study's files give them."""

from fhe_assay.api import Model
from fhe_assay.exhibits.api import Estimate, Results, Row, published

PAPER = "paper"


class Processor(Model):
    name: str
    backend: str
    ntt_ms: float
    conventional_ms: float
    boosted_ms: float


class Work(Model):
    name: str
    platform: str
    log_n: int
    prime_bits: int
    milliseconds: tuple[float | None, float, float | None]
    """NTT, encryption, decryption."""
    cells: tuple[float | None, ...] = ()
    """LUT, FF, DSP, BRAM."""
    square_mm: float | None = None
    limbs: int = 1
    """Behind its latency."""

    @property
    def is_asic(self) -> bool:
        return self.platform.startswith("ASIC")

    def times(self) -> dict[str, Estimate]:
        pairs = zip(("NTT", "encrypt", "decrypt"), self.milliseconds, strict=True)
        return {name: published(ms / 1000, "s") for name, ms in pairs if ms is not None}

    def area(self) -> dict[str, Estimate]:
        if self.is_asic:
            return {"area": published(self.square_mm, "mm²")}
        pairs = zip(("LUT", "FF", "DSP", "BRAM"), self.cells or (None,) * 4, strict=True)
        return {name: published(count, "count") for name, count in pairs if count is not None}


def works(results: Results) -> list[Work]:
    return [Work.model_validate(each) for each in results.facts["works"]]


def papers_core(results: Results) -> Work:
    return next(work for work in works(results) if work.name == PAPER and not work.is_asic)


def processors(results: Results) -> list[Processor]:
    return [Processor.model_validate(each) for each in results.facts["processors"]]


def processor_of(row: Row, results: Results) -> str:
    """Empty unless its backend is a microcontroller."""
    if row.traits.device == "microcontroller":
        return row.traits.processor or "microcontroller"
    return next((each.name for each in processors(results) if each.backend == row.backend), "")
