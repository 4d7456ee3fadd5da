//! The 150 jokers of version 1.0.1.
//!
//! A new joker is a row here: its name, its key in a save, and its effects from `effect.rs`. If
//! those can say what it does, nothing else in this crate changes. A new kind of effect is also
//! handled in:
//!
//! - `score/compile.rs`, if it adds to a play's score;
//! - `score/growth.rs`, if it changes a running value;
//! - `score/moves.rs`, if it changes anything else in the round;
//! - `best/`, if it makes kickers or the order of cards or jokers matter in a new way.

use crate::card::Enhancement::{Glass, Gold, Steel, Stone};
use crate::card::{ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES};
#[allow(clippy::wildcard_imports, reason = "the rows are written in this vocabulary")]
use crate::effect::*;
#[allow(clippy::enum_glob_use, reason = "the rows are written in this vocabulary")]
use crate::effect::{Amount::*, CardFilter::*, Effect::*, Event::*, Gain::*, Rule::*};

const fn row(name: &'static str, key: &'static str, effects: &'static [Effect]) -> JokerRow {
    JokerRow::new(name, key, effects)
}

const fn ranks(listed: &[u8]) -> CardFilter {
    match listed {
        [] => Ranks(0),
        [rank, rest @ ..] => match ranks(rest) {
            Ranks(bits) => Ranks(bits | 1 << *rank),
            other => other,
        },
    }
}

const fn starts(cards: i8, hands: i8, discards: i8) -> Effect {
    Starts(Setup { cards, hands, discards })
}

const ADDS_CHIPS: Effect = Main(ALWAYS, Chips, Value);
const ADDS_MULT: Effect = Main(ALWAYS, Mult, Value);
const MULTIPLIES: Effect = Main(ALWAYS, Times, Value);
const ACES: CardFilter = ranks(&[ACE]);
const TENS_AND_FOURS: CardFilter = ranks(&[10, 4]);

