"""What every command prints beside its table."""

import pytest

import everyhand
from everyhand._tables.view import View


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (["discard", "--hand", "Ah Kh 7h"], lambda: everyhand.discard(hand="Ah Kh 7h")),
        (["count", "--verify", "--no-write"], lambda: everyhand.count(verify=True)),
        (["deck", "--deck-seed", 1], lambda: everyhand.deck(everyhand.Deck.load(seed=1))),
        (
            ["count", "--copies", 4, "--draw", 20, "--out", "t.parquet"],
            lambda: everyhand.count(everyhand.Deck.load(copies=4), 20),
        ),
    ],
)
def test_the_notes_of_a_command_are_those_of_its_table(cli, arguments, call):
    said = cli(*arguments, "--format", "json").stderr.splitlines()
    assert [line for line in said if not line.startswith("Wrote ")] == list(call().notes) != []


@pytest.mark.parametrize("command", [[], ["count"], ["holdem"], ["holdem", "outs"]])
def test_help_shows_no_python_type(cli, command):
    shown = cli(*command, "--help").stdout
    assert "--help" in shown
    assert "<bool>" not in shown


def test_text_formats_are_not_mistaken_for_damaged_tables(cli):
    assert "use --format csv > t.csv" in cli.error("odds", "pair", "--out", "t.csv")
    (cli.folder / "t.csv").write_text("count\n1\n")
    with pytest.raises(everyhand.InputError, match="only tables saved with --out"):
        everyhand.show(cli.folder / "t.csv")


@pytest.mark.parametrize(("label", "panels"), [(50, [[0, 1], [0, 2]]), (70, [[0, 1, 2]])])
def test_columns_are_split_unless_the_labels_fill_the_line(label, panels):
    assert list(View("", ["x" * label, "y" * 20, "z" * 20], []).panels(80)) == panels
