"""The `balatro` commands, and the options that they refuse."""

import os
import signal

import pytest

import everyhand
from everyhand import Deck, InputError, balatro
from tests.balatro.test_saves import a_run
from tests.sources.saves import saves

HAND = "Ah Kh 7h 2h 9s"
SMALL = {"ranks": "Q-A", "threads": 1, "budget": 0.05}
FLAGS = ("--ranks", "Q-A", "--threads", 1, "--budget", 0.05)


@pytest.mark.parametrize(
    ("bad", "advice", "good"),
    [
        ({"joker": "green-jokr"}, "did you mean green-joker?", {"joker": "green-joker"}),
        ({"joker": "foil baron"}, "write baron:foil", {"joker": "baron:foil"}),
        ({"joker": "mime baron"}, "write mime,baron", {"joker": "mime,baron:poly"}),
        ({"joker": "bull=40"}, "and give --money", {"joker": "bull", "money": 40}),
        ({"joker": "fist"}, "did you mean raised-fist?", {"joker": "raised-fist"}),
        ({"joker": "bus"}, "did you mean ride-the-bus?", {"joker": "ride-the-bus,droll"}),
        ({"joker": "photo"}, "did you mean photograph?", {"joker": "photograph"}),
        ({"joker": "baron=3"}, "write baron alone", {"joker": "baron"}),
        ({"joker": "hologram=0.5"}, "such as 2.5", {"joker": "hologram=2.5"}),
        ({"joker": "baron:foil:holo"}, "keep one", {"joker": "baron:holo"}),
        ({"joker": "baron:foyl"}, "did you mean foil?", {"joker": "baron:foil"}),
        ({"joker": "the-idol"}, "as in the-idol=Kh", {"joker": "the-idol=Kh"}),
        ({"joker": "ancient"}, "as in ancient-joker=hearts", {"joker": "ancient-joker=hearts"}),
        ({"joker": "the-idol=K"}, "such as Kh", {"joker": "the-idol=Kh"}),
        ({"joker": "yorick=2:24"}, "such as 12", {"joker": "yorick=2:12"}),
        ({"joker": [5]}, "green-joker=12:foil", {"joker": ["green-joker=12:foil"]}),
        ({"level": "flsh=2"}, "did you mean flush?", {"level": "flush=2"}),
        ({"level": "flush"}, "flush=", {"level": "flush=8"}),
        ({"level": "flush=0"}, "1", {"level": "flush=1"}),
        ({"blind": "the-flnt"}, "did you mean the-flint?", {"blind": "the-flint"}),
        ({"hands": 0}, "1 to 100", {"hands": 100}),
        ({"discards": -1}, "0 to 100", {"discards": 100}),
        ({"chips": 0}, "such as 600 or 1.2e9", {"chips": 1.2e9}),
        ({"chips": None}, "--ante 2", {"chips": None, "ante": 2}),
        ({"ante": 2}, "leave out --chips", {"chips": None, "ante": 2}),
        (
            {"chips": None, "ante": 1, "stake": "glod"},
            "gold?",
            {"chips": None, "ante": 1, "stake": "gold"},
        ),
        ({"hand_size": 2}, "raise --hand-size", {"hand_size": 3}),
        ({"hand": ""}, "write none", {"hand": "none"}),
        ({"add": "joker"}, "with --joker", {"joker": "joker"}),
        ({"rules": "poker"}, "use --rules balatro", {"rules": "balatro"}),
        (
            {"joker": "shortcut", "shortcut": False},
            "leave out --no-shortcut",
            {"joker": "shortcut"},
        ),
        ({"jokers": "baron"}, "did you mean joker?", {"joker": "baron"}),
    ],
)
def test_the_advice_of_an_error_can_be_followed(bad, advice, good):
    asked = {"deck": Deck("Ah Kh 7h 2h 9s"), "hand": "Ah Kh 7h", "chips": 50, "threads": 1}
    with pytest.raises(InputError) as raised:
        balatro.blind(**asked | bad)
    assert advice in str(raised.value)
    assert balatro.blind(**asked | good)


@pytest.mark.parametrize(
    ("ask", "options", "advice"),
    [
        (balatro.score, {}, "give cards with --hand"),
        (balatro.score, {"play": HAND, "hand": HAND}, "list them all in --hand"),
        (balatro.score, {"held": HAND}, "give --play"),
        (balatro.score, {"play": f"{HAND} 3c"}, "put the others in --held"),
        (balatro.count, {"draw": 0}, "not 0"),
        (balatro.upgrades, {"hand_size": 0}, "1 to 40"),
        (balatro.upgrades, {"by": "maen"}, "did you mean mean?"),
        (balatro.upgrades, {"by": "mean", "chips": 9}, "leave out --by mean"),
        (balatro.upgrades, {"by": "chance"}, "give --chips"),
        (balatro.upgrades, {"buy": "barron"}, "did you mean baron?"),
        (balatro.upgrades, {"hand": "Ah Ah"}, "Ah"),
    ],
)
def test_each_commands_own_errors(ask, options, advice):
    with pytest.raises(InputError) as raised:
        ask(**options)
    assert advice in str(raised.value)


def test_score(cli):
    shown = cli("balatro", "score", "--play", "Kh Kd", "--joker", "jolly-joker", "--explain").stdout
    assert "Pair for 300" in shown
    assert "+8 mult" in shown


