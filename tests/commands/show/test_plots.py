"""`--plot` and the `plot` methods."""

import sys
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

import everyhand
from everyhand import Deck, count, show

PNG = b"\x89PNG"
WITHOUT_MATPLOTLIB = (
    "import runpy, sys; sys.modules['matplotlib'] = None;"
    "runpy.run_module('everyhand', run_name='__main__')"
)


def texts(figure):
    return {text.get_text() for text in figure.findobj(Text)}


def erratic(number, draw):
    return [count(Deck.load("erratic", seed=s), draw, method="grouped") for s in range(number)]


def test_bars_end_at_the_odds_and_zeros_are_named():
    table = count()
    [axes] = (figure := table.plot()).axes
    ends = [bar.get_x() + bar.get_width() for bars in axes.containers for bar in bars]
    assert ends == pytest.approx([row.probability for row in table if row.count])
    assert axes.get_xscale() == "log"
    assert {"never", "0", "0.000154%", "50.1%"} <= texts(figure)
    assert "100%" in {text.get_text() for text in table.plot(contains=True).axes[0].texts}


def test_lines_are_named_and_keep_zero_apart():
    table = count(draw="4-6")
    [axes] = (figure := table.plot()).axes
    royal = axes.lines[0].get_ydata()
    assert list(royal[1:]) == [table[size, "royal_flush"].probability for size in (5, 6)]
    assert (royal[0], axes.get_yticklabels()[0].get_text()) == (axes.get_yticks()[0], "0")
    assert len({line.get_marker() for line in axes.lines}) == len(axes.lines) == 10
    assert "Royal Flush" in texts(figure)
    assert "Never: Flush Five, Flush House, Five of a Kind" in figure.get_suptitle()


@pytest.mark.parametrize(
    ("decks", "draw", "summary", "words"),
    [
        (2, "5", None, "seed 1"),
        (2, "1-3", None, "seed 1"),
        (9, "5", None, "how many decks"),
        (9, "5", False, "how many decks"),
        (9, "1,2", None, "least to most"),
    ],
)
def test_each_kind_of_picture(tmp_path, decks, draw, summary, words):
    figure = show(*erratic(decks, draw), summary=summary).plot(tmp_path / "p.png")
    assert words in texts(figure)
    assert (tmp_path / "p.png").read_bytes().startswith(PNG)
    assert "matplotlib.pyplot" not in sys.modules


def test_a_saved_summary_still_has_a_picture(tmp_path):
    show(*erratic(2, 5), summary=True).write_parquet(tmp_path / "s.parquet")
    assert "least to most" in texts(show(tmp_path / "s.parquet").plot())


def test_names_are_never_markup(cli):
    names = ["$\\nonsense{$ <b>", "_hidden \N{CJK UNIFIED IDEOGRAPH-724C}"]
    tables = [count(Deck(Deck.load().cards, name=name)) for name in names]
    assert set(names) <= texts(show(*tables).plot())
    tables[0].plot(cli.folder / "title.png")
    for number, table in enumerate(tables):
        table.write_parquet(cli.folder / f"{number}.parquet")
    assert cli("show", ".", "--plot", "p.SVG").stderr.endswith("Wrote p.SVG\n")
    assert ElementTree.parse(cli.folder / "p.SVG").getroot().tag.endswith("svg")


def test_count_draws_and_saves(cli):
    assert "Best hand" in cli("count", "--out", "t.parquet", "--plot", "t.png").stdout
    assert cli.files() == ["t.parquet", "t.png"]


def test_a_picture_that_cannot_be_made_is_refused_before_the_work(cli):
    endless = ("count", "--draw", 20, "--method", "enumerate", "--force", "--plot")
    assert ".png or .svg" in cli.error(*endless, "p.gif")
    assert "no folder" in cli.error(*endless, "missing/p.png")
    result = cli.run(*endless, "p.png", python=("-c", WITHOUT_MATPLOTLIB))
    assert result.returncode == 1
    assert "[plot]" in result.stderr
    assert cli.files() == []
    everyhand.deck().write_parquet(cli.folder / "d.parquet")
    assert "no picture" in cli.error("show", "d.parquet", "--plot", "p.png")
