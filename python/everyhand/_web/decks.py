"""Tells the page what is in a deck, or in a file that was dropped on it."""

from collections import Counter
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from everyhand import Deck, InputError
from everyhand._base.wording import counted, harmless
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._cards.notation import read_cards
from everyhand._cards.rules import SWITCH_DEFAULTS, SettledRules, given, option_name
from everyhand._commands.discard.position import Position
from everyhand._sources.options import RULE_FIELDS
from everyhand._web.bodies import Fields, read_bytes
from everyhand._web.deck_fields import DECK_KEYS, deck_of
from everyhand._web.jobs import Jobs
from everyhand._web.replies import reply

MAX_UPLOAD_BYTES = 8_000_000
_UPLOADS_AT_ONCE = 2


def routes(jobs: Jobs) -> list[Route]:
    # Reading a file cannot be cancelled, so it must not fill the places of other jobs.
    readers = Jobs(replace(jobs.limits, at_once=_UPLOADS_AT_ONCE))

    async def upload(request: Request) -> Response:
        name = harmless(request.query_params.get("name", ""))
        data = await read_bytes(request, MAX_UPLOAD_BYTES)
        return reply(await readers.run(request, lambda _: _uploaded(data, name)))

    return [jobs.route("/deck", _described, DECK_KEYS), Route("/upload", upload, methods=["POST"])]


def _described(fields: Fields, _progress: Progress) -> object:
    deck = deck_of(fields)
    rules = SettledRules.of(deck.rules)
    edits = Counter(read_cards(fields.get("add", ())))
    edits.subtract(read_cards(fields.get("remove", ())))
    return {
        "copies": Counter(deck.cards),
        "edits": edits,
        "rules": {
            "rules": rules.rule_set.name,
            **{option_name(switch): getattr(rules, switch) for switch in SWITCH_DEFAULTS},
        },
        "categories": [{"name": str(each), "title": title(str(each))} for each in rules.order],
    }


def _uploaded(data: bytes, name: str) -> object:
    """The fields that make the same deck again, so that the server need keep nothing."""
    deck = Deck.parse(data, name)
    rules = given(deck.rules)
    if "order" in rules:
        rules["order"] = ",".join(map(str, deck.rules.order or ()))
    options = {key: rules[field] for key, field in RULE_FIELDS.items() if field in rules}
    round_, round_notes = _round(deck)
    is_save = name.lower().endswith(".jkr")
    return {
        "fields": {"cards": str(deck), "name": deck.name, **options},
        "draw": deck.draw[0] if deck.draw else deck.hand_size and min(deck.hand_size, len(deck)),
        "hand_size": deck.hand_size,
        "round": round_,
        "notes": [*([] if is_save else [_taken(deck, name)]), *deck.notes, *round_notes],
    }


def _taken(deck: Deck, name: str) -> str:
    """A save's notes say this already."""
    parts = [counted(len(deck), "card")]
    if given(deck.rules):
        parts.append(f"rules ({SettledRules.of(deck.rules).text})")
    if deck.draw:
        parts.append(f"a draw of {deck.draw[0]}")
    return f"Read {name}: {', '.join(parts)}."


def _round(deck: Deck) -> tuple[object, list[str]]:
    """The position that `discard` takes from a save in mid-round, and what there is to say."""
    if deck._round is None:
        return None, []
    try:
        position = Position.of(deck, None, None, None)
    except InputError as error:
        return None, [f"Its round was not taken: {error}."]
    hand, pile = position.job.held, position.job.pile
    taken = (
        f"In mid-round: {len(hand)} in hand, {len(pile):,} in the pile, "
        f"{counted(position.discards, 'discard')} left."
    )
    spent = deck.remove(hand).remove(pile)
    round_ = {"hand": hand, "spent": spent.cards, "discards": position.discards}
    return round_, [taken, *position.notes]
