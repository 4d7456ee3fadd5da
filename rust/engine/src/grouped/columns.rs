//! The deck as a table of counts, with a column for each rank and a row for each suit.
//!
//! Cards with a suit but no rank have a column of their own, before the ranks. A card is *plain*
//! here unless it is wild. One without a suit is in no row, like those of an untracked suit.

use std::array::from_fn;
use std::iter::{once, repeat_n};
use std::ops::Range;

use everyhand_runtime::ratio;

use crate::category::PLAY;
use crate::{Job, Kind, Rank, Rules, Suit};

/// The suits of most decks.
pub const FEW_SUITS: usize = 4;
/// With more suits, one segment could have too many assignments to list.
pub const MAX_UNLIKE_SUITS: usize = 8;

/// One segment pays while the deck has the cards for this share of the conceivable draws.
const MIN_DENSITY: f64 = 0.008;

/// The cards of one column. Suits are renumbered, so that those in use come first.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub by_suit: [usize; Suit::LIMIT],
    pub plain: usize,
    pub wild: usize,
}

impl Counts {
    pub fn len(&self) -> usize {
        self.plain + self.wild
    }

    /// The column without a rank, then one for each rank. Suits keep the job's numbers.
    fn table(kinds: impl Iterator<Item = Kind>, ranks: usize) -> Vec<Self> {
        let mut table = vec![Self::default(); 1 + ranks];
        for kind in kinds {
            let counts = &mut table[kind.rank().map_or(0, |rank| 1 + rank.index())];
            match kind {
                Kind::Plain(..) | Kind::Suitless(_) | Kind::Rankless(_) => counts.plain += 1,
                Kind::Wild(_) => counts.wild += 1,
                Kind::Joker | Kind::Stone => {}
            }
            if let Some(suit) = kind.suit() {
                counts.by_suit[suit.index()] += 1;
            }
        }
        table
    }

    fn renumbered(&self, suits: &[Suit]) -> Self {
        let by_suit = from_fn(|row| suits.get(row).map_or(0, |suit| self.by_suit[suit.index()]));
        Self { by_suit, ..*self }
    }
}

pub struct Column {
    pub rank: Option<Rank>,
    pub deck: Counts,
    pub held: Counts,
    /// The first layer with the same plain cards as this one.
    pub first_equal_layer: usize,
    /// The most plain cards of one suit: held, and in all.
    most_held: usize,
    most_plain: usize,
}

impl Column {
    fn new(rank: Option<Rank>, deck: &Counts, held: &Counts, earlier: &[Self]) -> Self {
        let plain = |counts: &Counts| (counts.plain, counts.by_suit);
        let is_equal =
            |other: &Self| plain(&other.deck) == plain(deck) && plain(&other.held) == plain(held);
        let in_all = deck.by_suit.iter().zip(held.by_suit).map(|(deck, held)| deck + held);
        Self {
            rank,
            deck: *deck,
            held: *held,
            first_equal_layer: earlier.iter().position(is_equal).unwrap_or(earlier.len()),
            most_held: held.by_suit.into_iter().fold(0, usize::max),
            most_plain: in_all.fold(0, usize::max),
        }
    }

    /// The most cards of this rank that a hand can have.
    pub fn most(&self) -> usize {
        self.deck.len() + self.held.len()
    }

    /// The most of them that can share a suit.
    pub fn most_suited(&self) -> usize {
        self.most_plain + self.deck.wild + self.held.wild
    }

    /// The cards that have no suit, held or not.
    pub fn suitless(&self) -> usize {
        let suited: usize = self.deck.by_suit.iter().chain(&self.held.by_suit).sum();
        self.deck.plain + self.held.plain - suited
    }

    /// The fewest and most plain cards that one of these suits may have when `plain` are drawn.
    pub fn amounts(&self, suits: &Range<usize>, plain: usize) -> (usize, usize) {
        let Self { deck, held, .. } = self;
        let left_out = deck.plain - plain;
        suits.clone().fold((usize::MAX, 0), |(fewest, most), suit| {
            let (copies, held) = (deck.by_suit[suit], held.by_suit[suit]);
            (fewest.min(held + copies.saturating_sub(left_out)), most.max(held + copies.min(plain)))
        })
    }

