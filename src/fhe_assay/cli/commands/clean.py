"""`assay clean`."""

from contextlib import nullcontext
from typing import Annotated

import typer
from typer import Option

from fhe_assay.provision import cache, contents
from fhe_assay.provision.locks import cache_unused
from fhe_assay.running import scratch
from fhe_assay.system.quantities import size
from fhe_assay.workload import catalog


def register(app: typer.Typer) -> None:
    app.command()(clean)


def clean(
    stale: Annotated[
        bool, Option("--stale", help="Keep what today's backends and datasets use.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would go.")] = False,
) -> None:
    """Empty the cache of toolchains, builds and downloads; never results."""
    datasets = map(catalog.dataset, catalog.dataset_paths())
    kept = contents.needed(catalog.backends().values(), datasets) if stale else set()
    total, counted = 0, set[int]()
    with cache_unused() if cache.root().is_dir() and not dry_run else nullcontext():
        for area in contents.AREAS:
            if (cache.root() / area).is_symlink():
                print(f"{'kept':>9}  {area}: it is a link, so another cache may share it")
                continue
            for entry in contents.entries(area):
                if (area, entry.name) not in kept:
                    paths = contents.belongings(entry)
                    total += (freed := contents.size_bytes(paths, counted))
                    print(f"{size(freed):>9}  {area}/{entry.name}")
                    for path in [] if dry_run else paths:
                        cache.remove(path)
    if not dry_run:
        scratch.sweep()
    print(f"{'Would remove' if dry_run else 'Removed'} {size(total)} from {cache.root()}.")
