import pytest

from fhe_assay.advice.link import parse_bandwidth
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load
from fhe_assay.system.errors import InputError


def record_encrypt(desk, variant, seconds, size, held=1, **result):
    metrics = {"encrypt_cpu": seconds / held, "upload_bytes": size / held, "ciphertext_bytes": size}
    desk.record("encrypt", "seal", {"ring_degree": 4096}, variant, metrics, **result)


def record_offload(
    desk,
    variant,
    server_seconds,
    size,
    degree=2**16,
    backend="c-client+lattigo",
    limbs=None,
    **result,
):
    metrics = {"encrypt_cpu": 0.02, "evaluate_cpu": 2 * server_seconds + 1, "function_cpu": 1}
    metrics |= {"upload_bytes": 2 * size, "ciphertexts": 2, "key_bytes": 1e9, "keygen_cpu": 100}
    params = {"ring_degree": degree, "limbs": limbs}
    desk.record("offload", backend, params, variant, metrics, **result)


def upload(desk, *more, values=1000, bandwidth="1MB/s"):
    return desk.json("upload", "--values", values, "--bandwidth", bandwidth, *more)


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("12.5MB/s", 12.5e6),
        ("100 Mbit/s", 12.5e6),
        ("100mbps", 12.5e6),
        ("2KiB/s", 2048),
        ("1Gb/s", 125e6),
    ],
)
def test_bandwidths(text, rate):
    assert parse_bandwidth(text) == rate


@pytest.mark.parametrize("text", ["12.5", "0MB/s", "-1MB/s", "fast", "10mb/s"])
def test_a_doubtful_bandwidth_is_refused(text):
    with pytest.raises(InputError, match="--bandwidth"):
        parse_bandwidth(text)


