"""Links that a release understood keep their meaning.

A release adds its new views and options to `LINKS`, and never changes an address that is there.
The selectors and texts may follow the page. Each option must change one of its link's texts.
"""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.web.conftest import error_on
from tests.web.pages import button


class Link(NamedTuple):
    address: str
    # By selector: text that the element contains, or a list of texts for several elements.
    shows: dict[str, str | list[str]]
    # For an option that acts later: the button to press, and what the page shows then.
    then: tuple[str, dict[str, str]] | None = None


LINKS = [
    Link(
        "#/decks?deck=erratic&deck-seed=7&remove=2d,3s&add=As*2,Kh:wild&rules=poker"
        "&four-fingers=true&shortcut&smeared=true&low-ace=false&order=flush,straight_flush"
        "&draw=6&show=or_better"
        "&base-cards=As,Ks,Qs,Js,Ts*2&base-name=My%20six&base-draw=4",
        {
            ".key.ours": "erratic -2d 3s +Kh:wild As*2, seed 7, 6 of 53 cards, "
            "poker four-fingers shortcut smeared no-low-ace order=flush,straight_flush",
            ".key.base": "My six, 4 of 6 cards",
            ".odds-table caption": "the best hand is at least this, of 22,957,480 possible draws",
        },
    ),
    Link(
        "#/decks?cards=AsKsQs,Js*2,joker,stone&name=My%20seven&show=contains"
        "&base-deck=erratic&base-deck-seed=8&base-remove=Kh&base-add=joker*2&base-rules=poker"
        "&base-four-fingers=true&base-shortcut=true&base-smeared&base-low-ace=false"
        "&base-order=flush&base-draw=3",
        {
            ".key.ours": "My seven, 5 of 7 cards",
            ".key.base": "erratic -Kh +joker*2, seed 8, 3 of 53 cards, "
            "poker four-fingers shortcut smeared no-low-ace order=flush",
            ".odds-table caption": "each hand can be played, of 21 possible draws",
        },
    ),
    Link(
        "#/discards?deck=erratic&deck-seed=7&remove=2d,3s&add=Kh*3&rules=poker"
        "&four-fingers=true&shortcut&smeared=true&low-ace=false&order=two_pair"
        "&hand=TdTdTdKs4c&spent=Tc,Ad&discards=2&target=four_of_a_kind",
        {
            ".summary": "Erratic, edited: 46 cards in the pile, 2 played or discarded. "
            "Poker rules, Four Fingers, Shortcut, Smeared, no low ace.",
            ".aiming option:first-child": "Two Pair",
            ".best-choice h3": "Four of a Kind",
            ".best-choice .hero": "37.9416%",
        },
    ),
    Link(
        "#/discards?cards=AsKsQsJsTs,2c*5&name=Mine&hand=As,2c&hand-size=3",
        {".summary": "Mine: 8 cards in the pile"},
        then=("Deal a hand", {".summary": "Mine: 7 cards in the pile"}),
    ),
    Link(
        "#/equity?p1=AhKh&p2=QQ+,AKs&board=2h7h9c&pot=300&call=100",
        {
            ".about": ["Ace high", "QQ+, AKs"],
            ".equity": ["51.1%", "48.9%"],
            ".price .headline": "You have 51.1% and need 25.0%",
        },
    ),
    Link(
        "#/equity?p1=AhKh&p2=2s2c&p3=3s3c&p4=4s4c&p5=5s5c&p6=6s6c&p7=7s7c&p8=8s8c&p9=9s9c&p10=TsTc"
        "&board=2h7h9dQd3h&street=turn&dead=4h,5h",
        {
            ".about": [
                *("Ace high", "twos", "threes", "fours", "fives"),
                *("sixes", "sevens", "eights", "nines", "tens"),
            ],
            # Five hearts win, of the 26 cards that can still come.
            ".seat:first-child .equity": "19.2%",
        },
    ),
    Link(
        "#/equity?p1=none&p3=15%25&p4=random",
        {".about": ["Pick two cards", "A random hand", "The top 15% of hands", "A random hand"]},
    ),
    Link(
        "#/decks?ranks=1-4&suits=Sun,Moon&copies=2&add=1_Sun:wild&define=low=rank<3&deal=a=1,b=2"
        "&given=count(low)>0&category=twins=has(set(2))&category=rest=count()>0&improve=twins"
        "&tarot=death",
        {
            ".key.ours": "3 of 17 cards, dealing a=1,b=2, given count(low)>0",
            ".odds-table tbody b:first-child:not(td *)": ["Twins", "Rest", "Nothing"],
            ".edits": "Death",
        },
    ),
    Link(
        "#/questions?cards=As:debuffed,Ks,Qh,2h,2c&debuffs=false&hold=2c&draw=2&define=low=rank<3"
        "&given=count(hearts)>0&question=n=count(low)&question=count(debuffed)",
        {".answering .headline": "n: 2, count(debuffed): 02 outcomes, in 5 draws of 2 cards"},
    ),
    Link(
        "#/questions?show=game&title=Aces&cards=As,Ah,2c,3d&draw=1&redraw=true"
        "&category=ace=count(A)>0&pay=ace=3/2",
        {".payback .hero": "125.0000%"},
    ),
    Link(
        "#/balatro?deck=abandoned&remove=2c&add=As&hand=As:glass,Ah,7h&hand-size=3"
        "&joker=supernova,bull,card-sharp&level=pair=2&times-played=pair=5"
        "&played-this-round=pair=1&planet=pair=1&money=7&plasma&blind=the-ox&most-played=flush"
        "&ante=2&stake=gold&hands=1&discards=0&buy=cavendish&by=chance",
        {
            ".blind": "The Ox · ante 24,000 to beatHands1Discards0Money$7",
            ".verdict h3": "Play Pair for 3,249",
            ".editors": "37 cards in the pile",
            ".improving": "The chance of 4,000",
            ".upgrades": "Buy Cavendish",
        },
    ),
    Link("#/table", {".lobby:visible": "Your opponents"}),
]


def expect_texts(page, texts):
    for selector, text in texts.items():
        expect(page.locator(selector)).to_contain_text(text)


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.address[2:24])
def test_a_released_link_keeps_its_meaning(visit, link):
    page = visit(link.address)
    expect_texts(page, link.shows)
    # An unknown address falls back to Decks, and an unknown option is only reported.
    view = link.address.removeprefix("#/").partition("?")[0]
    expect(page.locator(f".view-{view}")).to_be_visible()
    expect(error_on(page)).to_have_count(0)
    if link.then:
        name, texts = link.then
        button(page, name).click()
        expect_texts(page, texts)
