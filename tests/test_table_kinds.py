"""What holds for every kind of table."""

import duckdb
import pytest

import everyhand
from everyhand import holdem
from everyhand._tables.reading import _KINDS
from tests.released.record import FIRST

HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"


@pytest.mark.parametrize("kind", _KINDS)
def test_a_sample_of_the_first_format_opens_whole(kind):
    path = FIRST / "tables" / f"{kind}.parquet"
    table = everyhand.read_parquet(path)
    stored = table.to_arrow()
    assert (table._kind, table.notes) == (kind, ())
    assert type(table).__name__ in [*everyhand.__all__, *holdem.__all__]
    assert repr(table)
    # A column that is a keyword of SQL would need quotes in every query.
    rows = duckdb.sql(f"select {', '.join(stored.column_names)} from '{path}'").fetchall()
    assert rows == [tuple(row.values()) for row in stored.to_pylist()]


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
