//! A compiled question, and the draws that give each of its answers.

mod shuffle;

use everyhand_questions::{
    Alternative, Distribution, Error, Expr, Kind, Measure, Op, Pile, Program, Query, Statistic,
    classify, discard, enumerate, grouped,
};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use self::shuffle::Shuffle;
use crate::convert::{Advice, advice, row_by_row};
use crate::run::Run;

/// An operator or measure, its operands or column, and the `top` of a sum.
type ExprSpec<'py> = (String, Bound<'py, PyAny>, usize);
/// The takes, the class of a set's rank, and the condition.
type AlternativeSpec = (Vec<(usize, usize)>, Option<usize>, Option<usize>);
/// The condition and the answers.
type QuerySpec = (usize, Vec<usize>);

fn expr((name, first, top): ExprSpec) -> PyResult<Expr> {
    let groups =
        |statistic| Ok(Expr::Measure(Measure::Groups { keys: first.extract()?, statistic }));
    let op = match name.as_str() {
        "constant" => return Ok(Expr::Constant(first.extract()?)),
        "sum" => return Ok(Expr::Measure(Measure::Sum { values: first.extract()?, top })),
        "distinct" => return groups(Statistic::Distinct),
        "most" => return groups(Statistic::Most),
        "shape" => return groups(Statistic::Shape),
        "has" => return Ok(Expr::Measure(Measure::Has(first.extract()?))),
        "ways" => return Ok(Expr::Measure(Measure::Ways(first.get_item(0)?.extract()?))),
        "+" => Op::Add,
        "-" => Op::Subtract,
        "*" => Op::Multiply,
        "//" => Op::Divide,
        "%" => Op::Remainder,
        "min" => Op::Min,
        "max" => Op::Max,
        "==" => Op::Equal,
        "<" => Op::Less,
        "if" => Op::If,
        _ => return Err(PyValueError::new_err(format!("unknown operator {name}"))),
    };
    Ok(Expr::Apply(op, first.extract()?))
}

fn query((given, answers): QuerySpec) -> Query {
    Query { given, answers }
}

fn queries(specs: Vec<QuerySpec>) -> Vec<Query> {
    specs.into_iter().map(query).collect()
}

#[pyclass(frozen)]
pub struct Question {
    pub program: Program,
    pub pile: Pile,
}

/// The hand size, the most choices, the boss, and the place of the card that must go first.
type RoundSpec = (usize, usize, Option<String>, Option<usize>);

impl Question {
    fn round(&self, (hand_size, top, boss, forced): RoundSpec) -> discard::Round<'_> {
        let boss = match boss.as_deref() {
            Some("bell") => Some(discard::Boss::Bell),
            Some("serpent") => Some(discard::Boss::Serpent),
            _ => None,
        };
        discard::Round { program: &self.program, pile: &self.pile, hand_size, top, boss, forced }
    }
}

#[pymethods]
impl Question {
    #[new]
    fn new(
        exprs: Vec<ExprSpec>,
        groups: Vec<Vec<AlternativeSpec>>,
        classes: Vec<Vec<usize>>,
        choices: Vec<Vec<usize>>,
        kinds: Vec<(Vec<u16>, Vec<usize>, bool)>,
    ) -> PyResult<Self> {
        let alternative = |(takes, rank, condition): AlternativeSpec| Alternative {
            takes,
            set_rank: rank.map(|class| classes[class][0]),
            condition,
        };
        let groups =
            groups.into_iter().map(|ways| ways.into_iter().map(alternative).collect()).collect();
        let exprs = exprs.into_iter().map(expr).collect::<PyResult<_>>()?;
        let kind = |(positions, forms, is_held)| Kind { positions, forms, is_held };
        let pile = Pile(kinds.into_iter().map(kind).collect());
        Ok(Self { program: Program { exprs, groups, classes, choices }, pile })
    }

    fn grouped(
        &self,
        py: Python,
        asked: Vec<QuerySpec>,
        deals: Vec<Vec<usize>>,
        limit: u64,
        run: Run,
    ) -> PyResult<Vec<Vec<Distribution>>> {
        let (Self { program, pile }, asked) = (self, queries(asked));
        run.watch(py, |control| grouped::count(program, pile, &asked, &deals, (limit, control)))
    }

    fn enumerated(
        &self,
        py: Python,
        asked: Vec<QuerySpec>,
        deals: Vec<Vec<usize>>,
        run: Run,
    ) -> PyResult<Vec<Vec<Distribution>>> {
        let (Self { program, pile }, asked) = (self, queries(asked));
        run.watch(py, |control| enumerate::count(program, pile, &asked, &deals, control))
    }

