"""The words that mark a row of a sheet, or a line of a list, as a total."""

import re
from collections.abc import Collection

# Only these make a total by themselves. Another language's word may well be a name, as Soma is,
# so its row must also add up.
_OF_ALL = ("total", "totals", "grand total", "grand totals", "sum")
_OF_PART = ("subtotal", "subtotals", "sub-total", "sub-totals")
_OTHER_LANGUAGES = (
    "totale,subtotale,totaal,subtotaal,totalt,subtotalt,totaux,subtotaux,summe,gesamt,gesamtsumme"
    ",zwischensumme,insgesamt,ergebnis,gesamtergebnis,somme,somma,soma,suma,summa,delsumma,i alt"
    ",razem,łącznie,celkem,součet,spolu,összesen,yhteensä,kokku,kopā,iš viso,ukupno,skupaj"
    ",toplam,jumlah,tổng,tổng cộng,итог,итого,всего,сумма,разом,всього,усього,общо,σύνολο"
    ',סה"כ,المجموع,कुल,รวม'
)
# These scripts put no space between words.
_OTHER_SCRIPTS = "合計,合计,小計,小计,総計,總計,总计,汇总,集計,합계,소계,총계"
_SPACED = (*_OF_ALL, *_OF_PART, *_OTHER_LANGUAGES.split(","))
_UNSPACED = tuple(_OTHER_SCRIPTS.split(","))
# What may follow the word, and still mean all the cards.
_DECK = ("", "count", "deck", "in deck")


def has_total_word(text: str) -> bool:
    text = text.lower()
    if any(word in text for word in _UNSPACED):
        return True
    return any(re.search(rf"(?<!\w){word}(?!\w)", text) for word in _SPACED if word in text)


def is_total_label(text: str) -> bool:
    """True of `Lands Total`, but not of `Total Recall`."""
    text = text.lower().rstrip(" :=)*")
    if not text.endswith(_SPACED):
        return text.endswith(_UNSPACED)
    starts = (text.removesuffix(word) for word in _SPACED if text.endswith(word))
    return any(not _is_in_word(start[-1:]) for start in starts)


def starts_as_total(text: str) -> bool:
    """True of `Total points`, and of `Total Recall` too."""
    return _after(text, _OF_ALL + _OF_PART) is not None


def says_only_total(text: str, of: Collection[str] = ()) -> bool:
    """True of `Subtotal` and `Total cards: 60`, and of `Total hearts` if `of` has hearts."""
    subject = _after(text.rstrip("0123456789"), _OF_ALL + _OF_PART)
    return subject is not None and subject.rstrip("0123456789 :=") in (*_DECK, *of)


def is_total_of_deck(text: str) -> bool:
    """Unlike `Subtotal`, `Total hearts` or `Total points`, it claims to count all the cards."""
    return _after(text, _OF_ALL) in _DECK


def _after(text: str, words: tuple[str, ...]) -> str | None:
    """What a text that starts with one of the words is a total of."""
    text = text.lower()
    if text.startswith(words):
        for word in words:
            rest = text.removeprefix(word)
            if rest != text and not _is_in_word(rest[:1]):
                return rest.removeprefix(" cards").strip(" :=")
    return None


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "_"
