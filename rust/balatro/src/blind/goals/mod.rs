//! What a hand can play now and draw to, and what the deck says of the cards to come.

mod finder;

use smallvec::SmallVec;

use super::affinity::{Affinity, Ties};
use super::game::Game;
use super::{Move, Round};
use crate::best::{Measure, Search};
use crate::build::Boss;
use crate::card::{ACE, Id};
use crate::category::{CATEGORIES, Category};
use crate::draws::without;
use crate::effect::ALL_HELD_BLACK;
use crate::score::{Hand, LARGEST_PLAY, Scorer};
use crate::{draws, real};

/// The draws ahead for which a goal's chances are known.
pub const DRAWS_AHEAD: usize = 4;
pub const PLAYS_WEIGHED: usize = 4;
const RANKS: usize = ACE as usize + 1;
/// In place of a suit.
const ANY: usize = 4;

/// A bit for each place in the hand.
pub type Mask = u64;

#[derive(Debug, Clone, Copy)]
pub struct Made {
    pub cards: Mask,
    pub category: Category,
    pub score: f64,
    /// The promise of the cards that it leaves, for the best few plays.
    pub rest: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub keep: Mask,
    /// The same for goals that differ only in the cards held beside them.
    pub number: usize,
    pub category: Category,
    pub score: f64,
    /// What the kept cards score if nothing comes.
    pub fallback: f64,
    /// For each draw, the chance that it completes the goal if the earlier ones did not.
    pub hits: [f32; DRAWS_AHEAD],
    /// The cards in the first draw.
    pub drawn: usize,
    /// The chance that the first draw completes it, for each number of cards.
    pub first_hits: [f32; LARGEST_PLAY + 1],
}

#[derive(Default, Clone)]
pub struct Prospects {
    /// Best first.
    pub made: SmallVec<[Made; 24]>,
    pub goals: SmallVec<[Goal; 16]>,
    /// The cards that act while held.
    pub held: Mask,
    pub work: usize,
}

impl Goal {
    /// Roughly its chance, with a draw or two to spend.
    fn likelihood(&self) -> f64 {
        f64::from(1.0 - (1.0 - self.hits[0]) * (1.0 - 0.5 * self.hits[1]))
    }
}

impl Prospects {
    /// What the hand may expect to score.
    pub fn promise(&self) -> f64 {
        let drawing =
            |goal: &Goal| goal.fallback + goal.likelihood() * (goal.score - goal.fallback);
        self.goals.iter().map(drawing).fold(self.made.first().map_or(0.0, |m| m.score), f64::max)
    }

    /// What it may expect to score with each category, if no other counted.
    pub fn promises(&self) -> [f64; CATEGORIES] {
        let drawing = self.goals.iter().map(|goal| (goal.category, goal.likelihood() * goal.score));
        let mut best = [0.0; CATEGORIES];
        for (category, score) in self.made.iter().map(|m| (m.category, m.score)).chain(drawing) {
            best[category] = score.max(best[category]);
        }
        best
    }
}

/// What a goal still needs.
enum Need<'a> {
    /// So many of these outs.
    Some { outs: usize, missing: usize },
    /// For any of these pairs, one of each.
    Both(&'a [(usize, usize)]),
    /// One of these outs, or any pair among the new cards.
    Pair { outs: usize },
}

/// What is the same for every hand of a round.
pub struct Deck {
    /// By id: how much the card adds to a play, from 0 to 1, and whether it acts while held.
    worth: Vec<f64>,
    acts_held: Vec<bool>,
    pub affinity: Affinity,
    /// A card of middling worth, by suit and rank.
    typical: [[Option<Id>; RANKS]; ANY + 1],
    /// For each suit, cards of different ranks, from the middling outwards.
    suited: [Vec<Id>; ANY],
    typical_held: Option<Id>,
    /// The cards that score far more than the others on their own.
    is_prized: Vec<bool>,
    typical_prized: Option<Id>,
    /// The ranks of each straight.
    straights: Vec<u16>,
    /// The chance that two cards have the same rank.
    pairing: f64,
    choose: Vec<[f64; LARGEST_PLAY * DRAWS_AHEAD + 1]>,
}

fn rank_of(scorer: &Scorer, id: Id) -> usize {
    scorer.card(id).card.shown_rank().into()
}

/// The suits that a card counts as, and `ANY`.
fn suits_of(scorer: &Scorer, id: Id) -> impl Iterator<Item = usize> + use<> {
    let suits = scorer.card(id).shape.suits;
    (0..ANY).filter(move |suit| suits >> (4 * suit) & 1 == 1).chain([ANY])
}

