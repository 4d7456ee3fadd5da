"""Records a release for the tests: `python -m tests.released.record tests/released/release-N`.

Run it once, on the commit that is released. The folder is never changed afterwards.
"""

import json
import pickle
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import everyhand
from everyhand import Deck, Rules, balatro, holdem
from tests.released.surface import promised
from tests.sources.saves import saves

FIRST = Path(__file__).parent / "release-1"
HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"
QUESTIONS = 'question = ["aces=count(A)", "flush", "shape(suit)"]'
SHEET = """\
name,rank,suit,count,cost,tags
,1,Sun,2,1,
,2,Sun,2,1.5,
,1,Moon,2,2,night
,2,Moon,1,2,night
Étoile,,,1,5,night
"""
GAME = """\
name = "Skies"
deck = "cards.csv"
add = "joker"
draw = 3
redraw = true
define = ["dear=cost >= 2"]

[[category]]
name = "treasure"
when = "count(dear and night) == 3"
wins = "7 to 2"

[[category]]
name = "triplets"
when = "has(set(3))"
pays = 1.5
"""
SCRIPT = """\
name = "Dusk"
deck = "cards.csv"
sees = ["hand"]
script = '''
deal(hand=2, rival=1)
swap = choose(True, False)
if swap:
    pick(hand, to=thrown, n=1)
    deal(hand=1)
return pays(hand) if worth(hand) > worth(rival) else -1
'''

[define]
worth = "sum(cost)"

[[category]]
name = "nightfall"
when = "count(night) == 2"
pays = 3
"""
SCRIPT_SWEEP = """\
script = "coloured-sources"

[vary]
copies = "1-3"
deck = ["9 Source #land, 4 Other #land, 17 Spell", "12 Source #land, 1 Other #land, 17 Spell"]
define = [{turn = 1, pips = 1}, {turn = 2, pips = 2}]
"""


def described(deck):
    """All that a deck holds, as JSON can carry it."""
    [row, *_] = everyhand.count(deck, 1)
    kept = {"name": deck.name, "hand_size": deck.hand_size, "seed": deck.seed}
    lists = {"draw": deck.draw and list(deck.draw), "notes": list(deck.notes)}
    advice = everyhand.discard(deck, target="flush", discards=0)["flush"]
    return {"cards": row.cards, "rules": row.rules, "job": row.job, **kept, **lists} | {
        "hand": advice.hand,
        "pile": advice.pile,
    }


def _decks(folder):
    edited = Deck.load("checkered", copies=2).remove("2s").add("Kh:wild*2 stone joker Au")
    rules = Rules("poker", four_fingers=True, low_ace=False, order="flush,straight")
    run = saves.run("2s 3s 4h Kh:wild", hand="Ah Qh 9c", play="2c", jokers=[saves.joker("smeared")])
    decks = {
        "edited": replace(edited, name='Zoë\'s "deck"', rules=rules, draw=(5, 8), hand_size=7),
        "erratic": Deck.load("erratic", seed=7),
        "mid-round": Deck.parse(saves.text_of(run), "save.jkr"),
    }
    folder.mkdir()
    expected = {}
    for name, deck in decks.items():
        for protocol in (0, 2, 5):
            (folder / f"{name}-{protocol}.pickle").write_bytes(pickle.dumps(deck, protocol))
            expected[f"{name}-{protocol}.pickle"] = described(deck)
    for suffix in (".txt", ".csv", ".tsv", ".toml"):
        decks["edited"].save(path := folder / f"edited{suffix}")
        expected[path.name] = described(Deck.load(path))
    (folder.parent / "decks.json").write_text(json.dumps(expected, indent=1) + "\n")


def priced(deck):
    """All that a game holds, its cards' own columns too."""
    rows = [[row.category, row.count, row.payback_fraction] for row in everyhand.game(deck)]
    [row, *_] = everyhand.count(deck)
    return {"rows": rows, "cards": row.cards, "rules": row.rules, "job": row.job}


def _games(folder):
    folder.mkdir()
    (folder / "cards.csv").write_text(SHEET, encoding="utf-8")
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    deck = Deck.load(folder / "game.toml")
    deck.save(folder / "saved.toml")
    expected = {name: priced(Deck.load(folder / name)) for name in ("game.toml", "saved.toml")}
    for protocol in (0, 5):
        (folder / f"game-{protocol}.pickle").write_bytes(pickle.dumps(deck, protocol))
        expected[f"game-{protocol}.pickle"] = priced(deck)
    (folder.parent / "games.json").write_text(json.dumps(expected, indent=1) + "\n")


def solved(source):
    return [[row.result, round(row.probability, 12)] for row in everyhand.solve(source)]


