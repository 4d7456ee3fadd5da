"""The Balatro view, in a browser."""

import re
import threading

import pytest
from playwright.sync_api import expect

from everyhand import balatro
from everyhand._web.balatro.saves import pack
from everyhand.balatro._wording import amount
from tests.balatro.test_saves import a_run, a_shop
from tests.conftest import TIMEOUT
from tests.sources.saves import saves
from tests.sources.saves.saves import joker
from tests.web.conftest import PHONE, drop_file, error_on, needs_server, scrolls_sideways
from tests.web.pages import button
from tests.web.runs import bytes_of, glass_king_first, watching

# Any play wins, so the move is the best play, and exact.
EASY = "#/balatro?hand=Ks,Kh,7h,2d&hand-size=4&chips=1"


def expect_move(page, text):
    expect(page.locator(".verdict h3")).to_have_text(text)


def expect_play(page, hand="Ks Kh 7h 2d", **run):
    expect_move(page, f"Play Pair for {amount(balatro.score(hand=hand, **run)[0].score)}")


def marks(page):
    return page.locator(".in-hand").evaluate_all(
        "all => all.map(card => card.dataset.action === 'play' ? card.firstChild.textContent : '')"
    )


def add_joker(page, text, field="Add a joker"):
    page.get_by_role("combobox", name=field).fill(text)
    page.keyboard.press("Enter")


def test_a_dropped_save_leads_with_the_move_and_a_link_reproduces_it(visit):
    page = visit(EASY)
    expect_play(page)
    drop_file(page, "save.jkr", bytes_of(glass_king_first()))
    for is_reloaded in (False, True):
        if is_reloaded:
            page.reload()
        expect_move(page, "Play Pair for 480")
        expect(page.locator(".verdict")).to_contain_text(re.compile("100%.*Exact"))
        assert marks(page) == ["2", "", "1", ""]
        expect(page.get_by_text("Drag the raised cards")).to_be_visible()
        expect(page.locator(".blind")).to_contain_text("400 more, after 200")
        expect(page.locator(".product")).to_have_text("30\N{MULTIPLICATION SIGN}16=480")
        expect(page.locator(".named")).to_have_text("King of hearts (mult), King of spades (glass)")
        expect(page.locator(".scoring")).to_contain_text("King of spades, glass")
        expect(page.locator(".goal")).to_have_text("400")
        expect(page.locator(".upgrades")).to_contain_text("Sell Joker")
        expect(page).to_have_url(re.compile("save="))
    page.get_by_role("radio", name="2. Play").check()
    assert marks(page) != ["2", "", "1", ""]
    expect(page.locator(".played")).to_contain_text("KK7")
    # A phone that is turned upright gets one large index in place of two small ones.
    page.set_viewport_size(PHONE)
    expect(page.locator(".in-hand").first.locator("text")).to_have_count(1)


def test_a_run_is_picked_by_hand(visit):
    page = visit("#/balatro?chips=1")
    expect_move(page, "Before the deal")
    deck = page.get_by_role("grid", name="Cards in the deck")
    for name in ("7 of hearts", "King of spades", "2 of clubs", "King of hearts", "2 of clubs"):
        deck.get_by_role("button", name=name).click()
    expect_play(page, "Ks Kh 7h")
    page.locator(".in-hand").first.click()
    page.get_by_label("Enhancement").select_option("mult")
    add_joker(page, "green")
    page.locator(".joker-tile").click()
    page.get_by_label("The figure on its card").fill("12")
    page.keyboard.press("Enter")
    page.get_by_label("Edition").select_option("foil")
    button(page, "Pair level: one more").click()
    page.get_by_label("Blind", exact=True).select_option("The Flint")
    page.get_by_label("Score to make").fill("2")
    page.keyboard.press("Enter")
    run = {"joker": "green-joker=12:foil", "level": "pair=2", "blind": "the-flint"}
    expect_play(page, "Ks:mult Kh 7h", **run)
    expect(page).to_have_url(
        re.compile("hand=Ks:mult,Kh,7h&joker=green-joker=12:foil&level=pair=2&blind=flint&chips=2")
    )
    button(page, "Deal a hand").click()
    expect(page.locator(".in-hand")).to_have_count(8)


