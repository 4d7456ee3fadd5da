//! A compiled question, and the draws that give each of its answers.

mod shuffle;

use everyhand_questions::sample::{self, Sampling};
use everyhand_questions::{
    Alternative, Among, Budget, Case, Distribution, Error, Expr, Faces, Kind, Measure, Op, Pile,
    Program, Query, Statistic, Value, cases, classify, discard, enumerate, forecast, grouped,
    hands, signature,
};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use self::shuffle::Shuffle;
use crate::convert::{Advice, JobSpec, RowArray, TooCostly, advice, unknown_code};
use crate::run::Run;

/// An operator or measure, its operands or column, and the `top` of a sum or the order of a strength.
type ExprSpec<'py> = (String, Bound<'py, PyAny>, Bound<'py, PyAny>);
/// Some answers, how many random deals gave them, and the positions of some of those deals.
type Sampled = (Vec<Value>, u64, Vec<Vec<u16>>);
/// The takes, the class of a set's rank, and the condition.
type AlternativeSpec = (Vec<(usize, usize)>, Option<usize>, Option<usize>);
/// The condition and the answers.
type QuerySpec = (usize, Vec<usize>);

fn expr((name, first, second): ExprSpec) -> PyResult<Expr> {
    let groups =
        |statistic| Ok(Expr::Measure(Measure::Groups { keys: first.extract()?, statistic }));
    let strength = |among| Ok(Expr::Measure(Measure::Strength { among, order: second.extract()? }));
    let op = match name.as_str() {
        "constant" => return Ok(Expr::Constant(first.extract()?)),
        "sum" => {
            let (values, top) = (first.extract()?, second.extract()?);
            return Ok(Expr::Measure(Measure::Sum { values, top }));
        }
        "best five" => return strength(Among::Class(first.extract()?)),
        "best groups" => return strength(Among::Patterns(first.get_item(0)?.extract()?)),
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

/// Runs a job that may take so many steps. A refusal names the expression that cost most.
fn within<T: Send>(
    limit: u64,
    py: Python,
    run: &Run,
    job: impl FnOnce(&Budget) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let outcome = run.watch(py, |control| {
        let budget = Budget::new(control, limit);
        match job(&budget) {
            Err(Error::TooCostly) => Ok(Err(budget.costliest())),
            other => other.map(Ok),
        }
    })?;
    outcome.map_err(|costliest| TooCostly::new_err((costliest,)))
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
        faces: Option<JobSpec>,
    ) -> PyResult<Self> {
        let faces =
            faces.map(|spec| spec.kinds_and_rules().ok_or_else(unknown_code)).transpose()?;
        let faces = faces.map(|(kinds, rules)| Faces { kinds, rules });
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
        Ok(Self { program: Program { exprs, groups, classes, choices, faces }, pile })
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
        within(limit, py, &run, |budget| {
            grouped::count_within(program, pile, &asked, &deals, budget)
        })
    }

    /// `limits` has the most steps for the parts before the last, and for the last. Gives the
    /// steps that the last needs, if they are more.
    fn by_hands(
        &self,
        py: Python,
        asked: QuerySpec,
        deal: Vec<usize>,
        limits: (u64, u64),
        run: Run,
    ) -> PyResult<Py<PyAny>> {
        let (question, asked) = ((&self.program, &self.pile), query(asked));
        let count = |budget: &Budget| hands::count(question, &asked, &deal, budget, limits.1);
        match within(limits.0, py, &run, count)? {
            hands::Outcome::Counted(distribution) => distribution.into_py_any(py),
            hands::Outcome::Needs(steps) => steps.into_py_any(py),
        }
    }

    /// The parts that `by_hands` would deal, and the steps that the first would take.
    fn hands_forecast(&self, py: Python, asked: QuerySpec, deal: Vec<usize>) -> (usize, f64) {
        let forecast =
            py.detach(|| hands::forecast(&self.program, &self.pile, &query(asked), &deal));
        (forecast.parts, forecast.first_steps)
    }

    /// At most about what it takes to judge one hand.
    fn judging_seconds(&self, asked: QuerySpec, deal: Vec<usize>) -> f64 {
        let hands = forecast::Hands { program: &self.program, pile: &self.pile, sizes: &deal };
        hands.query_nanos(&query(asked)) / 1e9
    }

    fn cases(&self, asked: QuerySpec, tests: Vec<usize>, most: usize) -> Option<Vec<Case>> {
        cases(&self.program, &query(asked), &tests, most)
    }

    /// For each form, a number that it shares with those that `roots` cannot tell from it.
    fn partition(&self, roots: Vec<usize>) -> Vec<usize> {
        self.program.partition(&roots)
    }

    /// `names` has a number for each form.
    fn signature(&self, roots: Vec<usize>, names: Vec<usize>) -> Vec<u128> {
        signature(&self.program, &roots, &names)
    }

    /// `sampling` is the seed, the number of deals, and the examples to keep of each outcome.
    fn sample(
        &self,
        py: Python,
        asked: QuerySpec,
        deal: Vec<usize>,
        sampling: (u64, usize, usize),
        run: Run,
    ) -> PyResult<Vec<Sampled>> {
        let (question, asked) = ((&self.program, &self.pile), query(asked));
        let (seed, deals, examples) = sampling;
        let sampling = Sampling { seed, deals, examples };
        let found =
            run.watch(py, |control| sample::sample(question, &asked, &deal, &sampling, control))?;
        let plain = |(answers, outcome): (_, sample::Outcome)| {
            let examples = outcome.examples.into_iter().map(|(_, positions)| positions);
            (answers, outcome.deals, examples.collect())
        };
        Ok(found.into_iter().map(plain).collect())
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
        within(limit, py, &run, |budget| grouped::list(program, pile, &asked, &deal, budget))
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

    /// The different values, and for each row the index of its own.
    fn classify<'py>(
        &self,
        py: Python<'py>,
        id: usize,
        array: RowArray<'py>,
        deal: Vec<usize>,
        run: Run,
    ) -> PyResult<(Vec<Value>, Bound<'py, PyArray1<u32>>)> {
        let (Self { program, pile }, rows) = (self, array.rows()?);
        let (values, indices) =
            run.watch(py, |control| classify(program, pile, id, (rows, &deal), control))?;
        Ok((values, PyArray1::from_vec(py, indices)))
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
