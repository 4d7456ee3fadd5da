"""Plays a planned match to its end."""

import time
from contextlib import ExitStack, closing
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.files import FilePath, as_path, check_writable, writing_whole
from everyhand._base.work import Run
from everyhand.holdem._commands.match.plan import Plan
from everyhand.holdem._commands.match.pool import TICK_SECONDS, sheets
from everyhand.holdem._commands.match.scores import DuplicateScore, Score, TournamentScore


def checked_history(history: FilePath | None) -> Path | None:
    if history is None:
        return None
    path = as_path(history)
    if path.suffix.lower() != ".phhs":
        raise InputError(f"cannot write hands to {history}; name a file that ends in .phhs")
    check_writable(path)
    return path


def run_match(plan: Plan, run: Run, history: Path | None) -> Score:
    score = TournamentScore(plan, plan.tournament) if plan.tournament else DuplicateScore(plan)
    reported = 0.0

    def tick() -> None:
        nonlocal reported
        if run.progress and time.monotonic() - reported >= TICK_SECONDS:
            reported = time.monotonic()
            run.progress(score.share_done())

    with ExitStack() as stack:
        write = stack.enter_context(writing_whole(history)) if history else None
        for sheet in stack.enter_context(closing(sheets(plan, run.threads, tick))):
            if write:
                numbered = enumerate(sheet.histories, score.hands + 1)
                write("".join([f"[{number}]\n{text}\n" for number, text in numbered]).encode())
            score.add(sheet)
            if score.share_done() == 1:
                break
            tick()
        if run.progress:
            run.progress(1.0)
    return score
