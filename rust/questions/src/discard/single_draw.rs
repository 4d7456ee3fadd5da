//! Questions with one draw to come: the deal, or what follows a single discard.

use everyhand_engine::discard::{Choice, ranked};
use everyhand_runtime::{Control, ratio};

use super::cards::MergedCards;
use super::{Round, trivial_answer};
use crate::program::ExprId;
use crate::{Error, Expr, Pile, Query, Result, UNDEFINED, grouped};

/// The best choices, ranked. `limit` is the most work for all of them, as in [`grouped::count`].
#[expect(clippy::cast_precision_loss, reason = "the result is a probability")]
pub fn count(round: &Round, target: ExprId, limit: u64, control: &Control) -> Result<Vec<Choice>> {
    let cards = MergedCards::new(round, target);
    if let Some(answer) = trivial_answer(&cards, 1, control)? {
        return Ok(answer);
    }
    let mut program = round.program.clone();
    let query = [Query { given: program.exprs.len(), answers: vec![target] }];
    program.exprs.push(Expr::Constant(1));
    let discards = cards.first_discards();
    let choices = control.map(&discards, Vec::len, |thrown| {
        let draw = [vec![cards.refill(cards.hand.len() - thrown.len(), cards.pile_size)]];
        let control = control.subtask(ratio(1, discards.len()));
        let limit = (limit / discards.len() as u64, &control);
        let found = grouped::count(&program, &without(round.pile, thrown), &query, &draw, limit)?;
        let (mut made, mut total) = (0, 0);
        for (answers, draws) in &found[0][0] {
            if answers[0] == UNDEFINED {
                return Err(Error::Undefined);
            }
            if answers[0] != 0 {
                made += draws;
            }
            total += draws;
        }
        Ok(Choice::exact(thrown.clone(), made as f64 / total as f64))
    })?;
    Ok(ranked(choices, round.top))
}

fn without(pile: &Pile, thrown: &[usize]) -> Pile {
    let mut kinds = pile.0.clone();
    for kind in kinds.iter_mut().filter(|kind| kind.is_held) {
        kind.positions.retain(|&place| !thrown.contains(&place.into()));
    }
    kinds.retain(|kind| !kind.positions.is_empty());
    Pile(kinds)
}
