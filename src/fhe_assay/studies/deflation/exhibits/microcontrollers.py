"""Both clients on the emulated microcontrollers: instructions, code and memory."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table, in_words, published
from fhe_assay.studies.deflation.exhibits import _core
from fhe_assay.studies.deflation.exhibits._hardware_works import processor_of, processors

COLUMNS = {
    "NTT": "ntt_instructions",
    "encrypt": "encrypt_instructions",
    "decrypt": "decrypt_instructions",
    "code": "code_bytes",
    "keys and tables": "constant_bytes",
    "peak RAM": "peak_ram_bytes",
}
PAPER_LIMBS = 29
INSTRUCTIONS_NOTE = (
    "Our microcontroller figures are instructions counted in an emulator, not cycles, with 60-bit "
    "primes. The paper's are times that it estimated for 30-bit primes."
)
RAM_NOTE = (
    "N = 2^16 does not fit the paper's Cortex-M4 board: the nRF52840 has 256 KiB of RAM, and one "
    "polynomial takes 512 KiB. The emulator has as much as is needed."
)


def saving(case: Results) -> Estimate:
    plain = case.metric("encrypt_instructions", variant="plain")
    return plain / case.metric("encrypt_instructions", variant="boosted-deflation")


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    papers = {each.name: each.conventional_ms / each.boosted_ms for each in processors(results)}
    findings = []
    for (backend, degree, limbs), case in results.groups("backend", "ring_degree", "limbs"):
        for client in case:
            plain = client.variant == "plain"
            rows.append(
                {
                    "processor": backend,
                    "log2 N": _core.log2(degree),
                    "client": client.variant,
                    "limbs": limbs if plain else 1,
                    **{heading: client.metric(name) for heading, name in COLUMNS.items()},
                    **({} if plain else {"encryption saving": saving(case)}),
                }
            )
        theirs = papers.get(processor_of(case.rows[0], results))
        alike = theirs and (degree, limbs) == (_core.PAPER_RING_DEGREE, PAPER_LIMBS)
        if alike and "encryption saving" in rows[-1]:
            rows[-1]["saving in time, paper"] = published(theirs, "ratio")
        if ours := in_words([saving(case)]):
            where = f"{backend} at N = 2^{_core.log2(degree)}"
            findings.append(
                f"{ours} on {where}" + (f", for the paper's {theirs:.3g}" if alike else "")
            )
    finding = f"Boosted-Deflation divides an encryption's instructions by {'; '.join(findings)}. "
    return Table(
        "Clients on microcontrollers",
        finding
        * bool(findings)
        + "Instructions for one forward NTT, one encryption and one decryption. The plain client "
        "encodes in double precision, encrypts at every limb, and decrypts at one. Peak RAM is "
        "that of encryption, with its input and output; keys and tables can stay in flash.",
        rows,
        [INSTRUCTIONS_NOTE, RAM_NOTE],
    )
