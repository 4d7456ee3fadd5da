"""Remarks on an answer. Code tells them apart by kind, never by their words."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from everyhand._base.errors import Fix, Wording, advice, as_flag


class NoteKind(Enum):
    # It bears on the answer, so it is always shown.
    REMARK = auto()
    # A remark that names what a boss has debuffed. It is rewritten whenever the deck is loaded.
    DEBUFFS = auto()
    # How a file was read, where nothing was left out. Only a view of the deck itself shows it.
    READING = auto()
    # What a word of a question matched. It stands under the title of the answer.
    MATCH = auto()
    # That Parquet cannot hold some counts as int64, which matters only if a file is written.
    NULL_COUNTS = auto()
    # A remark on the Balatro move or order of jokers that is advised, and not on the run.
    ADVICE = auto()
    # A remark on what the figures of `upgrades` or `outlook` do not measure.
    UNRANKED = auto()
    # A remark that the table's own view makes too, so only the other formats print it.
    IN_VIEW = auto()


class Note(str):
    """A sentence for the user, as the command line words it, and what it is about."""

    kind: NoteKind
    fact: str
    fixes: tuple[str | Fix, ...]

    def __new__(cls, fact: str, kind: NoteKind = NoteKind.REMARK, *fixes: str | Fix) -> "Note":
        """With fixes, the `fact` has no full stop."""
        note = super().__new__(cls, _sentence(fact, fixes, as_flag))
        note.fact, note.kind, note.fixes = fact, kind, fixes
        return note

    def __reduce__(self) -> tuple[Any, ...]:
        return Note, (self.fact, self.kind, *self.fixes)


def worded(note: str, wording: Wording) -> str:
    """The note with its fixes as another interface words them."""
    return _sentence(note.fact, note.fixes, wording) if isinstance(note, Note) else note


def reworded(note: str, wording: Wording) -> Note:
    """The same as `worded`, but still of its kind."""
    return Note(worded(note, wording), kind_of(note))


def _sentence(fact: str, fixes: Sequence[str | Fix], wording: Wording) -> str:
    if not fixes:
        return fact
    offered = advice(fixes, wording)
    return f"{fact}; {offered}." if offered else f"{fact}."


def kind_of(note: str) -> NoteKind:
    """Plain text is a remark."""
    return note.kind if isinstance(note, Note) else NoteKind.REMARK


def is_remark(note: str) -> bool:
    return kind_of(note) not in (NoteKind.READING, NoteKind.MATCH, NoteKind.NULL_COUNTS)


def matched_words(notes: Iterable[str]) -> list[str]:
    return [note for note in notes if kind_of(note) is NoteKind.MATCH]
