//! The question that equity answers: who may hold what, on which board.

use crate::hand::Hand;
use crate::{Card, Error, Result};

pub(crate) const MAX_PLAYERS: usize = 10;
/// Only a range that repeats holdings can be longer than 1,326.
pub(crate) const MAX_HOLDINGS: usize = 6_000_000;
pub(crate) const FULL_BOARD: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Holding {
    pub cards: [Card; 2],
    /// How likely it is, relative to the others of its range.
    pub weight: f64,
}

impl Holding {
    pub(crate) fn hand(&self) -> Hand {
        self.cards.into()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Player {
    /// Known cards are a range of one holding.
    Range(Vec<Holding>),
    Random,
}

/// One player's outcome, each from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Shares {
    /// The deals won alone.
    pub win: f64,
    /// The deals in which the pot is split with others.
    pub tie: f64,
    /// The mean share of the pot.
    pub equity: f64,
    /// The variance of the share of the pot in one trial, or 0 where nothing was simulated.
    pub variance: f64,
}

#[derive(Debug, Clone)]
pub struct Spot {
    /// No range is empty, or holds a card that is known to be elsewhere.
    pub(crate) players: Vec<Player>,
    pub(crate) board: Hand,
    /// The board and the dead cards.
    pub(crate) gone: Hand,
}

impl Spot {
    pub fn new(mut players: Vec<Player>, board: &[Card], dead: &[Card]) -> Result<Self> {
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return Err(Error::Players(players.len()));
        }
        if !matches!(board.len(), 0 | 3..=FULL_BOARD) {
            return Err(Error::BoardSize(board.len()));
        }
        let gone = Hand::distinct(&[board, dead].concat())?;
        if dead.len() + FULL_BOARD + 2 * players.len() > Card::COUNT {
            return Err(Error::TooFewCards);
        }
        let mut ranges: Vec<_> = players.iter_mut().filter_map(Player::range_mut).collect();
        for range in &mut ranges {
            normalise(range, gone)?;
        }
        remove_known_cards(ranges)?;
        Ok(Self { players, board: Hand::distinct(board)?, gone })
    }

    /// The cards that the board still lacks.
    pub(crate) fn to_come(&self) -> usize {
        FULL_BOARD - self.board.len()
    }
}

impl Player {
    fn range_mut(&mut self) -> Option<&mut Vec<Holding>> {
        match self {
            Self::Range(range) => Some(range),
            Self::Random => None,
        }
    }
}

/// Drops what cannot be dealt, and makes the top weight 1, so that products cannot overflow.
fn normalise(range: &mut Vec<Holding>, gone: Hand) -> Result<()> {
    if range.iter().any(|holding| holding.cards[0] == holding.cards[1]) {
        return Err(Error::RepeatedCard);
    }
    if !range.iter().all(|holding| (0.0..f64::INFINITY).contains(&holding.weight)) {
        return Err(Error::BadWeight);
    }
    range.retain(|holding| holding.weight > 0.0 && !holding.hand().overlaps(gone));
    if range.len() > MAX_HOLDINGS {
        return Err(Error::RangeTooLong(range.len()));
    }
    let top = range.iter().map(|holding| holding.weight).fold(0.0, f64::max);
    for holding in range {
        holding.weight /= top;
    }
    Ok(())
}

/// A range of one holding takes its cards from the others, which may leave another with one.
fn remove_known_cards(mut open: Vec<&mut Vec<Holding>>) -> Result<()> {
    while let Some(index) = open.iter().position(|range| range.len() <= 1) {
        let known = open.swap_remove(index).first().ok_or(Error::Undealable)?.hand();
        for range in &mut open {
            range.retain(|holding| !holding.hand().overlaps(known));
        }
    }
    Ok(())
}
