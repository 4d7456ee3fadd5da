//! The ways to keep count of a play's steps, which differ in how they treat luck.

use std::cmp::Ordering;

use everyhand_runtime::Random;

use crate::card::Id;
use crate::effect::Gain;
use crate::{real, whole};

const LUCKY_MULT: f64 = 20.0;
const LUCKY_MONEY: f64 = 20.0;
/// Fewer branches are not worth sorting.
const FEW_BRANCHES: usize = 48;
/// No roll starts from more, which bounds the memory.
const MOST_BRANCHES: usize = 1 << 17;
/// The work of one step on one branch.
const BRANCH_WORK: usize = 4;

/// Where a step comes from. A joker goes by its slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Level,
    Card,
    /// The chips that Hiker has added in this hand.
    Upgrade,
    Enhancement,
    Seal,
    Edition,
    Joker(u8),
    JokerEdition(u8),
    Observatory,
}

impl Source {
    pub(super) fn joker(slot: usize) -> Self {
        Self::Joker(u8::try_from(slot).unwrap_or(u8::MAX))
    }

    pub(super) fn edition(slot: usize) -> Self {
        Self::JokerEdition(u8::try_from(slot).unwrap_or(u8::MAX))
    }
}

/// How a step's dice fell: 1 for a win, or a random amount. Only a lucky card uses the second.
type Roll = [f64; 2];

#[derive(Debug, Clone, Copy)]
pub struct Odds {
    normal: f64,
    /// If nothing does, money is not followed, so that more branches are alike.
    pub reads_money: bool,
}

impl Odds {
    pub(super) fn new(normal: f64, reads_money: bool) -> Self {
        Self { normal, reads_money }
    }

    #[inline]
    pub fn one_in(self, n: f64) -> f64 {
        (self.normal / n).min(1.0)
    }

    /// Visits each roll that can happen, from worst to best, with its chance.
    #[inline]
    pub(super) fn rolls(self, gain: Gain, amount: f64, mut visit: impl FnMut(f64, Roll)) {
        let coin = |p: f64| [(1.0 - p, 0.0), (p, 1.0)].into_iter().filter(|side| side.0 > 0.0);
        match gain {
            Gain::Lucky => {
                let is_seen = self.reads_money || amount > 0.0;
                for (p, mult) in coin(self.one_in(5.0)) {
                    for (q, money) in coin(if is_seen { self.one_in(15.0) } else { 0.0 }) {
                        visit(p * q, [mult, money]);
                    }
                }
            }
            Gain::RandomMult => {
                (0..=whole(amount)).for_each(|n| visit(1.0 / (amount + 1.0), [real(n), 0.0]));
            }
            _ => coin(self.one_in(2.0)).for_each(|(p, won)| visit(p, [won, 0.0])),
        }
    }
}

impl Gain {
    #[inline]
    pub fn is_random(self) -> bool {
        matches!(self, Self::MaybeTimes | Self::MaybeMoney | Self::Lucky | Self::RandomMult)
    }

    /// Whether it adds to the mult, and whether it multiplies it.
    pub(crate) fn on_mult(self) -> (bool, bool) {
        (
            matches!(self, Self::Mult | Self::Lucky | Self::RandomMult | Self::MultPerFiveDollars),
            matches!(self, Self::Times | Self::MaybeTimes | Self::TimesWithLuck),
        )
    }
}

/// The counters of one way that a play can go. Branches sort in the order of these fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Running {
    pub money: f64,
    /// What Lucky Cat has gained.
    pub luck: f64,
    pub chips: f64,
    pub mult: f64,
}

impl Running {
    #[inline]
    pub(super) fn apply(&mut self, gain: Gain, amount: f64, [first, second]: Roll, odds: Odds) {
        match gain {
            Gain::Chips => self.chips += amount,
            Gain::Mult => self.mult += amount,
            Gain::Times => self.mult *= amount,
            Gain::Money => self.money += amount,
            Gain::MaybeTimes => self.mult *= 1.0 + first * (amount - 1.0),
            Gain::MaybeMoney => self.money += first * amount,
            Gain::Lucky => {
                self.mult += first * LUCKY_MULT;
                self.money += second * LUCKY_MONEY * f64::from(odds.reads_money);
                self.luck += (first + second - first * second) * amount;
            }
            Gain::TimesWithLuck => self.mult *= amount + self.luck,
            Gain::RandomMult => self.mult += first,
            Gain::ChipsPerDollar => self.chips += amount * self.money.max(0.0),
            Gain::MultPerFiveDollars => self.mult += amount * floor(self.money.max(0.0) / 5.0),
        }
    }

    /// The chips and mult that are multiplied.
    #[inline]
    pub fn balanced(&self, plasma: bool) -> (f64, f64) {
        if plasma {
            let half = floor(0.5 * (self.chips + self.mult));
            (half, half)
        } else {
            (self.chips, self.mult)
        }
    }

    #[inline]
    pub fn score(&self, plasma: bool) -> f64 {
        let (chips, mult) = self.balanced(plasma);
        floor(chips * mult)
    }
}

