"""`--matches` writes every matching draw, or a uniform sample of them."""

import shutil
from collections import Counter
from itertools import combinations
from math import comb, sqrt
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import everyhand

UNMARKED = Path(__file__).parent / "samples" / "matches-without-footer.parquet"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "m.parquet"


def written(path, *questions, **options):
    everyhand.odds(*questions, matches=path, **options)
    return everyhand.read_parquet(path)


def is_near(hits, trials, chance):
    return abs(hits - trials * chance) < 4.5 * sqrt(trials * chance * (1 - chance))


def test_a_sample_holds_each_card_and_answer_in_its_true_share(path):
    table = written(path, "n=count(hearts)", limit=20_000)
    assert (table.method, table.matching) == ("uniform sample", comb(52, 5))
    assert len({row.cards for row in table}) == len(table) == 20_000
    cards = Counter(card for row in table for card in row.cards)
    assert len(cards) == 52
    assert all(is_near(hits, 20_000, 5 / 52) for hits in cards.values())
    assert all(row.n == sum(card[1] == "h" for card in row.cards) for row in table)
    for hearts, hits in Counter(row.n for row in table).items():
        assert is_near(hits, 20_000, comb(13, hearts) * comb(39, 5 - hearts) / comb(52, 5))


def test_every_sample_of_a_few_draws_is_as_likely(path):
    def sample(seed):
        return tuple(written(path, "count(A) == 1", deck="As Ah Ad 2c", draw=1, limit=2, seed=seed))

    seen = Counter(map(sample, range(180)))
    assert len(seen) == 6
    assert all(is_near(hits, 180, 1 / 6) for hits in seen.values())


def test_a_sample_of_nearly_10_to_the_38_draws(path):
    table = written(path, "count(A) >= 0", copies=18, draw=18, limit=3_000)
    assert table.matching == comb(936, 18) > 10**37
    suits = Counter(card[1] for row in table for card in row.cards)
    assert all(is_near(suits[suit], 18 * 3_000, 1 / 4) for suit in "shdc")


def test_the_seed_repeats_a_sample_and_a_larger_limit_extends_it(path):
    small, large, other = (
        list(written(path, "pair", limit=limit, seed=seed))
        for limit, seed in [(50, 1), (80, 1), (50, 2)]
    )
    assert small == large[:50] != other


def test_up_to_the_limit_every_match_is_written(path):
    deck = everyhand.Deck.load("euchre")
    hands = combinations(map(str, deck.cards), 3)
    expected = {hand for hand in hands if any(card[0] == "A" for card in hand)}
    options = {"deck": deck, "draw": 3}
    table = written(path, "count(A) > 0", limit=len(expected), **options)
    assert (table.method, sorted(row.cards for row in table)) == ("all", sorted(expected))
    nearly = {row.cards for row in written(path, "count(A) > 0", limit=len(table) - 1, **options)}
    assert len(nearly) == len(expected) - 1
    assert nearly < expected


def test_without_a_match_no_older_draws_are_left(path):
    assert len(written(path, "royal_flush")) == 4
    assert len(written(path, "other=count(A) == 5")) == 0


def test_show_says_that_it_is_a_sample(path, cli):
    first = next(iter(written(path, "flush", limit=30, seed=7)))
    assert "uniform sample of 30 from 5,148 matching draws, seed 7" in repr(everyhand.show(path))
    assert cli.rows("show", path)[0] == {"cards": " ".join(first.cards), "value": True}
    with pytest.raises(everyhand.InputError, match="cannot be joined"):
        everyhand.show(path, shutil.copyfile(path, path.with_stem("copy")))


def test_a_file_of_the_second_release_opens():
    for table in everyhand.read_parquet(UNMARKED), everyhand.show(UNMARKED):
        assert [row.cards[-1] for row in table] == ["Ac", "Ad", "Ah", "As"]
        assert "4 matching draws, which may be a sample" in str(table)
        assert "Ts Js Qs Ks As" in table.report("md")
        with pytest.raises(everyhand.InputError, match="does not say how many"):
            _ = table.matching


def test_a_file_without_a_footer_or_with_more_columns_is_not_replaced(path):
    with pytest.raises(everyhand.InputError, match="would lose"):
        written(shutil.copyfile(UNMARKED, path), "flush")
    assert len(written(path, "flush", limit=9, overwrite=True)) == 9
    for table in pq.read_table(UNMARKED), pq.read_table(path):
        pq.write_table(table.append_column("mine", table["value"]), path, compression="zstd")
        with pytest.raises(everyhand.InputError, match="would lose"):
            written(path, "flush")
