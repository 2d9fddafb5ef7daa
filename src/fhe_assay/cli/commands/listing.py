"""`assay list`."""

import textwrap

import typer

from fhe_assay.cli.study_path import StudyPath
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.workload import catalog


def register(app: typer.Typer) -> None:
    app.command("list")(list_all)


def list_all(study_path: StudyPath = None) -> None:
    """Show the studies, exhibits, workloads, backends and datasets."""
    catalog.add_folders(study_path or [])
    print("Studies, and their exhibits")
    for name, study in catalog.studies().items():
        _entry(name, study.title, " ".join(f"{name}/{exhibit}" for exhibit in study.exhibits))
    print("\nWorkloads")
    modelled = []
    for name in catalog.workload_modules():
        workload = catalog.workload(name)
        parameters = f"parameters: {', '.join(workload.Params.model_fields)}"
        _entry(name, workload.summary, f"variants: {', '.join(workload.variants)}", parameters)
        modelled += [name] if workload.model_variants else []
    print("\nBackends")
    _entry(MODEL_BACKEND, "Cleartext models; needs no build", f"workloads: {', '.join(modelled)}")
    for name, backend in catalog.backends().items():
        library, workloads = backend.manifest.library, ", ".join(backend.manifest.workloads)
        _entry(name, f"{library.name} {library.version}", f"workloads: {workloads}")
    print("\nDatasets")
    for name in catalog.dataset_paths():
        dataset = catalog.dataset(name)
        _entry(name, dataset.description, f"{dataset.credit}; {dataset.licence}")


def _entry(name: str, *paragraphs: str) -> None:
    lines = (
        line for text in paragraphs for line in textwrap.wrap(text, 80, break_on_hyphens=False)
    )
    indent = f"\n{'':<18}"
    print(f"  {name:<16}" + (indent if len(name) >= 16 else "") + indent.join(lines))
