"""A script that peeks, is wrong or is too large is refused, at its line and with good advice."""

import pytest

import everyhand
from everyhand._base.errors import TooCostlyError
from tests.scripts.comparing import close

DECK = "2s 2h 3s 3h 4s 4h"
CHOICE = "bet = choose(1, 2)"


def solve(lines, *, sees=("hand",), deck=DECK, define=None, **options):
    source = {"script": "\n".join(lines), "deck": deck, "define": define or {}}
    if sees is not None:
        source["sees"] = list(sees)
    return everyhand.solve(source, **options)


def refusal(lines, **options):
    with pytest.raises(everyhand.InputError) as caught:
        solve(lines, **options)
    return caught.value


def marked(error):
    """The number of the error's line, and the text above its carets."""
    head, line, carets = str(error).splitlines()
    assert set(carets.strip()) == {"^"}
    number = int(head.partition(":")[0].removeprefix("script line "))
    return number, line[carets.index("^") : len(carets)]


PEEKS = [
    ["seen = count(dealer and spades)"],
    ["seen = pair(hand or dealer)"],
    ["seen = high(dealer)"],
    ["seen = dealer_is_high"],
    ["seen = strength(hand) > strength(dealer)"],
    ["seen = count(hand and rank > highest(rank, dealer))"],
    ["seen = has(cards(1, hand), cards(1, dealer), same=suit)"],
    ["seen = count(deck and spades)"],
    ["if high(dealer):", "    return 0"],
    ["while high(dealer):", "    break"],
    ["for turn in range(count(dealer and spades)):", "    pass"],
    ["first = choose(0, highest(rank, dealer))"],
    ["deal(hand=count(dealer and spades))"],
    ["deal(hand=1, until=count(hand or dealer) == 3)"],
    ["deal(hand=1, until=count(hand) == 2)"],
    ["move(dealer, to=hand)"],
    ["move(dealer and spades, to=bottom)"],
    ["move(hand, to=bottom, n=count(dealer and spades))"],
    ["move(hand, to=deck)"],
    ["move(deck and spades, to=hand, n=1)"],
    ["pick(dealer, to=hand, n=1)"],
    ["pick(deck, to=hand, up_to=1)"],
]
HIGH = {"high": "highest(rank) > 2", "dealer_is_high": "high(dealer)"}


@pytest.mark.parametrize("peek", PEEKS, ids=lambda peek: peek[0])
def test_peeking_is_refused_and_the_advice_works(peek):
    deal, end = "deal(hand=1, dealer=1)", "return bet * count(dealer and spades)"
    error = refusal([deal, *peek, CHOICE, end], define=HIGH)
    number, text = marked(error)
    assert number == 2
    assert text in peek[0]
    assert "after the last choice, or add dealer to sees" in str(error)

    shown = solve([deal, *peek, CHOICE, end], define=HIGH, sees=["hand", "dealer"])
    assert sum(row.probability for row in shown) == close(1)
    if "choose" not in peek[0] and "pick" not in peek[0]:
        later = solve([deal, CHOICE, *peek, end], define=HIGH)
        assert sum(row.probability for row in later) == close(1)


def test_a_choice_in_a_later_round_makes_a_question_a_peek():
    lines = ["deal(hand=1, dealer=1)", "for turn in range(2):", f"    {CHOICE}"]
    lines += ["    if count(dealer and spades) > 0:", "        return bet", "return 0"]
    assert marked(refusal(lines)) == (4, "count(dealer and spades) > 0")


def test_a_path_with_no_more_choices_may_ask():
    lines = ["deal(hand=1, dealer=1)", "if count(hand and spades) > 0:"]
    lines += ["    return count(dealer and spades)", CHOICE, "return bet"]
    assert solve(lines).mean == close(1 / 2 * 2 / 5 + 1 / 2 * 2)


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": {"bet": "1 + count(dealer and spades)"}},
        {"strategy": {"bet": "1 + count(deck and spades) % 2"}},
        {"chart": "bet", "by": {"up": "highest(rank, dealer)"}},
        {"known": {"hand": "2s", "dealer": "3s"}},
    ],
)
def test_no_option_can_peek(options):
    lines = ["deal(hand=1, dealer=1)", CHOICE, "return bet * count(dealer and spades)"]
    assert "face down" in str(refusal(lines, **options))
    assert len(solve(lines, sees=["hand", "dealer"], **options)) > 1


