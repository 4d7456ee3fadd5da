//! Decks and ways to count that the test files share.

use everyhand_engine::enumerate::{self, Simd};
use everyhand_engine::{Job, Kind, Rank, Result, Suit, Tally, grouped};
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

pub fn plain(rank: u8, suit: u8) -> Kind {
    Kind::Plain(Rank::new(rank).unwrap(), Suit::new(suit).unwrap())
}

/// Every rank in every suit.
pub fn grid(ranks: u8, suits: u8) -> Vec<Kind> {
    iproduct!(0..ranks, 0..suits).map(|(rank, suit)| plain(rank, suit)).collect()
}

pub fn standard_deck() -> Vec<Kind> {
    grid(13, 4)
}
