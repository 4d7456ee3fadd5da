"""Game files, changed pays, and the command."""

import json
import pickle
from fractions import Fraction
from math import sqrt

import pytest

import everyhand
from everyhand import Deck, InputError, _core, game

FILE = """
deck = "As Ah Ks Kh Qs Qh"
draw = 2
[[category]]
name = "aces"
when = "count(A) == 2"
wins = "7 to 2"
[[category]]
name = "pair"
pays = 2
"""
SMALL = {"source": "euchre", "redraw": True, "pay": {"flush": 3, "full_house": 2, "two_pair": 0.5}}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(FILE)
    return tmp_path / "mine.toml"


def test_the_figures_of_a_game_worked_by_hand(file):
    table = game(file)
    assert [(r.category, r.pays, r.count, r.total) for r in table] == [
        ("aces", 4.5, 1, 15),
        ("pair", 2, 2, 15),
        ("nothing", 0, 12, 15),
    ]
    row = table["aces"]
    assert table.payback == Fraction(17, 30)
    assert (row.contribution, row.house_edge, row.hit_rate) == (0.3, 13 / 30, 0.2)
    assert row.deviation == pytest.approx(sqrt((4.5**2 + 8) / 15 - (17 / 30) ** 2))


def test_a_game_file_is_a_deck_file_that_keeps_its_pays(file, tmp_path):
    file.write_text(f"redraw = true{FILE}")
    assert everyhand.count(file)["pair"].count == 2
    deck = pickle.loads(pickle.dumps(Deck.load(file)))
    assert "pays" in deck.save(tmp_path / "cards.txt")
    deck.save(tmp_path / "copy.toml")
    assert game(tmp_path / "copy.toml") == game(file) != game(file, redraw=False)


def test_a_file_can_change_the_pays_of_another(file, tmp_path):
    (tmp_path / "mean.toml").write_text('deck = "mine.toml"\n[pay]\nPair = 1')
    assert (
        game(tmp_path / "mean.toml").payback == game(file, pay="pair=1").payback == Fraction(13, 30)
    )


def test_a_sweep_classifies_once_and_agrees_with_single_tables(monkeypatch):
    made, engine = [], _core.Redraw

    class Counting:
        def of(*args):
            made.append(args)
            return engine.of(*args)

    monkeypatch.setattr(_core, "Redraw", Counting)
    table = game(**SMALL | {"pay": ["flush=3-4", "full_house=2, 5/2", "two_pair=0.5"]})
    assert len(made) == 1
    paybacks = {row.varied: Fraction(row.payback_fraction) for row in table}
    assert len(paybacks) == 4
    for varied, payback in paybacks.items():
        assert payback == game(**SMALL | {"pay": SMALL["pay"] | json.loads(varied)}).payback
    with pytest.raises(InputError, match="4 pay tables"):
        _ = table.payback


@pytest.mark.parametrize("category", ["flush", "royal_flush"])
@pytest.mark.parametrize("redraw", [False, True])
def test_a_solved_pay_gives_the_payback_exactly(category, redraw):
    pays = {"full_house": 2, "two_pair": 0.5}
    table = game("euchre", pay=pays, redraw=redraw, solve=category, payback="99.5%")
    assert table.payback == Fraction(199, 200)
    pay = round(table[category].pays, 6)
    again = game("euchre", pay=pays | {category: pay}, redraw=redraw)
    assert float(again.payback) == pytest.approx(0.995)
    assert "Of whole pays" in table.notes[0]


@pytest.mark.parametrize("redraw", [False, True])
def test_a_category_that_is_never_paid_is_pointed_out(redraw):
    categories = ["five_of_a_kind", "pair", "two_pair"]
    pays = dict.fromkeys(categories, 1)
    impossible, covered = game("euchre", categories=categories, pay=pays, redraw=redraw).notes
    assert "five_of_a_kind is never paid: no hand" in impossible
    assert "two_pair is never paid: every such hand is paid as pair first" in covered


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pay": "pear=2"}, "did you mean pair"),
        ({"pay": "pair"}, "names no category"),
        ({"pay": "pair=-1"}, "includes the stake"),
        ({"pay": "pair=two"}, "is a number"),
        ({"pay": {"pair": float("nan")}}, "is a number"),
        ({"pay": {"pair": True}}, "is a number"),
        ({"pay": "pair=1/0"}, "is a number"),
        ({"pay": "pair=1,000"}, "reads two ways"),
        ({"pay": "pair=8-5"}, "names no pay"),
        ({"pay": "pair=1-999999999"}, "over 10,000 pay tables"),
        ({"pay": ["pair=1", "Pair=2"]}, "two pays"),
        ({"pay": "nothing=1"}, "always pays 0"),
        ({"categories": ["pair", "flush"]}, "flush has no pay"),
        ({"payback": 0.9}, "name the category"),
        ({"solve": "pair", "payback": 99}, "write it with %"),
        ({"solve": "pair", "payback": 0.1}, "pays back 30.0000% even if pair pays 0"),
        ({"solve": "pair", "pay": "pair=1"}, "both given and to be solved"),
        ({"solve": "flush", "categories": ["pair", "flush"]}, "never paid"),
        ({"hand": "As Ah"}, "no redraw"),
        ({"hand": "As", "redraw": True}, "deals 2 cards, but the hand has 1"),
        ({"hand": "As As", "redraw": True}, "the deck has only 1"),
        ({"hand": "As Ah", "redraw": True, "pay": "pair=1-2"}, "one pay table"),
        ({"redraw": True, "given": "pair"}, "given does not apply"),
        ({"redraw": True, "categories": "pair=1 // count(A) > 0"}, "divides by zero"),
        ({"draw": "2-3"}, "one number of cards"),
    ],
)
def test_refusals(file, options, message):
    with pytest.raises(InputError, match=message):
        game(file, **options)


