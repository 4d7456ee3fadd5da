"""`everyhand count` as a user runs it."""

import csv
import io
import os
import re
from math import comb

import pytest

import everyhand
from everyhand import Deck, Rules
from tests.reference.categories import CATEGORIES

ENDLESS = ("--copies", 4, "--draw", 13, "--method", "enumerate")
PAST_64_BITS = ("--copies", 8, "--draw", 11)
COLUMNS = {
    *("job", "deck", "cards", "deck_seed", "varied", "deck_size", "held", "rules", "draw"),
    *("category", "place", "count", "contains", "total", "probability", "contains_probability"),
}
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
STYLE = re.compile(r"\x1b\[[0-9;]*m")


def line_of(label, text):
    [line] = [line for line in text.splitlines() if re.match(rf"(?i)\W*{label}\W+\d", line)]
    return line


def as_dicts(table):
    return [{name: getattr(row, name) for name in COLUMNS} for row in table]


def test_the_table_shows_every_figure_in_80_columns(cli):
    result = cli("count", "--draw", 8, "--no-write")
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert not ESCAPE.search(result.stdout + result.stderr)
    assert "752,538,150" in result.stdout
    # Count, percent, one in N, this or better, contains.
    figures = r"50,850,320\D+6\.7[56].*\b(14\.8|15).*\b13\.2.*\b(6\.96|52,406,640)"
    assert re.search(figures, line_of("flush", result.stdout))
    assert cli.files() == []


def test_the_table_points_out_a_stronger_but_commoner_category(cli):
    def notes(draw):
        result = cli("count", "--draw", draw, "--no-write")
        return (result.stdout + result.stderr).partition(line_of("high.card", result.stdout))[2]

    assert re.search(r"(?is)high\W+card.*straight|straight.*high\W+card", notes(8))
    assert not re.search(r"(?i)straight|pair", notes(5))


@pytest.mark.parametrize(("columns", "copies", "draw"), [(80, 8, 11), (80, 8, 23), (40, 1, 8)])
def test_a_tight_table_never_cuts_a_count(cli, columns, copies, draw):
    args = ("--copies", copies, "--draw", draw, "--no-write")
    shown = cli("count", *args, env={"COLUMNS": str(columns)}).stdout
    assert max(map(len, shown.splitlines())) <= columns
    for row in everyhand.count(Deck.load("standard", copies=copies), draw):
        assert str(row.count) in shown.replace(",", "")


def test_json_has_every_row_with_exact_integers(cli):
    rows = cli.rows("count", "--copies", 8, "--draw", "5,11", "--no-write")
    assert [(row["draw"], row["place"], row["category"]) for row in rows] == [
        (draw, place, name) for draw in (5, 11) for place, name in enumerate(CATEGORIES, 1)
    ]
    assert {type(row[name]) for row in rows for name in ("count", "contains", "total")} == {int}
    assert sum(row["count"] for row in rows[13:]) == comb(416, 11) > 2**64
    assert rows == as_dicts(everyhand.count(Deck.load("standard", copies=8), [5, 11]))


def test_csv_is_exact(cli):
    shown = cli("count", *PAST_64_BITS, "--format", "csv", "--no-write").stdout
    rows = list(csv.DictReader(io.StringIO(shown)))
    table = everyhand.count(Deck.load("standard", copies=8), 11)
    assert set(rows[0]) == COLUMNS
    assert [(row["category"], int(row["count"]), float(row["probability"])) for row in rows] == [
        (row.category, row.count, row.probability) for row in table
    ]
    assert rows[0]["deck_seed"] == ""


def test_markdown_is_a_pipe_table(cli):
    shown = cli("count", "--format", "markdown", "--no-write").stdout
    header, rule, *rows = [line for line in shown.splitlines() if line.startswith("|")]
    assert re.fullmatch(r"[-:| ]+", rule)
    assert [row.count("|") for row in rows] == [header.count("|")] * 13
    assert re.search(r"\| *5,?108 *\|", rows[CATEGORIES.index("flush")])


def test_every_option_reaches_the_count(cli):
    rows = cli.rows(
        *("count", "--ranks", "7-A", "--suits", 5, "--copies", 2, "--remove", "7s 7s"),
        *("--add", "Kh:wild joker", "--hold", "Ah", "--rules", "poker", "--four-fingers"),
        *("--shortcut", "--smeared", "--no-low-ace", "--order", "Two Pair,flush"),
        *("--draw", "3-4", "--verify", "--threads", 2, "--no-write"),
    )
    deck = Deck.load("standard", ranks="7-A", suits=5, copies=2).remove("7s*2").add("Kh:wild joker")
    switches = {"four_fingers": True, "shortcut": True, "smeared": True, "low_ace": False}
    rules = Rules(rule_set="poker", order=["two_pair", "flush"], **switches)
    assert rows == as_dicts(everyhand.count(deck, [3, 4], hold="Ah", rules=rules))