pub fn places(mask: Mask) -> impl Iterator<Item = usize> {
    let next = |mask: &Mask| Some(mask & mask.wrapping_sub(1));
    std::iter::successors(Some(mask), next)
        .take_while(|&mask| mask != 0)
        .map(|mask| mask.trailing_zeros() as usize)
}

pub fn cards_at(hand: &[Id], mask: Mask) -> Hand {
    places(mask).map(|at| hand[at]).collect()
}

pub fn size(mask: Mask) -> usize {
    mask.count_ones() as usize
}

impl Deck {
    pub fn new(round: &Round, scorer: &Scorer) -> Self {
        let ids = || (0..).take(scorer.cards.len());
        let alone = |id: Id| {
            let play = scorer.play(&round.state, &[id], round.pile()).with_all_scoring(&[id]);
            scorer.average(&round.state, &play, &[]).0.min(1e300)
        };
        let alone: Vec<_> = ids().map(alone).collect();
        let (least, most) =
            alone.iter().fold((f64::MAX, 0.0_f64), |(a, b), &x| (a.min(x), b.max(x)));
        let worth: Vec<_> =
            alone.iter().map(|score| (score - least) / (most - least + 1.0)).collect();
        let acts_held: Vec<_> = scorer
            .cards
            .iter()
            .map(|card| {
                card.held.steps.iter().any(|s| !s.is_special && s.gain.on_mult() != (false, false))
            })
            .collect();
        let mut by_worth = round.unseen.clone();
        by_worth.sort_by(|a, b| worth[usize::from(*a)].total_cmp(&worth[usize::from(*b)]));
        let those = |is_one: &dyn Fn(Id) -> bool| -> Vec<_> {
            by_worth.iter().copied().filter(|&id| is_one(id)).collect()
        };
        let middling = |is_one: &dyn Fn(Id) -> bool| {
            let cards = those(is_one);
            cards.get(cards.len() / 2).copied()
        };
        let has_suit = |id, suit| suits_of(scorer, id).any(|own| own == suit);
        let usual = middling(&|_| true).map_or(0.0, |id| alone[usize::from(id)]);
        let is_prized: Vec<_> = alone.iter().map(|&score| score > 1.6 * usual).collect();
        let suited = |suit| {
            let (mut cards, mut picked) = (those(&|id| has_suit(id, suit)), Vec::new());
            while !cards.is_empty() {
                let card = cards[cards.len() / 2];
                cards.retain(|&other| rank_of(scorer, other) != rank_of(scorer, card));
                picked.push(card);
            }
            picked
        };
        let is_straight = |&ranks: &u16| {
            ranks.count_ones() as usize == scorer.rules.run_length()
                && scorer.rules.straight(ranks) != 0
        };
        let straights: Vec<_> = (0..1 << 13).map(|ranks| ranks << 2).filter(is_straight).collect();
        let copies = |rank| real(those(&|id| rank_of(scorer, id) == rank).len());
        let cards = real(round.unseen.len().max(2));
        Self {
            typical: std::array::from_fn(|suit| {
                std::array::from_fn(|rank| {
                    middling(&|id| rank_of(scorer, id) == rank && has_suit(id, suit))
                })
            }),
            suited: std::array::from_fn(suited),
            typical_held: middling(&|id| acts_held[usize::from(id)]),
            typical_prized: middling(&|id| is_prized[usize::from(id)]),
            affinity: Affinity::new(worth.clone(), &straights),
            straights,
            pairing: (2..RANKS).map(|rank| copies(rank) * (copies(rank) - 1.0)).sum::<f64>()
                / (cards * (cards - 1.0)),
            // A sample hand's face-down cards are in its pile as well.
            choose: (0..=round.unseen.len() + super::LARGEST_HAND)
                .map(|n| std::array::from_fn(|k| draws::ways(n, k)))
                .collect(),
            worth,
            acts_held,
            is_prized,
        }
    }

    /// The chance of what is needed, within so many cards.
    fn chance(&self, need: &Need, unseen: usize, drawn: usize) -> f64 {
        let drawn = drawn.min(unseen);
        let (choose, all) = (&self.choose, 1.0 / self.choose[unseen][drawn]);
        let none = |outs: usize| choose[unseen - outs.min(unseen)][drawn] * all;
        match *need {
            Need::Some { outs, missing } => {
                let exactly =
                    |hits: usize| choose[outs][hits] * choose[unseen - outs][drawn - hits];
                1.0 - (0..missing.min(drawn + 1)).map(exactly).sum::<f64>() * all
            }
            // The pairs share ranks, so they fail together more often than by chance.
            Need::Both(pairs) => pairs.iter().zip([1.0].into_iter().chain([0.8; 8])).fold(
                0.0,
                |any, (&(a, b), share)| {
                    any + (1.0 - any) * share * (1.0 - none(a) - none(b) + none(a + b))
                },
            ),
            Need::Pair { outs } => {
                let no_pair: f64 = (1..drawn.min(LARGEST_PLAY + 3))
                    .map(|at| (1.0 - real(at) * self.pairing).max(0.0))
                    .product();
                1.0 - none(outs) * no_pair
            }
        }
    }

