"""One run with every kind of bad backend beside a good one."""

import re

import pytest
from support import Sandbox

BY_VARIANT = {
    "answers-42": ("wrong", "differ from the cleartext"),
    "crash": ("failed", "signal 11"),
    "raises": ("failed", "out of primes"),
    "short": ("failed", "has shape (3,), not (4,)"),
    "silent": ("failed", "lacks the output 'squares'"),
    "boasts": ("failed", "malformed reply"),
    "dawdles": ("failed", "the whole request took"),
}
BY_REPLY = {
    "chatty": ("Loading keys", "malformed reply"),
    "future": ('{"protocol": 2, "status": "ok"}', "protocol version 2"),
    "keyless": ('{"protocol": 1, "status": "ok"}', "reported no `keys`"),
    "nan": ('{"protocol": 1, "status": "ok", "metrics": {"mae": NaN}}', "malformed reply"),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("misbehaving"))
    variants = ["fast", "declines", *BY_VARIANT]
    options = [*box.backend(variants=[*variants, "hang"])]
    options += box.backend("unbuildable", build=[["sh", "-c", "echo no such header >&2; exit 3"]])
    for name, (reply, _) in BY_REPLY.items():
        options += box.parrot(name, reply)
    study = box.own_study(
        {"workload": "square", "backends": ["toy"], "variants": variants, "rounds": 2},
        {"workload": "square", "backends": ["toy"], "variants": ["hang"], "timeout": 3},
        {"workload": "square", "backends": ["unbuildable"], "variants": ["slow"]},
        {"workload": "ping", "backends": list(BY_REPLY), "rounds": 1},
    )
    box.outcome = box.assay("run", *options, *study)
    return box


def assert_stopped(run, status, cause, **wanted):
    (row,) = run.summary(**wanted)
    assert (row["status"], row["metric"], row["value"]) == (status, "", "")
    assert cause in row["reason"]
    assert row["reason"] in run.outcome.out
    log = run.work / re.search(r"\(log: (.*)\)$", row["reason"])[1]
    return log.read_text()


def test_the_status_is_1_and_the_rest_is_reported(run):
    assert run.outcome.status == 1
    assert "Traceback" not in run.outcome.err
    (time,) = run.summary(variant="fast", metric="evaluate_cpu")
    assert (time["status"], time["basis"]) == ("ok", "measured")
    assert "out of primes" in (run.work / "figures/quick/index.html").read_text()


@pytest.mark.parametrize("variant", BY_VARIANT)
def test_a_bad_variant_has_a_reason_a_log_and_no_time(run, variant):
    assert "library chatter" in assert_stopped(run, *BY_VARIANT[variant], variant=variant)


@pytest.mark.parametrize("name", BY_REPLY)
def test_a_bad_reply_fails(run, name):
    assert_stopped(run, "failed", BY_REPLY[name][1], backend=name)


def test_a_hang_ends_at_the_timeout(run):
    assert_stopped(run, "failed", "timeout of 3 s", variant="hang")


def test_a_broken_build_fails_its_cases(run):
    assert "no such header" in assert_stopped(run, "failed", "status 3", backend="unbuildable")


def test_a_backend_may_decline(run):
    (row,) = run.summary(variant="declines")
    assert (row["status"], row["reason"]) == ("skipped", "toy declined: not today")
