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
            notes.append(f"{data.label}{column}: {count.value:,.0f} values were used{lost}.")
    return list(dict.fromkeys(notes))