def test_mistakes_in_files_and_names(file):
    file.write_text(FILE + "wins = 1")
    with pytest.raises(InputError, match=r"mine\.toml.*category pair: .*keep one"):
        game(file)
    with pytest.raises(InputError, match="did you mean jacks-or-better"):
        game("jack or beter")
    with pytest.raises(InputError, match="standard has no pays"):
        game("standard")
    with pytest.raises(InputError, match="everyhand game FILE --pay"):
        everyhand.sweep({"vary": {"pay": ["flush=5"]}})


def test_a_redraw_past_the_memory_cap_is_refused_before_any_work():
    shares = []
    with pytest.raises(everyhand.Error, match="needs more than 4,000 MB"):
        game("jacks-or-better", draw=9, progress=shares.append)
    assert not any(shares)


def test_bundled_games_can_be_listed_printed_and_copied(cli):
    assert "fortune-pai-gow" in cli("game").stdout
    cli("game", "Pair Plus", "--copy", "mine.toml")
    assert cli("game", "pair-plus", "--print").stdout == (cli.folder / "mine.toml").read_text()
    (cli.folder / "edited.toml").write_text("# mine\n" + (cli.folder / "mine.toml").read_text())
    assert "would lose" in cli.error("game", "bonus", "--copy", "edited.toml")
    assert cli.rows("game", "mine.toml") == cli.rows("game", "pair-plus")
    assert {row["name"]: row["redraw"] for row in cli.rows("game", "--list")}["bonus"] is True


@pytest.mark.parametrize("action", [["--list"], ["--print"], ["--copy", "mine.toml"]])
@pytest.mark.parametrize("change", [["--pay", "flush=5"], ["--add", "joker"], ["--no-redraw"]])
def test_a_change_to_a_bundled_game_is_never_silently_dropped(cli, action, change):
    assert "unchanged" in cli.error("game", "bonus", *action, *change)
    assert not (cli.folder / "mine.toml").exists()


@pytest.mark.parametrize("options", [{}, {"pay": ["pair=1-3", "aces=4,9"]}])
def test_tables_are_stored_and_drawn(file, tmp_path, options):
    table = game(file, **options)
    table.write_parquet(tmp_path / "game.parquet")
    stored = everyhand.read_parquet(tmp_path / "game.parquet")
    # A file keeps no notes, so it cannot say what the words matched.
    lines = [line for line in repr(table).splitlines() if line not in table.notes]
    assert (stored, repr(stored).splitlines()) == (table, lines)
    [axes] = stored.plot().axes
    # A sweep has a line for each pay of aces, and one for breaking even.
    assert (len(axes.lines), len(axes.patches)) == ((3, 0) if options else (0, 2))


def test_odds_and_discard_take_a_games_categories_and_its_deal(file):
    assert everyhand.odds("pair and not aces", deck=file)[True].count == 2
    assert {row.hand_size for row in everyhand.discard(file, target="aces")} == {2}


def test_a_payback_over_100_percent_is_given_in_full(file):
    with pytest.raises(InputError, match=r"pays back 200\.0000% even if"):
        game(file, pay={"aces": 30}, solve="pair")


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("payout = 3", "line 11: unknown key 'payout'"),
        ("redraw = true", "line 11: redraw is not a category's key; move it above"),
        ("wins = 3", "line 8: category pair: wins = 40 is the same"),
    ],
)
def test_a_mistake_in_a_later_category_has_its_own_line(file, last, message):
    file.write_text(FILE + last)
    with pytest.raises(InputError, match=message):
        game(file)


def test_a_hand_may_name_the_cards_that_jokers_stand_for():
    typed = everyhand.game("deuces-wild", "2s 2h 9d Ac Kc")
    jokers = everyhand.game("deuces-wild", "joker joker 9d Ac Kc")
    assert [row.payback for row in typed] == [row.payback for row in jokers]
    assert typed[0].hold == "2s 2h Kc Ac"
    with pytest.raises(everyhand.InputError, match="2s twice"):
        everyhand.game("deuces-wild", "2s 2s 9d Ac Kc")


def test_a_title_names_a_pay_table_only_while_the_game_has_it(cli):
    def title(source, **options):
        return everyhand.game(source, **options)["flush"].game

    assert title("pair-plus", pay={"pair": 2}) == "Pair Plus 40-30-6-4-1"
    assert title("pair-plus", pay={"pair": 3}) == "Pair Plus (pays changed)"
    assert title("pair-plus", solve="pair") == "Pair Plus (pays changed)"
    text = cli("game", "pair-plus", "--print").stdout
    (path := cli.folder / "mine.toml").write_text(text.replace("wins = 40", "wins = 35"))
    assert title(path) == "Pair Plus (pays changed)"


@pytest.mark.parametrize("form", ["csv", "markdown", "json", "table"])
def test_control_codes_in_a_name_are_never_printed(cli, form):
    game = 'name = "a\\u001b[2Jb\\u009b"\n[[category]]\nname = "pair"\npays = 2\n'
    (cli.folder / "g.toml").write_text(game)
    printed = cli("game", "g.toml", "--format", form).stdout
    assert "2Jb" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


def test_a_deck_given_as_an_option_gets_advice_that_keeps_the_game(cli):
    assert "write everyhand game euchre" in cli.error("game", "--deck", "euchre")
    assert "--copy the game" in cli.error("game", "21+3", "--deck", "euchre")
