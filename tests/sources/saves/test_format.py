"""The form of a save: its packing, its Lua, and what is refused."""

import math
import os
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyhand import Deck, InputError
from everyhand._sources.saves import load_save, lua
from everyhand._sources.saves.unpack import MAX_BYTES
from tests.sources.saves.saves import BIG_NUMBER_GUARD, Raw, deflated, run, text_of

ODDITIES = {
    "text": b'} " \\ { \n \r \0 \xff\xfe return {',
    "numbers": [math.inf, -math.inf, math.nan, 1e308, Raw(b"-nan(ind)"), Raw(b"1.#INF")],
    "chips": Raw(b"to_big({[2] = 0, [1] = 300, },1)"),
}
# The oddities stand both where the text is parsed and where it is passed over.
TEXT = text_of(run("As Kh:wild", hand="stone", MOD=ODDITIES, **ODDITIES))
DECK = Deck("As Kh:wild stone", hand_size=8)

EVERYTHING = {}
EVERYTHING[lua.EACH] = EVERYTHING
STRINGS = st.text('{}"\\\n\r\0,=[]()1n é♠', max_size=8)
KEYS = STRINGS | st.integers(-5, 500)
VALUES = st.recursive(
    STRINGS | st.booleans() | st.floats(allow_nan=False),
    lambda values: st.dictionaries(KEYS, values, max_size=4),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("saves") / "run.jkr"

    def read(content):
        path.write_bytes(content)
        return load_save(path).deck

    return read


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_tables_read_back(table):
    assert lua.parse(text_of(table), EVERYTHING) == table


@given(VALUES, VALUES)
def test_what_is_not_wanted_is_passed_over(before, after):
    assert lua.parse(text_of({"a": before, "b": 1, "c": after}), {"b": {}}) == {"b": 1}


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        (rb'"\r\t\0\0659\\n"', "\r\t\0A9\\n"),
        (b'"a\\\r\nb"', "a\nb"),
        (b'"caf\xe9"', "caf\ufffd"),
        (b"1e+308", 1e308),
        (b"-inf", -math.inf),
        (b"to_big({[1] = 7, },-1)", -7),
        (b"to_big({[2] = 1, [1] = 400, },1)", math.inf),
        (b"to_big(1.5,3)", 1500),
    ],
)
def test_literals(literal, value):
    assert lua.parse(b"return {[1]=%b}" % literal, EVERYTHING) == {1: value}


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        deflated(TEXT),
        BIG_NUMBER_GUARD + TEXT,
        deflated(BIG_NUMBER_GUARD + TEXT),
        TEXT.decode("latin-1").encode("utf-8-sig") + b"\r\n",
        b"\n" + TEXT.replace(b"\n", b"\r\n").replace(b",[", b",\r\n\t[").replace(b"]=", b"] = "),
        TEXT.replace(b",}", b"}"),
        TEXT.decode("latin-1").encode("utf-16"),
    ],
    ids=["plain", "packed", "guard", "packed guard", "bom", "laid out", "no last comma", "utf-16"],
)
def test_every_form_reads_alike(read, content):
    assert read(content) == DECK


@pytest.mark.parametrize(
    "whole", [BIG_NUMBER_GUARD + TEXT, deflated(TEXT)], ids=["plain", "packed"]
)
def test_a_save_that_ends_early_is_cut_off(read, whole):
    for length in range(len(whole)):
        with pytest.raises(InputError, match=r"run\.jkr: the save is cut off"):
            read(whole[:length])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"As Kh Qd, and other words", "not a Balatro save"),
        (deflated(b"print('hello')"), "not a Balatro save"),
        (TEXT + b" print(1)", "damaged at 'print"),
        (b'return {["STATE"]=1 + 1,}', "damaged at"),
        (b'return {["a"]=' + b"{[1]=" * 100_000, "200 deep"),
        (b"if a then return " + b"{" * 100_000, "200 deep"),
    ],
    ids=["words", "program", "trailer", "expression", "nested", "nested guard"],
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_save_is_never_run(read, tmp_path):
    witness = tmp_path / "witness"
    assert read(text_of(run("As", STATE=Raw(b'io.open("%b", "w")' % bytes(witness))))).cards
    assert not witness.exists()


@pytest.mark.parametrize("start", [b'["GAME"]={["a"]={', b'["cardAreas"]={["deck"]={["cards"]={'])
def test_a_flood_of_tables_is_refused(read, monkeypatch, start):
    monkeypatch.setattr(lua, "MAX_STEPS", 10_000)
    with pytest.raises(InputError, match="far more entries"):
        read(b"return {" + start + b"[1]={}," * 10_000)


def test_the_size_limit_bounds_memory(read):
    bomb = deflated(b"return {" + b" " * 4 * MAX_BYTES)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="32 MB"):
            read(bomb)
        assert tracemalloc.get_traced_memory()[1] < 3 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_the_size_limit_is_exact(read):
    assert read(deflated(TEXT.ljust(MAX_BYTES))) == DECK
    with pytest.raises(InputError, match="32 MB"):
        read(TEXT.ljust(MAX_BYTES + 1))


def test_what_is_no_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone\.jkr: cannot read it"):
        load_save(tmp_path / "gone.jkr")
    with pytest.raises(InputError, match="not a regular file"):
        load_save(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(cli):
    os.mkfifo(cli.folder / "pipe.jkr")
    assert "pipe.jkr" in cli.error("count", "--deck", "pipe.jkr")


@st.composite
def damaged(draw):
    start = draw(st.integers(0, len(TEXT)))
    patch = draw(st.binary(max_size=4) | st.sampled_from([b"{", b"}", b'"', b"{}", b"nan", b"\\"]))
    return TEXT[:start] + patch + TEXT[start + draw(st.integers(0, 12)) :]


@given(st.binary() | damaged(), st.booleans())
def test_any_bytes_give_a_deck_or_a_clean_error(read, content, is_packed):
    message = "run.jkr"
    try:
        assert read(deflated(content) if is_packed else content).cards
    except InputError as error:
        message = str(error)
    assert "run.jkr" in message
    assert message.isprintable()
