//! Between Python's values and the engine's.

use everyhand_engine::discard::{Choice, Question};
use everyhand_engine::enumerate::Simd;
use everyhand_engine::{Card, Category, Error, Job, LowAce, Rank, Rules, Suit, Tally};
use everyhand_runtime::Stopped;
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyValueError};
use pyo3::prelude::*;

/// The Python class of the same name, read by attribute.
#[derive(FromPyObject)]
pub struct JobSpec {
    kinds: Vec<KindSpec>,
    deck: Vec<usize>,
    pub held: Vec<usize>,
    ranks: usize,
    above_low_ace: Option<u8>,
    four_fingers: bool,
    shortcut: bool,
    order: Vec<u8>,
}

impl JobSpec {
    pub fn build(&self) -> PyResult<Job> {
        self.parts()
            .ok_or_else(unknown_code)
            .and_then(|(deck, held, rules)| Job::new(&deck, &held, rules).map_err(raise))
    }

    fn parts(&self) -> Option<(Vec<Card>, Vec<Card>, Rules)> {
        let cards = |kinds: &[usize]| {
            kinds.iter().map(|&kind| card(*self.kinds.get(kind)?)).collect::<Option<_>>()
        };
        (self.ranks == Rank::COUNT).then_some(())?;
        let rules = Rules {
            four_fingers: self.four_fingers,
            shortcut: self.shortcut,
            smeared: false,
            low_ace: match self.above_low_ace {
                None => LowAce::Never,
                Some(0) => LowAce::BelowTwo,
                Some(4) => LowAce::BelowSix,
                Some(_) => return None,
            },
            order: self.order.iter().map(|&index| category(index)).collect::<Option<_>>()?,
        };
        Some((cards(&self.deck)?, cards(&self.held)?, rules))
    }
}

/// Rank, suit, whether it is wild, and whether it is a joker.
type KindSpec = (Option<u8>, Option<u8>, bool, bool);

fn card(kind: KindSpec) -> Option<Card> {
    match kind {
        (.., true) => Some(Card::Joker),
        (None, None, ..) => Some(Card::Stone),
        (rank, _, true, _) => Some(Card::Wild(Rank::new(rank?)?)),
        (rank, suit, ..) => Some(Card::Plain(Rank::new(rank?)?, Suit::new(suit?)?)),
    }
}

/// Best and contains, by category.
pub type Counts = ([u128; Category::COUNT], [u128; Category::COUNT]);

pub fn counts(tallies: Vec<Tally>) -> Vec<Counts> {
    tallies.into_iter().map(|tally| (tally.best, tally.contains)).collect()
}

pub fn questions_of(pairs: &[(u8, usize)]) -> PyResult<Vec<Question>> {
    let question =
        |&(target, discards): &(u8, usize)| Some(Question { target: category(target)?, discards });
    pairs.iter().map(question).collect::<Option<_>>().ok_or_else(unknown_code)
}

/// The positions to throw, the probability, and the trials if it is simulated.
pub type Advice = (Vec<usize>, f64, Option<u64>);

pub fn advice(answers: Vec<Vec<Choice>>) -> Vec<Vec<Advice>> {
    let plain = |choice: Choice| (choice.thrown, choice.probability, choice.trials);
    answers.into_iter().map(|choices| choices.into_iter().map(plain).collect()).collect()
}

fn category(index: u8) -> Option<Category> {
    Category::ALL.get(usize::from(index)).copied()
}

pub fn unknown_code() -> PyErr {
    PyValueError::new_err("the job holds an unknown code")
}

pub fn simd_named(name: &str) -> PyResult<Simd> {
    Simd::available()
        .into_iter()
        .find(|simd| simd.name() == name)
        .ok_or_else(|| raise(Error::UnsupportedSimd))
}

/// An array's cells in the order of its rows.
pub fn row_by_row<'a, T: Element>(rows: &'a PyReadonlyArray2<T>) -> PyResult<&'a [T]> {
    if rows.shape()[1] == 0 || !rows.is_c_contiguous() {
        return Err(PyValueError::new_err("rows must be contiguous and not empty"));
    }
    Ok(rows.as_slice()?)
}

pub fn raise(error: impl std::error::Error + 'static) -> PyErr {
    match (&error as &dyn std::error::Error).downcast_ref() {
        Some(Error::Stopped(Stopped::OutOfMemory)) => PyMemoryError::new_err(error.to_string()),
        Some(Error::TooManyDraws) => PyOverflowError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
