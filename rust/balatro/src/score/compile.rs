//! Works out what each kind of card, and each joker's place, does under one order of the jokers.

use smallvec::SmallVec;

use super::tally::{Odds, Source};
use super::{Compiled, MainStep, Scorer, Step, Trigger};
use crate::build::{Aim, Boss, Build, State};
use crate::card::{Card, Edition, Enhancement, JACK, KING, Kinds, Seal};
use crate::category::{Rules, Shape};
use crate::effect::{
    ALL_HELD_BLACK, ALWAYS, Amount, Cards, Effect, Event, FOUR_CARDS, Facts, Gain, Rule,
};
use crate::real;

/// An effect at its place in the row of jokers.
#[derive(Debug, Clone, Copy)]
pub struct Acting {
    pub effect: Effect,
    /// The slot of the joker at this place, and of the joker whose effect and value it has.
    pub place: usize,
    pub slot: usize,
}

impl<'a> Scorer<'a> {
    /// With the jokers as they stand.
    pub fn new(build: &'a Build, kinds: &'a Kinds, state: &State) -> Self {
        Self::ordered(build, kinds, state, &build.order(state), false)
    }

    /// To `explain`, it keeps the steps that would be added up or dropped for speed.
    pub fn ordered(
        build: &'a Build,
        kinds: &'a Kinds,
        state: &State,
        order: &[usize],
        explains: bool,
    ) -> Self {
        let has = |rule| build.changing(state, rule) > 0;
        let mut effects = Vec::new();
        for (at, &place) in order.iter().enumerate() {
            let Some(slot) = build.acting(state, order, at) else { continue };
            let acts = |effect: &&Effect| place == slot || !matches!(effect, Effect::Grow(..));
            let own = build.jokers[slot].row.effects.iter().filter(acts);
            effects.extend(own.map(|&effect| Acting { effect, place, slot }));
        }
        let sum = |of: &dyn Fn(Effect) -> u8| effects.iter().map(|acting| of(acting.effect)).sum();
        let reads_money = effects.iter().any(|acting| {
            matches!(
                acting.effect,
                Effect::Main(_, Gain::ChipsPerDollar | Gain::MultPerFiveDollars, _)
            )
        });
        // Crimson Heart may free such a joker later in the round.
        let reads_money = reads_money || build.boss == Some(Boss::Heart) || explains;
        let odds = (0..build.changing(state, Rule::DoubleOdds)).fold(build.odds, |n, _| 2.0 * n);
        let mut scorer = Self {
            build,
            kinds,
            boss: build.boss.filter(|_| !has(Rule::NoBoss)),
            rules: Rules {
                four_fingers: build.rules.four_fingers || has(Rule::FourFingers),
                shortcut: build.rules.shortcut || has(Rule::Shortcut),
                smeared: build.rules.smeared || has(Rule::Smeared),
            },
            all_score: has(Rule::AllScore),
            all_faces: has(Rule::AllFaces),
            odds: Odds::new(odds, reads_money),
            first_repeats: sum(&|e| if let Effect::RepeatFirst(n) = e { n } else { 0 }),
            last_hand_repeats: sum(&|e| u8::from(e == Effect::RepeatOnLastHand)),
            level_rolls: sum(&|e| u8::from(e == Effect::MaybeLevelUp)),
            upgrade: effects.iter().map(upgrade_of).sum(),
            wanted: effects.iter().fold(ALWAYS, |all, acting| all | facts_of(acting.effect)),
            has_fist: effects.iter().any(|a| matches!(a.effect, Effect::Held(Cards::Lowest, ..))),
            has_photograph: effects
                .iter()
                .any(|a| matches!(a.effect, Effect::Card(Cards::FirstFace, ..))),
            pays_early: effects.iter().any(|a| matches!(a.effect, Effect::PayForCategory(_))),
            growth: build.jokers.iter().map(|joker| joker.row.growth().next()).collect(),
            effects,
            cards: Vec::new(),
            main: Vec::new(),
            work: 0,
            reads_held: false,
            sees_all_held: false,
            hook_matters: false,
            kickers_matter: false,
        };
        scorer.cards = kinds.cards().iter().map(|&card| scorer.compile(card, explains)).collect();
        scorer.main = scorer.main_steps(state, order);
        scorer.note_what_matters();
        let steps =
            |card: &Compiled| usize::from(card.played.count) * (1 + card.played.steps.len());
        let steps = 4 * scorer.cards.iter().map(steps).sum::<usize>() / scorer.cards.len().max(1);
        scorer.work = 110 + 12 * (steps + scorer.main.len());
        scorer
    }

