"""The idle study's only exhibit: it reads every record, and draws next to nothing."""

from fhe_assay.exhibits.api import Results, Table


def tabulate(results: Results) -> Table:
    right = sum(row.status == "ok" for row in results)
    return Table("Idle cases", "Variants that ended well.", [{"count": right}])
