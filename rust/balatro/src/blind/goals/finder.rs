//! Finds a hand's plays and goals.
//!
//! The patterns are those of the categories. What each is worth comes from scoring it, with a
//! typical card in the place of each that is missing.

use smallvec::SmallVec;

use super::{
    ANY, DRAWS_AHEAD, Deck, Goal, Made, Mask, Need, PLAYS_WEIGHED, Prospects, RANKS, cards_at,
    padded, places, rank_of, size, suits_of,
};
use crate::best::{Measure, Pick, Search};
use crate::blind::SERPENT_DRAW;
use crate::blind::affinity::Ties;
use crate::blind::game::Game;
use crate::blind::policy::single;
use crate::build::Boss;
use crate::card::Id;
use crate::real;
use crate::score::{Hand, LARGEST_PLAY, Scorer};

/// A goal that is less likely after two draws is not worth scoring.
const LEAST_CHANCE: f64 = 0.06;
const STRAIGHT: usize = 4;
const FLUSH: usize = 5;
const STRAIGHT_FLUSH: usize = 8;

impl Deck {
    pub fn prospects(&self, game: &Game) -> Prospects {
        let scorer = &*game.scorers.of(&game.state);
        let mut finder = Finder {
            deck: self,
            game,
            scorer,
            search: Search::new(scorer, &game.state, game.pile.len(), Measure::Average),
            outs: [[0; RANKS]; ANY + 1],
            in_hand: [[0; RANKS]; ANY + 1],
            number: 0,
            found: Prospects::default(),
        };
        finder.look();
        let ties = self.affinity.ties(scorer, &game.hand);
        finder.made(&ties);
        if game.state.hands + game.state.discards > 1 && !game.pile.is_empty() {
            finder.sets();
            finder.flushes();
            finder.straights(ANY);
            finder.better_cards();
            let all = finder.all();
            for made in finder.found.made.iter_mut().take(PLAYS_WEIGHED) {
                made.rest =
                    single(ties.after_dropping(all ^ made.cards, LARGEST_PLAY - size(made.cards)));
            }
        }
        Prospects { work: finder.search.work, ..finder.found }
    }
}

struct Finder<'a, 'b> {
    deck: &'a Deck,
    game: &'a Game<'b, 'a>,
    scorer: &'a Scorer<'a>,
    search: Search<'a>,
    /// By suit and rank: the unseen cards, and the places in the hand.
    outs: [[u16; RANKS]; ANY + 1],
    in_hand: [[Mask; RANKS]; ANY + 1],
    /// Of the goal being noted.
    number: usize,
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
            self.found.held |= Mask::from(self.deck.acts_held[usize::from(id)]) << at;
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

