"""No write loses what a file held, and none spoils a dataset."""

import shutil
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand import Deck, InputError, holdem

SWEEP = {"vary": {"draw": [2, 3]}}
PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check_needs_overwrite(name, write, lost):
    before = Path(name).read_bytes()
    with pytest.raises(InputError, match=f"would lose.*{lost}.*--overwrite"):
        write(name)
    assert Path(name).read_bytes() == before
    write(name, overwrite=True)
    assert Path(name).read_bytes() != before


def with_footer(table, **keys):
    return table.replace_schema_metadata(
        table.schema.metadata | {key.encode(): value for key, value in keys.items()}
    )


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda t: t.replace_schema_metadata(), "did not write"),
        (lambda _: everyhand.deck().to_arrow(), "another kind, 'deck'"),
        (lambda t: t.append_column("mine", t["draw"]), "column 'mine'"),
        (lambda t: with_footer(t, author="me"), "footer key 'author'"),
        (lambda t: with_footer(t, **{"everyhand.format_version": "9"}), "newer release"),
    ],
)
@pytest.mark.parametrize("make", [everyhand.count, lambda: everyhand.odds("n=count(A)")])
def test_a_table_replaces_no_file_that_holds_more(make, change, lost):
    pq.write_table(change(make().to_arrow()), "t.parquet")
    check_needs_overwrite("t.parquet", make().write_parquet, lost)


def test_a_table_replaces_its_own_kind_of_any_version():
    everyhand.odds("n=count(A)").write_parquet("t.parquet")
    everyhand.odds("flush").write_parquet("t.parquet")
    assert everyhand.read_parquet("t.parquet") == everyhand.odds("flush")
    for path in Path(__file__).parent.glob("released/*/tables/*.parquet"):
        everyhand.read_parquet(path).write_parquet(shutil.copyfile(path, "t.parquet"))


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("pyproject.toml", '[project]\nname = "x"\n', "key 'project'"),
        ("d.toml", 'name = "x"\n', "not a deck"),
        ("d.toml", 'deck = "standard"\n[vary]\ndraw = [5]\n', "key 'vary'"),
        ("d.toml", 'deck = "standard"\ndraw = 8\n', "key 'draw'"),
        ("d.toml", 'name = "#1"\ndeck = "standard" # mine\n', "comment on line 2"),
        ("d.toml", "not TOML", "not a deck"),
        ("d.txt", "Ring the dentist\n", ""),
        ("d.txt", "2 Eggs\n1 Loaf\n", "list of names"),
        ("d.txt", "As\nKh # lucky\n", "comment on line 2"),
        ("d.txt", "rules = poker\nAs\n", "its rules"),
        ("d.csv", "card,count,notes\nAs,1,lucky\n", "column 'notes'"),
        ("d.csv", "My deck,\ncard,count\nAs,1\n", "on line 1"),
        ("d.csv", "card,count\n# lucky\nAs,1\n", "on line 2"),
        ("d.csv", "card,count\nAs,1\nTotal,1\n", "on line 3"),
        ("d.csv", "name\nAlice\nBob\n", ""),
        ("d.csv", "date,amount\n2020-01-01,3.5\n", ""),
    ],
)
def test_a_deck_replaces_no_file_that_holds_more(name, text, lost):
    Path(name).write_text(text)
    check_needs_overwrite(name, Deck.load("standard").save, lost)


def test_a_game_is_not_replaced_by_one_with_other_pays():
    Path("a.toml").write_text('deck = "standard"\npay = {flush = 5}\n')
    Path("b.toml").write_text('deck = "standard"\npay = {flush = 6}\n')
    check_needs_overwrite("a.toml", Deck.load("b.toml").save, "key 'pay'")


@pytest.mark.parametrize("name", ["d.txt", "d.csv", "d.tsv", "d.toml"])
def test_a_deck_replaces_an_empty_file_or_another_deck(name):
    Path(name).touch()
    for deck in map(Deck.load, ["standard", "checkered", '"No #1" As', '"No #1" Kh']):
        deck.save(name)
        assert Deck.load(name).cards == deck.cards


def test_a_list_of_names_is_replaced_by_its_own_edit():
    Path("d.txt").write_text("4 Elf\n20 Forest\n")
    Deck.load("d.txt").add('"Orc"').save("d.txt")
    assert len(Deck.load("d.txt")) == 25


