//! What a hand can play now, and what it can draw to.
//!
//! The patterns are those of the categories. What each is worth comes from scoring it, with a
//! typical card in the place of each that is missing.

use smallvec::SmallVec;

use super::affinity::Affinity;
use super::game::Game;
use super::policy::single;
use super::{Round, SERPENT_DRAW};
use crate::best::{Measure, Pick, Search};
use crate::build::Boss;
use crate::card::{ACE, Id};
use crate::effect::ALL_HELD_BLACK;
use crate::score::{Hand, LARGEST_PLAY, Scorer};
use crate::{draws, real};

/// The draws ahead for which a goal's chances are known.
pub const DRAWS_AHEAD: usize = 4;
pub const PLAYS_WEIGHED: usize = 4;
/// A goal that is less likely after two draws is not worth scoring.
const LEAST_CHANCE: f64 = 0.06;
const RANKS: usize = ACE as usize + 1;
/// In place of a suit.
const ANY: usize = 4;
const STRAIGHT_FLUSH: usize = 8;

/// A bit for each place in the hand.
pub type Mask = u64;

#[derive(Debug, Clone, Copy)]
pub struct Made {
    pub cards: Mask,
    pub score: f64,
    /// The promise of the cards that it leaves, for the best few plays.
    pub rest: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub keep: Mask,
    pub score: f64,
    /// What the kept cards score if nothing comes.
    pub fallback: f64,
    /// For each draw, the chance that it completes the goal if the earlier ones did not.
    pub hits: [f32; DRAWS_AHEAD],
    /// The cards in the first draw.
    pub drawn: usize,
}

