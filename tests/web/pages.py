"""Finding things on the page."""

from playwright.sync_api import expect

from everyhand import holdem

OWN_DECKS = {
    "suits.csv": "Suit,Rank,Qty,Points\nCups,1,2,5\nCups,2,1,0\nOld Coins,3,2,1",
    "tiles.csv": "name,rank,suit,count\n1 Man,1,Man,4\n2 Man,2,Man,4\n1 Pin,1,Pin,4\nEast,,,4",
    "colours.csv": "name,suit,rank,count\nSkip,Red,,2\nSkip,Blue,,2\n,Red,1,2\n,Blue,2,2",
    "names.txt": '4 Fire // Ice #burn\n2 Ajani, the "Bold" | 1 + 1\n3 <b>Bog</b> #land #in',
    "costs.csv": "Name,Count,Mana Cost,Kind\nElf,4,1,Small Beast\nBear,3,2,Beast\nForest,5,,Land",
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_equities(page, *players, **spot):
    rows = holdem.equity(*players, **spot)
    expect(page.locator(".equity")).to_have_text([f"{row.equity:.1%}" for row in rows])