    /// The most plain cards of one suit in a hand that drew `plain`, as far as a play can use them.
    #[inline]
    pub fn most_own(&self, plain: usize) -> usize {
        (plain + self.most_held).min(self.most_plain).min(PLAY)
    }
}

pub struct Columns {
    /// The cards without a rank, if there are any, then the ranks, lowest first.
    pub layers: Vec<Column>,
    /// Ranges of two or more suits that have the very same cards, and so are interchangeable.
    pub symmetry_classes: Vec<Range<usize>>,
    /// Ranges of suits whose states are sorted together; see [`super::symmetry`].
    pub segments: Vec<Range<usize>>,
}

impl Columns {
    pub fn new(job: &Job, largest_draw: usize) -> Self {
        let deck = Counts::table(job.deck_kinds(), job.rules.ranks);
        let held = Counts::table(job.held_kinds(), job.rules.ranks);
        let profile = |suit: &Suit| -> Vec<_> {
            let copies = |counts: &Counts| counts.by_suit[suit.index()];
            deck.iter().map(copies).zip(held.iter().map(copies)).collect()
        };
        let mut suits = job.suits();
        suits.sort_by_cached_key(profile);

        let mut layers = Vec::new();
        let ranks = once(None).chain(job.rules.all_ranks().map(Some));
        for (rank, (deck, held)) in ranks.zip(deck.iter().zip(&held)) {
            if rank.is_some() || deck.len() + held.len() > 0 {
                let (deck, held) = (deck.renumbered(&suits), held.renumbered(&suits));
                layers.push(Column::new(rank, &deck, &held, &layers));
            }
        }

        let mut start = 0;
        let runs = suits.chunk_by(|left, right| profile(left) == profile(right)).map(|run| {
            start += run.len();
            start - run.len()..start
        });
        let (mut symmetry_classes, suits): (Vec<_>, _) = (runs.collect(), suits.len());
        // One segment is faster unless most of its assignments have a count of zero. They do when
        // the suits have many gaps, or are many and have few cards each or are all tracked at once.
        let suited = job.deck_kinds().filter_map(Kind::suit).count();
        let one_segment = match suits {
            ..=FEW_SUITS => density(&layers, suits, largest_draw) >= MIN_DENSITY,
            _ => suits <= MAX_UNLIKE_SUITS && largest_draw <= 12 && suited >= 10 * suits,
        };
        let segments =
            if one_segment { once(0..suits).collect() } else { symmetry_classes.clone() };
        symmetry_classes.retain(|run| run.len() > 1);
        Self { layers, symmetry_classes, segments }
    }

    /// A layer for each of the `counts`: the cards without a rank, then each rank. Nothing is held,
    /// and no symmetry is sought.
    pub fn plainly(counts: impl Iterator<Item = Counts>, rules: &Rules) -> Self {
        let ranks = once(None).chain(rules.all_ranks().map(Some));
        let column = |(rank, deck)| Column::new(rank, &deck, &Counts::default(), &[]);
        let layers = ranks.zip(counts).map(column).collect();
        Self { layers, symmetry_classes: Vec::new(), segments: Vec::new() }
    }

    /// The wilds that can be drawn in `layer` and after.
    pub fn wilds_from(&self, layer: usize) -> usize {
        self.layers[layer..].iter().map(|column| column.deck.wild).sum()
    }

    /// Whether some segment has unlike suits, so that a key may have several assignments.
    pub fn has_assignments(&self) -> bool {
        self.segments.iter().any(|run| run.len() > 1 && !self.symmetry_classes.contains(run))
    }

    /// The plain cards that are held in `layer` and after.
    pub fn held_from(&self, layer: usize) -> usize {
        self.layers[layer..].iter().map(|column| column.held.plain).sum()
    }

    /// The plain cards that can be drawn in `layer` and after.
    pub fn plain_from(&self, layer: usize) -> usize {
        self.layers[layer..].iter().map(|column| column.deck.plain).sum()
    }
}

/// The chance that the deck has a card for each of `cards` random picks of a suit and a rank in use.
fn density(layers: &[Column], suits: usize, cards: usize) -> f64 {
    let used = layers.iter().filter(|column| column.deck.plain > 0);
    let kinds = used.clone().flat_map(|column| column.deck.by_suit).filter(|&copies| copies > 0);
    let share = ratio(kinds.count(), (suits * used.count()).max(1));
    repeat_n(share, cards).product()
}
