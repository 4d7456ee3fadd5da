"""Writes Balatro saves for tests, in the game's format but with only the entries that matter."""

import zlib

RANKS = {"T": "10", "J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
SUITS = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs"}
STANDARD = " ".join(rank + suit for rank in "23456789TJQKA" for suit in SUITS)
BIG_NUMBER_GUARD = b'if not BigNumbers then return {["GAME"]={["won"]=true,},} end '
CHOOSING_CARDS, SHOP, CHOOSING_BLIND, CASHING_OUT = 1, 5, 7, 8


class Raw(bytes):
    """Lua text that is written as it stands."""


def lua(value):
    if isinstance(value, Raw):
        return bytes(value)
    if isinstance(value, list):
        return lua(dict(enumerate(value, start=1)))
    if isinstance(value, dict):
        return b"{%b}" % b"".join(b"[%b]=%b," % (lua(k), lua(v)) for k, v in value.items())
    if isinstance(value, str | bytes):
        text = value.encode() if isinstance(value, str) else value
        return b'"%b"' % b"".join(map(_escaped, text))
    return repr(value).lower().encode()


def _escaped(byte):
    """As Lua's `%q` does it."""
    if byte in b'"\\\n':
        return b"\\%c" % byte
    return b"\\%03d" % byte if byte < 32 else b"%c" % byte


def deflated(text):
    return zlib.compress(text, level=1, wbits=-15)


def card(printed, center="c_base", *, debuff=False, **base):
    """`Kh` or `Kh:wild`. A stone keeps a rank and a suit, as in the game."""
    face, _, enhancement = ("7c:stone" if printed == "stone" else printed).partition(":")
    return {
        "rank": 3,
        "base": {"value": RANKS.get(face[0], face[0]), "suit": SUITS[face[1]], **base},
        "save_fields": {"center": f"m_{enhancement}" if enhancement else center},
        "debuff": debuff,
    }


def joker(name, *, debuff=False, **ability):
    return {"save_fields": {"center": f"j_{name}"}, "debuff": debuff, "ability": ability}


def run(deck=STANDARD, *, jokers=(), limits=None, discards=3, hand="", discard="", play="", **top):
    """The table of a run. An area is a string of cards, or a list of `card`s."""
    listed = {"deck": deck, "hand": hand, "discard": discard, "play": play}
    areas = {
        name: {"cards": list(map(card, cards.split())) if isinstance(cards, str) else cards}
        for name, cards in listed.items()
    }
    areas["hand"]["config"] = {"card_limit": 8} if limits is None else limits
    return {
        "STATE": CHOOSING_CARDS,
        "BACK": {"name": "Blue Deck"},
        "BLIND": {"name": "Small Blind", "disabled": False},
        "GAME": {"current_round": {"discards_left": discards}, "round_resets": {"ante": 2}},
        "cardAreas": areas | {"jokers": {"cards": list(jokers)}},
    } | top


def text_of(table):
    return b"return " + lua(table)


def write_save(path, table):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(deflated(text_of(table)))
    return path
