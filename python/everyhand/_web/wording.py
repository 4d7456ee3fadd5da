"""The command line's errors and notes, for a page that has no flags."""

import re
from collections.abc import Iterable

from everyhand._base.notes import NoteKind, is_remark, kind_of

_FLAG = re.compile(r"(?<![\w'\"-])--[a-z]")


def error_for_page(error: Exception) -> str:
    """A piece of advice that names a flag is left out."""
    problem, _, advice = str(error).rpartition("; ")
    if not problem or not _FLAG.search(advice):
        return str(error)
    others = [way for way in re.split(r",? or |, ", advice) if not _FLAG.search(way)]
    return f"{problem}; {', or '.join([*others, 'use the command line'])}"


def matched_words(notes: Iterable[str]) -> list[str]:
    return [note for note in notes if kind_of(note) == NoteKind.MATCH]


def notes_for_page(notes: Iterable[str]) -> list[str]:
    """The remarks on an answer."""
    return without_flags(note for note in notes if is_remark(note))


def without_flags(notes: Iterable[str]) -> list[str]:
    """Each without the sentences and clauses that name a flag."""
    kept = (" ".join(filter(None, map(_sentence, re.split(r"(?<=\.) ", note)))) for note in notes)
    return list(filter(None, kept))


def _sentence(text: str) -> str:
    if not _FLAG.search(text):
        return text
    clauses = [part for part in text.removesuffix(".").split("; ") if not _FLAG.search(part)]
    return "; ".join(clauses) + "." * bool(clauses)