    fn made(&mut self, ties: &Ties) {
        let (scorer, game, hand) = (self.scorer, self.game, &self.game.hand[..]);
        let needs_padding = scorer.kickers_matter
            || scorer.sees_all_held
            || scorer.all_score
            || game.forced.is_some();
        let spare = if needs_padding {
            self.deck.spare_order(game, scorer, ties, 0, 0)
        } else {
            SmallVec::new()
        };
        scorer.each_bare_play(hand, &mut |pick: Pick| {
            let (cards, ids) =
                (pick.places().iter().fold(0, |mask, at| mask | 1 << at), pick.ids(hand));
            let (play, mut score) = (scorer.play(&game.state, &ids, game.pile.len()), 0.0);
            if !needs_padding {
                self.search.improve_play(
                    &play,
                    &self.search.held(hand, pick),
                    &mut score,
                    |_, _| {},
                );
            } else if ids.len() < LARGEST_PLAY || game.forced.is_none_or(|card| ids.contains(&card))
            {
                let spare = spare.iter().filter(|&at| cards >> at & 1 == 0).map(|&at| hand[at]);
                score = padded(&mut self.search, game, &ids, spare, &pick.rest(hand)).0;
            } else {
                return;
            }
            self.found.made.push(Made { cards, category: play.category, score, rest: 0.0 });
        });
        self.found
            .made
            .sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.cards.cmp(&b.cards)));
    }

    /// Notes the goal of playing the `own` cards with the `new` ones, with and without keeping the
    /// cards that act while held. `category` is for where the typical cards happen to make more.
    fn note(&mut self, own: Mask, new: &[Id], need: &Need, category: Option<usize>) {
        let held = self.found.held & !own;
        self.number += 1;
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
        let (mut score, mut made) = (0.0, 0);
        if !is_made {
            let (mut played, mut kept) = (cards_at(hand, own), cards_at(hand, held));
            played.extend_from_slice(new);
            kept.extend_from_slice(new_held);
            let mut play = scorer.play(&game.state, &played, game.pile.len());
            if let (STRAIGHT_FLUSH, Some(category)) = (play.category, category) {
                play.category = category;
            }
            made = play.category;
            if scorer.kickers_matter {
                let spare = places(self.all() & !keep).map(|at| hand[at]);
                score = padded(&mut self.search, game, &played, spare, &kept).0;
            } else {
                self.search.improve_play(&play, &kept, &mut score, |_, _| {});
            }
        }
        if is_made || score > fallback {
            let first_hits = std::array::from_fn(|cards| single(deck.chance(need, unseen, cards)));
            let (number, category, drawn) = (self.number, made, first);
            self.found.goals.push(Goal {
                keep,
                number,
                category,
                score,
                fallback,
                hits,
                drawn,
                first_hits,
            });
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
        let mut singles: SmallVec<[_; 16]> =
            (2..RANKS).filter(|&rank| size(in_hand[rank]) == 1 && outs[rank] > 0).collect();
        singles.sort_by(|a, b| worth(*b).total_cmp(&worth(*a)));
        let pairing = |rank: usize| (typical[rank], Need::Some { outs: outs[rank], missing: 1 });
        for &rank in singles.iter().take(2).filter(|&&rank| Some(rank) != lone) {
            let (card, need) = pairing(rank);
            self.note(in_hand[rank], card.as_slice(), &need, None);
        }
        for (at, &rank) in paired.iter().enumerate() {
            let own = self.best_of(in_hand[rank], 3);
            if let Some(&single) = singles.first() {
                let (card, need) = pairing(single);
                self.note(own | in_hand[single], card.as_slice(), &need, None);
            }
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
                self.note(own, &typical, &Need::Some { outs, missing }, Some(FLUSH));
            }
            if missing == 0 {
                self.better_flush(suit, own);
            }
        }
    }

    /// A fifth card for a flush, or one that is worth much more than its worst.
    fn better_flush(&mut self, suit: usize, cards: Mask) {
        let (deck, scorer) = (self.deck, self.scorer);
        let (own, five) =
            (self.best_of(cards, LARGEST_PLAY - 1), self.best_of(cards, LARGEST_PLAY));
        let worth = |id: Id| deck.worth[usize::from(id)];
        let bar = places(five ^ own).next().map_or(-1.0, |at| worth(self.game.hand[at]) + 0.1);
        let is_out = |&id: &Id| worth(id) > bar && suits_of(scorer, id).any(|own| own == suit);
        let mut outs: Hand = self.unseen().filter(is_out).collect();
        outs.sort_unstable_by(|a, b| worth(*a).total_cmp(&worth(*b)).then(a.cmp(b)));
        if let Some(&card) = outs.get(outs.len() / 2) {
            let need = Need::Some { outs: outs.len(), missing: 1 };
            self.number += 1;
            let held = (five | self.found.held) & !own;
            self.note_keeping((own, &[card]), (held, &[]), &need, Some(FLUSH));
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
        let category = (suit == ANY).then_some(STRAIGHT);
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
                self.number += 1;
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
        let (held, nothing) = (self.found.held & !own, Need::Some { outs: 0, missing: 1 });
        self.number += 1;
        self.note_keeping((own, &[]), (held, &[]), &nothing, None);
        let outs = |finder: &Self, marks: &[bool]| {
            finder.unseen().filter(|&id| marks[usize::from(id)]).count()
        };
        if let Some(card) = deck.typical_held.filter(|_| own != 0) {
            let need = Need::Some { outs: outs(self, &deck.acts_held), missing: 1 };
            self.number += 1;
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
