"""The FPGA and ASIC rows of the paper's Table 4, as published there."""

from dataclasses import dataclass

from fhe_assay.exhibits.api import Estimate, published


@dataclass(frozen=True)
class Work:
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
    """Behind its latency. The paper implies 31 for [18], and scales the others as if one."""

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


PAPER = "paper"
PAPER_FPGA = Work(PAPER, "Kintex-7", 16, 60, (0.71, 3.78, 2.64), (31_421, 34_887, 204, 326))
LARGER_RISE = Work("RISE [9]", "ASIC, 12 nm", 14, 30, (None, 41.6, 37.3), square_mm=0.18)
WORKS = (
    PAPER_FPGA,
    Work("[19], BFV", "Virtex-7", 10, 32, (4e-4, 1e-3, 8e-4), (77_000, None, 952, 325.5)),
    Work("[17]", "Zynq UltraScale+", 13, 32, (None, 7.79, None)),
    Work("ALOHA [16]", "Kintex-7", 13, 54, (0.27, 1.87, 0.87), (20_728, 17_647, 100, 82.5)),
    Work(
        "[18]",
        "Alveo U250",
        16,
        60,
        (0.13, 16.9, 3.9),
        (1_179_000, 1_036_000, 12_288, 828.5),
        limbs=31,
    ),
    Work(PAPER, "ASIC, 7 nm", 16, 60, (0.13, 0.70, 0.49), square_mm=0.22),
    Work(PAPER, "ASIC, 28 nm", 16, 60, (0.13, 0.70, 0.49), square_mm=3.36),
    Work("RACE [53]", "ASIC, 12 nm", 13, 30, (None, 110.3, 19.1), square_mm=0.06),
    Work("RACE [53]", "ASIC, 12 nm", 14, 30, (None, 328.9, 51.4), square_mm=0.12),
    Work("RISE [9]", "ASIC, 12 nm", 13, 30, (None, 20.0, 19.0), square_mm=0.11),
    LARGER_RISE,
)
