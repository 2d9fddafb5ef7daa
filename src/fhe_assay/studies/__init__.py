"""One folder a paper, each with `workloads/` and `exhibits/`."""