def test_reruns_never_double_a_row(cli):
    first = cli("count", "--draw", "5-6")
    assert "outputs" in first.stderr
    assert "outputs" not in first.stdout
    rows = cli.rows("count", "--draw", "6,7,7", "--method", "enumerate")
    jobs = {row["draw"]: row["job"] for row in rows}
    five, six, seven = cli.files()
    assert re.fullmatch(r"outputs/standard-5-\w+\.parquet", five)
    assert [six, seven] == [f"outputs/standard-{draw}-{jobs[draw]}.parquet" for draw in (6, 7)]
    saved = sorted(everyhand.read_parquet(cli.folder / "outputs"), key=lambda r: (r.draw, r.place))
    assert saved == list(everyhand.count(draw="5-7"))


def test_one_job_under_two_labels_is_saved_once(cli):
    cli("count", "--deck", "checkered")
    cli("count", "--deck", " ".join(Deck.load("checkered").cards))
    rows = [(row.job, row.category) for row in everyhand.read_parquet(cli.folder / "outputs")]
    assert len(rows) == len(set(rows)) == 13


def test_file_names_are_legal_on_windows(cli):
    cli("count", "--deck", "A♠*3 Kh:wild " + "Queen of Diamonds, " * 40 + "stone")
    [path] = cli.files()
    assert re.fullmatch(r'outputs/[^<>:"/\\|?*\x00-\x1f]{1,120}\.parquet', path)


def test_out_saves_all_sizes_in_one_file_and_notes_the_nulls(cli):
    (cli.folder / "t.parquet").write_bytes(b"earlier")
    result = cli("count", "--copies", 8, "--draw", "5,11", "--out", "t.parquet", "--overwrite")
    assert cli.files() == ["t.parquet"]
    assert "null" in result.stderr
    expected = everyhand.count(Deck.load("standard", copies=8), [5, 11])
    assert list(everyhand.read_parquet(cli.folder / "t.parquet")) == list(expected)


def test_the_function_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    everyhand.count()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("args", "mentions"),
    [
        ("--draw 53", ["53", "52"]),
        ("--draw 8-5", ["8-5"]),
        ("--draw 1-99999999999999999999", ["99999999999999999999"]),
        ("--deck chekered", ["chekered", "checkered"]),
        ("--add 1h", ["1h"]),
        ("--deck abandoned --hold Kh", ["Kh"]),
        ("--rules short-deck", ["short-deck"]),
        ("--order flsh", ["flsh", "flush"]),
        ("--method enumrate", ["enumrate", "enumerate"]),
        ("--format jsno", ["jsno", "json"]),
        ("--drow 5", ["--drow", "--draw"]),
        ("--threads 0", ["threads"]),
        ("--threads many", ["--threads", "'many'"]),
        ("--hold As Kh", ["Kh", "quotes"]),
        ("--deck-seed -1", ["-1"]),
        ("--max-memory 0.1", ["0.1"]),
        ("--add Ah*999999999999", ["1,000"]),
        ("--suits 17", ["17", "16"]),
        ("--copies 8 --draw 30", ["10^38"]),
        ("--copies 4 --draw 13 --method enumerate", ["--force"]),
        ("--copies 4 --draw 13 --verify", ["--force"]),
    ],
)
def test_bad_input_is_named_and_exits_with_2(cli, args, mentions):
    message = cli.error("count", *args.split())
    assert [text for text in mentions if text not in message] == [], message
    assert cli.files() == []


@pytest.mark.parametrize(
    "options",
    [
        *({"draw": draw} for draw in (-1, 2.5, "", "eight", "5-", "5,,x", [], range(1, 10**12))),
        *({"threads": threads} for threads in (0, -1, 1.5)),
        *({"max_memory": size} for size in ("lots", "-1GB", "")),
        {"draw": 50, "hold": "As Ks Qs"},
        {"hold": "As As"},
        {"rules": "bridge"},
        {"method": "guess"},
    ],
    ids=str,
)
def test_the_function_refuses_bad_input_too(options):
    with pytest.raises(everyhand.InputError):
        everyhand.count(**options)


def test_a_job_past_the_memory_cap_stops_with_advice(cli):
    args = ("--draw", 14, "--four-fingers", "--shortcut", "--method", "grouped")
    assert "--max-memory" in cli.error("count", *args, "--max-memory", "1MB", status=1)
    assert cli.files() == []


@pytest.mark.parametrize("out", ["file/t.parquet", "folder.parquet", None])
def test_an_unwritable_place_is_reported_before_the_work(cli, out):
    # Permissions would not stop root, but a file in the place of a folder does.
    (cli.folder / "file").touch()
    (cli.folder / "outputs").touch()
    (cli.folder / "folder.parquet").mkdir()
    result = cli.run("count", *ENDLESS, "--force", *(("--out", out) if out else ()))
    assert result.returncode in (1, 2)
    assert len(result.stderr.splitlines()) <= 2
    assert os.path.normpath(out or "outputs") in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_write_that_fails_midway_leaves_the_earlier_file(cli):
    (cli.folder / "t.parquet").write_bytes(b"earlier")
    full_disk = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
        "runpy.run_module('everyhand', run_name='__main__')"
    )
    result = cli.run("count", "--out", "t.parquet", "--overwrite", python=("-B", "-c", full_disk))
    assert result.returncode == 1
    assert "t.parquet" in result.stderr
    assert "Traceback" not in result.stderr
    assert cli.files() == ["t.parquet"]
    assert (cli.folder / "t.parquet").read_bytes() == b"earlier"


