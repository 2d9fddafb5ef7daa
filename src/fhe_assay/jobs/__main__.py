"""A job that has a process of its own."""

import argparse
import os

from fhe_assay.collector import collect_seldom
from fhe_assay.jobs.stages import MODULES, run_stage
from fhe_assay.layout import RunPaths
from fhe_assay.lifetime import die_with_parent


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--parent", type=int, help="the process that this one must not outlive")
    parser.add_argument("--defer", action="store_true", help="to other runs' timed cases")
    parser.add_argument("stage", choices=MODULES)
    parser.add_argument("run")
    parser.add_argument("names", nargs="*")
    given = parser.parse_args()
    die_with_parent(given.parent)
    # NumPy's idle workers spin, which would disturb the backend that is being timed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A case's few objects can hold gigabytes, which must not wait for a collection.
    if given.stage != "cases":
        collect_seldom()
    run_stage(given.stage, RunPaths(given.run), *given.names, defer=given.defer)


if __name__ == "__main__":
    main()
