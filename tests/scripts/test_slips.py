"""A script or an option that would be solved as something else is refused, or else remarked on."""

import pytest

import everyhand
from everyhand import InputError, solve
from tests.scripts.comparing import close
from tests.scripts.test_errors import marked

QUEEN_SIX_FOUR = "play if strength(hand{0}) >= strength('Qh 6c 4d'{0}) else fold"


def script(*lines, **keys):
    return {"script": "\n".join(lines), "sees": ["hand"], **keys}


@pytest.mark.parametrize(
    ("lines", "place", "words"),
    [
        (["bet = choose(1-3)", "return bet"], (2, "1-3"), "list them all"),
        (["bet = choose(0, range(3))", "return bet"], (2, "range(3)"), "list them all"),
        (["stake = 1", "stak = 2", "return stake"], (3, "stak"), "did you mean stake"),
        (["return count(hand)", "deal(hand=1)"], (3, "deal(hand=1)"), "past the return"),
        (["for n in range(2):", "    break", "    pass", "return 0"], (4, "pass"), "the break"),
        (
            ["wins = strength(hand) > strength(dealer)", "deal(dealer=2)", "return wins"],
            (2, "dealer"),
            "no cards yet",
        ),
        (["move(bottom, to=hand)", "move(hand, to=bottom)", "return 0"], (2, "bottom"), "yet"),
    ],
)
def test_a_slip_is_refused(lines, place, words):
    with pytest.raises(InputError, match=words) as caught:
        solve(script("deal(hand=2)", *lines))
    assert marked(caught.value) == place


@pytest.mark.parametrize(
    ("lines", "mean"),
    [
        (["bet = choose(3 - 1, 1)", "return bet"], 2),
        (["stake = 1", "unit = 2", "return stake"], 1),
        (["cards = 1", "for card in range(2):", "    cards += 1", "return cards"], 3),
        (["while count(pile) < 3:", "    deal(pile=1)", "return count(pile)"], 3),
        (["n = count(hand or pile)", "deal(pile=1)", "return n + count(pile)"], 3),
        (["n = both", "deal(pile=1)", "return n + both"], 5),
    ],
)
def test_what_only_looks_like_a_slip(lines, mean):
    define = {"both": "count(hand) + count(pile)"} if "n = both" in lines else None
    assert solve(script("deal(hand=2)", *lines, define=define)).mean == close(mean)


def test_a_variable_that_only_splits_the_results():
    game = script("deal(hand=1)", "turn = 1", "turns = 2", "return turn")
    assert solve(game, by="turns")[2, 1].probability == close(1)


@pytest.mark.parametrize(
    ("result", "is_short"),
    [
        ("flush(hand)", True),
        ("pays(hand)", True),
        ("strength(hand, order=(flush, pair)) > strength(dealer, order=(flush, pair))", True),
        ("flush(hand or dealer)", False),
        ("pays(hand) + pays(hand or dealer)", False),
    ],
)
def test_a_flush_of_three_cards(result, is_short):
    keys = {"deck": "2s 3s 4s 5s 7s 2h 3h", "category": [{"name": "flush", "pays": 4}]}
    notes = solve(script("deal(hand=3, dealer=3)", f"return {result}", **keys)).notes
    assert any('"most(suit) == 3"' in note for note in notes) == is_short


def test_a_game_says_how_to_write_a_short_straight():
    table = everyhand.game("standard", draw=3, pay={"straight": 7})
    assert any('when = "has(run(3))"' in note for note in table.notes)
    mended = everyhand.game("standard", draw=3, categories="run3=has(run(3))", pay={"run3": 7})
    assert mended["run3"].count == 768
    assert mended.house_edge == 1 - mended.payback


def test_a_rule_ranks_hands_as_the_script_does():
    with pytest.raises(InputError, match="add order=ranking"):
        solve("three-card-poker", strategy={"act": QUEEN_SIX_FOUR.format("")})
    table = solve("three-card-poker", strategy={"act": QUEEN_SIX_FOUR.format(", order=ranking")})
    assert table.mean == close(table[-1].best_mean)


def test_odds_are_a_bonus_to_one():
    table = solve("three-card-poker", pay="straight=1 to 1")
    assert table.mean == close(-0.03372980943604938)
    assert "straight pays 2 with the stake included, which is 1 to 1." in table.notes


@pytest.mark.parametrize(
    ("result", "is_noted"), [("pays(hand) if pair(hand) else -1", True), ("pays(hand) - 1", False)]
)
def test_a_net_win_that_keeps_the_stake(result, is_noted):
    game = script("deal(hand=2)", f"return {result}", category=[{"name": "pair", "wins": 15}])
    assert any("16 for pair" in note for note in solve(game).notes) == is_noted


@pytest.mark.parametrize(
    ("name", "define", "advice"),
    [
        ("baccarat", "bet=player", "it reads on_banker, on_player"),
        ("blackjack", "stake=2", "that is a variable"),
        ("red-dog", "bet=2", "--strategy"),
    ],
)
def test_a_new_definition_must_be_read(name, define, advice):
    with pytest.raises(InputError, match=f"nothing in the script reads .*{advice}"):
        solve(name, define=define)


def test_a_mistake_in_the_users_own_definition():
    with pytest.raises(InputError) as caught:
        solve("london-mulligan", define="goal=count(lnad) > 1")
    assert str(caught.value).startswith("definition goal: ")
    assert "--define" not in str(caught.value)


@pytest.mark.parametrize("copies", [1, 2, 8])
def test_copies_of_a_bundled_shoe(copies):
    with pytest.raises(InputError, match=r"shoe of 6 decks.*--deck standard"):
        solve("casino-war", copies=copies)
    with pytest.raises(InputError, match="shoe of 6 decks"):
        everyhand.sweep({"script": "casino-war", "vary": {"copies": [copies]}})
    assert solve("casino-war", deck="standard", copies=copies)[1].deck_size == 52 * copies


def test_the_command_tells_one_copy_from_none(cli):
    assert "312 cards" in cli("solve", "casino-war").stdout
    assert "--deck standard" in cli.error("solve", "casino-war", "--copies", "1")
