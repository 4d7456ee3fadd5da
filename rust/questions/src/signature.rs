//! A digest of an expression, by which its symmetries are found.
//!
//! The order of sums, maxima and alternatives is lost in it, so `flush` has the same signature
//! whichever suit comes first. A strength's has no faces, so it cannot judge a swap of ranks.

use crate::keys::{self, Key, digest};
use crate::program::{Among, ExprId, Form, Pattern};
use crate::{Expr, IndexMap, Measure, Op, Program};

/// The same for two renamings of the forms only if each root is the same function under both.
pub fn signature(program: &Program, roots: &[ExprId], names: &[usize]) -> Vec<u128> {
    let name = |form: Form| keys::key(0, names[form]);
    let classes: Vec<_> = program
        .classes
        .iter()
        .map(|forms| keys::sum(forms.iter().map(|&form| name(form))))
        .collect();
    let mut signatures = vec![0; program.exprs.len()];
    // For a chain of sums, minima or maxima: the sum of its terms' signatures.
    let mut chains: Vec<Option<(Op, Key)>> = vec![None; program.exprs.len()];
    for id in program.needed(roots, true) {
        let group = |&group: &usize| {
            let ways = program.groups[group].iter().map(|way| {
                let takes = way.takes.iter().map(|&(n, class)| digest([n as Key, classes[class]]));
                let condition = way.condition.map_or(0, |condition| signatures[condition]);
                digest([keys::sum(takes), way.set_rank.is_some().into(), condition])
            });
            digest([keys::sum(ways)])
        };
        let any_of = |patterns: &Vec<Pattern>| {
            keys::sum(patterns.iter().map(|pattern| digest([keys::sum(pattern.iter().map(group))])))
        };
        signatures[id] = match &program.exprs[id] {
            Expr::Constant(value) => digest([0, value.cast_unsigned()]),
            Expr::Apply(op @ (Op::Add | Op::Min | Op::Max), operands) => {
                let terms = keys::sum(operands.iter().map(|&operand| match chains[operand] {
                    Some((inner, terms)) if inner == *op => terms,
                    _ => signatures[operand],
                }));
                chains[id] = Some((*op, terms));
                digest([1, *op as Key, terms])
            }
            Expr::Apply(op, operands) => {
                digest([1, *op as Key, digest(operands.iter().map(|&operand| signatures[operand]))])
            }
            Expr::Measure(Measure::Sum { values, top }) => {
                let cells = values.iter().enumerate().filter_map(|(form, &value)| {
                    Some(digest([name(form), i128::from(value?).cast_unsigned()]))
                });
                digest([2, *top as Key, keys::sum(cells)])
            }
            Expr::Measure(Measure::Groups { keys: cells, statistic }) => {
                let mut groups = IndexMap::<usize, Key>::default();
                for (form, key) in
                    cells.iter().enumerate().filter_map(|(f, key)| Some((f, (*key)?)))
                {
                    let group = groups.entry(key).or_default();
                    *group = group.wrapping_add(name(form));
                }
                digest([3, *statistic as Key, keys::sum(groups.values().map(|&g| digest([g])))])
            }
            Expr::Measure(Measure::Has(lists)) => digest([4, digest(lists.iter().map(any_of))]),
            Expr::Measure(Measure::Ways(patterns)) => digest([5, any_of(patterns)]),
            Expr::Measure(Measure::Strength { among, order }) => {
                let cards = match among {
                    Among::Class(class) => classes[*class],
                    Among::Patterns(patterns) => any_of(patterns),
                };
                digest([6, cards, digest(order.iter().map(|&test| signatures[test]))])
            }
        };
    }
    roots.iter().map(|&root| signatures[root]).collect()
}
