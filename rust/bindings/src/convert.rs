//! Between Python's values and the engine's.

use everyhand_engine::discard::{Choice, DiscardQuery};
use everyhand_engine::enumerate::Simd;
use everyhand_engine::{Card, Category, Error, Job, Kind, Rank, Rules, Suit, Tally};
use everyhand_runtime::Stopped;
use everyhand_runtime::rows::{Positions, Rows};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyException, PyMemoryError, PyValueError, PyZeroDivisionError};
use pyo3::prelude::*;

pyo3::create_exception!(
    _core,
    TooCostly,
    PyException,
    "The work is past its limit. The argument is the expression that cost most, if that is known."
);

/// The Python class of the same name, read by attribute.
#[derive(FromPyObject)]
pub struct JobSpec {
    kinds: Vec<KindSpec>,
    deck: Vec<usize>,
    held: Vec<usize>,
    ranks: usize,
    above_low_ace: Option<u8>,
    four_fingers: bool,
    shortcut: bool,
    order: Vec<u8>,
}

impl JobSpec {
    pub fn build(&self) -> PyResult<Job> {
        let (kinds, rules) = self.kinds_and_rules().ok_or_else(unknown_code)?;
        let cards = |indices: &[usize]| indices.iter().copied().map(Card).collect();
        Job::new(kinds, cards(&self.deck), cards(&self.held), rules).map_err(raise)
    }

    /// No card can have a rank below a low ace, so the engine's ranks start above it.
    pub fn kinds_and_rules(&self) -> Option<(Vec<Kind>, Rules)> {
        let lowest = self.above_low_ace.unwrap_or(0);
        let rules = Rules {
            ranks: self.ranks.checked_sub(lowest.into())?,
            four_fingers: self.four_fingers,
            shortcut: self.shortcut,
            low_ace: self.above_low_ace.is_some(),
            order: self.order.iter().map(|&index| category(index)).collect::<Option<_>>()?,
        };
        Some((self.kinds.iter().map(|&spec| kind(spec, lowest)).collect::<Option<_>>()?, rules))
    }
}

/// Rank, suit, whether it is wild, and whether it is a joker.
type KindSpec = (Option<u8>, Option<u8>, bool, bool);

fn kind(spec: KindSpec, lowest: u8) -> Option<Kind> {
    let rank = |index: u8| Rank::new(index.checked_sub(lowest)?);
    Some(match spec {
        (.., true) => Kind::Joker,
        (index, _, true, _) => Kind::Wild(rank(index?)?),
        (Some(index), Some(suit), ..) => Kind::Plain(rank(index)?, Suit::new(suit)?),
        (Some(index), None, ..) => Kind::Suitless(rank(index)?),
        (None, Some(suit), ..) => Kind::Rankless(Suit::new(suit)?),
        (None, None, ..) => Kind::Stone,
    })
}

/// Best and contains, by category.
pub type Counts = ([u128; Category::COUNT], [u128; Category::COUNT]);

pub fn counts(tallies: Vec<Tally>) -> Vec<Counts> {
    tallies.into_iter().map(|tally| (tally.best, tally.contains)).collect()
}

pub fn questions_of(pairs: &[(Vec<u8>, usize)]) -> PyResult<Vec<DiscardQuery>> {
    let question = |(members, discards): &(Vec<u8>, usize)| {
        let target = members.iter().map(|&index| category(index)).collect::<Option<_>>()?;
        Some(DiscardQuery { target, discards: *discards })
    };
    pairs.iter().map(question).collect::<Option<_>>().ok_or_else(unknown_code)
}

/// The positions to throw, the probability, and the trials if it is simulated.
pub type Advice = (Vec<usize>, f64, Option<u64>);

pub fn advice(answers: Vec<Vec<Choice>>) -> Vec<Vec<Advice>> {
    let plain = |choice: Choice| (choice.thrown, choice.probability, choice.trials);
    answers.into_iter().map(|choices| choices.into_iter().map(plain).collect()).collect()
}

pub fn category(index: u8) -> Option<Category> {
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

/// Rows of positions, in each type that is read without converting the whole array.
#[derive(FromPyObject)]
pub enum RowArray<'py> {
    Words(PyReadonlyArray2<'py, u16>),
    Bytes(PyReadonlyArray2<'py, u8>),
    Integers(PyReadonlyArray2<'py, i64>),
}

impl RowArray<'_> {
    pub fn rows(&self) -> PyResult<Rows<'_>> {
        let (positions, width) = match self {
            Self::Words(array) => (Positions::Words(row_by_row(array)?), array.shape()[1]),
            Self::Bytes(array) => (Positions::Bytes(row_by_row(array)?), array.shape()[1]),
            Self::Integers(array) => (Positions::Integers(row_by_row(array)?), array.shape()[1]),
        };
        Ok(Rows { positions, width })
    }
}

/// An array's cells in the order of its rows.
pub fn row_by_row<'a, T: Element>(rows: &'a PyReadonlyArray2<T>) -> PyResult<&'a [T]> {
    if rows.shape()[1] == 0 || !rows.is_c_contiguous() {
        return Err(PyValueError::new_err("rows must be contiguous and not empty"));
    }
    Ok(rows.as_slice()?)
}

pub fn raise(error: impl std::error::Error + 'static) -> PyErr {
    use everyhand_questions::Error as Question;
    let any = &error as &dyn std::error::Error;
    if any.downcast_ref() == Some(&Stopped::OutOfMemory) {
        return PyMemoryError::new_err(error.to_string());
    }
    match (any.downcast_ref(), any.downcast_ref()) {
        (Some(Error::Stopped(Stopped::OutOfMemory)), _)
        | (_, Some(Question::Stopped(Stopped::OutOfMemory))) => {
            PyMemoryError::new_err(error.to_string())
        }
        (Some(Error::TooManyDraws), _) | (_, Some(Question::TooCostly)) => {
            TooCostly::new_err((None::<usize>,))
        }
        (_, Some(Question::Undefined)) => PyZeroDivisionError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