    fn enumeration_seconds(
        &self,
        py: Python,
        asked: Vec<QuerySpec>,
        deals: Vec<Vec<usize>>,
    ) -> f64 {
        py.detach(|| {
            enumerate::estimated_seconds(&self.program, &self.pile, &queries(asked), &deals)
        })
    }

    fn listing(
        &self,
        py: Python,
        asked: QuerySpec,
        deal: Vec<usize>,
        limit: u64,
        run: Run,
    ) -> PyResult<Listing> {
        let (Self { program, pile }, asked) = (self, query(asked));
        run.watch(py, |control| grouped::list(program, pile, &asked, &deal, (limit, control)))
            .map(Listing)
    }

    /// For a question with one draw to come. `round` is the hand size and the most choices.
    fn count_discards(
        &self,
        py: Python,
        target: usize,
        round: RoundSpec,
        limit: u64,
        run: Run,
    ) -> PyResult<Vec<Advice>> {
        let round = self.round(round);
        let choices = run.watch(py, |control| discard::count(&round, target, limit, control))?;
        Ok(advice(vec![choices]).remove(0))
    }

    /// For each target and number of discards.
    fn search_discards(
        &self,
        py: Python,
        asked: Vec<(usize, usize)>,
        round: RoundSpec,
        budget: f64,
        seed: u64,
        run: Run,
    ) -> PyResult<Vec<Vec<Advice>>> {
        let round = self.round(round);
        run.watch(py, |control| discard::advise(&round, &asked, budget, seed, control)).map(advice)
    }

    /// Nothing if some value is undefined, or does not fit.
    fn classify<'py>(
        &self,
        py: Python<'py>,
        id: usize,
        rows: PyReadonlyArray2<'py, u16>,
        deal: Vec<usize>,
        run: Run,
    ) -> PyResult<Option<Bound<'py, PyArray1<i64>>>> {
        let (Self { program, pile }, positions) = (self, row_by_row(&rows)?);
        let values = run.watch(py, |control| -> Result<Option<Vec<_>>, Error> {
            let values = classify(program, pile, id, (positions, &deal), control)?;
            Ok(values.into_iter().map(|value| value.try_into().ok()).collect())
        })?;
        Ok(values.map(|values| PyArray1::from_vec(py, values)))
    }
}

#[pyclass(frozen)]
pub struct Listing(grouped::Listing);

#[pymethods]
impl Listing {
    #[getter]
    fn rows(&self) -> Distribution {
        self.0.rows.clone()
    }

    /// The positions of `count` draws of a row, from the one numbered `first` on, end to end.
    fn draws(&self, py: Python, row: usize, first: u128, count: u128) -> PyResult<Vec<u8>> {
        if self.0.rows.get(row).is_none_or(|&(_, draws)| first + count > draws) {
            return Err(PyIndexError::new_err("the row has no such draw"));
        }
        let mut positions = Vec::new();
        py.detach(|| (first..first + count).for_each(|n| self.0.draw(row, n, &mut positions)));
        Ok(positions.into_iter().flat_map(u16::to_ne_bytes).collect())
    }

    /// As `draws`, over all the draws of some rows: in order, or with a seed in a random order.
    /// Also gives each draw's index in `rows`.
    fn draws_among(
        &self,
        py: Python,
        rows: Vec<usize>,
        first: u128,
        count: u128,
        seed: Option<u64>,
    ) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let missing = || PyIndexError::new_err("the rows have no such draw");
        let (mut starts, mut total) = (Vec::new(), 0);
        for &row in &rows {
            starts.push(total);
            total += self.0.rows.get(row).ok_or_else(missing)?.1;
        }
        if first + count > total {
            return Err(missing());
        }
        let shuffle = seed.map(|seed| Shuffle::new(total, seed));
        let (mut positions, mut indices) = (Vec::new(), Vec::new());
        py.detach(|| {
            for place in first..first + count {
                let number = shuffle.as_ref().map_or(place, |shuffle| shuffle.at(place));
                let index = starts.partition_point(|&start| start <= number) - 1;
                self.0.draw(rows[index], number - starts[index], &mut positions);
                indices.extend((index as u64).to_ne_bytes());
            }
        });
        Ok((positions.into_iter().flat_map(u16::to_ne_bytes).collect(), indices))
    }
}
