//! Who wins on each of a row of boards, with a kind of board in each lane of a SIMD register.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use everyhand_runtime::lanes::look_up;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x8, mask16x16};

use crate::spot::MAX_PLAYERS;

/// Splits evenly among any number of players.
pub const POT: i16 = 2520;
/// A row is padded to a multiple of this with kinds that have no boards.
pub const KINDS_AT_ONCE: usize = 16;

/// The low and high bytes of what a tie pays each winner, by their number.
const PORTIONS: [[u8; 16]; 2] = {
    let mut bytes = [[0; 16]; 2];
    let mut winners: u16 = 2;
    while winners as usize <= MAX_PLAYERS {
        assert!(POT.unsigned_abs().is_multiple_of(winners));
        let portion = POT.unsigned_abs() / winners;
        [bytes[0][winners as usize], bytes[1][winners as usize]] = portion.to_le_bytes();
        winners += 1;
    }
    bytes
};

/// Counts of boards. They are signed, since a term may be a change.
#[derive(Debug, Clone, Copy, Default)]
pub struct Winnings {
    pub wins: i64,
    pub ties: i64,
    /// The share of the tied pots, where each is [`POT`].
    pub split: i64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    pub boards: i64,
    pub players: [Winnings; MAX_PLAYERS],
}

pub struct Row<'a> {
    /// Each player's strengths without flushes, of which this row begins at `start`.
    pub planes: &'a [&'a [i16]],
    pub start: usize,
    /// The boards of each kind, to be multiplied by `copies`.
    pub boards: &'a [i16],
    pub copies: i16,
}

/// One term's winnings so far, each spread over the lanes of a register.
///
/// No lane overflows. It sums an eighth of the kinds, and the most that it can reach is without
/// flushes: 6,188 / 8 kinds, of at most 4^5 boards, at half a pot each.
pub struct Showdowns {
    level: Level,
    boards: i64,
    /// For each player: the pots won or shared, those shared, and the portions of these.
    sums: [[[i32; 8]; 3]; MAX_PLAYERS],
    /// The changes in each player's wins, where there are two.
    heads_up: [[i32; 8]; 2],
}

impl Showdowns {
    pub fn new() -> Self {
        Self { level: Level::new(), boards: 0, sums: [[[0; 8]; 3]; _], heads_up: [[0; 8]; 2] }
    }

    pub fn add(&mut self, row: &Row) {
        let boards: i32 = row.boards.iter().copied().map(i32::from).sum();
        self.boards += i64::from(row.copies) * i64::from(boards);
        dispatch!(self.level, simd => self.settle::<_, MAX_PLAYERS>(simd, row, None));
    }

    /// Adds the outcome with `flushes`, and takes away that without.
    pub fn add_change(&mut self, row: &Row, flushes: &[&[i16]]) {
        dispatch!(self.level, simd => match row.planes.len() {
            2 => self.settle_heads_up(simd, row, [flushes[0], flushes[1]]),
            // Few players fit in registers.
            3 => self.settle::<_, 3>(simd, row, Some(flushes)),
            _ => self.settle::<_, MAX_PLAYERS>(simd, row, Some(flushes)),
        });
    }

    pub fn outcome(&self, players: usize) -> Outcome {
        let total = |lanes: [i32; 8]| lanes.into_iter().map(i64::from).sum::<i64>();
        let mut outcome = Outcome { boards: self.boards, ..Outcome::default() };
        for (winnings, sums) in outcome.players[..players].iter_mut().zip(&self.sums) {
            let [pots, ties, split] = sums.map(total);
            *winnings = Winnings { wins: pots - ties, ties, split };
        }
        let wins = self.heads_up.map(total);
        let ties = -wins[0] - wins[1];
        for (winnings, wins) in outcome.players.iter_mut().zip(wins) {
            winnings.wins += wins;
            winnings.ties += ties;
            winnings.split += ties * i64::from(POT / 2);
        }
        outcome
    }

