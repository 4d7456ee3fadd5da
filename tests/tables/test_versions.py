"""A kind of table can gain columns, and its older files still open."""

import json
from dataclasses import dataclass

import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand._commands.count.table import CountRow
from tests.released.record import FIRST

OLD_DISCARDS = FIRST / "tables" / "discard.parquet"


def version_of(path):
    return int(pq.read_schema(path).metadata[b"everyhand.format_version"])


def test_each_kind_has_its_own_version(tmp_path):
    for kind, version in (("count", 1), ("discard", 2)):
        everyhand.read_parquet(FIRST / "tables" / f"{kind}.parquet").write_parquet(tmp_path / kind)
        assert version_of(tmp_path / kind) == version


def test_old_discards_gain_the_column_that_a_new_run_gives():
    old = everyhand.read_parquet(OLD_DISCARDS)
    best = next(row for row in old if row.also_makes)
    new = everyhand.discard(hand=best.hand, target=best.target)[best.target]
    assert json.loads(new.also_makes) == json.loads(best.also_makes) != {}


def test_an_old_file_that_lost_a_column_is_refused(tmp_path):
    pq.write_table(pq.read_table(OLD_DISCARDS).drop_columns("deck"), tmp_path / "t.parquet")
    with pytest.raises(everyhand.InputError, match=r"was changed .* column deck"):
        everyhand.read_parquet(tmp_path / "t.parquet")


def test_upgrades_apply_in_order_from_the_version_of_each_file(tmp_path, monkeypatch):
    @dataclass(frozen=True)
    class Second(CountRow):
        twice: int

    @dataclass(frozen=True)
    class Third(Second):
        more: int

    def release(row_type, *upgrades):
        monkeypatch.setattr(everyhand.CountTable, "_row_type", row_type)
        monkeypatch.setattr(everyhand.CountTable, "_upgrades", upgrades)

    def add_twice(columns):
        return columns | {"twice": [2 * draw for draw in columns["draw"]]}

    everyhand.count(draw=5).write_parquet(tmp_path / "1.parquet")
    release(Second, add_twice)
    everyhand.read_parquet(tmp_path).write_parquet(tmp_path / "2.parquet")
    release(Third, add_twice, lambda columns: columns | {"more": [n + 1 for n in columns["twice"]]})
    assert [version_of(path) for path in sorted(tmp_path.iterdir())] == [1, 2]
    assert [(row.twice, row.more) for row in everyhand.read_parquet(tmp_path)] == [(10, 11)] * 26
    assert {row.jobs for row in everyhand.show(tmp_path, summary=True)} == {1}
