"""Gives the records of release 0.1.0 the typed fields for what they say only in words."""

from fhe_assay.schema.record import Record, VariantResult


def migrated(record: Record) -> Record:
    """Such a record is known by the security verdicts in it, which are no longer stored."""
    variants = {
        name: _typed(result) if "security" in result.model_fields_set else result
        for name, result in record.variants.items()
    }
    return record.model_copy(update={"variants": variants})


def _typed(result: VariantResult) -> VariantResult:
    # No table gives `broken`: it stood for a leak, which its note described.
    leak = (result.security_note or "it leaks") if result.security == "broken" else result.leak
    too_deep = {
        name: series.model_copy(update={"too_deep": True})
        for name, series in result.metrics.items()
        if series.note.startswith("too deep to decrypt")
    }
    unoffered = result.status == "skipped" and result.reason.endswith("does not offer this variant")
    typed = {"leak": leak, "unoffered": unoffered, "metrics": result.metrics | too_deep}
    return result.model_copy(update=typed | {"security": "", "security_note": ""})
