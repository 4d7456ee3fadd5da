//! Knowledge compilation: turns a question into a decision diagram, and counts the draws on its
//! paths without visiting them.
//!
//! 1. The kinds of card that the question cannot tell apart are merged. For bridge points, 52
//!    cards become five kinds: aces, kings, queens, jacks and the other 36.
//! 2. `automata` turns each measure into a `diagram` over those kinds. A pattern is first made
//!    into a `family` of multisets.
//! 3. Arithmetic combines the diagrams, and each result is reduced. So `count(hearts) >= 3` stops
//!    counting at three, although no rule says so.
//! 4. `paths` weighs each edge by its binomial, and adds up the draws for each answer.
//!
//! The size of a diagram depends on the order of the forms, which the caller chooses.

mod automata;
mod diagram;
pub mod edits;
mod family;
mod paths;
pub mod redraw;

use everyhand_runtime::{Control, ratio};
use rustc_hash::FxHashMap;

use self::automata::{Constant, Groups, Has, Product, Sum, Ways};
use self::diagram::{Budget, Diagram, Level, Space};
use self::family::Families;
pub use self::paths::Listing;
use self::paths::Paths;
use crate::program::ExprId;
use crate::{Distribution, Expr, Measure, Pile, Program, Query, Result};

type Diagrams<'a> = FxHashMap<ExprId, Diagram<'a>>;

/// The share of the progress bar that compiling takes.
const COMPILING: f64 = 0.9;

/// For each deal, which gives the size of each part, the distribution of each query.
///
/// `limit` is the most work allowed, in steps of an automaton.
pub fn count(
    program: &Program,
    pile: &Pile,
    queries: &[Query],
    deals: &[Vec<usize>],
    (limit, control): (u64, &Control),
) -> Result<Vec<Vec<Distribution>>> {
    let budget = Budget::new(control, limit);
    with_paths(program, pile, queries, deals, &budget, |paths| {
        let tasks: Vec<_> =
            (0..deals.len()).flat_map(|d| queries.iter().map(move |q| (d, q))).collect();
        let work = |&(deal, query): &(usize, &Query)| {
            let distribution = paths.count(query, deal, &deals[deal]);
            control.advance((1.0 - COMPILING) * ratio(1, tasks.len()));
            distribution
        };
        let found = control.map(&tasks, |&(deal, _)| deal, work)?;
        Ok(found.chunks(queries.len()).map(<[_]>::to_vec).collect())
    })
}

/// As [`count`], in a form that can also give the draws themselves.
pub fn list(
    program: &Program,
    pile: &Pile,
    query: &Query,
    deal: &[usize],
    (limit, control): (u64, &Control),
) -> Result<Listing> {
    let (queries, budget) = (std::slice::from_ref(query), Budget::new(control, limit));
    with_paths(program, pile, queries, &[deal.to_vec()], &budget, |paths| paths.list(query, deal))
}

fn with_paths<T>(
    program: &Program,
    pile: &Pile,
    queries: &[Query],
    deals: &[Vec<usize>],
    budget: &Budget,
    work: impl FnOnce(&Paths) -> Result<T>,
) -> Result<T> {
    let roots: Vec<_> = queries.iter().flat_map(Query::roots).collect();
    let pile = pile.merged(program, &roots);
    let mut levels = Vec::new();
    for kind in &pile.0 {
        for (part, &form) in kind.forms.iter().enumerate() {
            let (all, largest) = (kind.positions.len(), deals.iter().map(|deal| deal[part]).max());
            let copies = if kind.is_held { all..=all } else { 0..=all.min(largest.unwrap_or(0)) };
            levels.push(Level { form, copies });
        }
    }
    let held = pile.held().len();
    let space = Space::new(levels, deals.iter().map(|d| held + d.iter().sum::<usize>()).collect());
    let diagrams = compile(program, &roots, &space, budget, COMPILING)?;
    work(&Paths { pile: &pile, space: &space, diagrams: &diagrams, budget })
}

/// The diagrams of `roots`. Those whose operands are ready are built side by side.
fn compile<'a>(
    program: &Program,
    roots: &[ExprId],
    space: &Space,
    budget: &Budget<'a>,
    share: f64,
) -> Result<Diagrams<'a>> {
    let operands = |id: ExprId| match &program.exprs[id] {
        Expr::Apply(_, operands) => operands.as_slice(),
        _ => &[],
    };
    let mut waiting = program.needed(roots, false);
    let (mut diagrams, each) = (Diagrams::default(), share * ratio(1, waiting.len()));
    while !waiting.is_empty() {
        let is_ready = |id: &ExprId| operands(*id).iter().all(|id| diagrams.contains_key(id));
        let ready: Vec<_>;
        (ready, waiting) = waiting.into_iter().partition(is_ready);
        let work = |&id: &ExprId| {
            let diagram = build(program, id, &diagrams, space, budget);
            budget.control.advance(each);
            diagram
        };
        let built = budget.control.map(&ready, |_| 0, work)?;
        diagrams.extend(ready.into_iter().zip(built));
        let wanted: crate::IndexSet<_> = waiting.iter().flat_map(|&id| operands(id)).collect();
        diagrams.retain(|id, _| roots.contains(id) || wanted.contains(id));
    }
    Ok(diagrams)
}

fn build<'a>(
    program: &Program,
    id: ExprId,
    diagrams: &Diagrams,
    space: &Space,
    budget: &Budget<'a>,
) -> Result<Diagram<'a>> {
    match &program.exprs[id] {
        Expr::Constant(value) => Diagram::build(&Constant(*value), space, budget),
        Expr::Apply(op, operands) => {
            let operands = operands.iter().map(|operand| &diagrams[operand]).collect();
            Diagram::build(&Product { op: *op, operands }, space, budget)
        }
        Expr::Measure(Measure::Sum { values, top }) => {
            Diagram::build(&Sum::new(values, *top, space), space, budget)
        }
        Expr::Measure(Measure::Groups { keys, statistic }) => {
            Diagram::build(&Groups::new(keys, *statistic, space), space, budget)
        }
        Expr::Measure(Measure::Has(lists)) => {
            let mut families = Families::new(program, space, budget);
            let roots =
                lists.iter().map(|patterns| families.of(patterns)).collect::<Result<_>>()?;
            Diagram::build(&Has { families: &families, space, roots }, space, budget)
        }
        Expr::Measure(Measure::Ways(patterns)) => {
            let mut families = Families::new(program, space, budget);
            let root = families.of(patterns)?;
            Diagram::build(&Ways { families: &families, space, root }, space, budget)
        }
    }
}
