//! The effects that jokers are made of.
//!
//! A card *triggers* when it does what it does, once or more in a play. A joker's *running value*
//! is the one number that it carries from play to play, such as Green Joker's mult.

use crate::card::Enhancement;

/// What is true of a play, as bits. An effect names those that it needs.
pub type Facts = u32;

pub const ALWAYS: Facts = 0;
pub const HAS_PAIR: Facts = 1;
pub const HAS_TWO_PAIR: Facts = 1 << 1;
pub const HAS_THREE: Facts = 1 << 2;
pub const HAS_FOUR: Facts = 1 << 3;
pub const HAS_STRAIGHT: Facts = 1 << 4;
pub const HAS_FLUSH: Facts = 1 << 5;
pub const UP_TO_THREE_CARDS: Facts = 1 << 6;
pub const FOUR_CARDS: Facts = 1 << 7;
pub const LAST_HAND: Facts = 1 << 8;
pub const NO_DISCARDS: Facts = 1 << 9;
pub const PLAYED_THIS_ROUND: Facts = 1 << 10;
pub const NOT_MOST_PLAYED: Facts = 1 << 11;
pub const FOUR_SUITS: Facts = 1 << 12;
pub const CLUB_AND_ANOTHER: Facts = 1 << 13;
pub const ALL_HELD_BLACK: Facts = 1 << 14;
pub const SETS_OFF_BOSS: Facts = 1 << 15;
/// The round's first play, if it is of one card.
pub const FIRST_AND_SINGLE: Facts = 1 << 16;

#[inline]
pub fn fact_if(holds: bool, fact: Facts) -> Facts {
    if holds { fact } else { 0 }
}

/// What a step does to the chips, the mult or the money, given an amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Chips,
    Mult,
    Times,
    Money,
    /// 1 in 2.
    MaybeTimes,
    /// 1 in 2.
    MaybeMoney,
    /// A lucky card's two rolls. The amount is what Lucky Cat gains if either wins.
    Lucky,
    /// As `Times`, with what lucky cards have added in this hand.
    TimesWithLuck,
    /// Any whole number from 0 to the amount.
    RandomMult,
    ChipsPerDollar,
    MultPerFiveDollars,
}

impl Gain {
    #[inline]
    pub fn is_random(self) -> bool {
        matches!(self, Self::MaybeTimes | Self::MaybeMoney | Self::Lucky | Self::RandomMult)
    }

    #[inline]
    pub(crate) fn adds_mult(self) -> bool {
        matches!(self, Self::Mult | Self::Lucky | Self::RandomMult | Self::MultPerFiveDollars)
    }

    #[inline]
    pub(crate) fn multiplies_mult(self) -> bool {
        matches!(self, Self::Times | Self::MaybeTimes | Self::TimesWithLuck)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    Of(f64),
    /// The joker's running value.
    Value,
    /// The amount if the value is 0, and otherwise 1.
    AtZero(f64),
    /// The second number if the value is at least the first, and otherwise 1.
    AtLeast(f64, f64),
    PerDiscardLeft(f64),
    PerJoker(f64),
    PerCardInPile(f64),
    PerPlayOfCategory(f64),
}

/// Which cards an effect is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardFilter {
    Any,
    /// A bit for each rank.
    Ranks(u16),
    Suit(u8),
    Faces,
    With(Enhancement),
    Enhanced,
    /// Those of the rank and suit that the joker names this round.
    Named,
    FirstFace,
    /// The held card of lowest rank, whose chips multiply the amount.
    Lowest,
}