#[derive(Default, Clone)]
pub struct Prospects {
    /// Best first.
    pub made: SmallVec<[Made; 24]>,
    pub goals: SmallVec<[Goal; 16]>,
    pub work: usize,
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
    pub worth: Vec<f64>,
    pub acts_held: Vec<bool>,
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

fn size(mask: Mask) -> usize {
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
            choose: (0..=round.unseen.len())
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

    pub fn prospects(&self, game: &Game) -> Prospects {
        let scorer = &*game.scorers.of(&game.state);
        let mut finder = Finder {
            deck: self,
            game,
            scorer,
            search: Search::new(scorer, &game.state, game.pile.len(), Measure::Average),
            outs: [[0; RANKS]; ANY + 1],
            in_hand: [[0; RANKS]; ANY + 1],
            held: 0,
            found: Prospects::default(),
        };
        finder.look();
        finder.made();
        if game.state.hands + game.state.discards > 1 && !game.pile.is_empty() {
            finder.sets();
            finder.flushes();
            finder.straights(ANY);
            finder.better_cards();
            let (ties, all) = (self.affinity.ties(scorer, &game.hand), finder.all());
            for made in finder.found.made.iter_mut().take(PLAYS_WEIGHED) {
                made.rest =
                    single(ties.after_dropping(all ^ made.cards, LARGEST_PLAY - size(made.cards)));
            }
        }
        Prospects { work: finder.search.work, ..finder.found }
    }

    /// The places outside `keep` and `played`, from the card that is least worth keeping.
    pub fn spare_order(
        &self,
        game: &Game,
        scorer: &Scorer,
        played: Mask,
        keep: Mask,
    ) -> SmallVec<[usize; 16]> {
        let (ties, hand) = (self.affinity.ties(scorer, &game.hand), &game.hand[..]);
        let forced =
            hand.iter().position(|&id| game.forced == Some(id)).filter(|at| played >> at & 1 == 0);
        let mut order: SmallVec<_> = forced.into_iter().collect();
        let mut left = ((1 << hand.len()) - 1) & !played & !forced.map_or(0, |at| 1 << at);
        while left & !keep != 0 {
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
            let least = places(left & !keep)
                .map(worth)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(0, |least| least.1);
            order.push(least);
            left ^= 1 << least;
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
        let held = if scorer.reads_held {
            draws::without(rest, &played[cards.len()..size])
        } else {
            Hand::new()
        };
        search.improve(&played[..size], &held, &mut best, |_, _| length = size);
        if !scorer.counts_kickers() {
            break;
        }
    }
    played.truncate(length);
    (best, played)
}

struct Finder<'a, 'b> {
    deck: &'a Deck,
    game: &'a Game<'b, 'a>,
    scorer: &'a Scorer<'a>,
    search: Search<'a>,
    /// By suit and rank: the unseen cards, and the places in the hand.
    outs: [[u16; RANKS]; ANY + 1],
    in_hand: [[Mask; RANKS]; ANY + 1],
    /// The cards that act while held.
    held: Mask,
    found: Prospects,
}

impl Finder<'_, '_> {
    fn unseen(&self) -> impl Iterator<Item = Id> {
        self.game.pile.iter().chain(&self.game.face_down).copied()
    }

    fn look(&mut self) {
        // Four counts in one word, as in a shape but wider.
        let mut by_rank = [0_u64; RANKS];
        for id in self.game.pile.iter().chain(&self.game.face_down) {
            let card = self.scorer.card(*id);
            let (suits, rank) = (u64::from(card.shape.suits), usize::from(card.card.shown_rank()));
            by_rank[rank] += (suits * 0x10_0100_1001) & 0x1_0001_0001_0001;
            self.outs[ANY][rank] += 1;
        }
        for (rank, counts) in by_rank.iter().enumerate() {
            let bytes = counts.to_le_bytes();
            for suit in 0..ANY {
                self.outs[suit][rank] = u16::from_le_bytes([bytes[2 * suit], bytes[2 * suit + 1]]);
            }
        }
        for (at, &id) in self.game.hand.iter().enumerate() {
            suits_of(self.scorer, id)
                .for_each(|suit| self.in_hand[suit][rank_of(self.scorer, id)] |= 1 << at);
            self.held |= Mask::from(self.deck.acts_held[usize::from(id)]) << at;
        }
    }

    fn all(&self) -> Mask {
        (1 << self.game.hand.len()) - 1
    }

    /// The `number` of these cards that are worth most.
    fn best_of(&self, mut cards: Mask, number: usize) -> Mask {
        let worth = |at: &usize| self.deck.worth[usize::from(self.game.hand[*at])];
        while size(cards) > number {
            cards ^= places(cards)
                .min_by(|a, b| worth(a).total_cmp(&worth(b)))
                .map_or(cards, |at| 1 << at);
        }
        cards
    }

    fn made(&mut self) {
        let (scorer, game, hand) = (self.scorer, self.game, &self.game.hand[..]);
        let needs_padding = scorer.kickers_matter
            || scorer.sees_all_held
            || scorer.all_score
            || game.forced.is_some();
        let spare =
            if needs_padding { self.deck.spare_order(game, scorer, 0, 0) } else { SmallVec::new() };
        scorer.each_bare_play(hand, &mut |pick: Pick| {
            let (cards, ids) =
                (pick.places().iter().fold(0, |mask, at| mask | 1 << at), pick.ids(hand));
            let mut score = 0.0;
            if !needs_padding {
                self.search.improve(&ids, &self.search.held(hand, pick), &mut score, |_, _| {});
            } else if ids.len() < LARGEST_PLAY || game.forced.is_none_or(|card| ids.contains(&card))
            {
                let spare = spare.iter().filter(|&at| cards >> at & 1 == 0).map(|&at| hand[at]);
                score = padded(&mut self.search, game, &ids, spare, &pick.rest(hand)).0;
            } else {
                return;
            }
            self.found.made.push(Made { cards, score, rest: 0.0 });
        });
        self.found
            .made
            .sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.cards.cmp(&b.cards)));
    }

    /// Notes the goal of playing the `own` cards with the `new` ones, with and without keeping the
    /// cards that act while held. `category` is for where the typical cards happen to make more.
    fn note(&mut self, own: Mask, new: &[Id], need: &Need, category: Option<usize>) {
        let held = self.held & !own;
        for held in [0, held].into_iter().take(1 + usize::from(held != 0)) {
            self.note_keeping((own, new), (held, &[]), need, category);
        }
    }