def test_client_link_server_and_key_times(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    best = upload(desk, "--uploads", 50, values=3 * 2**16 - 5)["recommended"]
    parts = [best[f"{part}_seconds"] for part in ("client", "link", "server", "keys")]
    assert parts == pytest.approx([0.03, 3, 30, (100 + 1000) / 50])
    assert best["seconds"] == pytest.approx(sum(parts))


def test_a_marked_build_is_named_and_an_unoptimised_one_prices_nothing(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6, build={"built_by": "a stranger"})
    record_offload(desk, "boost", 1, 1e6, build={"unoptimised": True})
    best = upload(desk)["recommended"]
    assert (best["variant"], best["marks"]) == ("boosted-deflation", ["third-party build"])
    verdict = desk.text("upload", "--values", 1000, "--bandwidth", "1MB/s").splitlines()[0]
    assert "(third-party build): about" in verdict


def test_the_winner_changes_at_the_stated_bandwidth(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    record_offload(desk, "boost", 20, 1e6)
    record_offload(desk, "plain", 0, 31e6)
    answer = upload(desk)
    winners = [
        (answer["options"][c["option"]]["variant"], c["from_bandwidth"])
        for c in answer["crossovers"]
    ]
    assert winners == [("boosted-deflation", 0), ("plain", pytest.approx(3e6))]
    assert upload(desk, bandwidth="2.9MB/s")["recommended"]["variant"] == "boosted-deflation"
    assert upload(desk, bandwidth="3.1MB/s")["recommended"]["variant"] == "plain"
    assert "from 3 MB/s: plain" in desk.text("upload", "--values", 9, "--bandwidth", "1MB/s")


@pytest.mark.parametrize("verdict", ["broken", "toy", "below-128"])
def test_an_insecure_way_is_never_recommended(desk, verdict):
    record_encrypt(desk, "tuned-public", 1e-9, 1, security=verdict)
    record_encrypt(desk, "vanilla", 1, 1e5)
    answer = upload(desk)
    assert answer["recommended"]["variant"] == "vanilla"
    assert [answer["options"][c["option"]]["variant"] for c in answer["crossovers"]] == ["vanilla"]


def test_packing_and_depth(desk):
    record_encrypt(desk, "packed", 0.5, 1e5, held=7)
    record_offload(desk, "boosted-deflation", 10, 1e6)
    best = upload(desk, values=2049)["recommended"]
    assert (best["variant"], best["client_seconds"], best["upload_bytes"]) == (
        "packed",
        pytest.approx(1),
        2e5,
    )
    # Of 174 bits at ring degree 8192, three products at a 43-bit scale would leave a value none.
    assert [upload(desk, "--depth", n)["recommended"]["ring_degree"] for n in (2, 3)] == [
        8192,
        16384,
    ]
    assert upload(desk, "--depth", 40)["recommended"]["variant"] == "boosted-deflation"


def test_a_ring_with_no_record_is_priced_from_the_nearest(desk):
    record_encrypt(desk, "packed", 0.002, 131072, held=2048)
    record_offload(desk, "boosted-deflation", 10, 1e6)
    best = upload(desk, "--depth", 2)["recommended"]
    assert (best["variant"], best["ring_degree"]) == ("packed", 8192)
    assert (best["client_seconds"], best["upload_bytes"]) == pytest.approx((0.008, 4 * 131072))
    assert "Times on seal at ring degree 8192 are scaled by size from 4096." in best["notes"]


@pytest.mark.parametrize("verdict", ["broken", "below-128", "toy"])
def test_an_unsafe_verdict_holds_for_the_rings_that_are_priced_from_it(desk, verdict):
    record_encrypt(desk, "packed", 0.002, 131072, held=2048, security=verdict)
    record_offload(desk, "boosted-deflation", 10, 1e6)
    answer = upload(desk, "--depth", 2)
    assert {o["security"] for o in answer["options"] if o["variant"] == "packed"} == {verdict}
    assert answer["recommended"]["variant"] == "boosted-deflation"


def test_a_run_of_several_machines_prices_with_the_one_that_timed_most_workloads(desk):
    whole, part = ({"run": "reference", "machine": name} for name in ("Whole CPU", "Part CPU"))
    record_offload(desk, "boosted-deflation", 10, 1e6, **whole)
    record_encrypt(desk, "packed", 0.002, 131072, held=2048, **whole)
    record_encrypt(desk, "packed-tuned", 0.001, 131072, held=2048, **part)
    answer = upload(desk)
    timed = {each["variant"] for each in answer["options"] if each["seconds"]}
    assert (timed, answer["unit_costs"]["cpu"]) == ({"packed", "boosted-deflation"}, "Whole CPU")


def test_the_reference_answers_where_no_way_timed_here_fits(desk):
    record_encrypt(desk, "packed", 0.002, 131072, held=2048)
    record_offload(desk, "boosted-deflation", 10, 1e6, run="reference", machine="Other CPU")
    shallow, deep = upload(desk), upload(desk, "--depth", 40)
    assert shallow["recommended"]["variant"] == "packed"
    assert shallow["unit_costs"]["this_machine"]
    assert deep["recommended"]["variant"] == "boosted-deflation"
    assert deep["unit_costs"]["cpu"] == "Other CPU"


def test_a_client_without_the_secret_key_gets_no_way_that_needs_it(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    record_offload(desk, "seeded", 12, 5e5)
    record_encrypt(desk, "tuned-symmetric", 1e-9, 1)
    assert upload(desk)["recommended"]["variant"] == "tuned-symmetric"
    assert upload(desk, "--depth", 40)["recommended"]["variant"] == "seeded"
    assert upload(desk, "--no-secret-key")["recommended"]["variant"] == "boosted-deflation"


def test_hybrid_encryption_wins_on_a_slow_link_within_its_depth(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    metrics = {"input_count": 128, "encrypt_cpu": 1e-3, "evaluate_cpu": 13, "keygen_cpu": 1}
    metrics |= {"upload_bytes": 280, "key_bytes": 1e3, "noise_budget_bits": 96}
    desk.record("hybrid", "seal", {}, "pasta-3", metrics)
    best = upload(desk, values=129, bandwidth="1kB/s")["recommended"]
    assert (best["variant"], best["depth"], best["server_seconds"]) == ("pasta-3", 3, 26)
    assert best["upload_bytes"] == 283
    for other in (upload(desk, values=129), upload(desk, "--depth", 4, bandwidth="1kB/s")):
        assert other["recommended"]["variant"] == "boosted-deflation"


def test_a_server_that_cannot_bootstrap_is_not_offered_for_any_depth(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    record_offload(desk, "plain", 0, 2e6, backend="seal")
    assert upload(desk, "--depth", 40)["recommended"]["variant"] == "boosted-deflation"


def test_a_short_chain_wins_for_many_values_within_its_depth(desk):
    record_encrypt(desk, "packed", 0.002, 131072, held=2048)
    record_offload(desk, "boosted-deflation", 10, 1e6)
    record_offload(desk, "plain", 0, 237_000, degree=2**13, backend="seal", limbs=2)
    path = desk.work / "check.yaml"
    best = upload(desk, "--write", path, values=10**6)["recommended"]
    assert (best["variant"], best["ring_degree"], best["depth"]) == ("plain", 8192, 1)
    assert best["upload_bytes"] == 123 * 237_000
    written = load(StudyFile, path).experiments[0].params
    assert (written["ring_degree"], written["limbs"]) == (8192, 2)
    assert upload(desk, "--depth", 40)["recommended"]["variant"] == "boosted-deflation"


def test_a_deeper_short_chain_is_scaled_into_a_ring_that_is_secure(desk):
    record_offload(desk, "plain", 0, 237_000, degree=2**12, backend="seal", limbs=2)
    best = upload(desk, "--depth", 5, values=2**14)["recommended"]
    # 100 bits and four more primes of 54 pass the 214 that ring degree 8192 allows.
    assert (best["ring_degree"], best["depth"]) == (2**14, 5)
    assert (best["upload_bytes"], best["key_bytes"]) == (4 * 3 * 237_000, 4 * 3 * 7e9 / 3)
    assert "The costs of `plain` at 6 limbs are scaled by size from 2." in best["notes"]


def test_a_faster_way_that_lacks_only_a_bound_is_named(desk):
    record_encrypt(desk, "packed", 0.002, 131072, held=2048)
    record_offload(desk, "plain", 0, 237_000, degree=2**13, backend="seal", limbs=2)
    answer = upload(desk, "--max-error", 0.1, values=10**9)
    assert answer["recommended"]["variant"] == "packed"
    assert answer["why"].startswith("plain on seal at ring degree 8192 with 2 limbs takes about")
    assert upload(desk, "--max-error", 0.1, values=1)["why"] is None


def record_chain(desk, variant, server_seconds, limbs, key_bytes):
    metrics = {"encrypt_cpu": 0.2, "evaluate_cpu": server_seconds, "keygen_cpu": 1}
    metrics |= {"upload_bytes": limbs * 1e6, "upload_limbs": limbs, "ciphertexts": 1}
    metrics |= {"key_bytes": key_bytes, "levels_after_bootstrap": 5}
    desk.record("offload", "lattigo", {"ring_degree": 2**16}, variant, metrics)


@pytest.mark.parametrize(
    ("depth", "limbs", "keys"), [(5, 6, 1e8), (20, 24, 1e8), (23, 24, 1e8), (24, 24, 1e9)]
)
def test_plain_sends_the_better_length_and_only_the_keys_it_needs(desk, depth, limbs, keys):
    record_chain(desk, "boost", 10, 1, 1e9)
    record_chain(desk, "plain", 0, 24, 1e8)
    best = upload(desk, "--depth", depth)["recommended"]
    assert (best["limbs"], best["upload_bytes"], best["key_bytes"]) == (limbs, limbs * 1e6, keys)


def test_the_longest_secure_chain_is_the_nearest_to_a_greater_depth(desk):
    record_offload(desk, "plain", 0, 237_000, degree=2**12, backend="seal", limbs=2)
    (plain,) = (o for o in upload(desk, "--depth", 99)["options"] if o.get("limbs"))
    # 100 bits and 30 more primes of 54 are within 1747.
    assert (plain["ring_degree"], plain["objection"]) == (2**16, "allows depth 31, not 99")


def test_tfhe_is_recommended_with_what_its_time_leaves_out(desk):
    metrics = {"input_count": 16, "encrypt_cpu": 1e-3, "evaluate_cpu": 39, "keygen_cpu": 1}
    desk.record("hybrid", "tfhe-rs", {}, "kreyvium", metrics | {"upload_bytes": 60, "key_bytes": 1})
    assert "They are left out of its time" in upload(desk, "--depth", 35)["why"]


def test_a_way_that_misses_twice_is_not_the_nearest(desk):
    metrics = {"input_count": 32, "encrypt_cpu": 1e-3, "evaluate_cpu": 2, "keygen_cpu": 1}
    metrics |= {"upload_bytes": 76, "key_bytes": 1, "noise_budget_bits": 25}
    desk.record("hybrid", "seal", {}, "pasta-4", metrics)
    answer = upload(desk, "--max-error", 1e-11)
    (pasta,) = (o for o in answer["options"] if o["variant"] == "pasta-4")
    assert pasta["objection"] == "allows depth 0, not 1, and its error may be too large"
    assert answer["nearest"] != pasta


def test_sizes_past_the_limits_are_refused(desk):
    (data := desk.work / "huge.csv").write_text("x\n1\n1.7e308\n")
    with pytest.raises(InputError, match="--data: every value must be"):
        desk.text("upload", "--data", data, "--column", "x", "--bandwidth", "1MB/s")
    with pytest.raises(InputError, match="--depth"):
        upload(desk, "--depth", 10**400)


@pytest.mark.parametrize(("depth", "bootstraps"), [(0, 1), (5, 1), (6, 2), (12, 3)])
def test_the_bootstraps_that_a_depth_forces_are_counted(desk, depth, bootstraps):
    record_chain(desk, "boost", 10, 1, 1e9)
    assert upload(desk, "--depth", depth)["recommended"]["server_seconds"] == 10 * bootstraps


def test_two_clients_of_one_server_share_its_time(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6, backend="lattigo")
    record_offload(desk, "boosted-deflation", 11, 1e6)
    ways = (o for o in upload(desk)["options"] if o["variant"] == "boosted-deflation")
    assert [way["server_seconds"] for way in ways] == [10, 10]


def test_without_unit_costs_it_gives_sizes_and_no_winner(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6, degree=2**12, security="toy")
    answer = upload(desk)
    assert answer["recommended"] is None
    by_variant = {option["variant"]: option for option in answer["options"]}
    assert by_variant["packed"]["upload_bytes"] == 2 * 2 * 4096 * 8
    sizes = [by_variant[v]["upload_bytes"] for v in ("symmetric", "tuned-symmetric", "vanilla")]
    assert sizes == [65_536_000, 131_072_000, 131_072_000]
    assert by_variant["zinc"]["security"] == by_variant["rache"]["security"] == "broken"
    assert len(answer["record_costs_with"]) == 2


def test_an_error_that_nothing_meets(desk):
    record_encrypt(desk, "packed", 0.5, 1e5)
    answer = upload(desk, "--max-error", "1e-30")
    assert answer["recommended"] is None
    assert answer["nearest"]["security"].startswith("128-bit")


def test_no_recommendation_rests_on_a_sampled_error(desk):
    record_offload(desk, "boosted-deflation", 10, 1e6)
    answer = upload(desk, "--depth", 40, "--max-error", 0.1)
    assert answer["recommended"] is None
    nearest = answer["nearest"]
    assert (nearest["variant"], nearest["error_bound"]) == ("boosted-deflation", None)
    assert nearest["sampled_error"] < 0.1
    assert "only sampled" in nearest["objection"]


def test_a_written_study_finds_the_data_from_its_own_folder(desk):
    (data := desk.work / "my readings.csv").write_text("id;Mass\n1;2,5\n2;NA\n3;4\n")
    path = desk.work / "checks/upload.yaml"
    asked = ("--data", data, "--column", "mass", "--bandwidth", "1MB/s", "--write", path)
    assert desk.json("upload", *asked)["question"]["values"] == 2
    spec = load(StudyFile, path).experiments[0].data
    assert (spec.file, spec.column) == ("../my readings.csv", "mass")
