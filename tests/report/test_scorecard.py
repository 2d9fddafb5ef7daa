import pytest

from fhe_assay.exhibits.drawn import DrawnClaim
from fhe_assay.exhibits.report.scorecard import Scorecard


def claim(name, backend, basis, ours):
    return DrawnClaim.model_construct(
        id=name,
        exhibit="table1",
        backend=backend,
        verdict="reproduced",
        line={"basis": basis, "ours": ours},
    )


@pytest.mark.parametrize(
    ("second", "basis", "ours", "count"),
    [
        ("a", "simulated", "7", 1),
        ("a", "simulated", "8", 2),
        ("b", "simulated", "7", 2),
        ("a", "measured", "7", 2),
        ("a", "modelled", "7", 2),
    ],
)
def test_only_a_repeated_simulated_figure_counts_once(second, basis, ours, count):
    card = Scorecard([claim("a", "model", basis, "7"), claim(second, "seal", basis, ours)])
    assert card.tally == {"reproduced": count}
    assert len(card.reproduced["table1"]) == count
