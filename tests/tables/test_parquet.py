"""Saved tables: their schema, their readers, and files that are not ours."""

from fractions import Fraction
from importlib.metadata import version
from math import comb

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand import Deck, Rules
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "count.parquet"

EXACT = pa.decimal128(38, 0)
COLUMNS = {
    "job": pa.string(),
    "deck": pa.string(),
    "cards": pa.string(),
    "deck_seed": pa.int64(),
    "varied": pa.string(),
    "deck_size": pa.int32(),
    "held": pa.string(),
    "rules": pa.string(),
    "draw": pa.int32(),
    "category": pa.string(),
    "place": pa.int32(),
    "count": pa.int64(),
    "contains": pa.int64(),
    "total": pa.int64(),
    "count_exact": EXACT,
    "contains_exact": EXACT,
    "total_exact": EXACT,
    "probability": pa.float64(),
    "contains_probability": pa.float64(),
}


@pytest.fixture(scope="module")
def tables():
    """Jobs that differ in which columns are null, by their draw size."""
    return {
        5: everyhand.count(
            Deck.load("erratic", seed=7), 5, hold=Deck.load("erratic", seed=7).cards[0]
        ),
        8: everyhand.count("standard", 8),
        11: everyhand.count(Deck.load("standard", copies=8), 11),
    }


@pytest.fixture(scope="module")
def folder(tables, tmp_path_factory):
    """Readers take the schema from the first file by name, which is the one with null counts."""
    folder = tmp_path_factory.mktemp("tables")
    for draw, table in tables.items():
        table.write_parquet(folder / f"{draw}.parquet")
    return folder


@pytest.fixture(params=["file", "file past 64 bits", "folder"])
def saved(request, tables, folder):
    """A path, and the rows that it holds by draw and place."""
    draws = {"file": [8], "file past 64 bits": [11], "folder": [5, 8, 11]}[request.param]
    path = folder if request.param == "folder" else folder / f"{draws[0]}.parquet"
    return path, [row for draw in draws for row in tables[draw]]


def narrow(rows):
    """The rows whose counts fit the int64 columns."""
    return [row for row in rows if row.total < 2**63]


def totals(rows):
    return {row.draw: row.total for row in rows}


def test_the_large_table_passes_64_bits(tables):
    assert max(row.count for row in tables[11]) > 2**64
    assert sum(row.count for row in tables[11]) == comb(416, 11)


def test_every_file_has_the_same_schema(folder):
    first, *others = (pq.read_schema(path) for path in folder.iterdir())
    assert dict(zip(first.names, first.types, strict=True)) == COLUMNS
    assert [first.equals(other) for other in others] == [True, True]


@pytest.mark.parametrize("method", ["grouped", "enumerate"])
def test_the_footer_names_the_versions_and_the_method(method, tmp_path):
    everyhand.count(method=method).write_parquet(tmp_path / "t.parquet")
    footer = pq.read_metadata(tmp_path / "t.parquet").metadata
    assert footer[b"everyhand.format_version"] == b"1"
    assert footer[b"everyhand.version"].decode() == version("everyhand")
    assert footer[b"everyhand.method"].decode() == method
    assert footer[b"everyhand.table"]


def test_the_columns_describe_the_job(tables):
    erratic, standard = (tables[draw].to_arrow().to_pylist()[0] for draw in (5, 8))
    assert (erratic["deck_seed"], erratic["deck_size"], erratic["draw"]) == (7, 51, 5)
    assert Deck.load(erratic["cards"]).cards == Deck.load("erratic", seed=7).cards
    assert erratic["held"] == Deck.load("erratic", seed=7).cards[0]
    assert (standard["deck"], standard["deck_seed"], standard["varied"]) == ("standard", None, None)
    assert (standard["category"], standard["place"]) == ("flush_five", 1)


def test_the_job_is_a_fingerprint_of_cards_held_cards_rules_and_draw():
    def job(deck="As Kh Qd Qd", draw=2, **options):
        [fingerprint] = {row.job for row in everyhand.count(deck, draw, **options)}
        return fingerprint

    assert job() == job("Qd*2 kh AS") == job(method="enumerate") == job(rules="balatro")
    switches = [Rules(**{name: True}) for name in ("four_fingers", "shortcut", "smeared")]
    rules = [*switches, Rules(low_ace=False), Rules(order=["pair"]), "poker"]
    jobs = [job(), job("As Kh Qd"), job("As Kh:wild Qd Qd"), job(draw=3), job(hold="As")]
    jobs += [job(hold="Kh"), *(job(rules=each) for each in rules)]
    assert len(set(jobs)) == len(jobs)


