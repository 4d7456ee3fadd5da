//! The strength of a hand at a showdown: the category of its best five cards, then their ranks.
//!
//! A strength is a number that compares as the hands do. Its top bits hold a *level*, which is
//! higher for a stronger category. Below that come the ranks, six bits each, with larger groups
//! first and then higher ranks, so that `9s 9h Kd 4c 4d` spells 9 9 4 4 K.
//!
//! Suits matter only to a flush. So a hand is looked up once by its ranks alone, and once more for
//! each suit that has a flush. Each such [`Holding`] is worked out once, by trying every play.

use rustc_hash::FxHashMap;

use crate::category::PLAY;
use crate::evaluator::Evaluator;
use crate::{Category, Kind, Rank, Rules, Suit};

/// The most ranks that a strength spells.
const MOST_RANKS: usize = 16;
const RANK_BITS: usize = 6;
/// Past this many holdings, all are forgotten, which keeps the memory to about 20 MB.
const MOST_HOLDINGS: usize = 200_000;

/// The level of a strength is what lies above these bits.
pub const LEVEL_SHIFT: usize = MOST_RANKS * RANK_BITS;

/// The strength of cards with these ranks. `low` is the ace, if it is to count below the others.
fn spelt(level: usize, ranks: &[Rank], low: Option<Rank>) -> u128 {
    let copies = |rank: &Rank| ranks.iter().filter(|&other| other == rank).count();
    let height = |rank: &Rank| if low == Some(*rank) { 1 } else { rank.index() + 2 };
    let mut sorted: Vec<_> = ranks.iter().map(|rank| (copies(rank), height(rank))).collect();
    sorted.sort_unstable_by(|a, b| b.cmp(a));
    sorted.resize(MOST_RANKS, (0, 0));
    sorted.iter().fold(level as u128, |code, &(_, height)| code << RANK_BITS | height as u128)
}

/// The strength of cards whose level the caller has found. An ace is low where three or more
/// cards are a run only so.
pub fn strength_at_level(level: usize, cards: &[Kind], rules: &Rules) -> u128 {
    let mut ranks: Vec<_> = cards.iter().filter_map(|card| card.rank()).collect();
    ranks.sort_unstable();
    let is_low_run = ranks.split_last().is_some_and(|(top, others)| {
        let from_the_lowest = others.iter().map(|rank| rank.index()).eq(0..others.len());
        from_the_lowest && top.index() == rules.ace() && top.index() > others.len()
    });
    let plays_low = rules.low_ace && is_low_run && ranks.len() == cards.len() && ranks.len() >= 3;
    spelt(level, &ranks, ranks.last().copied().filter(|_| plays_low))
}

/// Four bits for each rank, which count its cards as far as a play can use them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Copies(u128);

impl Copies {
    #[inline]
    fn of(self, rank: Rank) -> usize {
        (self.0 >> (4 * rank.index())) as usize & 15
    }

    #[inline]
    fn add(&mut self, rank: Rank) {
        if self.of(rank) < PLAY {
            self.0 += 1 << (4 * rank.index());
        }
    }
}

/// Cards as seen by one suit, or by none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Holding {
    suited: Copies,
    off_suit: Copies,
    /// Cards of the suit that have no rank.
    rankless: usize,
    jokers: usize,
}

pub struct Ranker<'a> {
    rules: &'a Rules,
    evaluator: Evaluator<'a>,
    without_low_ace: Rules,
    known: FxHashMap<Holding, u128>,
}

