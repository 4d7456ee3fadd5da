//! How the jokers' running values change: with plays, with discards, and with the deck and the row.

use super::{ActiveEffect, Play, Scorer};
use crate::build::RoundState;
use crate::card::{Card, Id};
use crate::effect::{CardFilter, Effect, Event};
use crate::to_f64;

impl Scorer<'_> {
    /// A joker's running value, with what this play adds in time to count. Luck is left out.
    #[inline]
    pub(crate) fn value(&self, state: &RoundState, play: &Play, slot: usize) -> f64 {
        let value = state.values[slot];
        let Some((event, step)) = self.growth[slot] else { return value };
        let is_noticed = |&at: &usize| self.card(play.cards[at]).noticed_by >> slot & 1 == 1;
        let noticed = || (0..play.scoring().len()).filter(is_noticed);
        match event {
            Event::Play(facts) | Event::Streak(facts) if play.has(facts) => value + step,
            Event::Streak(_) => 1.0,
            Event::PlayWithout(_) if noticed().next().is_some() => 0.0,
            Event::PlayWithout(_) => value + step,
            Event::Strip => value + step * to_f64(noticed().count()),
            Event::Trigger(_) => {
                value + step * noticed().map(|at| f64::from(self.triggers(play, at))).sum::<f64>()
            }
            // The size of the deck changes at once, unlike its tallies of enhancements.
            Event::Added | Event::InDeck(CardFilter::Any) => {
                value + step * to_f64(self.copies(play).len())
            }
            _ => value,
        }
    }

    /// Sets the values that a play leaves, from the state `before` it.
    pub(super) fn grow_after_play(
        &self,
        state: &mut RoundState,
        before: &RoundState,
        play: &Play,
        lucky_cat_gain: f64,
    ) {
        for &ActiveEffect { effect, slot, .. } in &self.effects {
            let Effect::Grow(event, step) = effect else { continue };
            let value = &mut state.values[slot];
            match event {
                Event::Played => {
                    *value = (*value + step).max(0.0);
                    if *value == 0.0 {
                        state.destroyed |= 1 << slot;
                    }
                }
                Event::Cycle(top) => *value = if *value == 0.0 { top } else { *value + step },
                _ if play.is_refused => {}
                Event::LuckyWin => *value += lucky_cat_gain,
                Event::Discard | Event::InDeck(_) => {}
                _ => *value = self.value(before, play, slot),
            }
        }
    }

    /// Lets the jokers count, and pay for, cards that the player or The Hook discards.
    pub(super) fn count_discarded(&self, state: &mut RoundState, cards: &[Id]) {
        let (before, number) = (state.cards_discarded, u32::try_from(cards.len()).unwrap_or(0));
        for &ActiveEffect { effect, slot, .. } in &self.effects {
            let matching = |which: CardFilter| {
                let counts = |id: &&Id| self.sets_off(self.card(**id).card, which, slot);
                if which == CardFilter::Any {
                    cards.len()
                } else {
                    cards.iter().filter(counts).count()
                }
            };
            let value = &mut state.values[slot];
            match effect {
                Effect::Grow(Event::Discard, step) if number > 0 => {
                    *value = (*value + step).max(0.0);
                }
                Effect::Grow(Event::Discarded(which), step) => {
                    // One at a time, since that is how it rounds.
                    for _ in 0..matching(which) {
                        *value += step;
                    }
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
                    state.money += money * to_f64(matching(which));
                }
                Effect::PayForThree(which, money) if matching(which) >= 3 => state.money += money,
                _ => {}
            }
        }
    }

    /// A card is rewritten from `old` to `new`. Without `old` it is added, and without `new`
    /// destroyed.
    pub(super) fn change_deck(&self, state: &mut RoundState, old: Option<Card>, new: Option<Card>) {
        for (slot, joker) in self.build.jokers.iter().enumerate() {
            let value = &mut state.values[slot];
            match (self.growth[slot], old, new) {
                (Some((Event::InDeck(which), step)), ..) => {
                    let counts = |card| self.is_among(card, which, joker.aim);
                    let (had, has) = (old.is_some_and(counts), new.is_some_and(counts));
                    if had != has {
                        // The game works the value out anew from its tally, which rounds
                        // differently.
                        let first = joker.row.value.map_or(0.0, |(_, first)| first);
                        let tally = ((*value - first) / step * 1e6).round() / 1e6;
                        *value = first + step * if has { tally + 1.0 } else { tally - 1.0 };
                    }
                }
                (Some((Event::Destroyed(which), step)), Some(card), None)
                    if state.debuffed >> slot & 1 == 0 && self.sets_off(card, which, slot) =>
                {
                    *value += step;
                }
                _ => {}
            }
        }
    }

    /// Tells the other jokers of those that are destroyed, other than the ones `already_gone`.
    pub(super) fn free_slots(&self, state: &mut RoundState, already_gone: u64) {
        let newly_gone = state.destroyed & !already_gone;
        let jokers = self.build.jokers.iter().enumerate();
        for (_, joker) in jokers.filter(|(slot, _)| newly_gone >> slot & 1 == 1) {
            for (value, growth) in state.values.iter_mut().zip(&self.growth) {
                match growth {
                    Some((Event::EmptySlot, step)) if !joker.is_negative => *value += step,
                    Some((Event::SellValue, step)) => *value -= step * joker.sell_value,
                    _ => {}
                }
            }
        }
    }
}