    #[inline(always)]
    fn settle_heads_up<S: Simd>(&mut self, simd: S, row: &Row, flushes: [&[i16]; 2]) {
        let (zero, length) = (i16x16::splat(simd, 0), row.boards.len());
        let plain = [0, 1].map(|player| vectors(&row.planes[player][row.start..], length));
        let flushes = flushes.map(|plane| vectors(plane, length));
        // A row that holds a flush has too few boards to overflow 16 bits.
        let (mut wins, mut losses) = (zero, zero);
        for (at, boards) in vectors(row.boards, length).iter().enumerate() {
            let load = |lanes: &[i16; KINDS_AT_ONCE]| i16x16::load_array_ref(simd, lanes);
            let (first, second, boards) = (load(&plain[0][at]), load(&plain[1][at]), load(boards));
            let best = [first.max(load(&flushes[0][at])), second.max(load(&flushes[1][at]))];
            wins += boards * change(simd, first.simd_gt(second), best[0].simd_gt(best[1]));
            losses += boards * change(simd, second.simd_gt(first), best[1].simd_gt(best[0]));
        }
        for (sum, more) in self.heads_up.iter_mut().zip([wins, losses]) {
            *sum =
                (i32x8::load_array(simd, *sum) + more.pairwise_dot_product(row.copies)).to_array();
        }
    }

    /// For up to `SEATS` players. Without `flushes`, it adds the outcome itself, and not a change.
    #[inline(always)]
    fn settle<S: Simd, const SEATS: usize>(
        &mut self,
        simd: S,
        row: &Row,
        flushes: Option<&[&[i16]]>,
    ) {
        let players = if SEATS == MAX_PLAYERS { row.planes.len().min(SEATS) } else { SEATS };
        let zero = i16x16::splat(simd, 0);
        let (mut plain, mut best) = ([zero; SEATS], [zero; SEATS]);
        for at in (0..row.boards.len()).step_by(KINDS_AT_ONCE) {
            let load =
                |plane: &[i16], at: usize| i16x16::from_slice(simd, &plane[at..][..KINDS_AT_ONCE]);
            for player in 0..players {
                plain[player] = load(row.planes[player], row.start + at);
                let flush = flushes.map_or(zero, |flushes| load(flushes[player], at));
                best[player] = plain[player].max(flush);
            }
            let boards = load(row.boards, at) * row.copies;
            let (before, after) =
                (Pot::new(simd, &plain[..players]), Pot::new(simd, &best[..players]));
            for player in 0..players {
                let gained = after.taken_with(simd, best[player]);
                let lost = if flushes.is_some() {
                    before.taken_with(simd, plain[player])
                } else {
                    [zero; 3]
                };
                for (figure, sum) in self.sums[player].iter_mut().enumerate() {
                    let more = (gained[figure] - lost[figure]).pairwise_dot_product(boards);
                    *sum = (i32x8::load_array(simd, *sum) + more).to_array();
                }
            }
        }
    }
}

/// What each lane's winners take.
struct Pot<S: Simd> {
    best: i16x16<S>,
    /// 1 where they are several.
    tie: i16x16<S>,
    portion: i16x16<S>,
}

impl<S: Simd> Pot<S> {
    #[inline(always)]
    fn new(simd: S, strengths: &[i16x16<S>]) -> Self {
        let zero = i16x16::splat(simd, 0);
        let (mut best, mut winners) = (zero, zero);
        for &strength in strengths {
            best = best.max(strength);
        }
        for &strength in strengths {
            winners -= strength.simd_eq(best).to_vector();
        }
        let low: i16x16<S> = look_up(simd, &PORTIONS[0], winners.bitcast()).bitcast();
        let high: i16x16<S> = look_up(simd, &PORTIONS[1], winners.bitcast()).bitcast();
        let portion = high << 8 | low;
        Self { best, tie: portion.min(1), portion }
    }

    /// A player's figures for [`Showdowns::sums`].
    #[inline(always)]
    fn taken_with(&self, _: S, strength: i16x16<S>) -> [i16x16<S>; 3] {
        let wins = strength.simd_eq(self.best).to_vector();
        [wins & 1, wins & self.tie, wins & self.portion]
    }
}

/// 1 where only `after` holds, and -1 where only `before` does. A lane that is true holds -1.
#[inline(always)]
fn change<S: Simd>(_: S, before: mask16x16<S>, after: mask16x16<S>) -> i16x16<S> {
    before.to_vector() - after.to_vector()
}

#[inline]
fn vectors(plane: &[i16], length: usize) -> &[[i16; KINDS_AT_ONCE]] {
    plane[..length].as_chunks().0
}
