"""Finding things on the page."""

from playwright.sync_api import expect

from everyhand import holdem


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_equities(page, *players, **spot):
    rows = holdem.equity(*players, **spot)
    expect(page.locator(".equity")).to_have_text([f"{row.equity:.1%}" for row in rows])
