//! What is to be counted, and what a count gives.

use everyhand_runtime::binomial;

use crate::evaluator::Evaluator;
use crate::{Card, Category, CategorySet, Error, Kind, Result, Rules, Suit};

pub(crate) const MAX_CARDS: usize = 1_000;
/// Counts below this fit a `u128` here, and 38 decimal digits when stored.
const DRAW_LIMIT: u128 = 10_u128.pow(38);

/// A deck to draw from, cards that join every draw, and the rules.
#[derive(Debug, Clone)]
pub struct Job {
    kinds: Vec<Kind>,
    pub(crate) deck: Vec<Card>,
    pub(crate) held: Vec<Card>,
    pub(crate) rules: Rules,
}

impl Job {
    /// `kinds` is the table that the cards index. It may hold a kind more than once.
    pub fn new(kinds: Vec<Kind>, deck: Vec<Card>, held: Vec<Card>, rules: Rules) -> Result<Self> {
        rules.check()?;
        if deck.len() + held.len() > MAX_CARDS {
            return Err(Error::DeckTooLarge(deck.len() + held.len()));
        }
        let are_known = deck.iter().chain(&held).all(|card| card.0 < kinds.len())
            && kinds.iter().filter_map(|kind| kind.rank()).all(|rank| rank.index() < rules.ranks);
        are_known.then_some(Self { kinds, deck, held, rules }).ok_or(Error::UnknownCard)
    }

    /// A job whose table has an entry for each card.
    pub fn listing(deck: &[Kind], held: &[Kind], rules: Rules) -> Result<Self> {
        let kinds = [deck, held].concat();
        let mut cards: Vec<_> = (0..kinds.len()).map(Card).collect();
        let held = cards.split_off(deck.len());
        Self::new(kinds, cards, held, rules)
    }

    /// The same deck, with other held cards and another order.
    pub(crate) fn with(&self, held: Vec<Card>, order: Vec<Category>) -> Self {
        let rules = Rules { order, ..self.rules };
        Self { kinds: self.kinds.clone(), deck: self.deck.clone(), held, rules }
    }

    /// The number of draws of `size` cards.
    pub fn total(&self, size: usize) -> Result<u128> {
        let deck = self.deck.len();
        if size > deck {
            return Err(Error::DrawTooLarge { size, deck });
        }
        binomial(deck, size).filter(|&total| total < DRAW_LIMIT).ok_or(Error::TooManyDraws)
    }

    /// The categories that a large enough draw contains.
    pub fn possible(&self) -> CategorySet {
        Evaluator::new(&self.rules).contains(self.all_kinds())
    }

    /// The cards' suits, in order. There is always one, since wilds and jokers make flushes in a
    /// deck with no other suited card.
    pub(crate) fn suits(&self) -> Vec<Suit> {
        let mut suits = [None; Suit::LIMIT];
        for suit in self.all_kinds().filter_map(Kind::suit) {
            suits[suit.index()] = Some(suit);
        }
        let suits: Vec<_> = suits.into_iter().flatten().collect();
        if suits.is_empty() { vec![Suit::FIRST] } else { suits }
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The kind of each card of the deck.
    pub(crate) fn deck_kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.deck.iter().map(|card| self.kinds[card.0])
    }

    pub(crate) fn held_kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.held.iter().map(|card| self.kinds[card.0])
    }

    /// The held cards come first.
    pub(crate) fn all_kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.held_kinds().chain(self.deck_kinds())
    }
}

/// Counts of the draws of one size, by [`Category::index`]. Categories not in force stay zero.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// Draws whose best category this is.
    pub best: [u128; Category::COUNT],
    /// Draws that contain it.
    pub contains: [u128; Category::COUNT],
}

impl Tally {
    pub(crate) fn add_times(&mut self, other: &Self, times: u128) {
        for index in 0..Category::COUNT {
            self.best[index] += other.best[index] * times;
            self.contains[index] += other.contains[index] * times;
        }
    }
}