def test_a_picture_replaces_only_a_picture():
    plot = everyhand.odds("flush").plot
    Path("p.svg").write_text("<html><svg/></html>")
    check_needs_overwrite("p.svg", plot, "no PNG or SVG")
    plot("p.svg")
    Path("p.png").write_bytes(PNG)
    plot("p.png")
    assert Path("p.png").read_bytes() != PNG


@pytest.mark.parametrize("addition", ["# a bluff\n", 'event = "Friday"\n'])
def test_a_history_replaces_only_one_that_a_match_wrote(addition):
    def play(name, **options):
        holdem.match("caller", "random", hands=2, threads=1, history=name, **options)

    play("h.phhs")
    play("h.phhs")
    with Path("h.phhs").open("a") as file:
        file.write(addition)
    check_needs_overwrite("h.phhs", play, "no match wrote")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("x.parquet", ["count", "--out"]),
        ("x.png", ["count", "--no-write", "--plot"]),
        ("x.txt", ["deck", "--out"]),
        ("x.toml", ["game", "bonus", "--copy"]),
        ("x.parquet", ["odds", "royal_flush", "--matches"]),
        ("x.parquet", ["holdem", "hand", "AhKh", "--out"]),
    ],
)
def test_commands_refuse_before_they_answer(cli, name, arguments):
    Path(name).write_text("Ring the dentist\n")
    assert "--overwrite" in cli.error(*arguments, name)
    assert Path(name).read_text() == "Ring the dentist\n"
    cli(*arguments, name, "--overwrite")
    cli(*arguments, name)


@pytest.mark.parametrize("folder", ["outputs", "swept", "outputs/inner", "link"])
def test_nothing_else_is_written_into_a_dataset(folder):
    Path("outputs/inner").mkdir(parents=True)
    everyhand.sweep(SWEEP, "swept")
    if folder == "link":
        try:
            Path("link").symlink_to("swept")
        except OSError:
            pytest.skip("no links here")
    before, odds = sorted(Path().rglob("*")), everyhand.odds("flush")
    writes = {
        "t.parquet": odds.write_parquet,
        "p.png": odds.plot,
        ".d.txt": Deck("As").save,
        "m.parquet": lambda path, **_: everyhand.odds("royal_flush", matches=path, overwrite=True),
        "h.phhs": lambda path, **_: holdem.match("caller", "caller", history=path, overwrite=True),
        "more": lambda path, **_: everyhand.sweep(SWEEP, path),
    }
    for name, write in writes.items():
        with pytest.raises(InputError, match=f"would spoil.*, as {name}$"):
            write(f"{folder}/{name}", overwrite=True)
    assert sorted(Path().rglob("*")) == before


def test_counts_and_sweeps_keep_to_their_own_folders(cli):
    everyhand.sweep(SWEEP, "swept")
    with pytest.raises(InputError, match="would spoil swept"):
        everyhand.count().write_parquet("swept/t.parquet", overwrite=True)
    with pytest.raises(InputError, match="where count writes"):
        everyhand.sweep(SWEEP, "outputs")
    Path("swept").rename("outputs")
    assert "--no-write" in cli.error("count")


def test_outputs_holds_each_job_once(cli):
    Path("outputs").mkdir()
    everyhand.count(draw=[5, 6]).write_parquet("outputs/mine.parquet")
    assert "Already in" in cli("count", "--draw", "6-7").stderr
    assert "same job" in cli.error(
        "count", "--draw", 7, "--out", "outputs/x.parquet", "--overwrite"
    )
    [default] = Path("outputs").glob("standard-7-*")
    with pytest.raises(InputError, match="another job"):
        everyhand.count(draw=8).write_parquet(default, overwrite=True)
    with pytest.raises(InputError, match="a job twice"):
        everyhand.sweep({"draw": 2, "vary": {"name": ["a", "b"]}}).write_parquet(
            "outputs/y.parquet"
        )
    flushes = pl.read_parquet("outputs").filter(pl.col("category") == "flush")
    assert sorted(flushes["draw"]) == [5, 6, 7]


def test_a_default_file_that_was_extended_is_kept(cli):
    cli("count")
    [path] = Path("outputs").iterdir()
    pq.write_table(pq.read_table(path).append_column("mine", pa.array(range(13))), path)
    assert "column 'mine'" in cli.error("count")
    cli("count", "--overwrite")
    assert "mine" not in pq.read_schema(path).names
