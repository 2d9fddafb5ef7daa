"""Snakemake's own command, which starts sooner with the collector tuned first."""

import runpy

from fhe_assay.system.lifetime import collect_seldom

if __name__ == "__main__":
    collect_seldom()
    runpy.run_module("snakemake", run_name="__main__", alter_sys=True)
