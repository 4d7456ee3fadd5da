"""`everyhand serve` in a process of its own, and clients of it on loopback."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import product
from random import Random
from statistics import quantiles
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from benchmarks import sample_decks
from benchmarks.workloads import Timing
from benchmarks.workloads.visitor import BusyError, Visitor

SAMPLE_SECONDS = 0.5
SWITCHES = ("four-fingers", "shortcut", "smeared")
JOKERS = "photograph,hanging-chad:foil,blueprint,green-joker=12,bloodstone"
QUESTIONS = (
    "count({})",
    "pair and count({}) >= 1",
    "flush or count({}) >= 3",
    "straight and count({}) == 0",
    "has(3 * set(2)) and count({}) >= 2",
    "has(run(4)) and count({}) >= 1",
    "count(hearts) >= 3 and count({}) >= 1",
    "full_house and count({}) >= 2",
)
_CARDS = sample_decks.IRREGULAR["120 cards"]
_LATE = {"cards": _CARDS, "four-fingers": True, "shortcut": True}
HEAVY = [
    ("count", {**_LATE, "draw": 20}),
    ("count", {**_LATE, "cards": sample_decks.EIGHT_SUITS_WITH_WILDS["120 cards"], "draw": 14}),
    ("discard", {**_LATE, "hand": _CARDS.split()[10:24], "discards": 3}),
]


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """Its address and its process id."""
    command = [sys.executable, "-m", "everyhand", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0], process.pid
        finally:
            process.terminate()


def clicks(draw: int) -> Timing:
    """Every single edit of the standard deck, once each, as the Decks view asks for it."""
    edits = [{"add": "joker"}, {"add": "stone"}, *({switch: True} for switch in SWITCHES)]
    for card in sample_decks.STANDARD:
        edits += [{"add": card}, {"remove": card}, {"remove": card, "add": f"{card}:wild"}]
    with server() as (address, _), Visitor(address) as visitor:
        for edit in edits:
            visitor.post("count", {"deck": "standard", "draw": draw, **edit})
    return Timing(percentile_95(visitor.waits), {})


def best_plays(hands: int) -> Timing:
    """Random hands under five jokers, as the Balatro view asks: the run, and then its best play."""
    random, waits = Random(0), []
    with server() as (address, _), Visitor(address) as visitor:
        for _ in range(hands):
            run = {"hand": random.sample(sample_decks.STANDARD, 8), "joker": JOKERS, "ante": 4}
            visitor.post("balatro/run", run)
            visitor.post("balatro/play", run)
            waits.append(sum(visitor.waits[-2:]))
    return Timing(percentile_95(waits), {})


def typed_questions(draw: int) -> Timing:
    """Each question once, so that none is answered from a cache."""
    with server() as (address, _), Visitor(address) as visitor:
        for template, rank in product(QUESTIONS, "AKQJT"):
            visitor.post("odds", {"question": template.format(rank), "draw": draw})
    return Timing(percentile_95(visitor.waits), {})


def crowd(clients: int, seconds: float) -> Timing:
    """Clients that never pause. Its counts are the replies, and the server's resident bytes."""
    with server() as (address, pid), ThreadPoolExecutor(clients) as pool:
        # Imports and the bots' tables come first, or their cost would hide a later growth.
        with Visitor(address) as first:
            first.visit()
        end = time.monotonic() + seconds

        def browse(seed: int) -> Visitor:
            with Visitor(address, seed) as visitor:
                while time.monotonic() < end:
                    visitor.visit()
            return visitor

        browsing, sizes = pool.map(browse, range(clients)), []
        while time.monotonic() < end:
            sizes.append(resident_bytes(pid))
            time.sleep(SAMPLE_SECONDS)
        visitors = list(browsing)
    half = len(sizes) // 2
    counts = {
        "replies": sum((visitor.statuses for visitor in visitors), Counter()),
        "peak_bytes": {"first half": max(sizes[:half]), "second half": max(sizes[half:])},
    }
    return Timing(percentile_95([wait for each in visitors for wait in each.waits]), counts)


def under_load(heavy: int, seconds: float) -> Timing:
    """The longest wait for a trivial request, from the moment that heavy ones arrive together.

    Each heavy client asks again as soon as it is answered or refused.
    """
    with server() as (address, pid), Visitor(address) as visitor:
        visitor.post("count", {})
        start = time.monotonic()
        clients = [
            Thread(target=_ask_forever, args=(address, *HEAVY[at % len(HEAVY)]), daemon=True)
            for at in range(heavy)
        ]
        for client in clients:
            client.start()
        sizes, refused = [], 0
        while time.monotonic() < start + seconds:
            try:
                visitor.post("count", {})
            except BusyError:
                refused += 1
            sizes.append(resident_bytes(pid))
            time.sleep(SAMPLE_SECONDS / 5)
    counts = {
        "trivial": {"asked": len(sizes), "refused": refused},
        "peak_bytes": {"all": max(sizes)},
    }
    return Timing(max(visitor.waits[1:]), counts)


def _ask_forever(address: str, route: str, fields: dict[str, Any]) -> None:
    """Until the server has gone."""
    body, headers = json.dumps(fields), {"Content-Type": "application/json"}
    with (
        suppress(OSError, HTTPException),
        closing(HTTPConnection(urlsplit(address).netloc)) as link,
    ):
        while True:
            link.request("POST", f"/api/{route}", body, headers)
            reply = link.getresponse()
            reply.read()
            time.sleep(int(reply.headers.get("Retry-After", 0)))


def percentile_95(values: Sequence[float]) -> float:
    return quantiles(values, n=20)[-1]


def resident_bytes(pid: int) -> int:
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))
