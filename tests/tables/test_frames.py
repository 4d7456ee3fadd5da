"""Tables as pandas and polars frames."""

import sys
from pathlib import Path

import pytest

import everyhand

STORED = sorted(Path(__file__).parents[1].glob("released/release-1/tables/*.parquet"))
LIBRARIES = pytest.mark.parametrize("library", ["pandas", "polars"])


def columns(table, library):
    frame = getattr(table, f"to_{library}")()
    if library == "pandas":
        frame = frame.astype(object).where(frame.notna(), None)
    return {name: frame[name].to_list() for name in frame.columns}


def typed(cells):
    return {name: [(type(cell), cell) for cell in column] for name, column in cells.items()}


@LIBRARIES
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_every_kind_of_table_keeps_its_cells(path, library):
    table = everyhand.read_parquet(path)
    assert typed(columns(table, library)) == typed(table._columns())


@LIBRARIES
def test_huge_counts_stay_integers(library):
    table = everyhand.count(copies=8, draw=[5, 9, 12])
    assert table[5, "pair"].total < 2**53 < table[9, "pair"].total < 2**63 < table[12, "pair"].total
    assert typed(columns(table, library)) == typed(table._columns())
    frame = getattr(table, f"to_{library}")()
    shares = (frame["count"] / frame["total"]).to_list()
    assert shares == pytest.approx([row.probability for row in table])


@LIBRARIES
def test_a_seed_beside_a_null_is_not_rounded(library):
    plan = {"deck_seed": 2**63 - 1, "vary": {"deck": ["standard", "erratic"]}}
    assert set(columns(everyhand.sweep(plan), library)["deck_seed"]) == {None, 2**63 - 1}


@LIBRARIES
def test_a_missing_library_names_its_extra(library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(everyhand.Error, match=rf'pip install "\.\[{library}\]"'):
        columns(everyhand.count(), library)
