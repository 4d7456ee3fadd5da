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
//! With several parts, arithmetic is compiled only while it reads the same parts. Each such *piece*
//! of a question has a diagram over its own parts alone, and `paths` follows them side by side.
//!
//! The size of a diagram depends on the order of the forms, which the caller chooses.

mod automata;
mod diagram;
pub mod edits;
mod family;
mod frontier;
mod listing;
pub(crate) mod multisets;
mod paths;
pub mod redraw;
pub(crate) mod tabulate;

use everyhand_runtime::{Control, ratio};
use rustc_hash::FxHashMap;

use self::automata::{Constant, Groups, Has, Judged, Product, Sum, Ways};
use self::diagram::{Diagram, Level, Space};
use self::family::Families;
pub use self::listing::Listing;
use self::paths::{Paths, Piece};
use crate::deal::{Deal, parts_read};
use crate::program::ExprId;
use crate::{Budget, Distribution, Expr, IndexMap, Judge, Measure, Pile, Program, Query, Result};

type Diagrams<'a> = FxHashMap<ExprId, Diagram<'a>>;

/// The share of the progress bar that compiling takes.
const COMPILING: f64 = 0.9;
/// As bits.
const EVERY_PART: u32 = u32::MAX;

/// For each deal, which gives the size of each part, the distribution of each query.
///
/// `limit` is the most work allowed, in the steps of a [`Budget`].
pub fn count(
    program: &Program,
    pile: &Pile,
    queries: &[Query],
    deals: &[Vec<usize>],
    (limit, control): (u64, &Control),
) -> Result<Vec<Vec<Distribution>>> {
    count_within(program, pile, queries, deals, &Budget::new(control, limit))
}

