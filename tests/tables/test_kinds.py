"""What holds for every kind of table."""

import inspect
from pathlib import Path

import duckdb
import pytest

import everyhand
from everyhand import _core, balatro, holdem
from everyhand._tables.stored import table_classes
from tests.released.test_releases import RELEASES
from tests.tables.test_versions import version_of

SAMPLES = Path(__file__).parent / "samples"
HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"


def newest_sample(kind):
    """Each format version has one: from the last release, or else in `samples`."""
    later = SAMPLES / f"{kind._kind}-{kind._version()}.parquet"
    path = later if later.exists() else RELEASES[-1] / "tables" / f"{kind._kind}.parquet"
    assert version_of(path) == kind._version()
    return path


@pytest.mark.parametrize("kind", list(table_classes()))
def test_a_stored_table_is_of_its_class_and_can_be_queried(kind, tmp_path):
    table = everyhand.read_parquet(newest_sample(kind))
    assert (type(table), table.notes) == (kind, ())
    table.write_parquet(path := tmp_path / "table.parquet")
    stored = table.to_arrow()
    # A column that is a keyword of SQL would need quotes in every query.
    rows = duckdb.sql(f"select {', '.join(stored.column_names)} from '{path}'").fetchall()
    assert rows == [tuple(row.values()) for row in stored.to_pylist()]


@pytest.mark.parametrize("kind", list(table_classes()))
def test_printing_never_runs_the_engine(kind, monkeypatch):
    table = everyhand.read_parquet(newest_sample(kind))
    for name, value in vars(_core).items():
        if inspect.isbuiltin(value):
            monkeypatch.setattr(_core, name, None)
    assert repr(table)


@pytest.mark.parametrize(
    ("make", "present", "absent"),
    [
        (lambda: everyhand.count(draw=[5, 6]), (5, "flush"), (7, "flush")),
        (lambda: everyhand.discard(hand=HAND, target="flush"), "flush", "straight"),
        (lambda: holdem.equity("AhKh", "QQ"), 2, 3),
        (holdem.starting_hands, "AKs", "AK"),
        (lambda: holdem.hand("AhKh"), 0, 1),
        (lambda: holdem.outs("AhKh", "Qh7h2c"), "Ad", "Ah"),
        (lambda: holdem.match("caller", "random", hands=2, threads=1), "caller", "groups"),
        (lambda: balatro.score(play="As"), 0, 1),
        (lambda: balatro.blind(hand="As", chips=1), 0, 1),
        (lambda: balatro.upgrades(ranks="K-A", hand_size=2), 0, 99),
    ],
)
def test_in_agrees_with_lookup(make, present, absent):
    table = make()
    assert present in table
    assert table[present] in table
    for key in (absent, None, "no such thing", 1.5):
        assert key not in table
        with pytest.raises(KeyError):
            table[key]
