"""The FPGA core's area, as Yosys maps it. `simulation` is what checks its answers."""

from typing import ClassVar

from fhe_assay.api import Bench, Forecast, Metric, Metrics, Model, Task, Trial, Variant, Workload
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware.design import CoreParams


class SynthesisParams(CoreParams):
    liberty: str | None = None
    """A standard-cell library whose areas are in µm², for the variant `asic`."""


class SynthesisTrial(Trial[SynthesisParams]):
    def setup(self) -> Metrics:
        psi = ring.default_psi(self.task.params.ring_degree)
        return self.bench.backend().setup(args={"psi": psi}).measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        liberty = self.task.params.liberty
        if variant != "asic" or liberty is None:
            return self.bench.backend().run(variant).measurements()
        file = self.task.files[liberty]
        metrics = dict(self.bench.backend().run(variant, {"liberty": file}).measurements())
        note = f"cell area of the logic in {file.name}, without memories or wiring"
        square_microns = metrics["logic_area"]
        assert not isinstance(square_microns, Metric)
        return metrics | {"logic_area": Metric(square_microns / 1e6, "mm²", note=note)}


class SynthesisCosts(Model):
    round_seconds: float = 45
    asic_seconds: float = 90
    memory_gb: float = 1


class Synthesis(Workload[SynthesisParams]):
    summary = "Synthesises the FPGA core, and counts its cells by component."
    Params = SynthesisParams
    UnitCosts = SynthesisCosts
    variants: ClassVar = {
        "xilinx-7": Variant("LUTs, flip-flops, DSPs, block RAMs and logic delay on the 7 series"),
        "asic": Variant("the logic's area in a standard-cell library, and the memories' bits"),
    }
    files_hold_data = False

    def input_files(self, params: SynthesisParams) -> list[str]:
        return [params.liberty] if params.liberty else []

    def skip_reason(self, task: Task[SynthesisParams], variant: str) -> str | None:
        if variant == "asic" and not task.params.liberty:
            return "no standard-cell library: set the parameter `liberty` to a Liberty file"
        return None

    def forecast(self, task: Task[SynthesisParams], variant: str) -> Forecast:
        costs = task.unit_costs(SynthesisCosts)
        seconds = costs.asic_seconds if variant == "asic" else costs.round_seconds
        return Forecast(seconds, costs.memory_gb)

    def start(self, task: Task[SynthesisParams], bench: Bench) -> Trial[SynthesisParams]:
        return SynthesisTrial(task, bench)


WORKLOAD = Synthesis()
