//! What one kind of term sees of the cards, and how a term is worked out.

use std::array::from_fn;
use std::ops::BitOr;

use super::runouts::{Runouts, Stock};
use super::showdown::{Outcome, Scratch};
use crate::card::SUITS;
use crate::spot::MAX_PLAYERS;
use crate::{Card, Spot};

const FLUSH: usize = 5;

/// A holding as a term sees it: two ranks, and whether each card is of the term's suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seen(u16);

impl Seen {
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

/// What is seen of every player's holding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u128);

impl Term {
    pub fn new(player: usize, seen: Seen) -> Self {
        Self(u128::from(seen.0) << (Seen::BITS * player))
    }

    pub fn pair([first, second]: [Seen; 2]) -> Self {
        Self::new(0, first) | Self::new(1, second)
    }

    fn seen(self, player: usize) -> Seen {
        Seen((self.0 >> (Seen::BITS * player) & 0x3FF) as u16)
    }
}

impl BitOr for Term {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The terms that ignore flushes, or those of some suits that board and dead cards treat alike.
pub struct Lens {
    /// One term of each matchup for each: `None` ignores flushes.
    suits: Vec<Option<usize>>,
    players: usize,
    stock: Stock,
    /// By the number of cards of the suit that are still to come.
    runouts: Vec<Runouts>,
}

impl Lens {
    pub fn all(spot: &Spot) -> Vec<Self> {
        let known = |suit: usize| (spot.board.ranks_in(suit), spot.gone.ranks_in(suit));
        let mut suits: Vec<usize> = (0..SUITS).collect();
        suits.sort_by_key(|&suit| known(suit));
        let alike = suits.chunk_by(|&a, &b| known(a) == known(b));
        let groups = alike.map(|suits| suits.iter().copied().map(Some).collect());
        let lenses = [vec![None]].into_iter().chain(groups).map(|suits| Self::new(spot, suits));
        lenses.filter(|lens| !lens.runouts.is_empty()).collect()
    }

    fn new(spot: &Spot, suits: Vec<Option<usize>>) -> Self {
        let suit = suits[0];
        let left = |suit: usize| !spot.gone.ranks_in(suit);
        let others_left = |rank: usize| {
            let others = (0..SUITS).filter(|&other| Some(other) != suit);
            others.filter(|&other| left(other) >> rank & 1 == 1).count()
        };
        let stock = Stock { suited: suit.map_or(0, left), others: from_fn(others_left) };
        let on_board = suit.map_or(0, |suit| spot.board.ranks_in(suit));
        let suited_to_come = match suit {
            None => 0..=0,
            Some(_) => (FLUSH - 2).saturating_sub(on_board.count_ones() as usize)..=spot.to_come(),
        };
        let runouts = suited_to_come.map(|suited| Runouts::new(spot, on_board, suited)).collect();
        Self { suits, players: spot.players.len(), stock, runouts }
    }

    pub fn ignores_flushes(&self) -> bool {
        self.suits[0].is_none()
    }

    /// How a holding looks to each of this lens's terms of a matchup.
    pub fn see(&self, cards: [Card; 2]) -> impl Iterator<Item = Seen> {
        self.suits.iter().map(move |&suit| Seen::new(cards, suit))
    }

    pub fn terms_per_matchup(&self) -> usize {
        self.suits.len()
    }

    /// The most kinds of board that one term weighs.
    pub fn lanes(&self) -> usize {
        self.runouts.iter().map(Runouts::len).sum()
    }

    pub fn outcome(&self, term: Term, scratch: &mut Scratch) -> Outcome {
        let seen: [Seen; MAX_PLAYERS] = from_fn(|player| term.seen(player));
        let seen = &seen[..self.players];
        let mut stock = self.stock;
        for (rank, suited) in seen.iter().flat_map(|seen| seen.cards()) {
            stock.take(rank, suited);
        }
        let mut outcome = Outcome::default();
        let most_held = seen.iter().map(|seen| seen.suited_ranks().count_ones() as usize).max();
        for runouts in &self.runouts {
            if self.ignores_flushes() {
                runouts.add_without_flushes(seen, &stock, scratch, &mut outcome);
            } else if most_held >= Some(FLUSH.saturating_sub(runouts.suited_on_board())) {
                runouts.add_flushes(seen, &stock, scratch, &mut outcome);
            }
        }
        outcome
    }
}