impl<'a> Ranker<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            evaluator: Evaluator::new(rules),
            without_low_ace: Rules { low_ace: false, ..rules.clone() },
            known: FxHashMap::default(),
        }
    }

    /// That of the best five of these cards, or of them all if they are fewer.
    pub fn strength(&mut self, cards: &[Kind]) -> u128 {
        let (mut unsuited, mut suits, mut wilds) = (Holding::default(), [0_u16; Suit::LIMIT], 0);
        for &card in cards {
            if let Some(rank) = card.rank() {
                unsuited.off_suit.add(rank);
            }
            match card {
                Kind::Plain(_, suit) | Kind::Rankless(suit) => suits[suit.index()] += 1,
                Kind::Wild(_) => wilds += 1,
                Kind::Joker => unsuited.jokers += 1,
                Kind::Suitless(_) | Kind::Stone => {}
            }
        }
        let needed = self.rules.length().saturating_sub(wilds + unsuited.jokers);
        let mut best = self.remembered(unsuited);
        if suits.iter().any(|&cards| usize::from(cards) >= needed) {
            for suit in
                (0..).map_while(Suit::new).filter(|s| usize::from(suits[s.index()]) >= needed)
            {
                best = best.max(self.remembered(self.seen_by(suit, cards)));
            }
        }
        best
    }

    fn seen_by(&self, suit: Suit, cards: &[Kind]) -> Holding {
        let mut holding = Holding::default();
        for &card in cards {
            match card {
                Kind::Wild(rank) => holding.suited.add(rank),
                Kind::Plain(rank, own) if own == suit => holding.suited.add(rank),
                Kind::Rankless(own) if own == suit => holding.rankless += 1,
                Kind::Joker => holding.jokers += 1,
                Kind::Plain(rank, _) | Kind::Suitless(rank) if self.rules.four_fingers => {
                    holding.off_suit.add(rank);
                }
                _ => {}
            }
        }
        holding
    }

    #[inline]
    fn remembered(&mut self, holding: Holding) -> u128 {
        if let Some(&strength) = self.known.get(&holding) {
            return strength;
        }
        if self.known.len() >= MOST_HOLDINGS {
            self.known.clear();
        }
        let strength = self.best_play(holding);
        self.known.insert(holding, strength);
        strength
    }

    #[cold]
    fn best_play(&self, holding: Holding) -> u128 {
        let mut stock = vec![(Kind::Rankless(Suit::FIRST), holding.rankless)];
        for rank in self.rules.all_ranks() {
            stock.push((Kind::Plain(rank, Suit::FIRST), holding.suited.of(rank)));
            stock.push((Kind::Suitless(rank), holding.off_suit.of(rank)));
        }
        stock.retain(|&(_, copies)| copies > 0);
        // A joker can stand for any other card, so the best play has all that fit.
        let jokers = holding.jokers.min(PLAY);
        let others = stock.iter().map(|&(_, copies)| copies).sum::<usize>().min(PLAY - jokers);
        let joker_faces: Vec<_> =
            self.rules.all_ranks().map(|rank| (Kind::Plain(rank, Suit::FIRST), jokers)).collect();
        let mut best = 0;
        each_choice(&stock, others, &mut Vec::new(), &mut |play| {
            each_choice(&joker_faces, jokers, play, &mut |play| best = self.better(play, best));
        });
        best
    }

    /// The greater of `best` and the strength of this play.
    fn better(&self, play: &[Kind], best: u128) -> u128 {
        let (contained, order) = (self.evaluator.contains(play.iter().copied()), &self.rules.order);
        let place = order.iter().position(|&category| contained.contains(category));
        let place = place.expect("every order has the high card");
        let level = order.len() - place;
        if (level as u128) < best >> LEVEL_SHIFT {
            return best;
        }
        let needs_low_ace = matches!(order[place], Category::Straight | Category::StraightFlush)
            && !Evaluator::new(&self.without_low_ace)
                .contains(play.iter().copied())
                .contains(Category::Straight);
        let ranks: Vec<_> = play.iter().filter_map(|card| card.rank()).collect();
        best.max(spelt(level, &ranks, self.rules.all_ranks().last().filter(|_| needs_low_ace)))
    }
}

/// Visits `play` with each choice of `size` more cards from the stock.
fn each_choice(
    stock: &[(Kind, usize)],
    size: usize,
    play: &mut Vec<Kind>,
    visit: &mut dyn FnMut(&mut Vec<Kind>),
) {
    if size == 0 {
        return visit(play);
    }
    let before = play.len();
    for (index, &(card, copies)) in stock.iter().enumerate() {
        for taken in 1..=copies.min(size) {
            play.push(card);
            each_choice(&stock[index + 1..], size - taken, play, visit);
        }
        play.truncate(before);
    }
}