def test_int64_columns_are_null_from_two_to_the_63():
    assert comb(67, 29) < 2**63 < comb(67, 30) < 2**64
    for row in everyhand.count("As*40 Kh*27", [29, 30]).to_arrow().to_pylist():
        assert row["total_exact"] == comb(67, row["draw"])
        for name in ("count", "contains", "total"):
            assert row[name] == (row[f"{name}_exact"] if row["draw"] == 29 else None)


def test_the_largest_counts_survive_a_round_trip(tmp_path):
    everyhand.count("As*65 Kh*65", 65).write_parquet(tmp_path / "t.parquet")
    assert everyhand.read_parquet(tmp_path / "t.parquet")["flush_five"].count == comb(130, 65)


def test_probabilities_are_correctly_rounded():
    # Counts past 2^53 round when they become floats, and their quotient would round again.
    for row in everyhand.count(Deck.load("standard", copies=8), "9-12"):
        assert row.probability == float(Fraction(row.count, row.total))
        assert row.contains_probability == float(Fraction(row.contains, row.total))


def test_arrow_readers_take_a_table_directly(tables):
    table = tables[11]
    assert pa.table(table).equals(table.to_arrow())
    assert pl.DataFrame(table)["count_exact"].to_list() == [row.count for row in table]


def test_read_parquet(saved):
    path, rows = saved
    found = sorted(everyhand.read_parquet(path), key=lambda row: (row.draw, row.place))
    assert found == rows
    assert {type(row.count) for row in found} == {int}


def test_a_table_read_back_is_equal_and_can_be_saved_again(tables, folder, tmp_path):
    table = everyhand.read_parquet(str(folder / "11.parquet"))
    assert table == tables[11]
    assert table != tables[8]
    table.write_parquet(tmp_path / "again.parquet")
    again, first = pq.read_table(tmp_path / "again.parquet"), pq.read_table(folder / "11.parquet")
    assert again.equals(first, check_metadata=True)


def test_pandas(saved):
    path, rows = saved
    frame = pd.read_parquet(path).sort_values(["draw", "place"])
    assert frame["count_exact"].tolist() == [row.count for row in rows]
    assert frame.groupby("draw")["count_exact"].sum().to_dict() == totals(rows)
    assert frame.sort_values("count_exact")["count_exact"].tolist() == sorted(r.count for r in rows)
    frame, rows = frame.dropna(subset="count"), narrow(rows)
    shares = (frame["count"] / frame["total"]).tolist()
    assert shares == pytest.approx([row.probability for row in rows])
    assert frame.groupby("draw")["count"].sum().to_dict() == totals(rows)


def test_polars(saved):
    path, rows = saved
    frame = pl.read_parquet(path).sort("draw", "place")
    assert frame["count_exact"].to_list() == [row.count for row in rows]
    assert dict(frame.group_by("draw").agg(pl.sum("count_exact")).rows()) == totals(rows)
    assert frame.sort("count_exact")["count_exact"].to_list() == sorted(row.count for row in rows)
    frame, rows = frame.drop_nulls("count"), narrow(rows)
    shares = (frame["count"] / frame["total"]).to_list()
    assert shares == pytest.approx([row.probability for row in rows])
    assert dict(frame.group_by("draw").agg(pl.sum("count")).rows()) == totals(rows)


def test_duckdb(saved):
    path, rows = saved
    with duckdb.connect() as database:
        database.read_parquet(str(path / "*.parquet" if path.is_dir() else path)).to_view("t")

        def select(query):
            return database.sql(f"SELECT {query}").fetchall()

        counts = [(row.count,) for row in rows]
        assert select("count_exact FROM t ORDER BY draw, place") == counts
        assert select("count_exact FROM t ORDER BY count_exact") == sorted(counts)
        assert dict(select("draw, sum(count_exact) FROM t GROUP BY draw")) == totals(rows)
        rows = narrow(rows)
        shares = select("count / total FROM t WHERE total > 0 ORDER BY draw, place")
        assert [share for (share,) in shares] == pytest.approx([row.probability for row in rows])
        assert dict(select("draw, sum(count) FROM t WHERE total > 0 GROUP BY draw")) == totals(rows)


