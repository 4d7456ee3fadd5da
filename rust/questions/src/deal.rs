//! The smallest deal that gives the same answers.
//!
//! At a table of nine, a question about one seat reads only that seat. The other cards are as good
//! as undealt, and every count is just multiplied by the ways to deal them. Likewise parts that are
//! only ever read together are one part, times the ways to split it.

use everyhand_runtime::binomial;

use crate::program::ExprId;
use crate::{Distribution, Kind, Pile, Program};

pub(crate) struct Deal {
    /// Its kinds have forms only for the parts that are left.
    pub pile: Pile,
    pub sizes: Vec<usize>,
    /// How many whole deals each of these stands for.
    ways: u128,
}

impl Deal {
    pub fn new(program: &Program, pile: &Pile, roots: &[ExprId], sizes: &[usize]) -> Self {
        let partition = program.partition(roots);
        let view = |part: usize| pile.drawn().map(|kind| partition[kind.forms[part]]).collect();
        let views: Vec<Vec<_>> = (0..sizes.len()).map(view).collect();
        let choose = |cards, size| binomial(cards, size).expect("a deal has under 10^38 ways");
        // Each part that is left, and its size with those that were merged into it.
        let mut kept: Vec<(usize, usize)> = Vec::new();
        let (mut unread, mut ways) = (Vec::new(), 1);
        for (part, &size) in sizes.iter().enumerate() {
            if views[part].iter().all(|&block| block == 0) {
                unread.push(size);
            } else if let Some((_, all)) = kept.iter_mut().find(|(p, _)| views[*p] == views[part]) {
                *all += size;
                ways *= choose(*all, size);
            } else {
                kept.push((part, size));
            }
        }
        let mut left = pile.size() - kept.iter().map(|&(_, size)| size).sum::<usize>();
        for size in unread {
            ways *= choose(left, size);
            left -= size;
        }
        if kept.is_empty() {
            kept.push((0, 0));
        }
        let parts: Vec<_> = kept.iter().map(|&(part, _)| part).collect();
        let sizes = kept.iter().map(|&(_, size)| size).collect();
        Self { pile: with_parts(pile, &parts), sizes, ways }
    }

    /// The same deal, with its parts in this order.
    pub fn reordered(self, parts: &[usize]) -> Self {
        let sizes = parts.iter().map(|&part| self.sizes[part]).collect();
        Self { pile: with_parts(&self.pile, parts), sizes, ways: self.ways }
    }

    /// Counts of this deal, as counts of the whole one.
    pub fn scaled(&self, mut distribution: Distribution) -> Distribution {
        for (_, draws) in &mut distribution {
            *draws *= self.ways;
        }
        distribution
    }
}

fn with_parts(pile: &Pile, parts: &[usize]) -> Pile {
    let narrowed = |kind: &Kind| {
        let mut kind = kind.clone();
        if !kind.is_held {
            kind.forms = parts.iter().map(|&part| kind.forms[part]).collect();
        }
        kind
    };
    Pile(pile.0.iter().map(narrowed).collect())
}

/// The parts that `id` reads, as bits.
pub(crate) fn parts_read(program: &Program, pile: &Pile, id: ExprId) -> u32 {
    let partition = program.partition(&[id]);
    let forms = pile.drawn().flat_map(|kind| kind.forms.iter().enumerate());
    forms.filter(|&(_, &form)| partition[form] != 0).fold(0, |parts, (part, _)| parts | 1 << part)
}
