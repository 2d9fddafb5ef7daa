"""What a reader left out or had to assume. It gives counts and rows, and never a value."""

from collections import Counter, defaultdict

from fhe_assay.schema.metrics import Metric
from fhe_assay.system.errors import Vetted

_ROWS_SHOWN = 5


class Remarks:
    def __init__(self) -> None:
        self.left_out = 0
        self._counts: Counter[str] = Counter()
        self._rows: dict[str, list[int]] = defaultdict(list)

    def add(self, remark: str, row: int | None = None, count: int = 1) -> None:
        self._counts[remark] += count
        if row and len(self._rows[remark]) < _ROWS_SHOWN:
            self._rows[remark].append(row)

    def leave_out(self, why: str, row: int | None = None, count: int = 1) -> None:
        self.left_out += count
        self.add(f"Left out {why}", row, count)

    def metrics(self) -> dict[str, Metric]:
        return {"input_left_out": Metric(self.left_out, note=Vetted(str(self)))}

    def __str__(self) -> str:
        sentences = []
        for remark, count in (+self._counts).items():
            rows = ", ".join(map(str, shown := self._rows[remark])) + ", ..." * (count > len(shown))
            where = f" (row{'s' * (count > 1)} {rows})" if shown else ""
            sentences.append(f"{remark}: {count:,}{where}.")
        return " ".join(sentences)
