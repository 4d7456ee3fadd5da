"""Random Balatro builds and decks, on which the simulated player is trained and measured."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.blind_wins import before_deal
from everyhand import Deck, InputError, _core
from everyhand._base.work import Run
from everyhand._sources.saves.blinds import BLINDS
from everyhand.balatro._categories import NAMES
from everyhand.balatro._position import Position
from everyhand.balatro._round import RoundSpec, round_of

Face = tuple[str, str]

RANKS = "23456789TJQKA"
SUITS = {"s": "spades", "h": "hearts", "c": "clubs", "d": "diamonds"}
ENHANCEMENTS = ("bonus", "mult", "wild", "glass", "steel", "stone", "gold", "lucky")
EDITIONS = ("foil", "holographic", "polychrome")
JOKERS = {row.key: row for row in _core.balatro_jokers()}

# Jokers whose worth changes within a round, which makes for the hardest choices.
CHANGING = """
    acrobat dusk mystic_summit banner card_sharp loyalty_card ice_cream green_joker burnt castle
    runner supernova square trousers wee ride_the_bus obelisk ramen hit_the_road blue_joker
"""
# Jokers that act on one another, which a row drawn from all of them would seldom bring together.
THEMES = (
    "bull bootstraps rough_gem ticket business reserved_parking todo_list mail midas_mask oops",
    "raised_fist baron shoot_the_moon blackboard mime dna hologram blueprint brainstorm splash",
    "photograph hanging_chad bloodstone vampire pareidolia sock_and_buskin hack lucky_cat idol",
    "four_fingers shortcut smeared flower_pot seeing_double square half runner order tribe space",
    "green_joker castle ramen hit_the_road yorick mail burnt trading blueprint blackboard",
)
# The running values to try, for the jokers that the usual ones do not suit.
VALUES = {
    "ice_cream": (5, 100),
    "ramen": (1.03, 1.87, 2),
    "selzer": (1, 10),
    "loyalty_card": (0, 0, 1, 5),
    "drivers_license": (15, 16),
    "turtle_bean": (1, 3, 5),
    "stone": (0, 25, 100),
}


def random_round(random: Random) -> RoundSpec:
    """Before the deal, with a target that is far out of reach."""
    while True:
        # A small deck may not allow the hand that its jokers ask for.
        with suppress(InputError):
            round_ = before_deal("standard", 1) if random.random() < 0.2 else random_run(random)
            return replace(round_, needed=50 * usual_score(round_) * round_.build.hands)


def usual_score(round_: RoundSpec) -> float:
    sample = (0, 0, 24)
    scores, *_ = _core.balatro_count(
        round_.build, round_.cards, round_.hand_size, sample, Run.of(1)
    )
    return max(1, median(score for score, _ in scores))


def random_run(random: Random) -> RoundSpec:
    """A deck as a run may leave it, with jokers, levels and a boss."""
    faces = random_faces(random)
    modified = random.choice([0, 0, 0.1, 0.25, 0.5])
    deck = Deck.load([random_card(random, face, modified) for face in faces])
    raised = random.sample(NAMES[:9], random.choice([0, 1, 1, 2, 4]))
    run = {
        "joker": [random_joker(random, key, random.choice(faces)) for key in random_keys(random)],
        "level": {category: random.randint(2, 10) for category in raised},
        "blind": random.choice(list(BLINDS)) if random.random() < 0.4 else None,
        "hands": random.choice([2, 3, 3, 4, 4, 4, 4, 5, 6]),
        "discards": random.choice([0, 1, 2, 3, 3, 3, 4, 4, 5]),
        "money": random.randint(0, 30),
        "plasma": random.random() < 0.1,
    }
    hand_size = random.choice([5, 6] if len(faces) < 16 else [7, 8, 8, 8, 8, 8, 9, 9, 10, 12])
    return round_of(Position.of(deck, run, random_run), None, hand_size, 1)


def random_faces(random: Random) -> list[Face]:
    """The standard deck, perhaps pushed towards a few ranks and suits, and thinned or grown."""
    faces = [(rank, suit) for rank in RANKS for suit in SUITS]
    if random.random() < 0.5:
        ranks = random.sample(RANKS, random.randint(1, 3))
        first, second = random.sample(list(SUITS), 2)
        for at in random.sample(range(len(faces)), random.randint(0, 22)):
            rank, suit = faces[at]
            if random.random() < 0.5:
                faces[at] = random.choice(ranks), suit
            else:
                faces[at] = rank, random.choice([first, first, second])
    [size] = random.choices([random.randint(11, 24), random.randint(30, 70), 52], [1, 4, 8])
    copies = random.sample(faces, max(0, size - len(faces)))
    return random.sample(faces + copies, size)


def random_card(random: Random, face: Face, modified: float) -> str:
    words = ["".join(face)]
    for options, share in (
        ((*ENHANCEMENTS, "steel", "glass", "mult", "wild"), 1),
        (EDITIONS, 0.5),
        (("red-seal", "red-seal", "gold-seal"), 0.25),
        (("+5", "+15"), 0.2),
    ):
        if random.random() < modified * share:
            words.append(random.choice(options))
    return ":".join(words)


def random_keys(random: Random) -> list[str]:
    """Up to six jokers, about half of them from one group."""
    every, changing, theme = list(JOKERS), CHANGING.split(), random.choice(THEMES).split()
    [group] = random.choices([every, changing, theme], [4, 3, 6])
    return [random.choice(random.choice([group, every])) for _ in range(random.randint(0, 6))]


def random_joker(random: Random, key: str, face: Face) -> str:
    """As `--joker` takes it. One that names a card or suit names that of `face`."""
    rank, suit = face
    aims = {
        "ancient": SUITS[suit],
        "castle": SUITS[suit],
        "mail": rank,
        "idol": rank + suit,
        "todo_list": random.choice(["high_card", "pair", "two_pair", "flush"]),
        "yorick": str(random.choice([1, 2, 3, 23])),
    }
    settings = []
    if JOKERS[key].field is not None:
        settings.append(str(random.choice(values_of(key))))
    if key in aims:
        settings.append(aims[key])
    text = f"{key}={':'.join(settings)}" if settings else key
    if random.random() < 0.2:
        text += f":{random.choice(EDITIONS)}"
    return text


def values_of(key: str) -> tuple[float, ...]:
    if key in VALUES:
        return VALUES[key]
    if JOKERS[key].multiplies:
        return 1, 1.2, 2, 3.4
    return (0, 25, 100) if JOKERS[key].field == "extra.chips" else (0, 4, 12)