@needs_server
def test_a_round_is_followed_on_a_phone_into_the_next(visit):
    page = visit("#/balatro?deck=red&hand=Ks,Kh,7h,2d&hand-size=4&add=Qs:glass&chips=100", PHONE)
    hand, blind = page.locator(".in-hand"), page.locator(".blind")

    def draw(*names):
        for name in names:
            page.get_by_role("grid", name="New cards").get_by_role("button", name=name).click()

    button(page, "I made another").click()
    for place in (0, 1):
        hand.nth(place).click()
    button(page, "I played these").click()
    expect(blind).to_contain_text("40 more, after 60")
    page.get_by_label("Round score").fill("70")
    draw("Queen of spades")
    button(page, "Queen of spades, glass").click()
    expect(blind).to_contain_text("30 more, after 70")
    draw("Queen of hearts")
    expect_move(page, "Play Pair for 120")
    expect(page.locator(".winnings")).to_contain_text("2 hands: +$2; risks 1 glass card")
    assert not scrolls_sideways(page)

    button(page, "I made this move").click()
    expect(blind).to_contain_text("Beaten with 190")
    button(page, "Undo").click()
    expect(hand).to_have_count(4)
    button(page, "I made this move").click()
    button(page, "Next round").click()
    expect(blind).to_have_text(re.compile("Big Blind.*450 to beatHands4Discards4"))
    expect(button(page, "Name my cards")).to_be_focused()
    button(page, "Name my cards").click()
    draw("Ace of spades", "King of spades", "3 of clubs", "4 of clubs")
    expect(page).to_have_url(re.compile("times-played=pair=2.*hand=As,Ks,4c,3c"))


def test_a_consumable_is_named_and_spent(visit):
    page = visit(
        "#/balatro?hand=Ks,Qh,2d&hand-size=3&hands=1&discards=0&chips=60&consumable=strength"
    )
    expect_move(page, "Use Strength on 1 card")
    expect(page.locator(".named")).to_have_text("Queen of hearts")
    button(page, "I made this move").click()
    expect_move(page, "Play Pair for 60")
    expect(page.get_by_label("Consumables held")).to_have_value("")


def test_the_hook_takes_cards_and_others_come_face_down(visit):
    page = visit("#/balatro?hand=Ks,Kh,7h,2d&hand-size=4&blind=hook&discards=0&chips=9e9")
    button(page, "I made another").click()
    page.locator(".in-hand").first.click()
    button(page, "I played these").click()
    for name, number in (("7 of hearts", 2), ("2 of diamonds", 3)):
        button(page, f"The Hook took {name}").click()
        expect(page.get_by_role("heading", name=f"Name {number} new cards")).to_be_visible()
    page.get_by_label("Blind", exact=True).select_option("The Fish")
    for _ in range(3):
        button(page, "A face-down card").click()
    expect(page.locator(".in-hand .back")).to_have_count(3)
    expect(page).to_have_url(re.compile("spent=Ks,7h,2d"))


def test_jokers_are_reordered_by_dragging_by_keyboard_and_for_the_best(visit):
    page = visit(f"{EASY}&joker=cavendish,joker,sly-joker")
    tiles = page.locator(".joker-tile")
    tiles.first.drag_to(tiles.last)
    expect_play(page, joker="joker,sly-joker,cavendish")
    expect(page.locator(".inspector")).to_be_hidden()
    tiles.last.focus()
    for _ in range(2):
        page.keyboard.press("Shift+ArrowLeft")
    expect(tiles).to_have_text(["Cavendish", "Joker", "Sly Joker"])
    expect_play(page, joker="cavendish,joker,sly-joker")
    expect(tiles.first).to_be_focused()
    button(page, "Best order").click()
    expect_play(page, joker="joker,sly-joker,cavendish")
    page.get_by_role("button", name="Cavendish").press("Enter")
    button(page, "Remove").click()
    expect_play(page, joker="joker,sly-joker")


@needs_server
def test_the_best_play_comes_before_a_slow_move_which_is_labelled(visit, monkeypatch):
    may_go_on, blind = threading.Event(), balatro.blind

    def slow_blind(*arguments, **options):
        may_go_on.wait(TIMEOUT)
        return blind(*arguments, **options)

    monkeypatch.setattr(balatro, "blind", slow_blind)
    page = visit("#/balatro?hand=AhKh7h2h9s9c4d3s&chips=900")
    expect(page.locator(".verdict")).to_contain_text("The best play now is Pair, for 56.")
    expect(page.locator(".product")).to_have_text("28\N{MULTIPLICATION SIGN}2=56")
    may_go_on.set()
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"~\d.*Estimate.*95% interval \d"))
    expect(page.locator(".opening")).to_contain_text(re.compile("Estimate.*95% intervals"))


def test_upgrades_weigh_a_joker_by_either_measure(visit):
    page = visit(f"#/balatro?save={pack(bytes_of(a_shop()))}")
    expect_move(page, "Before the deal")
    add_joker(page, "cavend", "Weigh a joker to buy")
    expect(page.locator(".upgrades li").first).to_contain_text(re.compile(r"Cavendish.*\+200\.0%"))
    page.get_by_role("radio", name="Chance").check()
    expect(page.locator(".improving")).to_contain_text("The chance of 800 in a new round")
    expect(page).to_have_url(re.compile("by=chance&buy=cavendish"))


def test_the_outlook_names_the_boss_and_the_tag(visit):
    resets = {"blind_states": {"Big": "Select"}, "blind_choices": {"Boss": "bl_wall"}}
    resets["blind_tags"] = {"Big": "tag_coupon"}
    page = visit(f"#/balatro?save={pack(bytes_of(a_shop(resets=resets)))}")
    expect(page.locator(".outlook li")).to_contain_text(["Coupon Tag", "The Wall3,200"])


