//! Decks and ways to count that the test files share.

use everyhand_engine::enumerate::{self, Simd};
use everyhand_engine::{Card, Job, Rank, Result, Suit, Tally, grouped};
use everyhand_runtime::Control;
use itertools::iproduct;

#[derive(Debug, Clone, Copy)]
pub enum Method {
    Grouped,
    Enumerate(Simd),
}

impl Method {
    /// `grouped`, then `enumerate` on each path that this processor has.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Grouped].into_iter().chain(Simd::available().into_iter().map(Self::Enumerate))
    }

    pub fn count(self, job: &Job, sizes: &[usize], control: &Control) -> Result<Vec<Tally>> {
        match self {
            Self::Grouped => grouped::count(job, sizes, control),
            Self::Enumerate(simd) => enumerate::count(job, sizes, simd, control),
        }
    }
}

/// A control with more memory than any test needs.
pub fn uncapped(threads: usize) -> Control {
    Control::new(threads, 2 << 30)
}

pub fn plain(rank: u8, suit: u8) -> Card {
    Card::Plain(Rank::new(rank).unwrap(), Suit::new(suit).unwrap())
}

pub fn standard_deck() -> Vec<Card> {
    iproduct!(0..13, 0..4).map(|(rank, suit)| plain(rank, suit)).collect()
}
