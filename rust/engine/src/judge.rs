//! Judges one hand at a time, with all thirteen ranks side by side in a word.

#![expect(
    clippy::inline_always,
    clippy::range_plus_one,
    reason = "the code is specialised for hands without jokers"
)]

use crate::category::PLAY;
use crate::rules::RUNGS;
use crate::{Card, Category, CategorySet, Rank, Rules, Suit};

/// Bit `r` stands for the rank of index `r`.
type Ranks = u16;

const ALL_RANKS: Ranks = (1 << Rank::COUNT) - 1;
const ROYAL_RANKS: Ranks = ALL_RANKS >> Rank::TEN.index() << Rank::TEN.index();

/// Rank counts in unary: for each `n`, the ranks of which there are at least `n` cards.
#[derive(Clone, Copy, Default)]
struct Levels {
    /// Sixteen bits each for one to four cards.
    lower: u64,
    five: u64,
}

impl Levels {
    #[inline]
    fn add(&mut self, face: Face) {
        self.five |= self.lower >> 48 & face.rank;
        self.lower |= (self.lower << 16 | 0xFFFF) & face.rank;
    }

    /// The ranks that `helpers` more cards would bring to `size`.
    #[expect(clippy::cast_possible_truncation, reason = "picks one field")]
    #[inline]
    fn reach(&self, size: usize, helpers: usize) -> Ranks {
        match size.saturating_sub(helpers) {
            0 => ALL_RANKS,
            PLAY => self.five as Ranks,
            count => (self.lower >> (16 * (count - 1))) as Ranks,
        }
    }

    #[inline]
    fn present(&self) -> Ranks {
        self.reach(1, 0)
    }
}

/// A card, laid out so that adding it to a hand takes no branch.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// Sixteen bits for each suit. Jokers are counted here too.
    suits: u128,
    /// The rank's bit, in each field of [`Levels`].
    rank: u64,
    jokers: usize,
}

impl Face {
    const EVERY_SUIT: u128 = u128::MAX / 0xFFFF;

    pub fn new(card: Card) -> Self {
        let suits = match card {
            Card::Plain(_, suit) => 1 << (16 * suit.index()),
            Card::Wild(_) | Card::Joker => Self::EVERY_SUIT,
            Card::Stone => 0,
        };
        let rank = card.rank().map_or(0, |rank| 0x0001_0001_0001_0001 << rank.index());
        Self { suits, rank, jokers: usize::from(card == Card::Joker) }
    }
}