/// When a running value changes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Play(Facts),
    /// As `Play`, but any other play resets it to 1.
    Streak(Facts),
    /// A play in which no such card scores. Any other resets it to 0.
    PlayWithout(CardFilter),
    /// Each scoring card with an enhancement, which it takes away.
    Strip,
    Trigger(CardFilter),
    LuckyWin,
    /// After each play. The joker is destroyed at 0.
    Played,
    /// Each play, wrapping round from 0 to this value.
    Cycle(f64),
    Discard,
    /// Each such card. A joker that shrinks is destroyed at 1.
    Discarded(CardFilter),
    EveryDiscarded(u32),
    Destroyed(CardFilter),
    Added,
    /// Each such card in the whole deck, on top of the joker's first value.
    InDeck(CardFilter),
    EmptySlot,
    /// Each dollar that the other jokers sell for.
    SellValue,
    /// These three happen between rounds, so only the advice on upgrades meets them.
    PlanetUsed,
    TarotUsed,
    CardSold,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    FourFingers,
    Shortcut,
    Smeared,
    AllScore,
    AllFaces,
    DoubleOdds,
    NoBoss,
}

/// What a joker adds to a round before it starts. Cards are a multiple of any running value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Setup {
    pub cards: i8,
    pub hands: i8,
    pub discards: i8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// In the joker's own turn, after all cards, if the play has these facts.
    Main(Facts, Gain, Amount),
    /// On each trigger of a scoring card.
    Card(CardFilter, Gain, f64),
    /// On each trigger of a held card.
    Held(CardFilter, Gain, f64),
    /// These four add triggers: to such scoring cards, to all of them in the round's last hand, to
    /// the first of them, and to held cards.
    Repeat(CardFilter),
    RepeatOnLastHand,
    RepeatFirst(u8),
    RepeatHeld,
    /// The joker's running value changes by so much at each such event. A copy never does this.
    Grow(Event, f64),
    Changes(Rule),
    Starts(Setup),
    CopyRight,
    CopyLeftmost,
    /// Multiplies at the place of each uncommon joker.
    PerUncommon(f64),
    /// A scoring card gains so many chips, from its next trigger.
    Upgrade(f64),
    /// 1 in 4, before scoring.
    MaybeLevelUp,
    /// The round's first discard levels up its category.
    LevelUpDiscard,
    /// Scoring cards become gold cards.
    Gild(CardFilter),
    /// A first play of one card is copied into the hand.
    Duplicate,
    /// A first play of one such card destroys it.
    DestroyPlayed(CardFilter),
    /// A first discard of one card destroys it, and pays.
    DestroyDiscarded(f64),
    /// Pays before scoring, for the category that the joker names.
    PayForCategory(f64),
    /// Pays for each such card discarded.
    PayForDiscarded(CardFilter, f64),
    /// Pays for a discard with three or more such cards.
    PayForThree(CardFilter, f64),
}

/// One of the game's jokers.
#[derive(Debug)]
pub struct JokerRow {
    pub name: &'static str,
    /// In a save, less its `j_`.
    pub key: &'static str,
    pub effects: &'static [Effect],
    pub is_uncommon: bool,
    pub can_be_copied: bool,
    /// Where a save keeps the running value under `ability`, and the value of a new joker.
    pub value: Option<(&'static str, f64)>,
}

impl JokerRow {
    pub(crate) const fn new(
        name: &'static str,
        key: &'static str,
        effects: &'static [Effect],
    ) -> Self {
        Self { name, key, effects, is_uncommon: false, can_be_copied: true, value: None }
    }

    pub(crate) const fn uncommon(self) -> Self {
        Self { is_uncommon: true, ..self }
    }

    pub(crate) const fn no_copy(self) -> Self {
        Self { can_be_copied: false, ..self }
    }

    pub(crate) const fn value(self, field: &'static str, first: f64) -> Self {
        Self { value: Some((field, first)), ..self }
    }

    pub fn is_value_a_factor(&self) -> bool {
        matches!(self.effects, [Effect::Main(_, gain, Amount::Value), ..] if gain.multiplies_mult())
    }

    pub fn growth(&self) -> impl Iterator<Item = (Event, f64)> {
        self.effects.iter().filter_map(|effect| match *effect {
            Effect::Grow(event, step) => Some((event, step)),
            _ => None,
        })
    }
}
