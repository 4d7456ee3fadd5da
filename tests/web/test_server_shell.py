"""The frame around the views, in a browser."""

from playwright.sync_api import expect

from tests.web.conftest import PHONE, error_on


def brightness(page):
    colour = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 3


def test_the_theme_is_the_systems_until_one_is_chosen(visit):
    page = visit(scheme="dark")
    assert brightness(page) < 50
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    assert brightness(page) > 200


def test_a_view_keeps_its_state_while_another_is_open(visit):
    page = visit("#/decks?deck=euchre")
    expect(page.locator(".deck-size")).to_have_text("24 cards")
    page.get_by_role("link", name="Discards").click()
    expect(page).to_have_title("Discards · everyhand")
    expect(page.locator(".deck-size")).to_be_hidden()
    page.get_by_role("link", name="Decks").click()
    expect(page.locator(".deck-size:visible")).to_have_text("24 cards")


def test_a_server_that_has_gone_is_reported_in_sight(visit):
    page = visit("#/nowhere", PHONE)
    expect(page.locator(".deck-size")).to_have_text("52 cards")
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    page.get_by_role("button", name="Ace of spades").click()
    expect(error_on(page)).to_contain_text("is everyhand serve still running?")
    expect(error_on(page)).to_be_in_viewport()
