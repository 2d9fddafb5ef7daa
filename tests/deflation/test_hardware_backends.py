"""The simulator and the emulators, through one `assay run`; the synthesiser with a bad file."""

import json

import pytest

pytestmark = pytest.mark.native

N, LOG_N, LIMBS = 1024, 10, 3
FULL = 2**16
SMALLEST = {"ring_degree": 64, "butterflies": 1}
DEVICES = ("fpga", "cortex-m4", "cortex-a7")


def experiment(workload, backends, variants, **params):
    return {
        "workload": workload,
        "backends": list(backends),
        "variants": variants,
        "params": {"ring_degree": N} | params,
        "rounds": 1,
        "timeout": 1800,
    }


def test_every_device_and_tool(real):
    ours = ["boosted-deflation"]
    (real.work / "broken.lib").write_text("not a library")
    study = real.own_study(
        experiment("simulation", ["fpga"], [*ours, "tuned"], ring_degree=FULL),
        experiment("client", DEVICES, ["plain", *ours], limbs=LIMBS, count=N + 3),
        experiment("offload", ["fpga+lattigo", "cortex-m4+lattigo"], ours, function="window"),
        experiment("synthesis", ["fpga"], ["asic"], **SMALLEST, liberty="broken.lib"),
    )
    real.assay("run", *study, expect=1)

    (failure,) = real.summary(status="failed")
    assert json.loads(failure["params"])["liberty"] == "broken.lib"
    assert "Liberty file" in failure["reason"]
    assert not real.summary(status="wrong")

    def metrics(**wanted):
        rows = real.summary(status="ok", **wanted)
        return {row["metric"]: float(row["value"]) for row in rows}

    check_cycles(metrics(workload="simulation", variant=ours[0]))
    tuned = metrics(workload="simulation", variant="tuned")
    assert tuned["encrypt_cycles"] <= 200_000
    assert tuned["decrypt_cycles"] <= 220_000
    assert tuned["port_bits"] == metrics(workload="client", backend="fpga")["port_bits"] == 128
    for processor in DEVICES[1:]:
        check_counts(*(metrics(backend=processor, variant=each) for each in ("plain", *ours)))
    for pair in ("fpga+lattigo", "cortex-m4+lattigo"):
        assert metrics(backend=pair)["max_error"] < 2**-16
    cycles = real.summary(workload="simulation", metric="encrypt_cycles")
    assert {row["variant"]: (row["basis"], row["security"]) for row in cycles} == {
        ours[0]: ("simulated", "below-128"),
        "tuned": ("simulated", "128-bit"),
    }


def check_cycles(found):
    assert found["encrypt_cycles"] <= 340_000
    assert found["decrypt_cycles"] <= 400_000
    assert found["ntt_cycles"] > 16 * FULL / 2 / 4
    assert found["intt_cycles"] == found["ntt_cycles"]
    passes = {
        "encrypt": ("load_message", "emit_c0", "emit_c1"),
        "decrypt": ("load_key", "load_c0", "load_c1", "emit_message"),
    }
    for operation, phases in passes.items():
        lengths = [found[f"{phase}_cycles"] for phase in phases]
        assert all(FULL < length <= FULL + 30 for length in lengths)
        assert found[f"{operation}_cycles"] == 1 + found["ntt_cycles"] + sum(lengths)


def check_counts(plain, boosted):
    for client, limbs in ((plain, LIMBS), (boosted, 1)):
        assert client["upload_limbs"] == limbs
        transforms = 3 * limbs * client["ciphertexts"]
        assert client["encrypt_instructions"] > 0.5 * transforms * client["ntt_instructions"]
        assert client["ntt_instructions"] > N * LOG_N / 2
        assert client["peak_ram_bytes"] > 3 * 8 * N
