"""A sealed-bid auction: the highest bidder wins, and pays the second-highest bid."""

from typing import Any

from fhe_assay.circuits import Input, SecureMod, WordType, product, total

BIDDERS = 3


def inputs(word: WordType) -> dict[str, object]:
    return {"bids": Input(shape=BIDDERS)}


def main(bids: list[Any]) -> dict[str, Any]:
    # Comparisons need bits. Their results become residues, on which sums and products are cheap.
    beats: dict[tuple[int, int], Any] = {}
    for i in range(BIDDERS):
        for j in range(i + 1, BIDDERS):
            beats[i, j] = SecureMod(bids[i] >= bids[j])  # The earlier bidder wins a tie.
            beats[j, i] = 1 - beats[i, j]

    rivals = [[j for j in range(BIDDERS) if j != i] for i in range(BIDDERS)]
    first = [product(beats[i, j] for j in rivals[i]) for i in range(BIDDERS)]
    # The runner-up loses to exactly one rival.
    second = [
        total(
            product(beats[j, i] if j == stronger else beats[i, j] for j in rivals[i])
            for stronger in rivals[i]
        )
        for i in range(BIDDERS)
    ]
    return {
        "winner": total(i * flag for i, flag in enumerate(first)),
        "price": total(flag * SecureMod(bid) for flag, bid in zip(second, bids, strict=True)),
    }