#[rustfmt::skip]
pub static JOKERS: [JokerRow; 150] = [
    row("Joker", "joker", &[Main(ALWAYS, Mult, Of(4.0))]),
    row("Gros Michel", "gros_michel", &[Main(ALWAYS, Mult, Of(15.0))]),
    row("Cavendish", "cavendish", &[Main(ALWAYS, Times, Of(3.0))]),
    row("Stuntman", "stuntman", &[Main(ALWAYS, Chips, Of(250.0)), starts(-2, 0, 0)]),
    row("Misprint", "misprint", &[Main(ALWAYS, RandomMult, Of(23.0))]),

    // By the cards played.
    row("Jolly Joker", "jolly", &[Main(HAS_PAIR, Mult, Of(8.0))]),
    row("Zany Joker", "zany", &[Main(HAS_THREE, Mult, Of(12.0))]),
    row("Mad Joker", "mad", &[Main(HAS_TWO_PAIR, Mult, Of(10.0))]),
    row("Crazy Joker", "crazy", &[Main(HAS_STRAIGHT, Mult, Of(12.0))]),
    row("Droll Joker", "droll", &[Main(HAS_FLUSH, Mult, Of(10.0))]),
    row("Sly Joker", "sly", &[Main(HAS_PAIR, Chips, Of(50.0))]),
    row("Wily Joker", "wily", &[Main(HAS_THREE, Chips, Of(100.0))]),
    row("Clever Joker", "clever", &[Main(HAS_TWO_PAIR, Chips, Of(80.0))]),
    row("Devious Joker", "devious", &[Main(HAS_STRAIGHT, Chips, Of(100.0))]),
    row("Crafty Joker", "crafty", &[Main(HAS_FLUSH, Chips, Of(80.0))]),
    row("The Duo", "duo", &[Main(HAS_PAIR, Times, Of(2.0))]),
    row("The Trio", "trio", &[Main(HAS_THREE, Times, Of(3.0))]),
    row("The Family", "family", &[Main(HAS_FOUR, Times, Of(4.0))]),
    row("The Order", "order", &[Main(HAS_STRAIGHT, Times, Of(3.0))]),
    row("The Tribe", "tribe", &[Main(HAS_FLUSH, Times, Of(2.0))]),
    row("Half Joker", "half", &[Main(UP_TO_THREE_CARDS, Mult, Of(20.0))]),
    row("Flower Pot", "flower_pot", &[Main(FOUR_SUITS, Times, Of(3.0))]).uncommon(),
    row("Seeing Double", "seeing_double", &[Main(CLUB_AND_ANOTHER, Times, Of(2.0))]).uncommon(),

    // By the state of the run.
    row("Banner", "banner", &[Main(ALWAYS, Chips, PerDiscardLeft(30.0))]),
    row("Mystic Summit", "mystic_summit", &[Main(NO_DISCARDS, Mult, Of(15.0))]),
    row("Acrobat", "acrobat", &[Main(LAST_HAND, Times, Of(3.0))]).uncommon(),
    row("Abstract Joker", "abstract", &[Main(ALWAYS, Mult, PerJoker(3.0))]),
    row("Blue Joker", "blue_joker", &[Main(ALWAYS, Chips, PerCardInPile(2.0))]),
    row("Bull", "bull", &[Main(ALWAYS, ChipsPerDollar, Of(2.0))]).uncommon(),
    row("Bootstraps", "bootstraps", &[Main(ALWAYS, MultPerFiveDollars, Of(2.0))]).uncommon(),
    row("Supernova", "supernova", &[Main(ALWAYS, Mult, PerPlayOfCategory(1.0))]),
    row("Card Sharp", "card_sharp", &[Main(PLAYED_THIS_ROUND, Times, Of(3.0))]).uncommon(),
    row("Baseball Card", "baseball", &[PerUncommon(1.5)]),

    // With a value that changes within a round.
    row("Loyalty Card", "loyalty_card", &[Main(ALWAYS, Times, AtZero(4.0)), Grow(Cycle(5.0), -1.0)])
        .value("loyalty_remaining", 5.0).uncommon(),
    row("Green Joker", "green_joker", &[ADDS_MULT, Grow(Play(ALWAYS), 1.0), Grow(Discard, -1.0)])
        .value("mult", 0.0),
    row("Ride the Bus", "ride_the_bus", &[ADDS_MULT, Grow(PlayWithout(Faces), 1.0)])
        .value("mult", 0.0),
    row("Spare Trousers", "trousers", &[ADDS_MULT, Grow(Play(HAS_TWO_PAIR), 2.0)])
        .value("mult", 0.0).uncommon(),
    row("Runner", "runner", &[ADDS_CHIPS, Grow(Play(HAS_STRAIGHT), 15.0)])
        .value("extra.chips", 0.0),
    row("Square Joker", "square", &[ADDS_CHIPS, Grow(Play(FOUR_CARDS), 4.0)])
        .value("extra.chips", 0.0),
    row("Obelisk", "obelisk", &[MULTIPLIES, Grow(Streak(NOT_MOST_PLAYED), 0.2)])
        .value("x_mult", 1.0),
    row("Vampire", "vampire", &[MULTIPLIES, Grow(Strip, 0.1)]).value("x_mult", 1.0).uncommon(),
    row("Wee Joker", "wee", &[ADDS_CHIPS, Grow(Trigger(ranks(&[2])), 8.0)])
        .value("extra.chips", 0.0),
    row("Lucky Cat", "lucky_cat", &[Main(ALWAYS, TimesWithLuck, Value), Grow(LuckyWin, 0.25)])
        .value("x_mult", 1.0).uncommon(),
    row("Ice Cream", "ice_cream", &[ADDS_CHIPS, Grow(Played, -5.0)]).value("extra.chips", 100.0),
    row("Castle", "castle", &[ADDS_CHIPS, Grow(Discarded(Named), 3.0)])
        .value("extra.chips", 0.0).uncommon(),
    row("Ramen", "ramen", &[MULTIPLIES, Grow(Discarded(Any), -0.01)])
        .value("x_mult", 2.0).uncommon(),
    row("Hit the Road", "hit_the_road", &[MULTIPLIES, Grow(Discarded(ranks(&[JACK])), 0.5)])
        .value("x_mult", 1.0),
    row("Yorick", "yorick", &[MULTIPLIES, Grow(EveryDiscarded(23), 1.0)]).value("x_mult", 1.0),
    row("Glass Joker", "glass", &[MULTIPLIES, Grow(Destroyed(With(Glass)), 0.75)])
        .value("x_mult", 1.0).uncommon(),
    row("Canio", "caino", &[MULTIPLIES, Grow(Destroyed(Faces), 1.0)]).value("caino_xmult", 1.0),
    row("Hologram", "hologram", &[MULTIPLIES, Grow(Added, 0.25)]).value("x_mult", 1.0).uncommon(),

    // With a value that follows the whole deck, or the other jokers.
    row("Driver's License", "drivers_license",
        &[Main(ALWAYS, Times, AtLeast(16.0, 3.0)), Grow(InDeck(Enhanced), 1.0)]).value("", 0.0),
    row("Steel Joker", "steel_joker", &[MULTIPLIES, Grow(InDeck(With(Steel)), 0.2)])
        .value("", 1.0).uncommon(),
    row("Stone Joker", "stone", &[ADDS_CHIPS, Grow(InDeck(With(Stone)), 25.0)])
        .value("", 0.0).uncommon(),
    row("Erosion", "erosion", &[ADDS_MULT, Grow(InDeck(Any), -4.0)]).value("", 0.0).uncommon(),
    row("Joker Stencil", "stencil", &[MULTIPLIES, Grow(EmptySlot, 1.0)])
        .value("x_mult", 1.0).uncommon(),
    row("Swashbuckler", "swashbuckler", &[ADDS_MULT, Grow(SellValue, 1.0)]).value("mult", 1.0),

    // With a value that is fixed for the round.
    row("Constellation", "constellation", &[MULTIPLIES, Grow(PlanetUsed, 0.1)])
        .value("x_mult", 1.0).uncommon(),
    row("Campfire", "campfire", &[MULTIPLIES, Grow(CardSold, 0.25)]).value("x_mult", 1.0),
    row("Madness", "madness", &[MULTIPLIES]).value("x_mult", 1.0).uncommon(),
    row("Throwback", "throwback", &[MULTIPLIES]).value("x_mult", 1.0).uncommon(),
    row("Ceremonial Dagger", "ceremonial", &[ADDS_MULT]).value("mult", 0.0).uncommon(),
    row("Red Card", "red_card", &[ADDS_MULT]).value("mult", 0.0),
    row("Flash Card", "flash", &[ADDS_MULT]).value("mult", 0.0).uncommon(),
    row("Popcorn", "popcorn", &[ADDS_MULT]).value("mult", 20.0),
    row("Fortune Teller", "fortune_teller", &[ADDS_MULT, Grow(TarotUsed, 1.0)]).value("", 0.0),

    // For each scoring card.
    row("Greedy Joker", "greedy_joker", &[Card(Suit(DIAMONDS), Mult, 3.0)]),
    row("Lusty Joker", "lusty_joker", &[Card(Suit(HEARTS), Mult, 3.0)]),
    row("Wrathful Joker", "wrathful_joker", &[Card(Suit(SPADES), Mult, 3.0)]),
    row("Gluttonous Joker", "gluttenous_joker", &[Card(Suit(CLUBS), Mult, 3.0)]),
    row("Arrowhead", "arrowhead", &[Card(Suit(SPADES), Chips, 50.0)]).uncommon(),
    row("Onyx Agate", "onyx_agate", &[Card(Suit(CLUBS), Mult, 7.0)]).uncommon(),
    row("Bloodstone", "bloodstone", &[Card(Suit(HEARTS), MaybeTimes, 1.5)]).uncommon(),
    row("Fibonacci", "fibonacci", &[Card(ranks(&[ACE, 2, 3, 5, 8]), Mult, 8.0)]).uncommon(),
    row("Even Steven", "even_steven", &[Card(ranks(&[2, 4, 6, 8, 10]), Mult, 4.0)]),
    row("Odd Todd", "odd_todd", &[Card(ranks(&[ACE, 3, 5, 7, 9]), Chips, 31.0)]),
    row("Scholar", "scholar", &[Card(ACES, Chips, 20.0), Card(ACES, Mult, 4.0)]),
    row("Walkie Talkie", "walkie_talkie",
        &[Card(TENS_AND_FOURS, Chips, 10.0), Card(TENS_AND_FOURS, Mult, 4.0)]),
    row("Scary Face", "scary_face", &[Card(Faces, Chips, 30.0)]),
    row("Smiley Face", "smiley", &[Card(Faces, Mult, 5.0)]),
    row("Photograph", "photograph", &[Card(FirstFace, Times, 2.0)]),
    row("Triboulet", "triboulet", &[Card(ranks(&[KING, QUEEN]), Times, 2.0)]),
    row("Ancient Joker", "ancient", &[Card(Named, Times, 1.5)]),
    row("The Idol", "idol", &[Card(Named, Times, 2.0)]).uncommon(),
    row("Hiker", "hiker", &[Upgrade(5.0)]).uncommon(),

    // More triggers.
    row("Hack", "hack", &[Repeat(ranks(&[2, 3, 4, 5]))]).uncommon(),
    row("Sock and Buskin", "sock_and_buskin", &[Repeat(Faces)]).uncommon(),
    row("Hanging Chad", "hanging_chad", &[RepeatFirst(2)]),
    row("Dusk", "dusk", &[RepeatOnLastHand]).uncommon(),
    row("Seltzer", "selzer", &[Repeat(Any), Grow(Played, -1.0)]).value("extra", 10.0).uncommon(),

    // By the cards held.
    row("Mime", "mime", &[RepeatHeld]).uncommon(),
    row("Baron", "baron", &[Held(ranks(&[KING]), Times, 1.5)]),
    row("Shoot the Moon", "shoot_the_moon", &[Held(ranks(&[QUEEN]), Mult, 13.0)]),
    row("Raised Fist", "raised_fist", &[Held(Lowest, Mult, 2.0)]),
    row("Blackboard", "blackboard", &[Main(ALL_HELD_BLACK, Times, Of(3.0))]).uncommon(),

    // Changing cards, levels and rules.
    row("Blueprint", "blueprint", &[CopyRight]),
    row("Brainstorm", "brainstorm", &[CopyLeftmost]),
    row("Space Joker", "space", &[MaybeLevelUp]).uncommon(),
    row("Burnt Joker", "burnt", &[LevelUpDiscard]),
    row("Midas Mask", "midas_mask", &[Gild(Faces)]).uncommon().no_copy(),
    row("DNA", "dna", &[Duplicate]),
    row("Trading Card", "trading", &[DestroyDiscarded(3.0)]).uncommon().no_copy(),
    row("Sixth Sense", "sixth_sense", &[DestroyPlayed(ranks(&[6]))]).uncommon().no_copy(),
    row("Four Fingers", "four_fingers", &[Changes(FourFingers)]).uncommon().no_copy(),
    row("Shortcut", "shortcut", &[Changes(Shortcut)]).uncommon().no_copy(),
    row("Smeared Joker", "smeared", &[Changes(Smeared)]).uncommon().no_copy(),
    row("Splash", "splash", &[Changes(AllScore)]).no_copy(),
    row("Pareidolia", "pareidolia", &[Changes(AllFaces)]).uncommon().no_copy(),
    row("Oops! All 6s", "oops", &[Changes(DoubleOdds)]).uncommon().no_copy(),
    row("Chicot", "chicot", &[Changes(NoBoss)]).no_copy(),

    // Money, which only Bull and Bootstraps turn into a score.
    row("Rough Gem", "rough_gem", &[Card(Suit(DIAMONDS), Money, 1.0)]).uncommon(),
    row("Golden Ticket", "ticket", &[Card(With(Gold), Money, 4.0)]),
    row("Business Card", "business", &[Card(Faces, MaybeMoney, 2.0)]),
    row("Reserved Parking", "reserved_parking", &[Held(Faces, MaybeMoney, 1.0)]),
    row("To Do List", "todo_list", &[PayForCategory(4.0)]),
    row("Matador", "matador", &[Main(SETS_OFF_BOSS, Money, Of(8.0))]).uncommon(),
    row("Faceless Joker", "faceless", &[PayForThree(Faces, 5.0)]),
    row("Mail-In Rebate", "mail", &[PayForDiscarded(Named, 5.0)]),

    // Setting up a round.
    row("Juggler", "juggler", &[starts(1, 0, 0)]).no_copy(),
    row("Turtle Bean", "turtle_bean", &[starts(1, 0, 0)])
        .value("extra.h_size", 5.0).uncommon().no_copy(),
    row("Troubadour", "troubadour", &[starts(2, -1, 0)]).uncommon().no_copy(),
    row("Merry Andy", "merry_andy", &[starts(-1, 0, 3)]).uncommon().no_copy(),
    row("Drunkard", "drunkard", &[starts(0, 0, 1)]).no_copy(),
    row("Burglar", "burglar", &[starts(0, 3, i8::MIN)]).uncommon(),

    // Nothing between the deal and the end of a round, unless sold or a consumable is used.
    row("Luchador", "luchador", &[]).uncommon(),
    row("Mr. Bones", "mr_bones", &[]).uncommon().no_copy(),
    row("Marble Joker", "marble", &[]).uncommon(),
    row("Certificate", "certificate", &[]).uncommon(),
    row("8 Ball", "8_ball", &[]),
    row("Superposition", "superposition", &[]),
    row("Seance", "seance", &[]).uncommon(),
    row("Vagabond", "vagabond", &[]),
    row("Credit Card", "credit_card", &[]).no_copy(),
    row("Chaos the Clown", "chaos", &[]).no_copy(),
    row("Delayed Gratification", "delayed_grat", &[]).no_copy(),
    row("Egg", "egg", &[]).no_copy(),
    row("Riff-Raff", "riff_raff", &[]),
    row("Cloud 9", "cloud_9", &[]).uncommon().no_copy(),
    row("Rocket", "rocket", &[]).uncommon().no_copy(),
    row("Gift Card", "gift", &[]).uncommon().no_copy(),
    row("To the Moon", "to_the_moon", &[]).uncommon().no_copy(),
    row("Hallucination", "hallucination", &[]),
    row("Golden Joker", "golden", &[]).no_copy(),
    row("Diet Cola", "diet_cola", &[]).uncommon(),
    row("Showman", "ring_master", &[]).uncommon().no_copy(),
    row("Invisible Joker", "invisible", &[]).no_copy(),
    row("Satellite", "satellite", &[]).uncommon().no_copy(),
    row("Cartomancer", "cartomancer", &[]).uncommon(),
    row("Astronomer", "astronomer", &[]).uncommon().no_copy(),
    row("Perkeo", "perkeo", &[]),
];

/// A modded joker. It fills a slot, and its edition works.
pub static UNKNOWN: JokerRow = row("", "", &[]).no_copy();
