"""Users' own bots in a match."""

import random
import sys
from functools import partial
from random import Random

import numpy as np
import pytest

from everyhand import InputError, holdem
from everyhand.holdem import Action

SOURCE = """
import os
from everyhand.holdem import Action

class Caller:
    def act(self, view):
        return Action("call")

class Loud:
    def act(self, view):
        print("thinking")
        os.write(1, b"aloud")
        return 1 / 0

class Idle:
    pass

class Needy(Caller):
    def __init__(self, random, nerve):
        pass
"""


class Fixed:
    def __init__(self, kind="fold"):
        self.kind = kind

    def act(self, view):
        return Action(self.kind)


class Plain(holdem.Bot):
    def act(self, view):
        return Action("call")


class Seeded(Plain):
    def __init__(self, rng):
        assert isinstance(rng, Random)


class Optional(Plain):
    def __init__(self, nerve=1, random=None):
        assert (nerve, type(random)) == (1, Random)


def figures(bot, **options):
    row = holdem.match(bot, "random", hands=20, **options)[1]
    return row.bb_per_100, row.vpip


@pytest.mark.parametrize(
    "bot",
    [
        Plain,
        Seeded,
        Optional,
        Fixed("call"),
        partial(Fixed, kind="call"),
        lambda view: Action("call"),
        lambda random: Seeded(random),
        lambda: Plain(),
        holdem.BOTS["caller"],
        f"{__name__}:Plain",
    ],
)
def test_every_way_to_give_a_bot(bot):
    assert figures(bot) == figures("caller") != figures(Fixed)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda view: 1 / 0, r"raised ZeroDivisionError.*\(test_match_bots.py, line \d+\)"),
        (lambda view: sys.exit(3), "raised SystemExit: 3"),
        (lambda view: None, "returned None, but an action is an Action"),
        (lambda view: Action("raise", 1), "returned .*to=1.*raise"),
    ],
)
def test_a_bot_that_fails_folds_with_one_warning(act, cause):
    with pytest.warns(RuntimeWarning, match=rf"\(seat 1\) had \d+ faults.*{cause}") as caught:
        assert figures(act) == figures(Fixed)
    assert [warning.filename for warning in caught] == [__file__]


def test_the_table_keeps_the_warning_that_the_command_prints(cli):
    bot = cli.folder / "mine.py"
    bot.write_text("def idle(view):\n    pass\n")
    with pytest.warns(RuntimeWarning) as caught:
        table = holdem.match(f"{bot}:idle", "caller", hands=10)
    assert table.notes == (f"warning: {caught[0].message}",)
    result = cli("holdem", "match", f"{bot}:idle", "caller", "--hands", 10)
    assert tuple(result.stderr.splitlines()) == table.notes


def test_an_error_inside_the_package_is_traced_to_the_bots_own_line():
    with pytest.warns(RuntimeWarning, match=r"\(test_match_bots.py, line \d+\)$"):
        figures(lambda view: holdem.rank("nonsense", threads=0))


def test_observe_sees_the_end_of_each_hand_and_its_failure_costs_no_chips():
    endings = []

    class Watcher(Plain):
        def observe(self, view):
            endings.append((view.to_act, view.gains[view.seat]))
            raise ValueError("oops")

    with pytest.warns(RuntimeWarning, match="20 faults.*observe raised ValueError: oops"):
        rate, _ = figures(Watcher)
    assert {to_act for to_act, _ in endings} == {None}
    assert 100 * sum(chips for _, chips in endings) / 10 / 20 == rate == figures("caller")[0]


def test_a_bot_does_not_carry_its_memory_to_a_replay_of_the_same_cards():
    class Counter(Plain):
        def __init__(self):
            self.seats = set()

        def observe(self, view):
            self.seats.add(view.seat)
            assert len(self.seats) == 1

    assert [row.faults for row in holdem.match(Counter, Counter(), hands=10)] == [0, 0]


def test_the_random_module_is_seeded_for_a_bot_and_then_put_back():
    def coin(view):
        return Action(random.choice(["fold", np.random.choice(["fold", "call"])]))

    first = figures(coin)
    random.random()
    np.random.random()
    state = random.getstate()
    assert figures(coin) == first
    assert random.getstate() == state


def test_bots_by_module_and_file_and_what_they_print_stays_out_of_the_result(cli):
    (cli.folder / "mine.py").write_text(SOURCE)
    result = cli(
        "holdem", "match", "mine:Caller", "mine.py:Loud", "--hands", 600, "--format", "csv"
    )
    _, calm, loud = (line.split(",") for line in result.stdout.splitlines())
    assert (calm[1:3], loud[1:3]) == (["mine:Caller", "75.0"], ["mine.py:Loud", "-75.0"])
    assert result.stderr.count("thinking") == 600
    assert result.stderr.count("warning: mine.py:Loud (seat 2) had 600 faults") == 1


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("mine.py", "as in mybot.py:MyBot"),
        ("absent.py:Bot", "there is no file absent.py"),
        ("absent:Bot", "there is no module 'absent'"),
        ("mine.py:Caler", "did you mean Caller?"),
        ("mine.py:Idle", "no method act"),
        ("mine.py:Needy", "building it raised TypeError"),
        ("broken.py:Bot", "No module named 'absent' (broken.py, line 1)"),
        ("eager.py:Bot", 'only under if __name__ == "__main__" (eager.py, line 2)'),
    ],
)
def test_a_bot_that_cannot_be_seated(address, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(SOURCE)
    (tmp_path / "broken.py").write_text("import absent")
    (tmp_path / "eager.py").write_text(
        "from everyhand import holdem\nholdem.match('eager.py:Bot', 'caller')"
    )
    with pytest.raises(InputError) as caught:
        holdem.match(address, "caller")
    assert str(caught.value).startswith(f"bot {address}: ")
    assert message in str(caught.value)
