//! Who wins on each of a row of boards. The loops are shaped for the compiler to vectorise.

use everyhand_runtime::binomial;

use crate::Card;
use crate::spot::{FULL_BOARD, MAX_PLAYERS};

/// Splits evenly among any number of players.
pub const POT: i16 = 2520;

const _: () = {
    let pot = POT.unsigned_abs() as usize;
    let mut players = 1;
    while players <= MAX_PLAYERS {
        assert!(pot.is_multiple_of(players));
        players += 1;
    }
    // `settle` sums up to half a pot for each board in a `u32`.
    let most_boards = binomial(Card::COUNT - 4, FULL_BOARD).unwrap();
    assert!(most_boards * (pot / 2) as u128 <= u32::MAX as u128);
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

/// Buffers that one thread reuses from term to term.
#[derive(Default)]
pub struct Scratch {
    pub boards: Vec<i16>,
    pub pot: Pot,
}

/// For each kind of board: the best strength, how many have it, and what a tie pays each.
#[derive(Default)]
pub struct Pot {
    best: Vec<i16>,
    winners: Vec<i16>,
    portion: Vec<i16>,
}

pub struct Row<'a> {
    /// Each player's strengths without flushes, of which this row begins at `start`.
    pub planes: &'a [&'a [i16]],
    pub start: usize,
    /// The boards of each kind, to be multiplied by `copies`.
    pub boards: &'a [i16],
    pub copies: i16,
}

impl Row<'_> {
    pub fn add(&self, pot: &mut Pot, outcome: &mut Outcome) {
        let copies = i64::from(self.copies);
        outcome.boards +=
            copies * i64::from(self.boards.iter().copied().map(i32::from).sum::<i32>());
        self.settle(|player| self.plain(player).iter().copied(), copies, pot, outcome);
    }

    /// Adds the outcome with `flushes`, and takes away that without.
    pub fn add_change(&self, flushes: &[&[i16]], pot: &mut Pot, outcome: &mut Outcome) {
        if self.planes.len() == 2 {
            return self.add_change_heads_up(flushes[0], flushes[1], outcome);
        }
        let with_flushes = |player: usize| {
            self.plain(player).iter().zip(flushes[player]).map(|(&plain, &flush)| plain.max(flush))
        };
        let copies = i64::from(self.copies);
        self.settle(with_flushes, copies, pot, outcome);
        self.settle(|player| self.plain(player).iter().copied(), -copies, pot, outcome);
    }

    fn plain(&self, player: usize) -> &[i16] {
        &self.planes[player][self.start..][..self.boards.len()]
    }

    /// A row that holds a flush has too few boards to overflow 16 bits.
    fn add_change_heads_up(&self, first: &[i16], second: &[i16], outcome: &mut Outcome) {
        let plain = self.plain(0).iter().zip(self.plain(1));
        let (mut wins, mut losses) = (0_i16, 0_i16);
        for (((&a, &b), (&flush_a, &flush_b)), &boards) in
            plain.zip(first.iter().zip(second)).zip(self.boards)
        {
            let (best_a, best_b) = (a.max(flush_a), b.max(flush_b));
            wins += boards * (i16::from(best_a > best_b) - i16::from(a > b));
            losses += boards * (i16::from(best_a < best_b) - i16::from(a < b));
        }
        let changes = [wins, losses].map(|change| i64::from(self.copies) * i64::from(change));
        let ties = -changes[0] - changes[1];
        for (winnings, wins) in outcome.players.iter_mut().zip(changes) {
            winnings.wins += wins;
            winnings.ties += ties;
            winnings.split += ties * i64::from(POT / 2);
        }
    }

    fn settle<I: Iterator<Item = i16>>(
        &self,
        strengths: impl Fn(usize) -> I,
        copies: i64,
        pot: &mut Pot,
        outcome: &mut Outcome,
    ) {
        pot.share_out(self.planes.len(), &strengths);
        for (player, winnings) in outcome.players[..self.planes.len()].iter_mut().enumerate() {
            let (mut pots, mut ties, mut split) = (0, 0, 0);
            let lanes = strengths(player).zip(&pot.best).zip(&pot.portion).zip(self.boards);
            for (((strength, &best), &portion), &boards) in lanes {
                let taken = i32::from(if strength == best { boards } else { 0 });
                pots += taken;
                ties += taken * i32::from(portion > 0);
                // Half a pot on each of the 1,712,304 boards is past 2^31, but not 2^32.
                split += (taken * i32::from(portion)).cast_unsigned();
            }
            winnings.wins += copies * i64::from(pots - ties);
            winnings.ties += copies * i64::from(ties);
            winnings.split += copies * i64::from(split);
        }
    }
}

impl Pot {
    fn share_out<I: Iterator<Item = i16>>(&mut self, players: usize, of: impl Fn(usize) -> I) {
        self.best.clear();
        self.best.extend(of(0));
        self.winners.clear();
        self.winners.resize(self.best.len(), 1);
        for player in 1..players {
            let lanes = self.best.iter_mut().zip(&mut self.winners);
            for ((best, winners), strength) in lanes.zip(of(player)) {
                *winners =
                    if strength > *best { 1 } else { *winners + i16::from(strength == *best) };
                *best = strength.max(*best);
            }
        }
        self.portion.clear();
        self.portion.resize(self.best.len(), 0);
        // Vectors cannot divide integers, so each size of tie has a pass.
        for tied in (2..).take(players - 1) {
            let share = POT / tied;
            for (portion, &winners) in self.portion.iter_mut().zip(&self.winners) {
                *portion |= if winners == tied { share } else { 0 };
            }
        }
    }
}