def test_a_condition_does_not_change_the_play():
    """Whoever knew that the dealer has a spade would bet 2."""
    lines = [
        "deal(hand=0, dealer=1)",
        CHOICE,
        "return bet * (1 if count(dealer and spades) else -2)",
    ]
    assert solve(lines, given="count(dealer and spades) > 0").mean == close(1)


def test_a_choice_needs_sees():
    lines = ["deal(hand=1)", CHOICE, "return bet"]
    error = refusal(lines, sees=None)
    assert marked(error) == (2, CHOICE)
    assert 'add sees = ["hand"]' in str(error)
    assert solve(lines, sees=["hand"]).mean == close(2)


# What follows `deal(hand=2)`, the text above the carets, the advice, and what it leads to.
MISTAKES = [
    ("return count(spades)", "count(spades)", "name a part", "return count(hand and spades)"),
    ("return pair", "pair", "name a part", "return pair(hand)"),
    ("return count(hnad)", "hnad", "did you mean hand", "return count(hand)"),
    ("draw(hand=1)", "draw", "did you mean deal", "deal(hand=1)"),
    ("deal(1)", "deal(1)", "write deal(", "deal(hand=1)"),
    ("deal(deck=1)", "deck=1", "name another part", "deal(table=1)"),
    ("deal(hand=1 / 2)", "1 / 2", "round it down with //", "deal(hand=1 // 2)"),
    ("move(hand)", "move(hand)", "to=", "move(hand, to=table)"),
    ("move(hand, to='table')", "'table'", "without quotes", "move(hand, to=table)"),
    ("pick(hand, to=table)", "pick(hand, to=table)", "n=", "pick(hand, to=table, n=1)"),
    ("choose(1, 2)", "choose(1, 2)", "act = choose(1, 2)", "act = choose(1, 2)"),
    ("act = choose('fold', 1)", "choose('fold', 1)", "one kind", "act = choose(0, 1)"),
    ("hand = 1", "hand", "another name", "held = 1"),
    ("bet += 1", "bet", "set it first", "bet = 0; bet += 1"),
    ("a = b = 1", "a = b = 1", "its own line", "a = 1\nb = 1"),
    ("count(hand) + 1", "count(hand) + 1", "return it", "return count(hand) + 1"),
    ("break", "break", "use return", "return 0"),
    ("return", "return", "return 0", "return 0"),
    ("import os", "import os", "no such statement", "pass"),
    ("for n in (1, 2): pass", "(1, 2)", "range(4)", "for n in range(4): pass"),
    ("  deal(hand=1)", "d", "indented wrongly", "deal(hand=1)"),
    ("if pair(hand) return 1", "", "colon", "if pair(hand): return 1"),
    (
        "return 1 / count(hand and spades)",
        "return 1 / count(hand and spades)",
        "guard it with if",
        "if count(hand and spades) > 0: return 1 / count(hand and spades)",
    ),
    (
        "deal(table=1, until=pair(table))",
        "deal(table=1, until=pair(table))",
        "loosen it",
        "deal(table=1, until=count(table) > 0)",
    ),
    (
        "while not pair(hand): move(hand, to=deck); deal(hand=2)",
        "while not pair(hand): move(hand, to=deck); deal(hand=2)",
        "until=",
        "move(hand, to=deck); deal(hand=2, until=pair(hand))",
    ),
    ("while True: pass", "while True: pass", "limit the loop", "for n in range(3): pass"),
]


@pytest.mark.parametrize(("wrong", "text", "advice", "right"), MISTAKES)
def test_a_mistake_is_marked_and_the_advice_works(wrong, text, advice, right):
    error = refusal(["deal(hand=2)", wrong, "return 0"])
    assert marked(error) == (2, text)
    assert advice in error.worded()
    mended = solve(["deal(hand=2)", right, "return 0"])
    assert sum(row.probability for row in mended) == close(1)


