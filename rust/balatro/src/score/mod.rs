//! The steps of a play, in the game's order.

mod compile;
mod luck;
mod meter;
mod moves;
mod outline;
mod tally;

use smallvec::SmallVec;

pub(crate) use self::compile::{Acting, gain_of};
pub use self::luck::Summary;
pub use self::meter::Meter;
pub(crate) use self::moves::Outcome;
use self::tally::Turn;
pub use self::tally::{Explained, Source};
pub(crate) use self::tally::{Odds, Running, Tally};
use crate::build::{Boss, Build, State};
use crate::card::{CLUBS, Card, Enhancement, Id, Kinds, SPADES};
use crate::category::{Category, Rules, Shape};
use crate::draws::without;
use crate::effect::{
    ALL_HELD_BLACK, Amount, CLUB_AND_ANOTHER, Cards, Effect, Event, FIRST_AND_SINGLE, FOUR_CARDS,
    FOUR_SUITS, Facts, Gain, LAST_HAND, NO_DISCARDS, NOT_MOST_PLAYED, PLAYED_THIS_ROUND,
    SETS_OFF_BOSS, UP_TO_THREE_CARDS,
};
use crate::real;

pub(crate) const LARGEST_PLAY: usize = 5;
pub(crate) type Hand = SmallVec<[Id; 16]>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub gain: Gain,
    pub amount: f64,
    source: Source,
    /// Only for the first scoring face, or the lowest held card.
    pub is_special: bool,
}

/// What a card does each time that it triggers.
pub(crate) struct Trigger {
    pub chips: f64,
    /// 0 for a debuffed card.
    pub count: u8,
    pub steps: Vec<Step>,
}

pub(crate) struct Compiled {
    /// With the boss's debuff; and as it is once the jokers have rewritten it.
    pub card: Card,
    pub scored: Card,
    pub shape: Shape,
    pub is_face: bool,
    /// The slots of the jokers whose value notices it.
    marks: u64,
    /// What DNA would add to the hand.
    pub copies: SmallVec<[Id; 2]>,
    pub played: Trigger,
    pub held: Trigger,
}

#[derive(Debug, Clone, Copy)]
struct MainStep {
    needs: Facts,
    gain: Gain,
    amount: Amount,
    /// Whose value it reads.
    slot: usize,
    source: Source,
}

/// A build with its jokers in one order, compiled for the cards of one job.
#[expect(clippy::struct_excessive_bools, reason = "independent facts about the jokers")]
pub struct Scorer<'a> {
    pub(crate) build: &'a Build,
    pub(crate) kinds: &'a Kinds,
    pub(crate) boss: Option<Boss>,
    pub(crate) rules: Rules,
    pub(crate) odds: Odds,
    pub(crate) effects: Vec<Acting>,
    pub(crate) cards: Vec<Compiled>,
    main: Vec<MainStep>,
    /// By slot: how its value changes.
    growth: Vec<Option<(Event, f64)>>,
    /// The facts that any joker asks about.
    pub(crate) wanted: Facts,
    /// That of scoring a typical play, luck aside.
    pub(crate) work: usize,
    pub(crate) first_repeats: u8,
    last_hand_repeats: u8,
    pub(crate) level_rolls: u8,
    upgrade: f64,
    pub(crate) all_score: bool,
    all_faces: bool,
    pays_early: bool,
    pub(crate) has_fist: bool,
    pub(crate) has_photograph: bool,
    pub(crate) reads_held: bool,
    /// Whether any held card can lower a score.
    pub(crate) sees_all_held: bool,
    pub(crate) hook_matters: bool,
    /// Whether it can pay to play more cards, whichever they are.
    pub(crate) kickers_matter: bool,
}

