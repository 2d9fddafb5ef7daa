"""Follows an attempt by the receipts that its jobs leave."""

import os
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.text import Text

from fhe_assay.cli.forecast import Forecast
from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths
from fhe_assay.schema.plan import Plan, Receipt
from fhe_assay.system.quantities import counted, duration

_HEARTBEAT_SECONDS = 20
# A cached step is over before anyone would wonder what is going on.
_WORTH_TELLING_SECONDS = 2
_WORTH_FORECASTING_SECONDS = 10


class Progress:
    def __init__(self, paths: RunPaths, plan: Plan, cores: int) -> None:
        self._paths, self._plan = paths, plan
        self._forecast = Forecast(plan, cores)
        self._console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        self._told: dict[str, set[str]] = defaultdict(set)
        self._cases_done = 0
        self._last_line = self._last_job = time.monotonic()

    def announce(self) -> None:
        forecast = self._forecast
        if (building := sum(forecast.builds.values())) >= _WORTH_FORECASTING_SECONDS:
            self._say(
                f"To build, once: {', '.join(forecast.builds)}. "
                f"About {duration(building)}, after any download of compilers."
            )
        if cases := len(self._plan.slots):
            measuring = duration(forecast.cases_left)
            self._say(f"{counted(cases, 'case')} to run: about {measuring} after builds.")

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
        drawing = _so_far(time.monotonic() - self._last_job, self._forecast.drawing)
        idle = f"drawing, {drawing}" if self._cases_done == len(self._plan.slots) else "scheduling"
        return "; ".join(filter(None, doing)) or idle

    def _describe(self, stage: str, marker: Path) -> str:
        try:
            spent = time.time() - marker.stat().st_ctime
        except FileNotFoundError:
            return ""
        title = self._title(stage, marker.stem)
        if marker.suffix == ".waiting":
            return f"waiting for another run that uses the cache: {title}, {duration(spent)}"
        return f"{title}, {_so_far(spent, self._forecast.of(stage, marker.stem))}"

    def _tell(self, stage: str, path: Path) -> None:
        receipt = store.read(Receipt, path)
        title = self._title(stage, path.stem)
        line = f"{receipt.status:<7} {duration(receipt.seconds):>7}  {title}"
        self._last_job = time.monotonic()
        for warning in receipt.repairs:
            self._say(warning)
        if stage == "case":
            self._cases_done += 1
            ran = receipt.status in ("ok", "wrong")
            self._forecast.case_ended(path.stem, receipt.seconds if ran else None)
            if (left := self._forecast.cases_left) >= _WORTH_FORECASTING_SECONDS:
                line += f"; about {duration(left)} left"
            self._say(f"[{self._cases_done}/{len(self._plan.slots)}] {line}")
            return
        if receipt.status != "ok" or receipt.seconds > _WORTH_TELLING_SECONDS:
            self._say(line)

    def _title(self, stage: str, name: str) -> str:
        return self._plan.slots[name].title if stage == "case" else f"{stage} {name}"

    def _say(self, line: str) -> None:
        self._console.print(line)
        self._last_line = time.monotonic()


def _so_far(spent: float, expected: float | None) -> str:
    if expected is None:
        return duration(spent)
    words = "of about" if spent <= expected else "so far, over the forecast of"
    return f"{duration(spent)} {words} {duration(expected)}"
