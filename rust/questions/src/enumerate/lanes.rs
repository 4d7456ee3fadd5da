//! The inner combinations, and what each measure sees of them.

use everyhand_runtime::binomial;
use smallvec::SmallVec;

use super::draws;
use crate::program::{ExprId, Form};
use crate::{IndexMap, IndexSet, Program, narrow};

/// The lanes that are worked on together: a plane of them takes 1 KB.
pub const BLOCK: usize = 1 << 13;
const MOST_LANES: u128 = 300_000;

pub struct Lanes {
    cards: usize,
    /// The largest part of the deal, which the inner cards belong to.
    pub part: usize,
    inner: usize,
    /// The other cards of that part.
    pub outer: usize,
    other_parts: Vec<usize>,
}

fn choose(n: usize, k: usize) -> usize {
    binomial(n, k).and_then(|ways| ways.try_into().ok()).expect("there are few lanes")
}

impl Lanes {
    pub fn new(cards: usize, deal: &[usize]) -> Self {
        let part = (0..deal.len()).max_by_key(|&part| deal[part]).expect("a deal has a part");
        let fits = |&inner: &usize| binomial(cards, inner).is_some_and(|lanes| lanes <= MOST_LANES);
        let inner = (0..=deal[part]).take_while(fits).last().unwrap_or(0);
        let mut other_parts = deal.to_vec();
        let outer = other_parts.remove(part) - inner;
        Self { cards, part, inner, outer, other_parts }
    }

    /// How many lanes have only cards below this one.
    pub fn below(&self, card: usize) -> usize {
        choose(card, self.inner)
    }

    pub fn count(&self) -> usize {
        self.below(self.cards - self.outer)
    }

    /// Each block with each lowest outer card, the longest prefix first.
    pub fn tasks(&self) -> std::vec::IntoIter<(usize, usize)> {
        let first = if self.outer == 0 { self.cards } else { self.inner };
        let tasks = |block: usize| {
            let lowest = (first..=self.cards - self.outer).rev();
            lowest.filter(move |&card| self.below(card) > block * BLOCK).map(move |c| (block, c))
        };
        (0..self.count().div_ceil(BLOCK)).flat_map(tasks).collect::<Vec<_>>().into_iter()
    }

    /// How often a block meets a choice of outer cards.
    pub fn passes(&self) -> f64 {
        let others = draws(self.cards - self.outer, &self.other_parts);
        let own = |lowest: usize| match self.outer {
            0 => 1.0,
            outer => draws(self.cards - lowest - 1, &[outer - 1]),
        };
        self.tasks().map(|(_, lowest)| own(lowest) * others).sum()
    }

    /// For each card, the lanes of a block that hold it.
    pub fn holding(&self, block: usize) -> Vec<Vec<u64>> {
        let mut planes = vec![vec![0; BLOCK / 64]; self.cards];
        let subsets: Vec<Vec<_>> =
            (0..=self.inner).map(|k| (0..self.cards).map(|n| choose(n, k)).collect()).collect();
        for lane in 0..(self.count() - block * BLOCK).min(BLOCK) {
            let mut number = block * BLOCK + lane;
            for subsets in subsets[1..].iter().rev() {
                let card = subsets.partition_point(|&before| before <= number) - 1;
                number -= subsets[card];
                planes[card][lane / 64] |= 1 << (lane % 64);
            }
        }
        planes
    }
}

/// Cards as one measure sees them, in order and without those that it ignores.
pub type Seen = SmallVec<[u32; 8]>;

/// What one measure can tell apart.
pub struct View {
    pub measure: ExprId,
    /// For each form, the first one that looks the same, unless the measure ignores it.
    stand_ins: Vec<Option<u32>>,
    /// What the measure sees in each lane, as an index in `inner`.
    pub lanes: Vec<u32>,
    pub inner: IndexSet<Seen>,
}

impl View {
    pub fn new(program: &Program, measure: ExprId, cards: &[&[Form]], lanes: &Lanes) -> Self {
        let mut firsts = IndexMap::default();
        let stand_in = |(form, block): (Form, usize)| {
            (block != 0).then(|| *firsts.entry(block).or_insert(narrow(form)))
        };
        let stand_ins: Vec<_> =
            program.partition(&[measure]).into_iter().enumerate().map(stand_in).collect();
        // The combinations of one more card are those below each card in turn, and that card.
        let (mut numbers, mut inner) = (vec![0], IndexSet::from_iter([Seen::new()]));
        for size in 1..=lanes.inner {
            let (mut longer, mut longer_inner) = (Vec::new(), IndexSet::default());
            let usable = cards.len() - lanes.outer - (lanes.inner - size);
            for (top, forms) in cards.iter().enumerate().take(usable) {
                let mut known = vec![None; inner.len()];
                longer.extend(numbers[..choose(top, size - 1)].iter().map(|&number: &u32| {
                    *known[number as usize].get_or_insert_with(|| {
                        let mut seen = inner[number as usize].clone();
                        seen.extend(stand_ins[forms[lanes.part]]);
                        seen.sort_unstable();
                        narrow(longer_inner.insert_full(seen).0)
                    })
                }));
            }
            (numbers, inner) = (longer, longer_inner);
        }
        Self { measure, stand_ins, lanes: numbers, inner }
    }

    pub fn see(&self, forms: &[Form]) -> Seen {
        let mut seen: Seen = forms.iter().filter_map(|&form| self.stand_ins[form]).collect();
        seen.sort_unstable();
        seen
    }
}