/// Played cards, with all that does not depend on their order.
#[derive(Debug, Clone, Copy)]
pub struct Play {
    cards: [Id; LARGEST_PLAY],
    scoring: usize,
    /// With the kickers.
    pub size: usize,
    pub category: Category,
    pub is_refused: bool,
    pub(crate) facts: Facts,
    /// The cards in the draw pile.
    pub(crate) pile: usize,
}

impl Play {
    /// The cards that score, in order.
    #[inline]
    pub fn scoring(&self) -> &[Id] {
        &self.cards[..self.scoring]
    }

    #[inline]
    pub(crate) fn scoring_mut(&mut self) -> &mut [Id] {
        &mut self.cards[..self.scoring]
    }

    /// The `played` cards, with those that score first.
    pub(crate) fn ordered(&self, played: &[Id]) -> Hand {
        self.scoring().iter().copied().chain(without(played, self.scoring())).collect()
    }

    pub(crate) fn with_all_scoring(mut self, played: &[Id]) -> Self {
        self.scoring = played.len();
        self.scoring_mut().copy_from_slice(played);
        Self { is_refused: false, ..self }
    }

    #[inline]
    pub(crate) fn has(&self, facts: Facts) -> bool {
        self.facts & facts == facts
    }
}

impl Scorer<'_> {
    #[inline]
    pub(crate) fn card(&self, id: Id) -> &Compiled {
        &self.cards[usize::from(id)]
    }

    /// Of one to five cards.
    #[inline]
    pub fn play(&self, state: &State, played: &[Id], pile: usize) -> Play {
        let shapes = played.iter().map(|&id| self.card(id).shape);
        let (category, patterns, makers) = self.rules.classify(shapes);
        let (mut cards, mut scoring, size) = ([0; LARGEST_PLAY], 0, played.len());
        for &id in played {
            let shape = self.card(id).shape;
            cards[scoring] = id;
            scoring += usize::from(shape.meets(makers) | shape.is_stone() | self.all_score);
        }
        let was_played = state.played >> category & 1 == 1;
        let is_refused = match self.boss {
            Some(Boss::Psychic) => size < LARGEST_PLAY,
            Some(Boss::Eye) => was_played,
            Some(Boss::Mouth) => state.first_played.is_some_and(|c| usize::from(c) != category),
            _ => false,
        };
        let fact = |holds: bool, fact: Facts| Facts::from(holds) * fact;
        let facts = patterns
            | fact(size <= 3, UP_TO_THREE_CARDS)
            | fact(size == 4, FOUR_CARDS)
            | fact(state.hands == 1, LAST_HAND)
            | fact(state.discards == 0, NO_DISCARDS)
            | fact(was_played, PLAYED_THIS_ROUND)
            | fact(state.played == 0 && size == 1, FIRST_AND_SINGLE);
        let mut play = Play { cards, scoring, size, category, is_refused, facts, pile };
        if self.wanted & (NOT_MOST_PLAYED | FOUR_SUITS | CLUB_AND_ANOTHER | SETS_OFF_BOSS) != 0 {
            play.facts |= self.costly_facts(state, &play);
        }
        play
    }

    fn costly_facts(&self, state: &State, play: &Play) -> Facts {
        let (mut wilds, mut working_suits, mut printed) = (0, 0, [0_usize; 4]);
        for card in play.scoring().iter().map(|&id| self.card(id).scored) {
            if card.is(Enhancement::Wild) {
                wilds += usize::from(!card.debuffed);
            } else if card.shown_rank() > 0 {
                printed[usize::from(card.suit)] += 1;
                working_suits |= card.suits(self.rules.smeared) * u8::from(!card.debuffed);
            }
        }
        let [spades, hearts, diamonds, clubs] = printed;
        let suits = if self.rules.smeared {
            (spades + clubs).min(2) + (hearts + diamonds).min(2)
        } else {
            printed.iter().filter(|&&cards| cards > 0).count()
        };
        let lacking = [1 << CLUBS, !(1 << CLUBS)].map(|wanted| working_suits & wanted == 0);
        let plays = state.times_played[play.category];
        let sets_off_boss = match self.boss {
            None => false,
            Some(Boss::Flint) => true,
            Some(Boss::Arm) => self.level(state, play.category) > 1,
            Some(Boss::Ox) => self.build.most_played == Some(play.category),
            _ => play.is_refused,
        } || play.scoring().iter().any(|&id| self.card(id).card.debuffed);
        let fact = |holds: bool, fact: Facts| Facts::from(holds) * fact;
        fact(state.times_played.iter().any(|&other| other > plays), NOT_MOST_PLAYED)
            | fact(suits + wilds >= 4, FOUR_SUITS)
            | fact(lacking.iter().filter(|&&lacks| lacks).count() <= wilds, CLUB_AND_ANOTHER)
            | fact(sets_off_boss, SETS_OFF_BOSS)
    }

    #[inline]
    fn level(&self, state: &State, category: Category) -> i32 {
        self.build.levels[category].level + i32::from(state.raised[category])
    }

    /// 1 if The Arm takes a level from this play's category.
    #[inline]
    pub(crate) fn lowered(&self, state: &State, play: &Play) -> i8 {
        i8::from(self.boss == Some(Boss::Arm) && self.level(state, play.category) > 1)
    }

    /// The counters before the first card, once Space Jokers have `raised` the level so often.
    #[inline]
    pub(crate) fn start(&self, state: &State, play: &Play, raised: i8) -> Running {
        let level = &self.build.levels[play.category];
        let gained = f64::from(state.raised[play.category] + raised - self.lowered(state, play));
        let mut running = Running {
            chips: level.chips + gained * level.chips_gain,
            mult: level.mult + gained * level.mult_gain,
            money: state.money,
            luck: 0.0,
        };
        match self.boss {
            Some(Boss::Flint) => {
                running.chips = (running.chips / 2.0).ceil();
                running.mult = (running.mult / 2.0).ceil();
            }
            // A save's level may gain more a step than it has.
            Some(Boss::Arm) => {
                running.chips = running.chips.max(0.0);
                running.mult = running.mult.max(0.0);
            }
            Some(Boss::Tooth) => running.money -= real(play.size),
            Some(Boss::Ox) if self.build.most_played == Some(play.category) => running.money = 0.0,
            _ => {}
        }
        running
    }

    /// Takes a play that the boss accepts from its first card to its last joker.
    #[inline]
    pub(crate) fn run(&self, state: &State, play: &Play, held: &[Id], tally: &mut impl Tally) {
        if self.pays_early {
            self.pay_for_category(play, tally);
        }
        let mut awaits_face = true;
        for (at, &id) in play.scoring().iter().enumerate() {
            let card = self.card(id);
            let is_first_face = awaits_face & card.is_face;
            awaits_face &= !card.is_face;
            for repeat in 0..self.triggers(play, at) {
                tally.turn_to(Some(Turn { card: id, is_held: false, repeat }));
                let chips = card.played.chips + self.upgrade * f64::from(repeat);
                tally.gain(Gain::Chips, chips, Source::Upgrade);
                apply(&card.played, is_first_face, tally);
            }
        }
        let mut facts = play.facts;
        if self.reads_held {
            facts |= match self.copies(play) {
                [] => self.hold(held, tally),
                copies => self.hold(&[held, copies].concat(), tally),
            };
        }
        tally.turn_to(None);
        for step in self.main.iter().filter(|step| facts & step.needs == step.needs) {
            let value = || self.value(state, play, step.slot);
            let amount = match step.amount {
                Amount::Of(amount) | Amount::PerJoker(amount) => amount,
                // Erosion's is below 0 while the deck is larger than it began.
                Amount::Value => value().max(0.0),
                Amount::AtZero(factor) if value() == 0.0 => factor,
                Amount::AtLeast(least, factor) if value() >= least => factor,
                Amount::AtZero(_) | Amount::AtLeast(..) => 1.0,
                Amount::PerDiscardLeft(each) => each * f64::from(state.discards),
                Amount::PerCardInPile(each) => each * real(play.pile),
                Amount::PerPlayOfCategory(each) => {
                    each * f64::from(state.times_played[play.category] + 1)
                }
            };
            tally.gain(step.gain, amount, step.source);
        }
        for _ in 0..self.build.planets[play.category] {
            tally.gain(Gain::Times, 1.5, Source::Observatory);
        }
    }

    fn pay_for_category(&self, play: &Play, tally: &mut impl Tally) {
        for &Acting { effect, place, slot } in &self.effects {
            let is_named = self.build.jokers[slot].aim.category == Some(play.category);
            if let (Effect::PayForCategory(money), true) = (effect, is_named) {
                tally.gain(Gain::Money, money, Source::joker(place));
            }
        }
    }

    /// How often the scoring card at this place triggers.
    #[inline]
    pub(crate) fn triggers(&self, play: &Play, at: usize) -> u8 {
        let own = self.card(play.cards[at]).played.count;
        let last_hand = self.last_hand_repeats * u8::from(play.has(LAST_HAND));
        (own + last_hand + self.first_repeats * u8::from(at == 0)) * u8::from(own > 0)
    }

    /// The cards that the play adds to the hand.
    #[inline]
    pub(crate) fn copies(&self, play: &Play) -> &[Id] {
        if play.has(FIRST_AND_SINGLE) { &self.card(play.cards[0]).copies } else { &[] }
    }

    fn hold(&self, held: &[Id], tally: &mut impl Tally) -> Facts {
        let lowest = self.has_fist.then(|| {
            let ranked = (0..held.len()).rev().filter(|&at| !self.card(held[at]).shape.is_stone());
            ranked.min_by_key(|&at| self.card(held[at]).shape.rank)
        });
        for (at, &id) in held.iter().enumerate() {
            let trigger = &self.card(id).held;
            for repeat in 0..if trigger.steps.is_empty() { 0 } else { trigger.count } {
                tally.turn_to(Some(Turn { card: id, is_held: true, repeat }));
                apply(trigger, lowest == Some(Some(at)), tally);
            }
        }
        let is_asked = self.wanted & ALL_HELD_BLACK != 0;
        Facts::from(is_asked && held.iter().all(|&id| self.is_black(id))) * ALL_HELD_BLACK
    }

    pub(crate) fn is_black(&self, id: Id) -> bool {
        self.card(id).card.suits(false) & (1 << SPADES | 1 << CLUBS) != 0
    }

    /// A joker's running value, with what this play adds in time to count. Luck is left out.
    #[inline]
    pub(crate) fn value(&self, state: &State, play: &Play, slot: usize) -> f64 {
        let value = state.values[slot];
        let Some((event, step)) = self.growth[slot] else { return value };
        let marked =
            || (0..play.scoring).filter(|&at| self.card(play.cards[at]).marks >> slot & 1 == 1);
        match event {
            Event::Play(facts) | Event::Streak(facts) if play.has(facts) => value + step,
            Event::Streak(_) => 1.0,
            Event::PlayWithout(_) => marked().next().map_or(value + step, |_| 0.0),
            Event::Strip => value + step * real(marked().count()),
            Event::Trigger(_) => {
                value + step * marked().map(|at| f64::from(self.triggers(play, at))).sum::<f64>()
            }
            // The size of the deck changes at once, unlike its tallies of enhancements.
            Event::Added | Event::InDeck(Cards::Any) => {
                value + step * real(self.copies(play).len())
            }
            _ => value,
        }
    }
}

#[inline]
fn apply(trigger: &Trigger, is_special: bool, tally: &mut impl Tally) {
    for step in trigger.steps.iter().filter(|step| is_special || !step.is_special) {
        tally.gain(step.gain, step.amount, step.source);
    }
}
