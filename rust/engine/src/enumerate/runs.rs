//! Straights in the making, and a store of them at a rung below which many passes are alike.

use super::block::{VIEWS, View};
use super::lanes::Lanes;
use crate::Rank;
use crate::category::PLAY;

/// By length, strays allowed and jokers allowed.
type ByKind<V> = [[[V; PLAY + 1]; 2]; PLAY + 1];

/// The runs on the rungs climbed so far.
#[derive(Clone, Copy)]
pub struct Runs<V> {
    /// Those that end on the last rung.
    pub ending: ByKind<V>,
    /// Those that the next rung extends.
    pub open: ByKind<V>,
    pub made: V,
}

impl<V: Lanes> Runs<V> {
    #[inline(always)]
    pub fn none() -> Self {
        let ending = [[[V::none(); PLAY + 1]; 2]; PLAY + 1];
        let mut open = ending;
        open[0] = [[V::all(); PLAY + 1]; 2];
        Self { ending, open, made: V::none() }
    }
}

/// The shared cards may have no ace, one of another suit, or one of the view's own.
const ACES: usize = 3;

/// Each view's runs below one rung. The cards that change from pass to pass are the highest of a
/// draw, so they reach down there only as a low ace.
pub struct Footings<V> {
    rung: usize,
    runs: Box<[Runs<V>; VIEWS * ACES]>,
    /// A bit for each of `runs` that is up to date.
    known: u32,
}

impl<V: Lanes> Footings<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let runs = vec![Runs::none(); VIEWS * ACES].try_into().unwrap_or_else(|_| unreachable!());
        Self { rung: 0, runs, known: 0 }
    }

    #[inline(always)]
    pub fn rung(&self) -> usize {
        self.rung
    }

    /// Forgets all runs. Until the next call, only cards of `rung` and above may change.
    #[inline(always)]
    pub fn move_to(&mut self, rung: usize) {
        (self.rung, self.known) = (rung, 0);
    }

    /// The runs of `suit`, and whether they are known. If not, the caller must fill them in.
    #[inline(always)]
    pub fn entry(&mut self, all: View<V>, suit: View<V>) -> (&mut Runs<V>, bool) {
        let ace = Rank::ACE.index();
        let aces = usize::from(all.is_raised(ace)) + usize::from(suit.is_raised(ace));
        let index = suit.index * ACES + aces;
        let was_known = self.known >> index & 1 == 1;
        self.known |= 1 << index;
        (&mut self.runs[index], was_known)
    }
}
