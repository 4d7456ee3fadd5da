//! What a play or a discard changes for the rest of the round.

use everyhand_runtime::Random;

use super::luck::{CLOSE_WORK, QUICK_WORK, hooked_pairs};
use super::tally::Dice;
use super::{Acting, Hand, Meter, Play, Running, Scorer};
use crate::build::{Boss, State};
use crate::card::{Card, Enhancement, Id};
use crate::effect::{
    Amount, Cards, Effect, Event, FIRST_AND_SINGLE, Gain, PLAYED_THIS_ROUND, SETS_OFF_BOSS,
    UP_TO_THREE_CARDS,
};
use crate::real;

/// Each outcome is kept, and searched on from.
const MOST_OUTCOMES: usize = 1 << 16;
const OUTCOME_WORK: usize = 250;

/// One way for a play to end.
#[derive(Clone)]
pub struct Outcome {
    pub score: f64,
    pub state: State,
    /// Less what The Hook took, and with DNA's copies.
    pub held: Hand,
}

impl Scorer<'_> {
    pub(crate) fn discard(&self, state: &mut State, cards: &[Id]) {
        let gone = state.destroyed;
        let is_first = !state.has_discarded;
        for acting in self.effects.iter().filter(|_| is_first) {
            match (acting.effect, cards) {
                (Effect::LevelUpDiscard, _) => {
                    let category = self.play(state, cards, 0).category;
                    state.raised[category] = state.raised[category].saturating_add(1);
                }
                (Effect::DestroyDiscarded(money), &[card]) => {
                    state.money += money;
                    let is_alike = |other: &&Acting| other.effect == acting.effect;
                    if self
                        .effects
                        .iter()
                        .find(is_alike)
                        .is_some_and(|first| first.place == acting.place)
                    {
                        self.change_deck(state, Some(self.card(card).card), None);
                    }
                }
                _ => {}
            }
        }
        self.count_discarded(state, cards);
        (state.discards, state.has_discarded) = (state.discards - 1, true);
        self.free_slots(state, gone);
    }

    /// Lets the jokers count cards that the player or The Hook discards.
    pub(crate) fn count_discarded(&self, state: &mut State, cards: &[Id]) {
        let (before, number) = (state.cards_discarded, u32::try_from(cards.len()).unwrap_or(0));
        for &Acting { effect, slot, .. } in &self.effects {
            let matching = |which: Cards| {
                let counts = |id: &&Id| self.sets_off(self.card(**id).card, which, slot);
                if which == Cards::Any { cards.len() } else { cards.iter().filter(counts).count() }
            };
            let value = &mut state.values[slot];
            match effect {
                Effect::Grow(Event::Discard, step) if number > 0 => {
                    *value = (*value + step).max(0.0);
                }
                Effect::Grow(Event::Discarded(which), step) => {
                    // One at a time, since that is how it rounds.
                    (0..matching(which)).for_each(|_| *value += step);
                    if step < 0.0 && *value <= 1.0 {
                        *value = 1.0;
                        state.destroyed |= 1 << slot;
                    }
                }
                Effect::Grow(Event::EveryDiscarded(period), step) => {
                    let countdown = self.build.jokers[slot].aim.countdown.unwrap_or(period);
                    let done = period - countdown.min(period) + before;
                    *value += step * f64::from((done + number) / period - done / period);
                    state.cards_discarded = before + number;
                }
                Effect::PayForDiscarded(which, money) => {
                    state.money += money * real(matching(which));
                }
                Effect::PayForThree(which, money) if matching(which) >= 3 => state.money += money,
                _ => {}
            }
        }
    }

    /// Plays with dice. Also gives the number of rolls that its steps took.
    pub(crate) fn roll(
        &self,
        state: &State,
        play: &Play,
        held: &[Id],
        random: &mut Random,
    ) -> (Outcome, usize) {
        let (mut after, mut held) = (state.clone(), Hand::from_slice(held));
        if self.boss == Some(Boss::Hook) {
            let number = held.len().min(2);
            let taken: Hand = (0..number).map(|_| held.remove(random.below(held.len()))).collect();
            self.count_discarded(&mut after, &taken);
        }
        let mut wins = |n| random.fraction() < self.odds.one_in(n);
        let raised = (0..self.level_rolls).map(|_| i8::from(wins(4.0))).sum();
        let broken = self.fragile(play).filter(|_| wins(4.0)).fold(0, |bits, at| bits | 1 << at);
        let mut dice =
            Dice { running: self.start(&after, play, raised), odds: self.odds, random, rolls: 0 };
        if !play.is_refused {
            self.run(&after, play, &held, &mut dice);
        }
        let Dice { running: end, rolls, .. } = dice;
        let mut outcome = self.finish((state.destroyed, after), play, held, (&end, raised, broken));
        let next = self.next_debuffed(&outcome.state);
        if !next.is_empty() {
            outcome.state.debuffed = next[random.below(next.len())];
        }
        (outcome, rolls)
    }

    /// The state after a play that has no luck and earns no money by its cards.
    pub(crate) fn after_play(&self, state: &State, play: &Play) -> State {
        let end = (&self.start(state, play, 0), 0, 0);
        self.finish((state.destroyed, state.clone()), play, Hand::new(), end).state
    }

    /// Visits each way that a play can end, with its chance. False if there are too many.
    pub(crate) fn each_outcome(
        &self,
        state: &State,
        play: &Play,
        held: &[Id],
        meter: &Meter,
        mut visit: impl FnMut(f64, Outcome),
    ) -> bool {
        let no_hook = || vec![(Hand::new(), held.into())];
        let pairs = if self.boss == Some(Boss::Hook) { hooked_pairs(held) } else { no_hook() };
        let (mut breaks, glass) = (vec![(0, 1.0 / real(pairs.len()))], self.odds.one_in(4.0));
        for at in self.fragile(play) {
            let both =
                |&(bits, p): &(u8, f64)| [(bits, p * (1.0 - glass)), (bits | 1 << at, p * glass)];
            breaks = breaks.iter().flat_map(both).filter(|way| way.1 > 0.0).collect();
        }
        let mut number = 0;
        for (taken, kept) in &pairs {
            let mut hooked = state.clone();
            self.count_discarded(&mut hooked, taken);
            for (raised, p) in self.level_ups() {
                let mut spread = self.spread((&hooked, play, kept), raised, QUICK_WORK);
                if spread.has_given_up() && meter.follows_closely() {
                    spread = self.spread((&hooked, play, kept), raised, CLOSE_WORK);
                    meter.spend(spread.work + OUTCOME_WORK * spread.branches.len());
                }
                spread.merge();
                number += spread.branches.len() * breaks.len();
                if spread.has_given_up() || number > MOST_OUTCOMES {
                    return false;
                }
                for ((end, q), &(broken, r)) in
                    spread.branches.iter().flat_map(|b| breaks.iter().map(move |g| (b, g)))
                {
                    let start = (state.destroyed, hooked.clone());
                    let mut outcome = self.finish(start, play, kept.clone(), (end, raised, broken));
                    let next = self.next_debuffed(&outcome.state);
                    for &debuffed in &next {
                        outcome.state.debuffed = debuffed;
                        visit(p * q * r / real(next.len()), outcome.clone());
                    }
                    if next.is_empty() {
                        visit(p * q * r, outcome);
                    }
                }
            }
        }
        true
    }

    /// The places of the scoring cards that may break, if any joker would notice.
    fn fragile(&self, play: &Play) -> impl Iterator<Item = usize> {
        let notices = |growth: &Option<_>| {
            matches!(growth, Some((Event::Destroyed(_) | Event::InDeck(_), _)))
        };
        let is_fragile = move |&at: &usize| {
            let card = self.card(play.cards[at]).scored;
            card.is(Enhancement::Glass)
                && !card.debuffed
                && !play.is_refused
                && self.growth.iter().any(notices)
        };
        (0..play.scoring).filter(is_fragile)
    }

    /// The equally likely sets of debuffed jokers once Crimson Heart has chosen another.
    pub(crate) fn next_debuffed(&self, state: &State) -> Vec<u64> {
        if self.boss != Some(Boss::Heart) {
            return Vec::new();
        }
        let (lasting, mut left) = (self.build.perished(), self.build.order(state));
        if left.len() > 1 {
            left.retain(|slot| (state.debuffed & !lasting) >> slot & 1 == 0);
        }
        left.iter().map(|slot| lasting | 1 << slot).collect()
    }

    /// `gone` has the jokers that were destroyed before the play.
    fn finish(
        &self,
        (gone, before): (u64, State),
        play: &Play,
        mut held: Hand,
        (end, raised, broken): (&Running, i8, u8),
    ) -> Outcome {
        let mut state = before.clone();
        if self.odds.reads_money {
            state.money = end.money;
        }
        for &Acting { effect, slot, .. } in &self.effects {
            let value = &mut state.values[slot];
            match effect {
                Effect::Grow(Event::Played, step) => {
                    *value = (*value + step).max(0.0);
                    state.destroyed |= u64::from(*value == 0.0) << slot;
                }
                Effect::Grow(Event::Cycle(top), step) => {
                    *value = if *value == 0.0 { top } else { *value + step }
                }
                Effect::Main(SETS_OFF_BOSS, Gain::Money, Amount::Of(money)) if play.is_refused => {
                    state.money += money;
                }
                _ if play.is_refused => {}
                Effect::Grow(Event::LuckyWin, _) => *value += end.luck,
                Effect::Grow(Event::Discard | Event::InDeck(_), _) => {}
                Effect::Grow(..) => *value = self.value(&before, play, slot),
                _ => {}
            }
        }
        if !play.is_refused {
            let level = &mut state.raised[play.category];
            *level = level.saturating_add(raised - self.lowered(&before, play));
            held.extend_from_slice(self.copies(play));
            self.change_played_cards(&mut state, play, broken);
        }
        // Where nothing reads the counts, leaving them out makes more positions alike.
        if self.counts_plays() {
            state.times_played[play.category] += 1;
            state.played |= 1 << play.category;
            state.first_played = state.first_played.or(u8::try_from(play.category).ok());
        } else {
            state.played |= 1;
        }
        state.hands -= 1;
        self.free_slots(&mut state, gone);
        Outcome {
            score: if play.is_refused { 0.0 } else { end.score(self.build.plasma) },
            state,
            held,
        }
    }

    /// Whether a kicker can change a score.
    pub(crate) fn counts_kickers(&self) -> bool {
        self.kickers_matter
            || self.reads_held
            || self.all_score
            || self.wanted & UP_TO_THREE_CARDS != 0
    }

    fn counts_plays(&self) -> bool {
        let counts = |effect: &Effect| {
            matches!(
                effect,
                Effect::Main(PLAYED_THIS_ROUND, ..)
                    | Effect::Main(_, _, Amount::PerPlayOfCategory(_))
                    | Effect::Grow(Event::Streak(_), _)
            )
        };
        matches!(self.boss, Some(Boss::Eye | Boss::Mouth))
            || self.build.jokers.iter().any(|joker| joker.row.effects.iter().any(counts))
    }

    fn change_played_cards(&self, state: &mut State, play: &Play, broken: u8) {
        for &copy in self.copies(play) {
            self.change_deck(state, None, Some(self.card(copy).card));
        }
        for (at, &id) in play.scoring().iter().enumerate() {
            let (card, scored) = (self.card(id).card, self.card(id).scored);
            let destroys = |acting: &Acting| match acting.effect {
                Effect::DestroyPlayed(cards) => {
                    self.is_among(scored, cards, self.build.jokers[acting.slot].aim)
                }
                _ => false,
            };
            if card != scored {
                self.change_deck(state, Some(card), Some(scored));
            }
            if broken >> at & 1 == 1
                || (play.has(FIRST_AND_SINGLE) && self.effects.iter().any(destroys))
            {
                self.change_deck(state, Some(scored), None);
            }
        }
    }

    /// A card is rewritten, destroyed or added.
    fn change_deck(&self, state: &mut State, old: Option<Card>, new: Option<Card>) {
        for (slot, joker) in self.build.jokers.iter().enumerate() {
            let (value, first) =
                (&mut state.values[slot], joker.row.value.map_or(0.0, |value| value.1));
            let count = |card: Option<Card>, cards| {
                f64::from(card.is_some_and(|c| self.is_among(c, cards, joker.aim)))
            };
            match (self.growth[slot], old, new) {
                (Some((Event::InDeck(cards), step)), ..)
                    if count(new, cards) != count(old, cards) =>
                {
                    // The game works the value out anew from its tally, which rounds differently.
                    let tally = ((*value - first) / step * 1e6).round() / 1e6;
                    *value = first + step * (tally + count(new, cards) - count(old, cards));
                }
                (Some((Event::Destroyed(cards), step)), Some(card), None)
                    if state.debuffed >> slot & 1 == 0 =>
                {
                    *value += step * f64::from(self.sets_off(card, cards, slot));
                }
                _ => {}
            }
        }
    }

    /// Tells the other jokers of those that have been destroyed since `gone`.
    fn free_slots(&self, state: &mut State, gone: u64) {
        let jokers = self.build.jokers.iter().enumerate();
        for (_, joker) in jokers.filter(|(slot, _)| (state.destroyed & !gone) >> slot & 1 == 1) {
            for (value, growth) in state.values.iter_mut().zip(&self.growth) {
                match growth {
                    Some((Event::EmptySlot, step)) if !joker.is_negative => *value += step,
                    Some((Event::SellValue, step)) => *value -= step * joker.sell_value,
                    _ => {}
                }
            }
        }
    }

    /// What the working jokers add to the hand's size.
    pub(crate) fn extra_cards(&self, state: &State) -> f64 {
        let own = self.effects.iter().filter(|acting| acting.place == acting.slot);
        own.map(|&Acting { effect, slot, .. }| match (effect, self.build.jokers[slot].row.value) {
            (Effect::Starts(setup), None) => f64::from(setup.cards),
            (Effect::Starts(setup), Some(_)) => f64::from(setup.cards) * state.values[slot],
            _ => 0.0,
        })
        .sum()
    }
}