    fn note_what_matters(&mut self) {
        self.sees_all_held = self.has_fist || self.wanted & ALL_HELD_BLACK != 0;
        self.reads_held = self.sees_all_held || self.cards.iter().any(|c| !c.held.steps.is_empty());
        let counts_discards = self.effects.iter().any(|acting| match acting.effect {
            Effect::Grow(event, _) => {
                matches!(event, Event::Discard | Event::Discarded(_) | Event::EveryDiscarded(_))
            }
            Effect::PayForDiscarded(..) => self.odds.reads_money,
            _ => false,
        });
        self.hook_matters = self.boss == Some(Boss::Hook) && (self.reads_held || counts_discards);
        // A kicker keeps DNA from adding a card, which would cost Erosion.
        let erodes = |a: &Acting| matches!(a.effect, Effect::Grow(Event::InDeck(Cards::Any), _));
        let copy_costs =
            self.effects.iter().any(erodes) && self.cards.iter().any(|c| !c.copies.is_empty());
        self.kickers_matter = copy_costs
            || self.hook_matters
            || self.wanted & FOUR_CARDS != 0
            || self.boss == Some(Boss::Psychic);
    }

    /// Whether a card is one of `cards`, debuffed or not.
    pub(crate) fn is_among(&self, card: Card, cards: Cards, aim: Aim) -> bool {
        let has_suit = |suit: u8| card.suits(self.rules.smeared) >> suit & 1 == 1;
        match cards {
            Cards::Any => true,
            Cards::Ranks(ranks) => ranks >> card.shown_rank() & 1 == 1,
            Cards::Suit(suit) => has_suit(suit),
            Cards::Faces | Cards::FirstFace => {
                self.all_faces || (JACK..=KING).contains(&card.shown_rank())
            }
            Cards::With(enhancement) => card.is(enhancement),
            Cards::Enhanced => card.enhancement.is_some(),
            Cards::Named => {
                (aim.rank.is_some() || aim.suit.is_some())
                    && aim.rank.is_none_or(|rank| rank == card.shown_rank())
                    && aim.suit.is_none_or(has_suit)
            }
            Cards::Lowest => card.shown_rank() > 0,
        }
    }

    /// Whether a card sets off the effect of the joker in `slot`.
    pub(crate) fn sets_off(&self, card: Card, cards: Cards, slot: usize) -> bool {
        !card.debuffed && self.is_among(card, cards, self.build.jokers[slot].aim)
    }

    fn compile(&self, own: Card, explains: bool) -> Compiled {
        let mut card = own;
        card.debuffed |= match self.boss {
            Some(Boss::DebuffsSuit(suit)) => self.is_among(card, Cards::Suit(suit), Aim::default()),
            Some(Boss::Plant) => self.is_among(card, Cards::Faces, Aim::default()),
            boss => boss == Some(Boss::Leaf),
        };
        // What the jokers do to a card that scores is the same in every play.
        let (mut scored, mut marks, mut copies) = (card, 0, SmallVec::new());
        for &Acting { effect, slot, .. } in &self.effects {
            match effect {
                Effect::Gild(cards) if self.sets_off(scored, cards, slot) => {
                    scored.enhancement = Some(Enhancement::Gold);
                }
                Effect::Grow(Event::Strip, _) if self.sets_off(scored, Cards::Enhanced, slot) => {
                    scored.enhancement = None;
                    marks |= 1 << slot;
                }
                Effect::Grow(Event::PlayWithout(cards), _) => {
                    marks |= u64::from(self.sets_off(scored, cards, slot)) << slot;
                }
                Effect::Duplicate => copies.push(scored.enhancement),
                _ => {}
            }
        }
        for acting in &self.effects {
            if let Effect::Grow(Event::Trigger(cards), _) = acting.effect {
                marks |= u64::from(self.sets_off(scored, cards, acting.slot)) << acting.slot;
            }
        }
        let copy = |enhancement| self.kinds.id(Card { enhancement, ..own });
        let copies: SmallVec<[_; 2]> = copies;
        Compiled {
            card,
            scored,
            shape: Shape::of(card, self.rules),
            is_face: !card.debuffed && self.is_among(scored, Cards::Faces, Aim::default()),
            marks,
            copies: copies.into_iter().map(copy).collect(),
            played: self.trigger(self.played_steps(scored), self.repeats(scored, false), explains),
            held: self.trigger(self.held_steps(card), self.repeats(card, true), explains),
        }
    }

    fn trigger(&self, mut steps: Vec<Step>, count: u8, explains: bool) -> Trigger {
        let mut chips = 0.0;
        steps.retain(|step| match step.gain {
            _ if count == 0 => false,
            // Chips are whole numbers, so adding them up first changes no rounding.
            Gain::Chips if !explains => {
                chips += step.amount;
                false
            }
            Gain::Money | Gain::MaybeMoney => self.odds.reads_money,
            _ => true,
        });
        Trigger { chips, count, steps }
    }

    /// How often the card triggers, wherever it stands.
    fn repeats(&self, card: Card, is_held: bool) -> u8 {
        let repeats = |acting: &&Acting| match acting.effect {
            Effect::Repeat(cards) => !is_held && self.sets_off(card, cards, acting.slot),
            effect => is_held && effect == Effect::RepeatHeld,
        };
        let own = 1 + u8::from(card.seal == Some(Seal::Red));
        self.effects.iter().filter(repeats).fold(own, |n, _| n + 1) * u8::from(!card.debuffed)
    }

