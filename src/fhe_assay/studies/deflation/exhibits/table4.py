"""Table 4: the client on each platform."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table, in_words, published
from fhe_assay.studies.deflation.exhibits import _core, _hardware_rows
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

Cells = dict[str, Label | Estimate]


def tabulate(results: Results) -> Table:
    rows = _cpu_rows(results) + _hardware_rows.rows(results)
    return Table(
        "The client on each platform",
        f"{_finding(rows)}One encryption, one decryption and one NTT at one prime. CPU rows give "
        "CPU time on one thread, with packing to the wire format.",
        rows,
        [
            "The C client's NTT generates its twiddle factors as it goes; libraries read tables.",
            "A whole process also starts, reads and checks its key, and reads and writes files. "
            "It is timed by hyperfine.",
            *_hardware_rows.NOTES,
        ],
    )


def _finding(rows: list[Cells]) -> str:
    """At the paper's ring, on the two platforms where we have times."""

    def encryptions(work: str, platform: str) -> str:
        alike = (row for row in rows if row["log2 N"] == _core.log2(_core.PAPER_RING_DEGREE))
        return in_words(
            cell
            for row in alike
            if str(row["work"]).endswith(work) and str(row["platform"]).startswith(platform)
            if isinstance(cell := row.get("encrypt"), Estimate)
        )

    places = {
        "on our CPU": (encryptions(BOOSTED_DEFLATION, "CPU"), encryptions("paper", "Core")),
        "on our FPGA core at an assumed clock": (
            encryptions(_core.OURS, "Xilinx"),
            encryptions("paper", "Kintex"),
        ),
    }
    found = [f"{ours} {at}, beside {theirs}" for at, (ours, theirs) in places.items() if ours]
    return f"An encryption takes {'; and '.join(found)}. " if found else ""


def _cpu_rows(results: Results) -> list[Cells]:
    rows: list[Cells] = []
    for row in results:
        on_cpu = "path" in row.params and _hardware_rows.is_on_cpu(row, results)
        if not on_cpu or row.variant not in ("plain", BOOSTED_DEFLATION):
            continue
        whole = row.case.workload == "client-command"
        path = row.details.get("path", row.params["path"].replace("fastest", ""))
        cells: Cells = {
            "work": f"{row.backend}, {row.variant}",
            "platform": ", ".join(filter(None, ("CPU", path, "whole process" * whole))),
            "log2 N": row.params["ring_degree"].bit_length() - 1,
            "limbs": row.params["limbs"] if row.variant == "plain" else 1,
        }
        cells |= {} if whole else {"NTT": row.metric("ntt_cpu")}
        cells |= {stage: row.metric(f"{stage}_cpu") for stage in ("encrypt", "decrypt")}
        # On a CPU without AVX-512, the fastest path is also one that was asked for by name.
        if all(cells["platform"] != r["platform"] or cells["work"] != r["work"] for r in rows):
            rows.append(cells)
    for work, variant, limbs in (("HEAAN [57]", "plain", 29), ("paper", BOOSTED_DEFLATION, 1)):
        encrypt, decrypt = (
            published(ms / 1e3, "s") for ms in results.facts["ablation"][variant][:2]
        )
        labels: Cells = {"work": work, "platform": "Core i7-1260P", "log2 N": 16, "limbs": limbs}
        ntt = published(results.facts["cpu_ntt_ms"] / 1e3, "s")
        rows.append(labels | {"NTT": ntt, "encrypt": encrypt, "decrypt": decrypt})
    return rows