def test_a_game_may_not_run_off_the_end():
    lines = ["deal(hand=2)", "if pair(hand):", "    return 1"]
    assert "return" in refusal(lines).worded()
    assert solve([*lines, "return 0"]).mean == close(1 / 5)


def test_an_error_in_a_file_has_the_line_of_the_file_too(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text('name = "Game"\nscript = """\ndeal(hand=2)\nreturn count(hnad)\n"""\n')
    with pytest.raises(everyhand.InputError, match=r"game.toml, line 4 \(script line 2\)"):
        everyhand.solve(path)


def test_a_script_is_never_run(tmp_path):
    path = tmp_path / "made"
    error = refusal(["deal(hand=2)", f"return open({str(path)!r}, 'w')"])
    assert marked(error)[0] == 2
    assert not path.exists()


def of_length(characters):
    return ["#" * (characters - len("\ndeal(hand=1)\nreturn 1")), "deal(hand=1)", "return 1"]


def of_statements(number):
    return ["deal(hand=1)", *["pass"] * (number - 2), "return 1"]


def of_levels(number):
    tests = [f"{' ' * level}if count(hand) > 0:" for level in range(number)]
    return ["deal(hand=1)", *tests, f"{' ' * number}return 1", "return 0"]


def of_parts(number):
    return ["deal(hand=1)", *(f"deal(part_{n}=1)" for n in range(number - 1)), "return 1"]


def of_variables(number):
    return ["deal(hand=1)", *(f"value_{n} = 1" for n in range(number)), "return value_0"]


@pytest.mark.parametrize(
    ("script", "limit", "words"),
    [
        (of_length, 20_000, "20,000 characters"),
        (of_statements, 500, "500 statements"),
        (of_levels, 12, "12 levels"),
        (of_parts, 14, "14 parts"),
        (of_variables, 60, "60 variables"),
    ],
)
def test_limits(script, limit, words):
    assert solve(script(limit)).mean == close(1)
    assert f"at most {words}" in str(refusal(script(limit + 1)))


@pytest.mark.parametrize(
    "lines",
    [
        ["n = 0", "while n >= 0:", "    n += 1"],
        ["n = 0", "while n >= 0:", "    n += 1", f"    {CHOICE}"],
        ["n = 0", "while n < 1:", f"    {CHOICE}", "    n = bet - 1"],
    ],
)
def test_a_game_that_may_never_end(lines):
    error = refusal(["deal(hand=1)", *lines, "return n"])
    assert marked(error) == (3, lines[1])


COSTLY = [
    "deal(hand=1)",
    CHOICE,
    "deal(hand=12)",
    "pick(hand, to=bottom, n=6)",
    "deal(hand=2)",
    "return bet * flush(hand) + straight(hand)",
]


def test_too_costly_names_the_step():
    error = refusal(COSTLY, deck="standard")
    assert isinstance(error, TooCostlyError)
    assert marked(error) in [(3, COSTLY[2]), (4, COSTLY[3]), (5, COSTLY[4])]
    assert "--force" in str(error)
    assert "--estimate" not in str(error)


def test_too_costly_with_no_open_choice_can_be_estimated():
    lines = [
        "deal(hand=5, left=5, right=5)",
        "return strength(hand) > max(strength(left), strength(right))",
    ]
    error = refusal(lines, deck="standard")
    assert marked(error) == (1, lines[0])
    assert "--estimate" in str(error)
    [row, _] = solve(lines, deck="standard", estimate=True)
    assert not row.exact
    assert row.mean == pytest.approx(1 / 3, abs=0.005)


def test_equal_scripts_keep_their_own_places(tmp_path):
    for name, above in (("one", ""), ("two", "\n\n")):
        path = tmp_path / f"{name}.toml"
        path.write_text(f'{above}script = """\nreturn nonsense\n"""\n')
        with pytest.raises(everyhand.InputError, match=f"{name}.toml, line {2 + len(above)} "):
            everyhand.solve(path)
