"""Words how the keys of two results differ in their parameters."""

from collections.abc import Callable, Sequence

from fhe_assay.schema.protocol import Key


def key_changes(before: Sequence[Key], after: Sequence[Key]) -> list[str]:
    """Their order is no change, nor is a new label alone."""
    gone, come, found = list(before), list(after), []
    likenesses: tuple[Callable[[Key], object], ...] = (
        lambda key: key,
        lambda key: (key.kind, key.label),
        _parameters,
        lambda key: key.kind,
    )
    for likeness in likenesses:
        for old in list(gone):
            if new := next((key for key in come if likeness(key) == likeness(old)), None):
                gone.remove(old)
                come.remove(new)
                was, now = _parameters(old), _parameters(new)
                changed = [f"{p} {was[p]} -> {now[p]}" for p in was if was[p] != now[p]]
                found += [f"{new.label}: {', '.join(changed)}"] if changed else []
    for verb, keys in (("removed", gone), ("added", come)):
        for key in keys:
            listed = ", ".join(f"{name} {value}" for name, value in _parameters(key).items())
            found.append(f"{key.label}: {verb} ({listed})")
    return found


def _parameters(key: Key) -> dict[str, str]:
    return {
        name: f"{value:.10g}" if isinstance(value, float) else str(value or "none")
        for name, value in key.model_dump(exclude={"label"}).items()
    }
