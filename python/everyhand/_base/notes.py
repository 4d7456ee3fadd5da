"""Remarks on an answer. Code tells them apart by kind, never by their words."""

from enum import Enum, auto


class NoteKind(Enum):
    # It bears on the answer, so it is always shown.
    REMARK = auto()
    # How a file was read, where nothing was left out. Only a view of the deck itself shows it.
    READING = auto()
    # What a word of a question matched. It stands under the title of the answer.
    MATCH = auto()


class Note(str):
    """A sentence for the user, and what it is about."""

    kind: NoteKind

    def __new__(cls, text: str, kind: NoteKind = NoteKind.REMARK) -> "Note":
        note = super().__new__(cls, text)
        note.kind = kind
        return note


def kind_of(note: str) -> NoteKind:
    """Plain text is a remark."""
    return note.kind if isinstance(note, Note) else NoteKind.REMARK
