"""Says how much of each data file was used."""

from collections.abc import Iterable

from fhe_assay.analysis.results import Row


def data_notes(rows: Iterable[Row]) -> list[str]:
    notes = []
    for row in rows:
        if (data := row.case.data) and "input_count" in row.result.metrics:
            count, dropped = (row.metric(name) for name in ("input_count", "input_dropped"))
            column = "" if data.column is None else f", column {data.column}"
            lost = "" if dropped.missing else f", and {dropped.value:,.0f} dropped as missing"
            left_out = row.result.metrics.get("input_left_out")
            used = f"{data.label}{column}: {count.value:,.0f} values were used{lost}."
            notes.append(f"{used} {left_out.note}" if left_out and left_out.note else used)
    return list(dict.fromkeys(notes))
