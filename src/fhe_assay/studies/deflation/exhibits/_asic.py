"""Our ASIC row of Table 4."""

import math

from fhe_assay.exhibits.api import Estimate, Label, Results, Row

NOTE = (
    "Our ASIC row is the core of the paper's architecture in standard cells, with no wires, clock "
    "tree or placement. ASAP7, which the paper's 7 nm row uses too, is a predictive kit and no "
    "real process. So the row gives the order of the area and no clock, and decides no claim."
)


def cells(row: Row, results: Results) -> dict[str, Label | Estimate]:
    """Of a user's own library we know neither the memories nor the flip-flop to time by."""
    logic, bits = row.metric("logic_area"), row.metric("storage_bits")
    if row.params.get("liberty"):
        return {"platform": "ASIC, logic only", "logic area": logic, "memory": bits}
    macro = results.facts["asap7_memory"]
    memory_area = (bits * (math.prod(macro["microns"]) / 1e6 / macro["bits"])).in_unit("mm²")
    if not memory_area.missing:
        memory_area = memory_area.modelled(
            f"the bits at the density of ASAP7's macro {macro['macro']}, which has one port "
            "where ours need two"
        )
    return {
        "platform": "ASIC, 7 nm",
        "area": logic + memory_area,
        "logic area": logic,
        "memory": bits,
        "memory area": memory_area,
        "logic delay": row.metric("logic_delay_seconds"),
    }