def test_a_joker_is_picked_from_the_list_by_arrows(visit):
    page = visit(EASY, PHONE)
    expect_play(page)
    search = page.get_by_role("combobox", name="Add a joker")
    search.fill("zzz")
    expect(page.get_by_text("No joker has that name")).to_be_visible()
    search.fill("car")
    options = page.get_by_role("listbox").get_by_role("option").all_inner_texts()
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "Enter"):
        search.press(key)
    expect(page.locator(".joker-tile b")).to_have_text([options[1]])
    page.locator(".joker-tile").tap()
    tops = [button(page, name).bounding_box()["y"] for name in ("Move left", "Close")]
    assert tops[0] == tops[1]


@pytest.mark.parametrize(
    ("names", "value", "typed"),
    [
        (["cavendish", "swashbuckler"], "9", "cavendish,swashbuckler=9"),
        (["swashbuckler", "cavendish"], "9", "swashbuckler=9,cavendish"),
        (["ancient"], "hearts", "ancient-joker=hearts"),
    ],
)
def test_a_joker_that_needs_a_value_asks_for_it(visit, names, value, typed):
    page = visit(EASY)
    expect_play(page)
    for name in names[:-1]:
        add_joker(page, name)
        expect_play(page, joker=name)
    add_joker(page, names[-1])
    expect(page.locator(".inspector input[type=text]")).to_be_focused()
    expect(error_on(page)).to_have_count(0)
    page.keyboard.type(value)
    page.keyboard.press("Enter")
    expect_play(page, joker=typed)
    expect(error_on(page)).to_have_count(0)


def test_a_bad_link_or_value_says_why_and_can_be_mended(visit):
    page = visit("#/balatro?joker=<b>blueprnt")
    expect(error_on(page)).to_contain_text("unknown joker '<b>blueprnt'")
    add_joker(page, "hologram")
    expect(error_on(page)).to_have_count(0)
    page.locator(".joker-tile").click()
    for value, errors in (("much", 1), ("2.5", 0)):
        page.get_by_label("The figure on its card").fill(value)
        page.keyboard.press("Enter")
        expect(error_on(page)).to_have_count(errors)
    expect(page.locator(".joker-tile")).to_contain_text("\N{MULTIPLICATION SIGN}2.5")
    drop_file(page, "save.jkr", b"return {")
    expect(error_on(page)).to_contain_text("cut off")


def test_a_crowded_modded_save_fits_a_phone_and_its_names_stay_text(visit):
    name = "<img src=x>" + "long" * 20
    hand = "As Ks Qs Js Ts 9h 8h 7h 6h 5d 4d 3d 2c 2d 2h 2s"
    table = a_run(joker(name), *[joker("cavendish")] * 19, hand=hand, BLIND={"chips": 9e10})
    page = visit(f"#/balatro?save={pack(bytes_of(table))}", PHONE)
    expect(page.locator(".upgrades li").first).to_be_visible()
    expect(page.locator(".joker-tile").first).to_contain_text(name)
    expect(page.get_by_text(f"Every figure leaves out the joker {name}")).to_be_visible()
    expect(page.locator(".blind")).to_be_in_viewport()
    assert (
        page.locator(".holding-row").bounding_box()["y"] < page.locator(".hero").bounding_box()["y"]
    )
    assert not scrolls_sideways(page)


@needs_server
class TestWatching:
    @pytest.fixture
    def game(self, tmp_path, monkeypatch):
        with watching(tmp_path, monkeypatch) as game:
            yield game

    @pytest.fixture
    def client(self, game):
        return game[0]

    def test_it_follows_the_game_until_told_not_to(self, visit, game):
        page, path = visit("#/balatro"), game[1]
        expect(page.get_by_text("Waiting: Balatro keeps a save only during a run")).to_be_visible()
        saves.write_save(path, glass_king_first())
        expect_move(page, "Play Pair for 480")
        # An edit lasts until the next save.
        button(page, "Pair level: one more").click()
        expect_move(page, "Play Pair for 810")
        saves.write_save(path, glass_king_first(joker("joker")))
        expect_move(page, "Play Pair for 600")
        expect(page).to_have_url(re.compile("follow=true"))
        page.reload()
        saves.write_save(path, a_shop())
        expect_move(page, "Before the deal")

        drop_file(page, "save.jkr", bytes_of(glass_king_first()))
        expect(page.get_by_role("switch", name="Follow the game")).not_to_be_checked()
        expect_move(page, "Play Pair for 480")
        page.get_by_role("switch", name="Follow the game").check()
        expect_move(page, "Before the deal")


def test_a_win_with_the_last_hand_brings_its_gains_and_leaves_no_hands(visit):
    page = visit("#/balatro?hand=Ks,Kh,7h:gold,2d&hand-size=4&chips=1&hands=1&discards=0")
    expect(page.locator(".winnings")).to_contain_text("A win brings +$3")
