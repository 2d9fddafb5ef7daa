"""Runs the variants of a case: warm-up, then interleaved and shuffled rounds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from fhe_assay.provision import disks
from fhe_assay.running import pace, precision, schedule
from fhe_assay.running.samples import VariantSamples
from fhe_assay.running.session import Session, Stage
from fhe_assay.schema.metrics import Metric, Metrics
from fhe_assay.schema.record import Ending, VariantResult
from fhe_assay.system.errors import AssayError, BackendError
from fhe_assay.workload.contract import Bench, Skip, Trial, Wrong


class Rounds:
    def __init__(self, stage: Stage) -> None:
        self.builds: dict[str, str] = {}
        """What each backend said of its build."""
        self.unoptimised: set[str] = set()
        self._stage, self._job = stage, stage.job
        self._main_stage = stage.workload.main_stage
        self._main_metric = f"{self._main_stage}_cpu"
        declared = stage.workload.variants
        self._samples = {
            variant: VariantSamples(
                "measured" if stage.job.timed else "simulated",
                stage.screen,
                declared[variant].known_break if variant in declared else "",
            )
            for variant in stage.job.variants
        }
        self._breaks: dict[str, str] = {}
        self._live: dict[str, tuple[Session, Trial[Any]]] = {}
        self._process = 0
        self._block: schedule.Block
        self._control: str | None = None
        self._warm_up_seconds: dict[str, float] = {}

    def run(self) -> dict[str, VariantResult]:
        job = self._job
        groups = list(dict.fromkeys(needs.group for needs in job.variants.values()))
        try:
            for together in [groups] if job.interleaved else [[group] for group in groups]:
                self._run_together([v for v, n in job.variants.items() if n.group in together])
        finally:
            for group in list(self._live):
                self._abandon(group)
        for samples in self._samples.values():
            if self._stage.must_report_keys and not samples.keys:
                samples.stop("failed", self._logged("the backend reported no `keys` to judge"))
            if samples.status == "ok" and (fault := samples.settle_zero_times(self._main_stage)):
                samples.stop("failed", self._logged(fault))
        return {
            variant: samples.result(self._main_metric, self._breaks.get(variant, ""))
            for variant, samples in self._samples.items()
        }

    def _run_together(self, variants: list[str]) -> None:
        repeated = [variant for variant in variants if not schedule.runs_once(self._job, variant)]
        blocks = schedule.blocks(self._job, variants)
        # Groups that run one after the other share the budget.
        share = len(variants) / len(self._job.variants)
        deadline = time.monotonic() + (self._job.case.budget or 0) * share
        for self._process, self._block in enumerate(blocks):
            started = time.monotonic()
            self._probe(repeated)
            for variant in repeated:
                self._ready(variant)
            if self._control is None and self._warm_up_seconds:
                self._control = min(self._warm_up_seconds, key=self._warm_up_seconds.__getitem__)
            for number in self._block.rounds:
                self._round(variants if number == 0 else repeated, number)
            if self._process == 0:
                self._finish([variant for variant in variants if variant not in repeated], "rounds")
            next_would_end = 2 * time.monotonic() - started
            ending = self._ending(repeated, len(blocks), next_would_end <= deadline)
            if ending:
                self._finish(repeated, ending)
            for group in list(self._live):
                self._close(group)
            if ending:
                self._probe(repeated)
                return

    def _probe(self, variants: list[str]) -> None:
        """Only between processes, where it disturbs no round."""
        if variants and not self._job.answers_only and (seconds := pace.probe_seconds()):
            for variant in variants:
                self._samples[variant].probes.append(seconds)

    def _ending(self, variants: list[str], most: int, time_left: bool) -> Ending | None:
        going = [self._samples[v] for v in variants if self._samples[v].status == "ok"]
        done = self._process + 1
        if not going or (aim := self._job.case.precision) is None or most == 1:
            return "rounds" if done == most or not going else None
        times = [each.times(self._main_stage) for each in going]
        return precision.ending(aim, filter(None, times), done, time_left=time_left)

    def _finish(self, variants: list[str], ending: Ending) -> None:
        for variant in variants:
            if trial := self._ready(variant):
                with self._guarding([variant]):
                    self._samples[variant].add(trial.finish(variant), self._process)
                    self._check_keys(variant)
                    self._samples[variant].ended_by = ending if self._job.timed else None

    def _round(self, variants: list[str], number: int) -> None:
        rng = self._stage.task.rng("order", number)
        turns = [(variants[index], False) for index in rng.permutation(len(variants))]
        if self._control in variants:
            # First or last, since the others may share work on the round's inputs.
            turns.insert(len(turns) * int(rng.integers(2)), (self._control, True))
        twins: dict[bool, float] = {}
        for variant, is_control in turns:
            if trial := self._ready(variant):
                with self._guarding([variant]):
                    own = self._block.control(number) if is_control else number
                    metrics = trial.run(variant, own)
                    self._check_keys(variant)
                    samples = self._samples[variant]
                    if not is_control:
                        samples.add(metrics, self._process)
                    if variant == self._control and (seconds := self._main_seconds(metrics)):
                        twins[is_control] = seconds
                        if len(twins) == 2:
                            samples.add({"noise_ratio": twins[True] / twins[False]}, self._process)

    def _ready(self, variant: str) -> Trial[Any] | None:
        """The variant's trial, set up and warmed up; None once the variant has stopped."""
        samples, group = self._samples[variant], self._job.variants[variant].group
        if samples.status == "ok" and group not in self._live:
            self._open(group)
        if samples.status != "ok":
            return None
        session, trial = self._live[group]
        stays_cold = self._job.answers_only or schedule.runs_once(self._job, variant)
        if variant not in session.warmed and not stays_cold:
            session.warmed.add(variant)
            with self._guarding([variant]):
                started = time.monotonic()
                if self._main_seconds(trial.run(variant, self._block.warm_up)):
                    self._warm_up_seconds[variant] = time.monotonic() - started
        return trial if samples.status == "ok" else None

    def _check_keys(self, variant: str) -> None:
        session, trial = self._live[self._job.variants[variant].group]
        session.check_keys(variant, trial.ring_degree(variant))

    def _open(self, group: str) -> None:
        stage = self._stage
        variants = [
            variant
            for variant, needs in self._job.variants.items()
            if needs.group == group and self._samples[variant].status == "ok"
        ]
        session = Session(stage, variants)
        details = {variant: self._samples[variant].details for variant in variants}
        bench = Bench(session.scratch, session.channels, details, self._breaks)
        with self._guarding(variants):
            trial = stage.workload.start(replace(stage.task, variants=tuple(variants)), bench)
            self._live[group] = session, trial
            self._share(trial.setup(), variants)
        if group not in self._live:
            session.abandon()

    def _close(self, group: str) -> None:
        session = self._retire(group)
        with self._guarding(session.variants):
            peaks = session.close()
            for variant in session.variants:
                # A workload may report a peak of its own, such as an emulated device's.
                labels = self._samples[variant].labels
                ours = {k: v for k, v in peaks.items() if k not in labels or labels[k].combine}
                self._share(ours, [variant])

    def _abandon(self, group: str) -> None:
        if group in self._live:
            self._retire(group).abandon()

    def _retire(self, group: str) -> Session:
        session, trial = self._live.pop(group)
        self.builds |= {channel.name: channel.build for channel in session.channels.values()}
        self.unoptimised |= {c.name for c in session.channels.values() if c.unoptimised}
        for variant in session.variants:
            self._samples[variant].public.update(trial.public_names)
            if kernel := session.kernel(variant):
                self._samples[variant].details["kernel"] = kernel
                self._samples[variant].public.add("kernel")
            known = self._samples[variant].keys
            known += [key for key in dict.fromkeys(session.keys(variant)) if key not in known]
        return session

    def _share(self, metrics: Metrics, variants: list[str]) -> None:
        for variant in variants:
            if self._samples[variant].status == "ok":
                self._samples[variant].add(metrics, self._process)

    def _main_seconds(self, metrics: Metrics) -> float | None:
        """The main stage's CPU time, if it was really measured."""
        time_taken = metrics.get(self._main_metric)
        if isinstance(time_taken, Metric):
            return time_taken.value if time_taken.basis in (None, "measured") else None
        return time_taken

    @contextmanager
    def _guarding(self, variants: list[str]) -> Iterator[None]:
        """Whatever goes wrong in the block stops these variants, and no others."""
        stopped = [self._samples[variant] for variant in variants]
        screen = self._stage.screen
        try:
            yield
        except Wrong as wrong:
            for samples in stopped:
                samples.stop("wrong", self._logged(screen.reason(wrong)), wrong.metrics)
        except Skip as skip:
            for samples in stopped:
                samples.stop("skipped", screen.reason(skip))
        except Exception as error:
            expected = isinstance(error, AssayError)
            if not isinstance(error, BackendError):
                self._log(screen.traceback(error))
            reason = ("" if expected else f"{type(error).__name__}: ") + screen.reason(error)
            reason = disks.with_shortage(reason)
            for samples in stopped:
                samples.stop("failed", self._logged(reason))
            self._abandon(self._job.variants[variants[0]].group)

    def _logged(self, reason: str) -> str:
        self._log(f"assay: {reason}\n")
        return f"{reason} (log: {self._stage.log_name})"

    def _log(self, text: str) -> None:
        with suppress(OSError):  # A full disk must not hide the first fault.
            self._stage.log.write(text.encode(errors="replace"))