/// Of a number that is not negative. `f64::floor` is a library call on plain x86-64.
///
/// No chips times an infinite mult is NaN, which becomes 0.
#[inline]
#[expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "below 2^53")]
fn floor(number: f64) -> f64 {
    if number >= 9e15 { number } else { number as i64 as f64 }
}

pub trait Tally {
    fn gain(&mut self, gain: Gain, amount: f64, source: Source);

    /// The steps that follow are those of this trigger of a card, or else of the jokers.
    fn turn_to(&mut self, _trigger: Option<Turn>) {}
}

/// Gives each roll its mean.
pub struct Average {
    pub running: Running,
    pub odds: Odds,
    pub rolls: usize,
}

impl Tally for Average {
    #[inline]
    fn gain(&mut self, gain: Gain, amount: f64, _: Source) {
        // The usual gains come first, so that they need no jump table.
        if gain == Gain::Chips {
            self.running.chips += amount;
        } else if gain == Gain::Mult {
            self.running.mult += amount;
        } else if gain == Gain::Times {
            self.running.mult *= amount;
        } else {
            self.rolls += usize::from(gain.is_random());
            let mean = match gain {
                Gain::Lucky => [self.odds.one_in(5.0), self.odds.one_in(15.0)],
                Gain::RandomMult => [amount / 2.0, 0.0],
                _ => [self.odds.one_in(2.0), 0.0],
            };
            self.running.apply(gain, amount, mean, self.odds);
        }
    }
}

/// Makes each roll.
pub struct Dice<'a> {
    pub running: Running,
    pub odds: Odds,
    pub random: &'a mut Random,
    pub rolls: usize,
}

impl Tally for Dice<'_> {
    #[inline]
    fn gain(&mut self, gain: Gain, amount: f64, _: Source) {
        let mut roll = [0.0; 2];
        if gain.is_random() {
            self.rolls += 1;
            let mut left = self.random.fraction();
            self.odds.rolls(gain, amount, |chance, next| {
                roll = if left >= 0.0 { next } else { roll };
                left -= chance;
            });
        }
        self.running.apply(gain, amount, roll, self.odds);
    }
}

/// Follows every roll, or gives up and keeps no branch.
pub struct Spread {
    pub branches: Vec<(Running, f64)>,
    pub odds: Odds,
    pub work: usize,
    pub most_work: usize,
}

impl Spread {
    /// Sorts the branches, and joins those that are alike.
    pub fn merge(&mut self) {
        self.work += 8 * BRANCH_WORK * self.branches.len();
        self.branches.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        self.branches.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
            next.0 == kept.0
        });
    }

    pub fn has_given_up(&self) -> bool {
        self.branches.is_empty()
    }
}

impl Tally for Spread {
    fn gain(&mut self, gain: Gain, amount: f64, _: Source) {
        let odds = self.odds;
        self.work += BRANCH_WORK * self.branches.len();
        if !gain.is_random() {
            for (running, _) in &mut self.branches {
                running.apply(gain, amount, [0.0; 2], odds);
            }
            return;
        }
        if self.branches.len() > FEW_BRANCHES {
            self.merge();
        }
        if self.branches.len() > MOST_BRANCHES || self.work > self.most_work {
            self.branches.clear();
        }
        if self.has_given_up() {
            return;
        }
        let before = std::mem::replace(&mut self.branches, Vec::with_capacity(FEW_BRANCHES));
        odds.rolls(gain, amount, |chance, roll| {
            self.branches.extend(before.iter().map(|&(mut running, p)| {
                running.apply(gain, amount, roll, odds);
                (running, p * chance)
            }));
        });
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub card: Id,
    pub is_held: bool,
    /// 0 for the card's first trigger.
    pub repeat: u8,
}

/// A step as the screen shows it, with the counters after it if every roll goes badly.
#[derive(Debug, Clone, Copy)]
pub struct Explained {
    pub turn: Option<Turn>,
    pub source: Source,
    pub gain: Gain,
    pub amount: f64,
    pub after: Running,
}

pub struct Explainer {
    pub running: Running,
    pub odds: Odds,
    pub turn: Option<Turn>,
    pub steps: Vec<Explained>,
}

impl Tally for Explainer {
    fn gain(&mut self, gain: Gain, amount: f64, source: Source) {
        let (before, mut worst) = (self.running, None);
        self.odds.rolls(gain, amount, |_, roll| worst = worst.or(Some(roll)));
        self.running.apply(gain, amount, worst.unwrap_or_default(), self.odds);
        let after = self.running;
        let (gain, amount) = match gain {
            Gain::TimesWithLuck => (Gain::Times, amount + after.luck),
            Gain::ChipsPerDollar => (Gain::Chips, after.chips - before.chips),
            Gain::MultPerFiveDollars => (Gain::Mult, amount * floor(after.money.max(0.0) / 5.0)),
            _ => (gain, amount),
        };
        let is_idle = !gain.is_random() && amount == f64::from(gain == Gain::Times);
        if !is_idle || source == Source::Level {
            self.steps.push(Explained { turn: self.turn, source, gain, amount, after });
        }
    }

    fn turn_to(&mut self, turn: Option<Turn>) {
        self.turn = turn;
    }
}