    fn played_steps(&self, card: Card) -> Vec<Step> {
        let own = |(gain, amount), source| Step { gain, amount, source, is_special: false };
        let stone = if card.is(Enhancement::Stone) { 50.0 } else { 0.0 };
        let chips = card.rank_chips() + stone + f64::from(card.extra_chips);
        let lucky_growth = self.effects.iter().find_map(|acting| match acting.effect {
            Effect::Grow(Event::LuckyWin, step) => Some(step),
            _ => None,
        });
        let enhancement = card.enhancement.and_then(|enhancement| match enhancement {
            Enhancement::Bonus => Some((Gain::Chips, 30.0)),
            Enhancement::Mult => Some((Gain::Mult, 4.0)),
            Enhancement::Glass => Some((Gain::Times, 2.0)),
            Enhancement::Lucky => Some((Gain::Lucky, lucky_growth.unwrap_or(0.0))),
            _ => None,
        });
        let seal = (card.seal == Some(Seal::Gold)).then_some((Gain::Money, 3.0));
        let mut steps = vec![own((Gain::Chips, chips), Source::Card)];
        steps.extend(enhancement.map(|gain| own(gain, Source::Enhancement)));
        steps.extend(seal.map(|gain| own(gain, Source::Seal)));
        steps.extend(card.edition.map(|edition| own(gain_of(edition), Source::Edition)));
        steps.extend(self.joker_steps(card, |effect| match effect {
            Effect::Card(cards, gain, amount) => Some((cards, gain, amount)),
            _ => None,
        }));
        steps
    }

    fn held_steps(&self, card: Card) -> Vec<Step> {
        let (gain, source) = (Gain::Times, Source::Enhancement);
        let steel = Step { gain, amount: 1.5, source, is_special: false };
        let jokers = self.joker_steps(card, |effect| match effect {
            Effect::Held(Cards::Lowest, gain, n) => {
                Some((Cards::Lowest, gain, n * card.rank_chips()))
            }
            Effect::Held(cards, gain, amount) => Some((cards, gain, amount)),
            _ => None,
        });
        card.is(Enhancement::Steel).then_some(steel).into_iter().chain(jokers).collect()
    }

    fn joker_steps(
        &self,
        card: Card,
        parts: impl Fn(Effect) -> Option<(Cards, Gain, f64)>,
    ) -> impl Iterator<Item = Step> {
        self.effects.iter().filter_map(move |acting| {
            let (cards, gain, amount) = parts(acting.effect)?;
            let is_special = matches!(cards, Cards::FirstFace | Cards::Lowest);
            let step = Step { gain, amount, source: Source::joker(acting.place), is_special };
            self.sets_off(card, cards, acting.slot).then_some(step)
        })
    }

    fn main_steps(&self, state: &State, order: &[usize]) -> Vec<MainStep> {
        let mut steps = Vec::new();
        for &place in order {
            let joker = &self.build.jokers[place];
            let fixed = |(gain, amount), source| MainStep {
                needs: ALWAYS,
                gain,
                amount: Amount::Of(amount),
                slot: place,
                source,
            };
            let edition = joker.edition.filter(|_| state.debuffed >> place & 1 == 0);
            let edition = edition.map(|edition| fixed(gain_of(edition), Source::edition(place)));
            steps.extend(edition.filter(|step| step.gain != Gain::Times));
            for acting in self.effects.iter().filter(|acting| acting.place == place) {
                if let Effect::Main(needs, gain, amount) = acting.effect {
                    let amount = match amount {
                        Amount::PerJoker(each) => Amount::Of(each * real(order.len())),
                        other => other,
                    };
                    let (slot, source) = (acting.slot, Source::joker(place));
                    steps.push(MainStep { needs, gain, amount, slot, source });
                }
            }
            for acting in self.effects.iter().filter(|_| joker.row.is_uncommon) {
                if let Effect::PerUncommon(factor) = acting.effect {
                    steps.push(fixed((Gain::Times, factor), Source::joker(acting.place)));
                }
            }
            steps.extend(edition.filter(|step| step.gain == Gain::Times));
        }
        steps
    }
}

pub fn gain_of(edition: Edition) -> (Gain, f64) {
    match edition {
        Edition::Foil => (Gain::Chips, 50.0),
        Edition::Holographic => (Gain::Mult, 10.0),
        Edition::Polychrome => (Gain::Times, 1.5),
    }
}

fn upgrade_of(acting: &Acting) -> f64 {
    if let Effect::Upgrade(chips) = acting.effect { chips } else { 0.0 }
}

fn facts_of(effect: Effect) -> Facts {
    match effect {
        Effect::Main(facts, ..) | Effect::Grow(Event::Play(facts) | Event::Streak(facts), _) => {
            facts
        }
        _ => ALWAYS,
    }
}
