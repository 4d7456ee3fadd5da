//! Every way a call can fail.

use everyhand_runtime::Stopped;
use everyhand_runtime::rows::BadRow;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("a deck holds at most 1,000 cards, not {0}")]
    DeckTooLarge(usize),
    #[error("a job has 1 to 32 ranks, not {0}")]
    BadRanks(usize),
    #[error("a card is not among the job's kinds, or a kind not among its ranks")]
    UnknownCard,
    #[error("cannot draw {size} cards from {deck}")]
    DrawTooLarge { size: usize, deck: usize },
    #[error("the job has too many draws")]
    TooManyDraws,
    #[error("the order must hold high card, and no category twice")]
    BadOrder,
    #[error(transparent)]
    BadRow(#[from] BadRow),
    #[error("a round needs a hand of 1 to 16 cards, and at most 20 discards")]
    BadRound,
    #[error("this processor lacks the chosen instruction set")]
    UnsupportedSimd,
}

pub type Result<T> = std::result::Result<T, Error>;
