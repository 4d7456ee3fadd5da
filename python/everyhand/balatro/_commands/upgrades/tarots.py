"""The best use of each Tarot that edits cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from everyhand import _core
from everyhand._base.wording import either
from everyhand._base.work import Run
from everyhand._cards.card import Card, changed, with_modifier
from everyhand._cards.scheme import RANKS
from everyhand.balatro._build import specs
from everyhand.balatro._commands.upgrades.changes import Change


class _Tarot(NamedTuple):
    name: str
    most: int
    words: str
    # The card that it leaves, if any.
    edit: Callable[[Card], Card | None]


def _raised(card: Card) -> Card:
    rank = card.traits.rank
    return changed(card, rank=RANKS[(RANKS.index(rank) + 1) % len(RANKS)]) if rank else card


def _suited(card: Card, suit: str) -> Card:
    return changed(card, suit=suit) if card.traits.suit else card


def _enhanced(card: Card, modifier: str) -> Card:
    """What a typed stone hides is unknown."""
    return with_modifier(card, modifier) if card.traits.rank else card


_TAROTS = [
    *(
        _Tarot(f"The {name}", most, f"make {{}} {word}", partial(_enhanced, modifier=word))
        for name, most, word in (
            ("Magician", 2, "lucky"),
            ("Empress", 2, "mult"),
            ("Hierophant", 2, "bonus"),
            ("Lovers", 1, "wild"),
            ("Chariot", 1, "steel"),
            ("Devil", 1, "gold"),
            ("Tower", 1, "stone"),
        )
    ),
    _Tarot("Justice", 1, "make {} glass", partial(_enhanced, modifier="glass")),
    *(
        _Tarot(f"The {name}", 3, f"turn {{}} to {suit}", partial(_suited, suit=suit[0]))
        for name, suit in (
            ("World", "spades"),
            ("Sun", "hearts"),
            ("Star", "diamonds"),
            ("Moon", "clubs"),
        )
    ),
    _Tarot("Strength", 2, "raise {}", _raised),
    _Tarot("The Hanged Man", 2, "remove {}", lambda _: None),
]
TAROT_NAMES = [*(tarot.name for tarot in _TAROTS), "Death"]


def tarots(
    run: Change, places: Sequence[int], effort: tuple[float, int], work: Run
) -> Iterator[Change]:
    """Each edits the cards that gain most one by one, of those at `places` in the deck."""
    deck = run.cards
    different = list({deck[at].full_text: at for at in places}.values())
    uses = [[(at, tarot.edit(deck[at])) for at in places] for tarot in _TAROTS]
    uses.append([(at, deck[source]) for at in different for source in different])
    uses = [
        [(at, new) for at, new in use if new is None or new.full_text != deck[at].full_text]
        for use in uses
    ]
    new_cards = {new.full_text: new for use in uses for _, new in use if new}
    number = {text: len(deck) + place for place, text in enumerate(new_cards)}
    edits = [(at, number[new.full_text] if new else None) for use in uses for at, new in use]
    sizes, cards = (len(deck), min(run.hand_size, len(deck))), specs([*deck, *new_cards.values()])
    gains = iter(_core.balatro_gains(run.build, cards, sizes, edits, effort, work))
    for tarot, use in zip([*_TAROTS, None], uses, strict=True):
        ranked = sorted(((next(gains), edit) for edit in use), key=lambda pair: -pair[0])
        # Cards of one suit gain more together than one by one.
        best = [edit for gain, edit in ranked if gain > 0 or (tarot and tarot.most == 3)]
        chosen = dict((best or [edit for _, edit in ranked[:1]])[: tarot.most if tarot else 1])
        edited = [card for at, old in enumerate(deck) if (card := chosen.get(at, old))]
        if chosen and edited:
            names = either([deck[at].full_text for at in sorted(chosen, reverse=True)], "and")
            [first, *_] = chosen.values()
            words = (
                f"{tarot.name}: {tarot.words.format(names)}"
                if tarot
                else f"Death: turn {names} into {first and first.full_text}"
            )
            yield run.then("tarot", words, cards=edited)
