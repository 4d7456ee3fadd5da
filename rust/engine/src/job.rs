//! What is to be counted, and what a count gives.

use everyhand_runtime::binomial;

use crate::evaluator::Evaluator;
use crate::{Card, Category, CategorySet, Error, Result, Rules, Suit};

pub(crate) const MAX_CARDS: usize = 1_000;
/// Counts below this fit a `u128` here, and 38 decimal digits when stored.
const DRAW_LIMIT: u128 = 10_u128.pow(38);

/// A deck to draw from, cards that join every draw, and the rules.
#[derive(Debug, Clone)]
pub struct Job {
    /// Here and in `held`, suits are already those that the rules make of them.
    pub(crate) deck: Vec<Card>,
    pub(crate) held: Vec<Card>,
    pub(crate) rules: Rules,
}

impl Job {
    pub fn new(deck: &[Card], held: &[Card], rules: Rules) -> Result<Self> {
        rules.check()?;
        if deck.len() + held.len() > MAX_CARDS {
            return Err(Error::DeckTooLarge(deck.len() + held.len()));
        }
        let played = |cards: &[Card]| cards.iter().map(|&card| rules.as_played(card)).collect();
        Ok(Self { deck: played(deck), held: played(held), rules })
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
        Evaluator::new(&self.rules).contains(self.cards())
    }

    /// The suits of the plain cards, in order.
    pub(crate) fn suits(&self) -> Vec<Suit> {
        let mut suits: Vec<Suit> = self
            .cards()
            .filter_map(|card| match card {
                Card::Plain(_, suit) => Some(suit),
                _ => None,
            })
            .collect();
        suits.sort_unstable();
        suits.dedup();
        suits
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> + Clone {
        self.deck.iter().chain(&self.held).copied()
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