/// As [`count`], with a budget that can afterwards say what cost most.
pub fn count_within(
    program: &Program,
    pile: &Pile,
    queries: &[Query],
    deals: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<Vec<Distribution>>> {
    let roots: Vec<_> = queries.iter().flat_map(Query::roots).collect();
    let smaller = match deals {
        [sizes] if sizes.len() > 1 => Some(Deal::new(program, pile, &roots, sizes)),
        _ => None,
    };
    let (pile, deals) = match &smaller {
        Some(deal) => (&deal.pile, std::slice::from_ref(&deal.sizes)),
        None => (pile, deals),
    };
    let tasks: Vec<_> =
        (0..deals.len()).flat_map(|deal| queries.iter().map(move |query| (deal, query))).collect();
    let found = with_paths(program, pile, &roots, deals, budget, |paths| {
        let work = |&(deal, query): &(usize, &Query)| {
            let distribution = paths.count(query, deal, &deals[deal])?;
            budget.control.advance((1.0 - COMPILING) * ratio(1, tasks.len()));
            Ok(match &smaller {
                Some(deal) => deal.scaled(distribution),
                None => distribution,
            })
        };
        budget.control.map(&tasks, |&(deal, _)| deal, work)
    })?;
    Ok(found.chunks(queries.len()).map(<[_]>::to_vec).collect())
}

/// As [`count`], in a form that can also give the draws themselves.
pub fn list(
    program: &Program,
    pile: &Pile,
    query: &Query,
    deal: &[usize],
    budget: &Budget,
) -> Result<Listing> {
    let roots: Vec<_> = query.roots().collect();
    with_paths(program, pile, &roots, &[deal.to_vec()], budget, |paths| paths.list(query, deal))
}

fn with_paths<T>(
    program: &Program,
    pile: &Pile,
    roots: &[ExprId],
    deals: &[Vec<usize>],
    budget: &Budget,
    work: impl FnOnce(&Paths) -> Result<T>,
) -> Result<T> {
    let pile = pile.merged(program, roots);
    let by_parts = pieces_by_parts(program, &pile, roots, deals[0].len());
    let share = COMPILING * ratio(1, by_parts.len());
    let compiled = |(parts, ids): &(u32, Vec<ExprId>)| -> Result<_> {
        let space = space_of(&pile, deals, *parts);
        let diagrams = compile(program, ids, &space, budget, share)?;
        Ok((space, diagrams))
    };
    let compiled = budget.control.map(&by_parts, |_| 0, compiled)?;
    let mut pieces = FxHashMap::default();
    for ((parts, ids), (space, diagrams)) in by_parts.iter().zip(&compiled) {
        for id in ids {
            pieces.insert(*id, Piece { parts: *parts, space, diagram: &diagrams[id] });
        }
    }
    let space = space_of(&pile, deals, EVERY_PART);
    work(&Paths { program, pile: &pile, space: &space, pieces, budget })
}

/// The largest expressions in which all operands read the same parts, by those parts.
fn pieces_by_parts(
    program: &Program,
    pile: &Pile,
    roots: &[ExprId],
    parts: usize,
) -> Vec<(u32, Vec<ExprId>)> {
    if parts == 1 {
        return vec![(EVERY_PART, roots.to_vec())];
    }
    // By expression: the parts that it reads, unless its operands differ in that.
    let mut reads = vec![None; program.exprs.len()];
    let mut outermost = roots.to_vec();
    for id in program.needed(roots, false) {
        reads[id] = match &program.exprs[id] {
            Expr::Constant(_) => Some(0),
            Expr::Measure(_) => Some(parts_read(program, pile, id)),
            Expr::Apply(_, operands) => {
                let join = |all: u32, &operand: &ExprId| {
                    reads[operand]
                        .filter(|&own| all == 0 || own == 0 || own == all)
                        .map(|o| all | o)
                };
                let all = operands.iter().try_fold(0, join);
                if all.is_none() {
                    outermost.extend(operands);
                }
                all
            }
        };
    }
    let mut pieces = IndexMap::<u32, Vec<ExprId>>::default();
    for (id, parts) in outermost.into_iter().filter_map(|id| Some((id, reads[id]?))) {
        pieces.entry(parts).or_default().push(id);
    }
    pieces.into_iter().collect()
}

/// A level for each held kind, and for each other kind in each of these parts.
fn space_of(pile: &Pile, deals: &[Vec<usize>], parts: u32) -> Space {
    let is_read = |part: &usize| parts >> part & 1 == 1;
    let mut levels = Vec::new();
    for kind in &pile.0 {
        let all = kind.positions.len();
        if kind.is_held {
            levels.push(Level { form: kind.forms[0], copies: all..=all });
            continue;
        }
        for part in (0..kind.forms.len()).filter(is_read) {
            let largest = deals.iter().map(|deal| deal[part]).max().unwrap_or(0);
            levels.push(Level { form: kind.forms[part], copies: 0..=all.min(largest) });
        }
    }
    let cards = |deal: &Vec<usize>| (0..deal.len()).filter(is_read).map(|p| deal[p]).sum::<usize>();
    Space::new(levels, deals.iter().map(|deal| pile.held().len() + cards(deal)).collect())
}

/// One diagram for each root, over all the parts of a deal.
struct Whole<'a> {
    pile: &'a Pile,
    space: &'a Space,
    diagrams: &'a Diagrams<'a>,
}

fn with_diagrams<T>(
    program: &Program,
    pile: &Pile,
    queries: &[Query],
    deals: &[Vec<usize>],
    budget: &Budget,
    work: impl FnOnce(&Whole) -> Result<T>,
) -> Result<T> {
    let roots: Vec<_> = queries.iter().flat_map(Query::roots).collect();
    let pile = pile.merged(program, &roots);
    let space = space_of(&pile, deals, EVERY_PART);
    let diagrams = compile(program, &roots, &space, budget, COMPILING)?;
    work(&Whole { pile: &pile, space: &space, diagrams: &diagrams })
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
            let diagram =
                budget.for_expression(id, || build(program, id, &diagrams, space, budget));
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
        Expr::Measure(Measure::Strength { .. }) => {
            let partition = program.partition(&[id]);
            let seen = |level: &Level| Some(level.form).filter(|&form| partition[form] != 0);
            let forms = space.levels.iter().map(seen).collect();
            let judge = Judge::new(program, budget.control).into();
            Diagram::build(&Judged { id, judge, forms }, space, budget)
        }
        Expr::Measure(Measure::Ways(patterns)) => {
            let mut families = Families::new(program, space, budget);
            let root = families.of(patterns)?;
            Diagram::build(&Ways { families: &families, space, root }, space, budget)
        }
    }
}
