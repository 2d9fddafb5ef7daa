from fhe_assay.exhibits.api import Table


def tabulate(results):
    rows = [
        {
            "backend": row.backend,
            "count": row.get("count"),
            "variant": row.variant,
            "time": row.metric("evaluate_cpu"),
        }
        for row in results
    ]
    return Table("Time to square", "CPU time.", rows)


def measure(results, claim, backend):
    slow, fast = (
        results.metric("evaluate_cpu", backend=backend, variant=variant, **claim.where)
        for variant in ("slow", "fast")
    )
    return slow / fast
