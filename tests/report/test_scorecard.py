from fhe_assay.exhibits.drawn import DrawnClaim
from fhe_assay.exhibits.report.scorecard import Scorecard


def claim(name, kind, verdict, *, decides=True):
    return DrawnClaim.model_construct(
        id=name, exhibit="table1", kind=kind, verdict=verdict, decides=decides, cause=name
    )


CARD = Scorecard(
    [
        claim("secure", "headline", "differs"),
        claim("cell", "table", "reproduced"),
        claim("cell", "table", "differs", decides=False),
        claim("size", "text", "differs"),
    ]
)


def test_a_claim_counts_once_and_kinds_are_kept_apart():
    assert CARD.tallies == {
        "Headline statements": {"differs": 1},
        "Cells of tables and figures": {"reproduced": 1},
        "Details in the text": {"differs": 1},
    }


def test_neither_a_slip_nor_another_library_is_listed_as_what_differs():
    assert (list(CARD.differences), list(CARD.slips)) == (["secure"], ["size"])
    assert CARD.elsewhere(CARD.claims[1]) == [CARD.claims[2]]