    fn note_keeping(
        &mut self,
        (own, new): (Mask, &[Id]),
        (held, new_held): (Mask, &[Id]),
        need: &Need,
        category: Option<usize>,
    ) {
        let (scorer, game, deck, keep) = (self.scorer, self.game, self.deck, own | held);
        let (hand, unseen) = (&game.hand[..], game.pile.len() + game.face_down.len());
        let full = game.scorers.round.hand_size;
        let thrown = (hand.len() + game.face_down.len() - size(keep)).min(LARGEST_PLAY);
        let is_stuck =
            game.forced.is_some_and(|card| !places(self.all() & !keep).any(|at| hand[at] == card));
        if thrown == 0 || is_stuck {
            return;
        }
        let is_serpent = scorer.boss == Some(Boss::Serpent);
        let first = if is_serpent { SERPENT_DRAW } else { thrown };
        let later = if is_serpent {
            first
        } else {
            (full + 1).saturating_sub(size(keep) + new.len().max(1)).clamp(1, LARGEST_PLAY)
        };
        let within =
            |draws: usize| deck.chance(need, unseen, (first + draws * later).min(game.pile.len()));
        let second = within(1);
        let is_made = new.len() + new_held.len() == 0;
        if second < LEAST_CHANCE && !is_made {
            return;
        }
        let (mut hits, mut before) = ([0.0; DRAWS_AHEAD], 0.0);
        for (draws, hit) in hits.iter_mut().enumerate() {
            let chance = if draws == 1 { second } else { within(draws) };
            *hit = single(((chance - before) / (1.0 - before + 1e-12)).clamp(0.0, 1.0));
            before = chance;
        }
        let fallback = self
            .found
            .made
            .iter()
            .find(|made| made.cards & !keep == 0)
            .map_or(0.0, |made| made.score);
        let mut score = 0.0;
        if !is_made {
            let (mut played, mut kept) = (cards_at(hand, own), cards_at(hand, held));
            played.extend_from_slice(new);
            kept.extend_from_slice(new_held);
            if scorer.kickers_matter {
                let spare = places(self.all() & !keep).map(|at| hand[at]);
                score = padded(&mut self.search, game, &played, spare, &kept).0;
            } else {
                let mut play = scorer.play(&game.state, &played, game.pile.len());
                if let (STRAIGHT_FLUSH, Some(category)) = (play.category, category) {
                    play.category = category;
                }
                self.search.improve_play(&play, &kept, &mut score, |_, _| {});
            }
        }
        if is_made || score > fallback {
            self.found.goals.push(Goal { keep, score, fallback, hits, drawn: first });
        }
    }

    /// More of a rank, or a second rank beside it.
    fn sets(&mut self) {
        let (in_hand, outs, typical) =
            (self.in_hand[ANY], self.outs[ANY].map(usize::from), self.deck.typical[ANY]);
        let worth = |rank: usize| typical[rank].map_or(0.0, |id| self.deck.worth[usize::from(id)]);
        let promise = |rank: &usize| {
            real(outs[*rank]) + 2.0 * real(size(in_hand[*rank])) + 2.0 * worth(*rank)
        };
        let unpaired = (2..RANKS).filter(|&rank| size(in_hand[rank]) < 2);
        let lone = unpaired.max_by(|a, b| promise(a).total_cmp(&promise(b)));
        let paired: SmallVec<[_; 8]> =
            (2..RANKS).filter(|&rank| size(in_hand[rank]) >= 2).collect();
        for rank in paired.iter().copied().chain(lone) {
            let (own, Some(card)) = (self.best_of(in_hand[rank], LARGEST_PLAY - 1), typical[rank])
            else {
                continue;
            };
            for missing in (1..=(LARGEST_PLAY - size(own)).min(outs[rank]))
                .filter(|missing| size(own) + missing > 1)
            {
                self.note(
                    own,
                    &[card; LARGEST_PLAY][..missing],
                    &Need::Some { outs: outs[rank], missing },
                    None,
                );
            }
        }
        for (at, &rank) in paired.iter().enumerate() {
            let own = self.best_of(in_hand[rank], 3);
            let other = [8, 9, 7, 10, 6, 11, 12, 13, 14, 5, 4, 3, 2]
                .into_iter()
                .find(|&r| r != rank && outs[r] > 1);
            if let Some(card) = other.and_then(|other| typical[other]) {
                self.note(own, &[card; 2], &Need::Pair { outs: outs[rank] }, None);
            }
            for &second in paired[..at].iter().filter(|&&second| size(own | in_hand[second]) == 4) {
                let likelier = if outs[rank] >= outs[second] { rank } else { second };
                let need = Need::Some { outs: outs[rank] + outs[second], missing: 1 };
                if let Some(card) = typical[likelier] {
                    self.note(own | in_hand[second], &[card], &need, None);
                }
            }
        }
    }

    fn flushes(&mut self) {
        let length = self.scorer.rules.run_length();
        // With Smeared Joker the last two suits repeat the first two.
        for suit in 0..if self.scorer.rules.smeared { 2 } else { ANY } {
            let own = self.in_hand[suit].iter().fold(0, |all, cards| all | cards);
            let outs = self.outs[suit].iter().map(|&outs| usize::from(outs)).sum();
            if size(own) + 2 >= length {
                self.straights(suit);
            }
            let missing = length.saturating_sub(size(own));
            let typical =
                self.deck.suited[suit].iter().cycle().take(missing).copied().collect::<Hand>();
            if missing > 0 && missing <= outs && typical.len() == missing {
                self.note(own, &typical, &Need::Some { outs, missing }, Some(5));
            }
        }
    }