def test_count_with_a_file_and_a_plot(cli):
    cli("balatro", "count", *FLAGS, "--chips", 500, "--out", "a.parquet", "--plot", "a.png")
    assert list(everyhand.read_parquet(cli.folder / "a.parquet")) == list(
        balatro.count(chips=500, **SMALL)
    )
    assert (cli.folder / "a.png").read_bytes().startswith(b"\x89PNG")


def test_blind(cli):
    flags = "--hand", "Ah Kh", "--hand", "Qs", "--ante", 0, "--hands", 2, "--level", "pair=2"
    rows = cli.rows("balatro", "blind", *FLAGS, *flags)
    table = balatro.blind(hand="Ah Kh Qs", ante=0, hands=2, level="pair=2", **SMALL)
    assert rows == table.to_arrow().to_pylist()


def test_upgrades(cli):
    rows = cli.rows("balatro", "upgrades", *FLAGS, "--buy", "baron", "--hand-size", 3)
    assert rows == balatro.upgrades(buy="baron", hand_size=3, **SMALL).to_arrow().to_pylist()


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (("blind", "--chips", 900), "before the deal"),
        (("blind", "--chips", 9_000, "--hand", "Ah Kh Qs"), "The best moves"),
        (("upgrades", "--hand-size", 3, "--by", "mean"), "the mean best score"),
        (("upgrades", "--hand-size", 3), "a round's mean score"),
        (("outlook", "--ante", 3), "ante 3 is probably lost"),
    ],
)
def test_the_tables_are_printed(cli, command, text):
    assert text in cli("balatro", *command, *FLAGS).stdout


def test_json_holds_an_infinite_score(cli):
    flags = "--play", "As", "--joker", "hologram=1e200,canio=1e200", "--format", "json"
    shown = cli("balatro", "score", *flags).stdout
    assert "1e999" in shown
    assert "Infinity" not in shown


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ((), "give --deck last-save"),
        (("--deck", "run.jkr", "--joker", "barron"), "did you mean baron?"),
    ],
)
def test_watch_refuses_what_no_save_can_mend(cli, flags, message):
    assert message in cli.error("balatro", "blind", "--watch", *flags)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_watch_answers_again_after_a_move(cli, terminal):
    path = saves.write_save(cli.folder / "run.jkr", a_run())
    streams = {"stdout": terminal.device, "stderr": terminal.device}
    process = cli.start("balatro", "blind", "--watch", "--deck", path.name, **streams)
    for text, scored in [("100 more", 300), ("already beaten", 260), ("40 more", 260)]:
        assert text in terminal.read(process, until=text)
        saves.write_save(path, a_run(game={"chips": scored}))
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in terminal.read(process)
    assert process.poll() == 130


@pytest.mark.parametrize(
    "code",
    [
        "import everyhand; everyhand.count()",
        "import runpy; sys.argv[1:] = ['count', '--no-write']; "
        "runpy.run_module('everyhand', run_name='__main__')",
    ],
)
def test_counting_loads_nothing_of_balatro(cli, code):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    loaded = cli(python=("-c", f"{report}; {code}")).stdout.split()
    assert "everyhand._core" in loaded
    assert not [name for name in loaded if name.startswith("everyhand.balatro")]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (balatro.blind, {"hand": "As Ks 9d 4c", "chips": 300, "hands": 1, "discards": 0}),
        (balatro.count, {"draw": 2}),
        (balatro.outlook, {"hand_size": 2, "budget": 0.01}),
    ],
)
def test_jokers_keep_their_order_unless_asked_to_change_it(command, options):
    kept, changed = (
        command(joker=["cavendish", "joker"], reorder_jokers=reorder, **options)
        for reorder in (False, True)
    )
    assert {row.build for row in kept} == {"cavendish, joker"}
    assert {row.build for row in changed} == {"joker, cavendish"}
    assert any("--reorder-jokers" in note for note in kept.notes)


def test_every_command_takes_an_ante_and_a_stake():
    asked = {"ante": 2, "stake": "Green Stake", "blind": "big"}
    tables = [
        balatro.score(hand=HAND, **asked),
        balatro.count(draw=3, **asked, **SMALL),
        balatro.blind(**asked, **SMALL),
        balatro.upgrades(top=1, **asked, **SMALL),
    ]
    assert {row.target for table in tables for row in table} == {1.5 * 900}
    assert len(tables[-1]) == 1
    assert balatro.blind(chips=600, stake="gold", **SMALL)[0].discards == 2


def test_tables_that_are_read_together_stay_apart(tmp_path):
    calls = [
        lambda **run: balatro.score(hand=HAND, **run),
        lambda **run: balatro.blind(chips=600, **run, **SMALL),
        lambda **run: balatro.upgrades(top=2, **run, **SMALL),
        lambda **run: balatro.count(draw=3, **run, **SMALL),
    ]
    for call in calls:
        tables = call(), call(joker="joker")
        both = everyhand.show(*tables)
        assert repr(both) == "\n\n".join(map(repr, tables))
    with pytest.raises(InputError, match="holds 2 counts"):
        both.percentile(50)


def test_notes_name_what_was_assumed(cli):
    short = cli("balatro", "blind", "--hand", HAND, "--chips", "1,200", "--budget", 0)
    assert "Chance of 1,200 more" in short.stdout
    assert "The hand stays at 5 cards" in short.stderr
    assert balatro.score(play="As", joker="swashbuckler=6,egg").notes == ()
    assert balatro.count("erratic", 2, deck_seed=3)._rows[0].deck == "erratic, seed 3"
