"""An FPGA core's area, as Yosys maps it. `simulation` is what checks its answers."""

from typing import ClassVar

from fhe_assay.api import Bench, Forecast, Metric, Metrics, Model, Task, Trial, Variant, Workload
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware import asap7
from fhe_assay.studies.deflation.hardware.design import TUNED, CoreParams

ASIC = "asic"


class SynthesisParams(CoreParams):
    liberty: str | None = None
    """A standard-cell library whose areas are in µm², for the variant `asic`; by default ASAP7."""


class SynthesisTrial(Trial[SynthesisParams]):
    def setup(self) -> Metrics:
        psi = ring.default_psi(self.task.params.ring_degree)
        return self.bench.backend().setup(args={"psi": psi}).measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        if variant != ASIC:
            return self.bench.backend().run(variant).measurements()
        if liberty := self.task.params.liberty:
            files, timing = [self.task.files[liberty]], {}
        else:
            files, timing = list(self.task.datasets[asap7.DATASET].values()), asap7.TIMING
        first, *others = files
        inputs = {"liberty": first} | {f"liberty{i}": file for i, file in enumerate(others, 2)}
        found = self.bench.backend().run(variant, inputs, timing).measurements()
        library = first.name if liberty else "ASAP7"
        note = f"cell area of the logic in {library}, without memories or wiring"
        metrics: dict[str, float | Metric] = dict(found)
        metrics["logic_area"] = Metric(found["logic_area"] / 1e6, "mm²", note=note)
        if delay := found.get("logic_delay_seconds"):
            note = (
                "through gates alone: without wires, and the flip-flops' and memories' own delays"
            )
            metrics["logic_delay_seconds"] = Metric(delay, note=note)
        return metrics


class SynthesisCosts(Model):
    round_seconds: float = 45
    asic_seconds: float = 90
    memory_gb: float = 1


class Synthesis(Workload[SynthesisParams]):
    summary = "Synthesises an FPGA core, and counts its cells by component."
    Params = SynthesisParams
    UnitCosts = SynthesisCosts
    variants: ClassVar = {
        "xilinx-7": Variant("LUTs, flip-flops, DSPs, block RAMs and logic delay on the 7 series"),
        ASIC: Variant("the logic's area in a standard-cell library, and the memories' bits"),
        TUNED: Variant("as xilinx-7, for the tuned core"),
    }
    files_hold_data = False

    def input_files(self, params: SynthesisParams) -> list[str]:
        return [params.liberty] if params.liberty else []

    def variant_datasets(self, params: SynthesisParams, variant: str) -> list[str]:
        return [asap7.DATASET] if variant == ASIC and not params.liberty else []

    def forecast(self, task: Task[SynthesisParams], variant: str) -> Forecast:
        costs = task.unit_costs(SynthesisCosts)
        seconds = costs.asic_seconds if variant == ASIC else costs.round_seconds
        return Forecast(seconds, costs.memory_gb)

    def start(self, task: Task[SynthesisParams], bench: Bench) -> Trial[SynthesisParams]:
        return SynthesisTrial(task, bench)


WORKLOAD = Synthesis()
