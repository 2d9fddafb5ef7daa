"""When a case stops. The toy backend invents its times, and no budget here is near a real one."""

import pytest
from support import Sandbox

from fhe_assay.running.precision import LEAST_PROCESSES, MOST_PROCESSES, ending

STEADY, SHAKY = [[1.0], [1.001]] * 15, [[1.0], [1.5]] * 15


@pytest.mark.parametrize(
    ("times", "processes", "time_left", "expected"),
    [
        ([STEADY], 2, False, None),
        ([STEADY], 3, False, "precision"),
        ([STEADY], 4, True, None),
        ([STEADY], 5, True, "precision"),
        ([STEADY, SHAKY], 5, True, None),
        ([STEADY, SHAKY], 5, False, "budget"),
        ([SHAKY], MOST_PROCESSES, True, "budget"),
    ],
)
def test_the_least_sure_variant_decides(times, processes, time_left, expected):
    so_far = [samples[:processes] for samples in times]
    assert ending(0.05, so_far, processes, time_left=time_left) == expected


@pytest.mark.parametrize(
    ("keys", "options", "ended_by", "sizes"),
    [
        ({"precision": 0.9, "budget": 3000}, (), "precision", [3] * 5),
        ({"precision": 1e-9, "budget": 1e-3}, (), "budget", [1] * LEAST_PROCESSES),
        ({"precision": 1e-9, "budget": 3000}, ("--rounds", 7), "rounds", [2, 2, 3]),
        ({"rounds": 2}, ("--precision", 0.9, "--budget", 3000), "precision", [3] * 5),
    ],
)
def test_the_record_says_what_ended_a_case(tmp_path, keys, options, ended_by, sizes):
    box = Sandbox(tmp_path)
    box.toy_experiments({"rounds": None} | keys)
    box.assay("run", "toy", *box.backend(), *options, expect=0)
    (record,) = box.records().values()
    for result in record["variants"].values():
        assert result["ended_by"] == ended_by
        assert list(map(len, result["metrics"]["evaluate_cpu"]["samples"])) == sizes


def test_a_precision_beside_fixed_rounds_is_refused(sandbox):
    sandbox.assay("run", "toy", "--rounds", 3, "--precision", 0.1).refused("precision", "rounds")