def _scripts(folder):
    folder.mkdir()
    (folder / "cards.csv").write_text(SHEET, encoding="utf-8")
    (folder / "script.toml").write_text(SCRIPT, encoding="utf-8")
    deck = Deck.load(folder / "script.toml")
    deck.save(folder / "saved.toml")
    (folder / "script.pickle").write_bytes(pickle.dumps(deck, 5))
    expected = dict.fromkeys(("script.toml", "saved.toml", "script.pickle"), solved(deck))
    (folder.parent / "scripts.json").write_text(json.dumps(expected, indent=1) + "\n")


def advised(deck):
    """What a save's run gives, exactly."""
    [play] = balatro.score(deck, top=1)
    return [play.play, play.jokers, play.score, play.target]


def _run(folder):
    jokers = [saves.joker("green_joker", mult=12), saves.joker("blueprint"), saves.joker("duo")]
    run = saves.run("2s 3s 4h Kh:wild", hand="Ah Qh 9c 9d", jokers=jokers)
    run["BLIND"] = {"config_blind": "bl_flint", "name": "The Flint", "chips": 4_000}
    deck = Deck.parse(saves.text_of(run), "save.jkr")
    (folder / "run.pickle").write_bytes(pickle.dumps(deck, 5))
    (folder / "run.json").write_text(json.dumps(advised(deck)) + "\n")


def _killed_sweep(folder, name, text):
    """A third of the jobs in parts, a third in the journal, and a third never run."""
    (folder / f"{name}.toml").write_text(text)
    with tempfile.TemporaryDirectory() as scratch:
        file, out = Path(scratch, "sweep.toml"), Path(scratch, "sweep")
        file.write_text(text.replace('"1-3"', '"1"'))
        everyhand.sweep(file, out)
        file.write_text(text.replace('"1-3"', '"1-2"'))
        dataset = next(m for name, m in sys.modules.items() if name.endswith("sweep.dataset"))
        with mock.patch.object(dataset.Part, "add"), mock.patch.object(dataset.Journal, "clear"):
            everyhand.sweep(file, out)
        shutil.copytree(out, folder / name, ignore=shutil.ignore_patterns(".*"))
        shutil.copy(out.with_name(".sweep.journal"), folder / f"{name}.journal")


def _tables(folder):
    counts, script = everyhand.count(draw=[5, 8]), folder.with_name("scripts") / "script.toml"
    # Too costly to count, so that these are estimated.
    three = {"deal": "me=2,you=2,them=2,board=5", "estimate": True}
    wins = "strength(me or board) > max(strength(you or board), strength(them or board))"
    tables = [
        counts,
        everyhand.show(counts),
        everyhand.show(counts, summary=True),
        everyhand.deck(),
        everyhand.deck(improve="flush"),
        everyhand.discard(hand=HAND),
        everyhand.sweep(FIRST / "sweep.toml", dry_run=True),
        everyhand.odds("count(A)", "flush", "shape(suit)", draw=3, examples=1),
        everyhand.odds(f"wins={wins}", **three),
        everyhand.count(categories=[f"wins={wins}"], **three),
        everyhand.solve(script, by="swap"),
        everyhand.solve(script, known={"hand": "Étoile, 1 Sun"}),
        everyhand.solve(script, chart="swap", by="cost=worth(hand)"),
        everyhand.game("jacks-or-better"),
        everyhand.game("jacks-or-better", "Ah Kh Qh 4h 4s"),
        balatro.score(hand=HAND, joker="bloodstone", chips=300, explain=True),
        balatro.count(draw=3, joker="joker", chips=100),
        balatro.blind(hand=HAND, chips=600, budget=0.2),
        balatro.upgrades(joker="joker", buy="baron", budget=0.2),
        balatro.outlook(joker="joker", budget=0.2),
        holdem.equity("AhKh", "QQ"),
        holdem.starting_hands(),
        holdem.hand("AhKh", "Qh7h2c"),
        holdem.outs("AhKh", "Qh7h2c"),
        holdem.match("caller", "random", hands=20),
    ]
    folder.mkdir()
    for table in tables:
        table.write_parquet(folder / f"{table._kind}.parquet")
    everyhand.odds("flush", matches=folder / "matches.parquet", limit=20)


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(exist_ok=True)
    (target / "surface.txt").write_text(promised())
    _decks(target / "decks")
    _games(target / "games")
    _scripts(target / "scripts")
    _run(target)
    _killed_sweep(target, "sweep", text := (FIRST / "sweep.toml").read_text())
    _killed_sweep(target, "sweep-odds", text.replace("\n\n[vary]", f"\n{QUESTIONS}\n\n[vary]"))
    _killed_sweep(target, "sweep-script", SCRIPT_SWEEP)
    if not (target / "tables").exists():
        _tables(target / "tables")