@pytest.mark.parametrize("output", ["table", "json"])
def test_a_closed_pipe_is_quiet(cli, output):
    reader, writer = os.pipe()
    os.close(reader)
    result = cli.run("count", "--format", output, "--no-write", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_unread_notes_change_neither_the_work_nor_the_status(cli, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    options = {"stdout": writer, "stderr": writer, "env": {"PYTHONUNBUFFERED": unbuffered}}
    assert cli.run("count", "--deck-seed", 1, "--out", "t.parquet", **options).returncode == 0
    assert cli.run("count", "--draw", 0, **options).returncode == 2
    os.close(writer)
    assert cli.files() == ["t.parquet"]


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor after the fork")
@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_count_needs_no_open_stream(cli, descriptor):
    cli("count", "--out", "t.parquet", preexec_fn=lambda: os.close(descriptor))
    assert everyhand.read_parquet(cli.folder / "t.parquet")["flush"].count == 5108


def test_a_row_is_enough_to_run_its_job_again(cli):
    first = cli.rows(
        *("count", "--deck", "short", "--add", "joker Kh:wild", "--hold", "joker", "--no-write"),
        *("--shortcut", "--no-low-ace", "--order", "pair", "--order", "straight"),
    )[0]
    assert first["rules"] == "short-deck shortcut no-low-ace order=pair,straight"
    flags = {"--deck": "cards", "--hold": "held", "--rules": "rules", "--draw": "draw"}
    args = [word for flag, column in flags.items() for word in (flag, first[column])]
    assert cli.rows("count", *args, "--no-write")[0] == first | {"deck": "custom"}


def test_help_shows_no_value_beside_a_switch(cli):
    lines = cli("count", "--help").stdout.splitlines()
    assert [line for line in lines if "<bool>" in line and "--help" not in line] == []


def test_a_stream_that_is_not_unicode_still_gets_the_table(cli):
    shown = cli("count", "--no-write", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "5,108" in line_of("flush", shown)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_styles_unless_no_color_is_set(cli, terminal, no_color):
    streams = {"stdout": terminal.device, "stderr": terminal.device}
    env = {"NO_COLOR": no_color} if no_color else {}
    shown = terminal.read(cli.start("count", "--draw", 8, env=env, **streams))
    assert "50,850,320" in shown
    assert bool(STYLE.search(shown)) == (not no_color)


def test_long_work_on_a_terminal_shows_a_bar_with_an_eta(cli, terminal):
    process = cli.start("count", *ENDLESS, "--force", stderr=terminal.device)
    shown = ESCAPE.sub("", terminal.read(process, until="ETA"))
    assert re.search(r"\d ?%.*ETA", shown)
    assert process.poll() is None


def test_a_deck_label_is_never_run_by_a_spreadsheet(cli):
    (cli.folder / "deck.toml").write_text('name = "=SUM(1,2)"\ndeck = "euchre"\n')
    shown = cli("count", "--deck", "deck.toml", "--format", "csv", "--no-write").stdout
    [label] = {row["deck"] for row in csv.DictReader(io.StringIO(shown))}
    assert label.endswith("=SUM(1,2)")
    assert not label.startswith("=")


def test_a_deck_label_is_never_read_as_markup(cli):
    (cli.folder / "deck.toml").write_text('name = "[/b]<i>mine\\u001b[2J"\ndeck = "euchre"\n')
    shown = cli("count", "--deck", "deck.toml", "--no-write").stdout
    assert "[/b]<i>mine" in shown
    assert "\x1b" not in shown
    html = everyhand.count(str(cli.folder / "deck.toml"))._repr_html_()
    assert "&lt;i&gt;mine" in html
    assert "<i>mine" not in html


@pytest.mark.parametrize(
    ("python", "unneeded"),
    [
        (("-c", "import everyhand; everyhand.count()"), {"numpy", "pyarrow", "rich", "typer"}),
        (("-m", "everyhand", "count", "--no-write"), {"numpy", "pyarrow"}),
        (("-m", "everyhand", "count"), set()),
    ],
    ids=["function", "no file", "file"],
)
def test_heavy_modules_load_only_when_needed(cli, python, unneeded):
    report = cli(python=("-X", "importtime", *python)).stderr
    loaded = set(re.findall(r"(?m)^import time:.*\| +(\w+)", report))
    assert "everyhand" in loaded
    assert loaded & {*unneeded, "pandas", "polars", "matplotlib"} == set()
