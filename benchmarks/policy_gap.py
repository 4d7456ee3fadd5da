"""How far the simulated discard policy falls short of best play, as a Markdown table."""

import random
from statistics import fmean

import everyhand
from benchmarks.sample_decks import STANDARD
from everyhand._cards.category import title

HANDS = 8
TARGETS = (
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
    "two_pair",
)


def hands_without(target: str) -> list[list[str]]:
    generator, hands = random.Random(target), []
    while len(hands) < HANDS:
        # Only random() is promised to repeat on every Python version.
        hand = sorted(STANDARD, key=lambda _: generator.random())[:8]
        if not everyhand.discard(hand=hand, target=target, discards=0)[target].probability:
            hands.append(hand)
    return hands


def cells(target: str, discards: int) -> list[str] | None:
    pairs = []
    for seed, hand in enumerate(hands_without(target)):
        question = {"hand": hand, "target": target, "discards": discards, "top": 1, "seed": seed}
        best = everyhand.discard(**question)[target]
        if not best.exact:
            return None
        pairs.append((best, everyhand.discard(**question, budget=0)[target]))
    gaps = [100 * (best.probability - estimate.probability) for best, estimate in pairs]
    margins = [50 * (estimate.high - estimate.low) for _, estimate in pairs]
    return [
        title(target),
        str(discards),
        *(f"{fmean(row.probability for row in rows):.2%}" for rows in zip(*pairs, strict=True)),
        f"{fmean(gaps):z.2f} ± {fmean(margins) / HANDS**0.5:.2f}",
        f"{max(gaps):.2f} ± {margins[gaps.index(max(gaps))]:.2f}",
    ]


def main() -> None:
    print("| Target | Discards | Best play | Policy | Mean gap | Largest gap |")
    print("|---|--:|--:|--:|--:|--:|")
    for target in TARGETS:
        for discards in (2, 3):
            if line := cells(target, discards):
                print(f"| {' | '.join(line)} |", flush=True)


if __name__ == "__main__":
    main()
