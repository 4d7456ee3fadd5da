"""Addresses that are typed, and links from one view to another, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.conftest import PHONE, error_on
from tests.web.pages import button, expect_equities


def follow(page, address):
    page.evaluate("address => location.hash = address", address)


def test_a_plus_is_a_plus_and_players_sit_by_their_numbers(visit):
    page = visit("#/equity?p2=QQ+, AKs&p1=7h8h&board=2h7d9c")
    expect_equities(page, "7h8h", "QQ+,AKs", board="2h7d9c")
    page.get_by_label("To call").fill("1")
    expect(page).to_have_url(re.compile(re.escape("p1=7h8h&p2=QQ+,%20AKs&board=2h7d9c&call=1")))


def test_part_of_a_flop_says_that_it_does_not_count(visit):
    page = visit("#/equity?p1=AhKh&p2=QsQc&board=2h7h")
    expect(page.locator(".board")).to_contain_text("The flop counts once it has three cards")
    button(page, "Deal the flop").click()
    expect(page.locator(".board")).to_contain_text("Press a card to pick it")


def test_an_unknown_option_is_named_and_a_bare_switch_is_on(visit):
    page = visit("#/decks?four-finger=true&suit=6&shortcut")
    expect(error_on(page)).to_contain_text("no option 'four-finger' or 'suit'")
    expect(page.get_by_role("switch", name="Shortcut")).to_be_checked()
    button(page, "Pin as baseline").click()
    expect(error_on(page)).to_have_count(0)
    expect(page).to_have_url(re.compile("base-shortcut"))
    page.reload()
    expect(page.locator(".key.base")).to_contain_text("shortcut")
    expect(error_on(page)).to_have_count(0)


@pytest.mark.parametrize(("view", "size"), [("decks", ".deck-size"), ("discards", ".summary")])
def test_a_bad_link_stays_to_be_fixed_and_its_message_goes_with_it(visit, view, size):
    page = visit(f"#/{view}?deck=chekered")
    expect(error_on(page)).to_contain_text("did you mean checkered?")
    expect(page.locator(size)).to_contain_text("52 cards")
    assert page.url.endswith("deck=chekered")
    follow(page, f"#/{view}")
    expect(error_on(page)).to_have_count(0)


def test_a_link_far_down_a_view_opens_the_next_at_its_top(visit):
    page = visit("#/decks", PHONE)
    expect(page.locator(".key.ours")).to_be_visible()
    follow(page, "#/discards?hand=AhKh7h2h9s&discards=0")
    expect(page.locator(".targets li").first).to_be_visible()
    page.get_by_role("link", name="Change the deck").tap()
    expect(page.get_by_role("heading", name="Decks")).to_be_in_viewport()