def rewrite(source, target, footer):
    table = pq.read_table(source)
    pq.write_table(table.replace_schema_metadata(table.schema.metadata | footer), target)


def test_a_newer_format_is_refused_with_advice(folder, tmp_path):
    rewrite(folder / "8.parquet", tmp_path / "new.parquet", {b"everyhand.format_version": b"2"})
    with pytest.raises(everyhand.Error, match=r"(?is)new\.parquet.*(upgrade|update|newer)"):
        everyhand.read_parquet(tmp_path / "new.parquet")


def test_a_newer_file_is_noticed_anywhere_in_a_folder(tables, folder, tmp_path):
    tables[5].write_parquet(tmp_path / "a.parquet")
    rewrite(folder / "8.parquet", tmp_path / "b.parquet", {b"everyhand.format_version": b"2"})
    tables[11].write_parquet(tmp_path / "c.parquet")
    with pytest.raises(everyhand.Error, match=r"b\.parquet"):
        everyhand.read_parquet(tmp_path)


def wipe_pages(good, bad):
    content = good.read_bytes()
    bad.write_bytes(content[:4] + bytes(500) + content[504:])


def change_column(name, values):
    def write(good, bad):
        table = pq.read_table(good)
        pq.write_table(table.set_column(table.column_names.index(name), name, [values]), bad)

    return write


BAD_FILES = {
    "missing": lambda good, bad: None,
    "empty": lambda good, bad: bad.touch(),
    "empty folder": lambda good, bad: bad.mkdir(),
    "text": lambda good, bad: bad.write_text("category,count\nflush,5108\n"),
    "foreign": lambda good, bad: pq.write_table(pa.table({"count": [1]}), bad),
    "cut off": lambda good, bad: bad.write_bytes(good.read_bytes()[:-100]),
    "damaged pages": wipe_pages,
    "garbled version": lambda good, bad: rewrite(good, bad, {b"everyhand.format_version": b"\xff"}),
    "unknown table": lambda good, bad: rewrite(good, bad, {b"everyhand.table": b"horoscope"}),
    "lost column": lambda good, bad: pq.write_table(pq.read_table(good).drop(["count_exact"]), bad),
    "wrong type": change_column("count_exact", ["many"] * 13),
    "null counts": change_column("count_exact", pa.nulls(13, EXACT)),
}


@pytest.mark.parametrize("write", BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_a_short_error_that_names_it(write, folder, tmp_path):
    write(folder / "8.parquet", tmp_path / "bad.parquet")
    with pytest.raises(everyhand.Error, match=r"bad\.parquet") as raised:
        everyhand.read_parquet(tmp_path / "bad.parquet")
    assert len(str(raised.value).splitlines()) <= 2


def test_an_unwritable_path_is_an_error_and_leaves_nothing(tables, tmp_path):
    (tmp_path / "taken.parquet").mkdir()
    with pytest.raises(everyhand.Error, match=r"taken\.parquet"):
        tables[8].write_parquet(tmp_path / "taken.parquet")
    assert [path.name for path in tmp_path.rglob("*")] == ["taken.parquet"]


def test_format_1_still_opens_whole():
    """The sample stands for files that users keep: never write it anew.

    Equal rows also pin the fingerprint, which is the same on every machine, and the erratic deck.
    """
    deck = Deck.load("erratic", seed=7, copies=8).add("Kh:wild stone joker")
    expected = everyhand.count(deck, [5, 11], hold="Kh:wild", rules=Rules(smeared=True))
    table = everyhand.read_parquet(SAMPLE)
    assert pq.read_metadata(SAMPLE).metadata[b"everyhand.format_version"] == b"1"
    assert list(table) == list(expected)
    assert table.to_arrow().equals(pq.read_table(SAMPLE))


def test_arrow_is_never_handed_a_python_file(tmp_path, monkeypatch):
    """Its threads could release the buffers of one at exit, which now and then aborts."""
    everyhand.count().write_parquet(tmp_path / "table.parquet")
    sources, parquet_file = [], pq.ParquetFile

    def recording(source, **options):
        sources.append(type(source))
        return parquet_file(source, **options)

    monkeypatch.setattr(pq, "ParquetFile", recording)
    everyhand.read_parquet(tmp_path / "table.parquet")
    assert set(sources) == {pa.OSFile}
