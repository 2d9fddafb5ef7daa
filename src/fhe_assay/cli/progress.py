"""Follows an attempt by the receipts that its jobs leave."""

import os
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.text import Text

from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan, Receipt
from fhe_assay.system.quantities import duration

_HEARTBEAT_SECONDS = 30
# A cached step is over before anyone would wonder what is going on.
_WORTH_TELLING_SECONDS = 2


class Progress:
    def __init__(self, paths: RunPaths, plan: Plan) -> None:
        self._paths, self._plan = paths, plan
        self._console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        self._told: dict[str, set[str]] = defaultdict(set)
        self._cases_done = 0
        self._last_line = time.monotonic()

    def follow(self, snakemake: subprocess.Popen[bytes]) -> None:
        # Slow refreshes: the display shares the machine with the timed job.
        with self._console.status("starting", refresh_per_second=2) as spinner:
            while True:
                try:
                    snakemake.wait(0.5)
                except subprocess.TimeoutExpired:
                    doing = self._look()
                    spinner.update(Text(doing))
                    quiet = time.monotonic() - self._last_line
                    if quiet > _HEARTBEAT_SECONDS and not self._console.is_terminal:
                        self._say(f"... {doing}")
                else:
                    self._look()
                    return

    def _look(self) -> str:
        """Tell of jobs that have ended, and describe those under way."""
        doing = []
        for stage in ("fetch", "toolchain", "build", "case"):
            folder, told = self._paths.attempt / stage, self._told[stage]
            names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208
            for name in sorted(set(names) - told):
                if name.endswith(".json"):
                    told.add(name)
                    self._tell(stage, folder / name)
                elif not name.startswith("."):
                    doing.append(self._describe(stage, folder / name))
        idle = "drawing" if self._cases_done == len(self._plan.slots) else "scheduling"
        return "; ".join(filter(None, doing)) or idle

    def _describe(self, stage: str, marker: Path) -> str:
        try:
            spent = duration(time.time() - marker.stat().st_ctime)
        except FileNotFoundError:
            return ""
        waiting = "waiting for another run that uses the cache: " * (marker.suffix == ".waiting")
        return f"{waiting}{self._title(stage, marker.stem)}, {spent}"

    def _tell(self, stage: str, path: Path) -> None:
        receipt = store.read(Receipt, path)
        title = self._title(stage, path.stem)
        line = f"{receipt.status:<7} {duration(receipt.seconds):>7}  {title}"
        for warning in receipt.repairs:
            self._say(warning)
        if stage == "case":
            self._cases_done += 1
            self._say(f"[{self._cases_done}/{len(self._plan.slots)}] {line}")
            return
        if receipt.status != "ok" or receipt.seconds > _WORTH_TELLING_SECONDS:
            self._say(line)

    def _title(self, stage: str, name: str) -> str:
        return self._plan.slots[name].title if stage == "case" else f"{stage} {name}"

    def _say(self, line: str) -> None:
        self._console.print(line)
        self._last_line = time.monotonic()
