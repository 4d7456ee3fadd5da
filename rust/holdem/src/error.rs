//! Every way a call can fail.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] everyhand_runtime::Stopped),
    #[error("a hand is 5, 6 or 7 cards, not {0}")]
    HandSize(usize),
    #[error("a board is 0, 3, 4 or 5 cards, not {0}")]
    BoardSize(usize),
    #[error("equity takes 2 to 10 players, not {0}")]
    Players(usize),
    #[error("a range has at most 6,000,000 holdings, not {0}")]
    RangeTooLong(usize),
    #[error("a card is named twice")]
    RepeatedCard,
    #[error("a weight must be a finite number, and not below 0")]
    BadWeight,
    #[error("a simulation needs at least one trial")]
    NoTrials,
    #[error("too few cards are left to deal every hand and the board")]
    TooFewCards,
    #[error("these ranges cannot be dealt together")]
    Undealable,
    #[error("these ranges can hardly ever be dealt together, if at all")]
    TooManyConflicts,
    #[error(transparent)]
    BadRow(#[from] everyhand_runtime::rows::BadRow),
}

pub type Result<T> = std::result::Result<T, Error>;