    /// In one suit, or in any.
    fn straights(&mut self, suit: usize) {
        let (in_hand, outs, typical) =
            (self.in_hand[suit], self.outs[suit].map(usize::from), self.deck.typical[suit]);
        let ranks_with = |has: &dyn Fn(usize) -> bool| {
            (2..RANKS).fold(0, |bits, rank| bits | u16::from(has(rank)) << rank)
        };
        let (held, to_come) =
            (ranks_with(&|rank| in_hand[rank] != 0), ranks_with(&|rank| outs[rank] > 0));
        // The ranks kept, and for each straight that they are in, the ranks that it lacks.
        let mut draws = SmallVec::<[(u16, SmallVec<[u16; 4]>); 8]>::new();
        let most_missing = if suit == ANY { 2 } else { 1 };
        for &straight in &self.deck.straights {
            let (keep, lacking) = (straight & held, straight & !held);
            if (1..=most_missing).contains(&lacking.count_ones()) && lacking & !to_come == 0 {
                match draws.iter_mut().find(|draw| draw.0 == keep) {
                    Some(draw) => draw.1.push(lacking),
                    None => draws.push((keep, [lacking][..].into())),
                }
            }
        }
        let is_near = |draw: &&(u16, SmallVec<[u16; 4]>)| draw.1[0].is_power_of_two();
        let near = draws.iter().filter(is_near).count();
        if near > 0 {
            draws.retain(|draw| draw.1[0].is_power_of_two());
        }
        draws.sort_by_key(|draw| std::cmp::Reverse((draw.1.len(), draw.0)));
        draws.truncate(if near > 0 { 3 } else { 1 });
        let ranks = |bits: u16| places(bits.into());
        let outs_of = |bits: u16| ranks(bits).map(|rank| outs[rank]).sum();
        let category = (suit == ANY).then_some(4);
        let one_of_each = |finder: &Self, bits: u16| {
            ranks(bits).fold(0, |all, rank| all | finder.best_of(in_hand[rank], 1))
        };
        for (at, (keep, lacking)) in draws.iter().enumerate() {
            let (own, last) = (one_of_each(self, *keep), lacking[lacking.len() / 2]);
            let new: Hand = ranks(last).filter_map(|rank| typical[rank]).collect();
            let any = lacking.iter().fold(0, |all, bits| all | bits);
            if near == 0 {
                let both =
                    |&bits: &u16| (outs_of(bits & bits.wrapping_neg()), outs_of(bits & (bits - 1)));
                self.note(
                    own,
                    &new,
                    &Need::Both(&lacking.iter().map(both).collect::<SmallVec<[_; 4]>>()),
                    category,
                );
                continue;
            }
            self.note(own, &new, &Need::Some { outs: outs_of(any), missing: 1 }, category);
            // One card more can hold two draws at once.
            for (other, more) in
                draws[..at].iter().filter(|other| (other.0 & !keep).is_power_of_two())
            {
                let outs = outs_of(more.iter().fold(any, |all, bits| all | bits));
                let extra = one_of_each(self, other & !keep);
                self.note_keeping(
                    (own, &new),
                    (extra, &[]),
                    &Need::Some { outs, missing: 1 },
                    category,
                );
            }
        }
    }

    /// Standing pat on the best play, drawing to cards that act while held, or to a prized card.
    fn better_cards(&mut self) {
        let (deck, own) = (self.deck, self.found.made.first().map_or(0, |made| made.cards));
        let (held, nothing) = (self.held & !own, Need::Some { outs: 0, missing: 1 });
        self.note_keeping((own, &[]), (held, &[]), &nothing, None);
        let outs = |finder: &Self, marks: &[bool]| {
            finder.unseen().filter(|&id| marks[usize::from(id)]).count()
        };
        if let Some(card) = deck.typical_held.filter(|_| own != 0) {
            let need = Need::Some { outs: outs(self, &deck.acts_held), missing: 1 };
            self.note_keeping((own, &[]), (held, &[card]), &need, None);
        }
        if let Some(card) = deck.typical_prized {
            self.note(
                0,
                &[card],
                &Need::Some { outs: outs(self, &deck.is_prized), missing: 1 },
                None,
            );
        }
    }
}
