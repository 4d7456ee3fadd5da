//! Projects holdings onto what a term depends on, and evaluates terms.
//!
//! The projection for hearts keeps each card's rank and whether it is a heart: `Ah Ks` and `Ah Kc`
//! both become "ace of hearts, other king". The projection without flushes keeps only "ace, king".

use std::array::from_fn;
use std::ops::{BitOr, Range};

use super::runouts::{Remaining, Runouts, Scratch};
use super::showdown::{Outcome, Showdowns};
use crate::card::{RANKS, SUITS};
use crate::spot::MAX_PLAYERS;
use crate::{Card, Spot};

const FLUSH: usize = 5;

/// A projected holding: two ranks, and whether each card is of the term's suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Projected(u16);

impl Projected {
    const BITS: usize = 10;

    #[expect(clippy::cast_possible_truncation, reason = "a rank has four bits")]
    fn new(cards: [Card; 2], suit: Option<usize>) -> Self {
        let [first, second] = cards.map(|card| (card.rank(), Some(card.suit()) == suit));
        let (high, low) = (first.max(second), first.min(second));
        let ranks = (high.0 << 4 | low.0) as u16;
        Self(ranks << 2 | u16::from(high.1) << 1 | u16::from(low.1))
    }

    /// The rank of each card, and whether it is of the suit.
    pub fn cards(self) -> [(usize, bool); 2] {
        let bits = usize::from(self.0);
        [(bits >> 6, bits & 2 != 0), (bits >> 2 & 15, bits & 1 != 0)]
    }

    /// A bit for each rank held in the suit.
    pub fn suited_ranks(self) -> u16 {
        self.cards().iter().fold(0, |ranks, &(rank, suited)| ranks | u16::from(suited) << rank)
    }
}

/// Every player's projected holding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u128);

// A projected holding is two 4-bit ranks and two flags.
const _: () = assert!(RANKS <= 1 << 4 && Projected::BITS == 2 * 4 + 2);
const _: () = assert!(Projected::BITS * MAX_PLAYERS <= u128::BITS as usize);

impl Term {
    pub fn new(player: usize, projected: Projected) -> Self {
        Self(u128::from(projected.0) << (Projected::BITS * player))
    }

    pub fn pair([first, second]: [Projected; 2]) -> Self {
        Self::new(0, first) | Self::new(1, second)
    }

    /// The same with these players' holdings in ascending order.
    pub fn sorted(mut self, players: Range<usize>) -> Self {
        let mut holdings = [Projected::default(); MAX_PLAYERS];
        for player in players.clone() {
            holdings[player] = self.projected(player);
            self.0 ^= Self::new(player, holdings[player]).0;
        }
        holdings[players.clone()].sort_unstable();
        for player in players {
            self = self | Self::new(player, holdings[player]);
        }
        self
    }

    fn projected(self, player: usize) -> Projected {
        Projected((self.0 >> (Projected::BITS * player) & 0x3FF) as u16)
    }
}

impl BitOr for Term {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The terms that ignore flushes, or those of a class of suits that are isomorphic given the board
/// and the dead cards.
pub struct Projection {
    /// A matchup has one term for each of these. `None` ignores flushes.
    suits: Vec<Option<usize>>,
    players: usize,
    remaining: Remaining,
    /// By the number of cards of the suit that are still to come.
    runouts: Vec<Runouts>,
}

impl Projection {
    pub fn all(spot: &Spot) -> Vec<Self> {
        let known = |suit: usize| (spot.board.ranks_in(suit), spot.gone.ranks_in(suit));
        let mut suits: Vec<usize> = (0..SUITS).collect();
        suits.sort_by_key(|&suit| known(suit));
        let alike = suits.chunk_by(|&a, &b| known(a) == known(b));
        let groups = alike.map(|suits| suits.iter().copied().map(Some).collect());
        let projections =
            [vec![None]].into_iter().chain(groups).map(|suits| Self::new(spot, suits));
        projections.filter(|projection| !projection.runouts.is_empty()).collect()
    }

    fn new(spot: &Spot, suits: Vec<Option<usize>>) -> Self {
        let suit = suits[0];
        let left = |suit: usize| !spot.gone.ranks_in(suit);
        let others_left = |rank: usize| {
            let others = (0..SUITS).filter(|&other| Some(other) != suit);
            others.filter(|&other| left(other) >> rank & 1 == 1).count()
        };
        let remaining = Remaining { suited: suit.map_or(0, left), others: from_fn(others_left) };
        let on_board = suit.map_or(0, |suit| spot.board.ranks_in(suit));
        let suited_to_come = match suit {
            None => 0..=0,
            Some(_) => (FLUSH - 2).saturating_sub(on_board.count_ones() as usize)..=spot.to_come(),
        };
        let runouts = suited_to_come.map(|suited| Runouts::new(spot, on_board, suited)).collect();
        Self { suits, players: spot.players.len(), remaining, runouts }
    }

    pub fn ignores_flushes(&self) -> bool {
        self.suits[0].is_none()
    }

    /// The projected holding for each of `suits`.
    pub fn project(&self, cards: [Card; 2]) -> impl Iterator<Item = Projected> {
        self.suits.iter().map(move |&suit| Projected::new(cards, suit))
    }

    pub fn terms_per_matchup(&self) -> usize {
        self.suits.len()
    }

    /// The most kinds of board that one term sums over.
    pub fn lanes(&self) -> usize {
        self.runouts.iter().map(Runouts::len).sum()
    }

    pub fn outcome(&self, term: Term, scratch: &mut Scratch) -> Outcome {
        let projected: [Projected; MAX_PLAYERS] = from_fn(|player| term.projected(player));
        let projected = &projected[..self.players];
        let mut remaining = self.remaining;
        for (rank, suited) in projected.iter().flat_map(|projected| projected.cards()) {
            remaining.take(rank, suited);
        }
        let mut showdowns = Showdowns::new();
        let most_held =
            projected.iter().map(|projected| projected.suited_ranks().count_ones() as usize).max();
        for runouts in &self.runouts {
            if self.ignores_flushes() {
                runouts.add_without_flushes(projected, &remaining, scratch, &mut showdowns);
            } else if most_held >= Some(FLUSH.saturating_sub(runouts.suited_on_board())) {
                runouts.add_flushes(projected, &remaining, scratch, &mut showdowns);
            }
        }
        showdowns.outcome(self.players)
    }
}
