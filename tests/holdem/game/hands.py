"""Random hands of hold'em that are rich in short stacks, side pots and splits."""

from everyhand.holdem import Action
from everyhand.holdem._cards import DECK
from everyhand.holdem._game.betting import Stakes
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.hand import Hand


def random_hand(random):
    seats = random.choice([2, 2, 3, 3, 4, 5, 6, 6, 9, 10])
    stakes = Stakes(*random.choice([(1, 2), (2, 5), (5, 10)]), ante=random.choice([0, 0, 1, 3]))
    depths = [1, 3, 3, 10, 10, 100]
    stacks = [random.randint(1, stakes.big_blind * random.choice(depths)) for _ in range(seats)]
    button = random.randrange(seats)
    if seats > 2 and random.random() < 0.2:
        stacks[button - 1] = 0
    # With few ranks in the deck, hands often tie.
    cards = random.sample(DECK if random.random() < 0.6 else DECK[-28:], 5 + 2 * seats)
    holdings = tuple(zip(cards[5::2], cards[6::2], strict=True))
    return Hand(Deal(holdings, tuple(cards[:5])), stacks, button, stakes, stacks)


def random_action(view, random):
    luck = random.random()
    if luck < (0.2 if view.to_call else 0.02):
        return Action("fold")
    if luck < 0.7 or not view.raises:
        return Action("call" if view.to_call else "check")
    least, most = view.raises
    return Action("raise", random.choice([least, least, most, random.randint(least, most)]))


def play_randomly(hand, random):
    """Yields the view of each turn, before it is played."""
    while hand.to_act is not None:
        view = hand.view(hand.to_act)
        yield view
        hand.act(random_action(view, random))