/// Tells which categories a hand contains.
pub struct Judge<'a> {
    rules: &'a Rules,
    /// Multiplied by the ace's bit, this is its low rung.
    low_ace: u16,
    /// Added to the suit counts, this carries into the top bit of each suit that has a flush.
    flush_carry: u128,
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            low_ace: rules.low_ace_rung().map_or(0, |rung| 1 << rung),
            flush_carry: Face::EVERY_SUIT * (0x8000 - rules.length() as u128),
        }
    }

    pub fn contains(&self, cards: impl Iterator<Item = Card> + Clone) -> CategorySet {
        self.faces_contain(&cards.map(|card| Face::new(self.rules.as_played(card))))
    }

    /// The jokers that these ranks need to be a straight.
    pub(crate) fn straight_lacks(&self, ranks: Ranks) -> usize {
        (0..PLAY).find(|&jokers| self.has_run(self.rungs(ranks), None, jokers)).unwrap_or(PLAY)
    }

    #[inline(always)]
    pub(crate) fn faces_contain(
        &self,
        faces: &(impl Iterator<Item = Face> + Clone),
    ) -> CategorySet {
        let (mut all, mut suits, mut jokers) = (Levels::default(), self.flush_carry, 0);
        for face in faces.clone() {
            all.add(face);
            suits += face.suits;
            jokers += face.jokers;
        }
        // The literal lets the compiler fold away every loop over jokers.
        let mut found =
            if jokers == 0 { self.by_rank(&all, 0) } else { self.by_rank(&all, jokers.min(PLAY)) };
        let flushes = suits & Face::EVERY_SUIT << 15;
        if flushes != 0 {
            for suit in (0..Suit::COUNT).filter(|suit| flushes >> (16 * suit + 15) & 1 == 1) {
                let suited = faces.clone().filter(|face| face.suits >> (16 * suit) & 1 == 1);
                self.add_flush(&mut found, &all, suited, jokers.min(PLAY));
            }
        }
        found
    }

    #[inline(always)]
    fn by_rank(&self, all: &Levels, jokers: usize) -> CategorySet {
        let two_groups = |big, small| {
            (0..=jokers)
                .any(|spent| are_apart(all.reach(big, spent), all.reach(small, jokers - spent)))
        };
        let mut found = CategorySet::default();
        found.insert_if(Category::HighCard, true);
        found.insert_if(Category::Pair, all.reach(2, jokers) != 0);
        found.insert_if(Category::ThreeOfAKind, all.reach(3, jokers) != 0);
        found.insert_if(Category::FourOfAKind, all.reach(4, jokers) != 0);
        found.insert_if(Category::FiveOfAKind, all.reach(5, jokers) != 0);
        found.insert_if(Category::TwoPair, two_groups(2, 2));
        found.insert_if(Category::FullHouse, two_groups(3, 2));
        found.insert_if(Category::Straight, self.has_run(self.rungs(all.present()), None, jokers));
        found
    }

    /// Adds what one suit makes, given that it has a flush.
    #[inline(never)]
    fn add_flush(
        &self,
        found: &mut CategorySet,
        all: &Levels,
        faces: impl Iterator<Item = Face>,
        jokers: usize,
    ) {
        let (mut suited, mut royals) = (Levels::default(), jokers);
        for face in faces {
            suited.add(face);
            royals += usize::from(face.rank & u64::from(ROYAL_RANKS) != 0);
        }
        let strays = self.rules.strays();
        let group =
            |size, jokers, strays| all.reach(size, jokers) & suited.reach(size, jokers + strays);
        let house = |spent, stray| {
            are_apart(group(3, spent, stray), group(2, jokers - spent, strays - stray))
        };
        let run =
            |any, suited| self.has_run(suited, self.rules.four_fingers.then_some(any), jokers);

        found.insert_if(Category::Flush, true);
        found.insert_if(Category::FlushFive, group(5, jokers, strays) != 0);
        if found.contains(Category::FullHouse) {
            let made = (0..=jokers).any(|spent| (0..=strays).any(|stray| house(spent, stray)));
            found.insert_if(Category::FlushHouse, made);
        }
        // A run with a stray has three suited cards, and the flush's fourth completes the play.
        if found.contains(Category::Straight)
            && run(self.rungs(all.present()), self.rungs(suited.present()))
        {
            found.insert_if(Category::StraightFlush, true);
            let high = |levels: &Levels| (levels.present() & ROYAL_RANKS) << 1;
            found.insert_if(
                Category::RoyalFlush,
                royals >= self.rules.length() && run(high(all), high(&suited)),
            );
        }
    }

    #[inline]
    fn rungs(&self, ranks: Ranks) -> u16 {
        ranks << 1 | ((ranks >> Rank::ACE.index()) * self.low_ace)
    }

    /// Whether there is a run on `rungs`, helped by jokers and by one card on a `stray` rung.
    ///
    /// A joker may stand on any rung: where it extends a run past the ranks allowed, it could
    /// extend the other end or fill a gap instead.
    #[inline(always)]
    fn has_run(&self, rungs: u16, stray: Option<u16>, jokers: usize) -> bool {
        const LADDER: u16 = (1 << RUNGS) - 1;
        let jump = if self.rules.shortcut { 2 } else { 1 };
        // By jokers spent: the rungs that would extend a run without, and with, a stray.
        let mut next = [(LADDER, LADDER); PLAY + 1];
        let mut ends = 0;
        for _ in 0..self.rules.length() {
            for spent in (0..jokers + 1).rev() {
                let (pure, mixed) = next[spent];
                let by_joker = if spent > 0 { next[spent - 1] } else { (0, 0) };
                let pure_ends = pure & rungs | by_joker.0;
                let mixed_ends =
                    stray.map_or(pure_ends, |stray| mixed & rungs | pure & stray | by_joker.1);
                let climb = |ends: u16| (ends << 1 | ends << jump) & LADDER;
                next[spent] = (climb(pure_ends), climb(mixed_ends));
                if spent == jokers {
                    ends = mixed_ends;
                }
            }
        }
        ends != 0
    }
}

/// Whether one rank can be taken from each set, and not the same one.
#[expect(clippy::needless_bitwise_bool, reason = "a branch here would be unpredictable")]
#[inline]
fn are_apart(first: Ranks, second: Ranks) -> bool {
    let either = first | second;
    (first != 0) & (second != 0) & (either & either.wrapping_sub(1) != 0)
}
