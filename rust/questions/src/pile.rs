//! The cards to deal from.

use crate::program::{ExprId, Form};
use crate::{IndexMap, Program};

/// Cards that are alike.
#[derive(Debug, Clone)]
pub struct Kind {
    /// The position of each copy in the deck.
    pub positions: Vec<u16>,
    /// Its printed form in each part of the deal. Held cards have only one.
    pub forms: Vec<Form>,
    /// Held cards join every draw.
    pub is_held: bool,
}

/// The kinds, in ascending order of their forms.
#[derive(Debug, Clone)]
pub struct Pile(pub Vec<Kind>);

impl Pile {
    /// The same cards in as few kinds as `roots` can tell apart.
    pub(crate) fn merged(&self, program: &Program, roots: &[ExprId]) -> Self {
        let partition = program.partition(roots);
        let mut kinds: IndexMap<_, Kind> = IndexMap::default();
        for kind in &self.0 {
            let seen: Vec<_> = kind.forms.iter().map(|&form| partition[form]).collect();
            kinds
                .entry((kind.is_held, seen))
                .and_modify(|first| first.positions.extend(&kind.positions))
                .or_insert_with(|| kind.clone());
        }
        Self(kinds.into_values().collect())
    }

    /// The kinds that are not held.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = &Kind> {
        self.0.iter().filter(|kind| !kind.is_held)
    }

    /// How many cards can be drawn.
    pub(crate) fn size(&self) -> usize {
        self.drawn().map(|kind| kind.positions.len()).sum()
    }

    /// The forms of each card that can be drawn, by position.
    pub(crate) fn cards(&self) -> Vec<&[Form]> {
        let drawn = self.drawn();
        let mut cards: Vec<_> =
            drawn.flat_map(|kind| kind.positions.iter().map(move |&at| (at, kind))).collect();
        cards.sort_unstable_by_key(|&(position, _)| position);
        cards.into_iter().map(|(_, kind)| kind.forms.as_slice()).collect()
    }

    /// The form of each held card.
    pub(crate) fn held(&self) -> Vec<Form> {
        let held = self.0.iter().filter(|kind| kind.is_held);
        held.flat_map(|kind| kind.positions.iter().map(|_| kind.forms[0])).collect()
    }
}