    /// The best play with any spare cards that do no harm, and its score.
    pub fn best_play(&self, game: &Game, prospects: &Prospects) -> (f64, Move) {
        let (scorer, hand) = (&*game.scorers.of(&game.state), &game.hand[..]);
        let Some(&made) = prospects.made.first() else {
            return (
                0.0,
                Move {
                    is_play: true,
                    face_down: game.face_down.len().min(LARGEST_PLAY),
                    ..Move::default()
                },
            );
        };
        let own = cards_at(hand, made.cards);
        let spare = self
            .spare_order(game, scorer, &self.affinity.ties(scorer, hand), made.cards, 0)
            .into_iter();
        let spare = spare.filter(|&at| {
            prospects.held >> at & 1 == 0 || scorer.kickers_matter || game.forced == Some(hand[at])
        });
        let mut search = Search::new(scorer, &game.state, game.pile.len(), Measure::Average);
        let (score, played) =
            padded(&mut search, game, &own, spare.map(|at| hand[at]), &without(hand, &own));
        let mut choice = Move::default();
        search.improve(&played, &without(hand, &played), &mut -1.0, |play, held| {
            choice = Move::play(play, &played, held);
        });
        (score, choice)
    }

    /// The places outside `keep` and `played`, from the card that is least worth keeping.
    pub fn spare_order(
        &self,
        game: &Game,
        scorer: &Scorer,
        ties: &Ties,
        played: Mask,
        keep: Mask,
    ) -> SmallVec<[usize; 16]> {
        let hand = &game.hand[..];
        let forced =
            hand.iter().position(|&id| game.forced == Some(id)).filter(|at| played >> at & 1 == 0);
        let mut order: SmallVec<_> = forced.into_iter().collect();
        let left = ((1 << hand.len()) - 1) & !played & !forced.map_or(0, |at| 1 << at);
        let worth = |at: usize| {
            let is_black = scorer.wanted & ALL_HELD_BLACK != 0 && scorer.is_black(hand[at]);
            let is_high =
                if scorer.has_fist { scorer.card(hand[at]).card.rank_chips() } else { 0.0 };
            let acts = self.acts_held[usize::from(hand[at])];
            (
                ties.added(at, left)
                    + is_high
                    + 20.0 * f64::from(is_black)
                    + 40.0 * f64::from(acts),
                at,
            )
        };
        let mut spare: SmallVec<[_; 16]> = places(left & !keep).map(worth).collect();
        while let Some(least) = (0..spare.len()).min_by(|&a, &b| spare[a].0.total_cmp(&spare[b].0))
        {
            let (_, place) = spare.swap_remove(least);
            spare.iter_mut().for_each(|(worth, at)| *worth -= ties.added(*at, 1 << place));
            order.push(place);
        }
        order
    }
}

/// The cards with as many of `spare` as do no harm: the best score, and the most cards for it.
pub fn padded(
    search: &mut Search,
    game: &Game,
    cards: &[Id],
    spare: impl Iterator<Item = Id>,
    rest: &[Id],
) -> (f64, Hand) {
    let (scorer, mut played) = (search.scorer, Hand::from_slice(cards));
    let category = scorer.play(&game.state, cards, 0).category;
    let mut least = cards.len();
    for card in spare {
        if played.len() == LARGEST_PLAY {
            break;
        }
        played.push(card);
        if game.forced == Some(card) && !played[..played.len() - 1].contains(&card) {
            least = played.len();
        } else if scorer.play(&game.state, &played, 0).category != category
            && scorer.boss != Some(Boss::Psychic)
        {
            played.pop();
        }
    }
    let (mut best, mut length) = (-1.0, least);
    for size in (least..=played.len()).rev() {
        let held =
            if scorer.reads_held { without(rest, &played[cards.len()..size]) } else { Hand::new() };
        search.improve(&played[..size], &held, &mut best, |_, _| length = size);
        if !scorer.counts_kickers() {
            break;
        }
    }
    played.truncate(length);
    (best, played)
}
