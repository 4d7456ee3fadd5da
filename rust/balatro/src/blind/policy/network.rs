//! A small neural network, which weighs what is known of a position against the table's guess.
//!
//! It sees only chances and ratios of scores, so one set of weights serves every build.
//! `benchmarks/train_player.py` makes them from games on random builds.

use std::sync::LazyLock;

pub const INPUTS: usize = 80;
const FIRST: usize = 64;
const SECOND: usize = 32;
const WEIGHTS: usize = (INPUTS + 1) * FIRST + (FIRST + 1) * SECOND + SECOND + 1;
const BYTES: &[u8; 4 * WEIGHTS] = include_bytes!("weights.bin");

pub static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    Network::new(BYTES.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)))
});

#[derive(Clone)]
pub struct Network {
    first: Layer<INPUTS, FIRST>,
    second: Layer<FIRST, SECOND>,
    last: Layer<SECOND, 1>,
}

#[derive(Clone)]
struct Layer<const IN: usize, const OUT: usize> {
    weights: [[f32; OUT]; IN],
    biases: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    fn new(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let mut row = || std::array::from_fn(|_| numbers.next().unwrap_or(0.0));
        Self { weights: std::array::from_fn(|_| row()), biases: row() }
    }

    #[inline]
    fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.biases;
        for (row, input) in self.weights.iter().zip(inputs) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums
    }
}

impl Network {
    /// Layer by layer: a row of weights for each input, and then the biases.
    pub fn new(mut numbers: impl Iterator<Item = f32>) -> Self {
        let numbers = &mut numbers;
        Self { first: Layer::new(numbers), second: Layer::new(numbers), last: Layer::new(numbers) }
    }

    /// The odds of winning as a power of 2. The first input is a guess at it, which is corrected.
    pub fn log_odds(&self, inputs: &[f32; INPUTS]) -> f32 {
        let rectified = |sum: f32| if sum > 0.0 { sum } else { 0.0 };
        let hidden = self.second.apply(&self.first.apply(inputs).map(rectified)).map(rectified);
        4.0 * inputs[0] + self.last.apply(&hidden)[0]
    }
}

/// Within 0.09 of the logarithm to base 2. Unlike `log2`, it is the same on every machine.
#[inline]
#[expect(clippy::cast_precision_loss, reason = "it is rough anyway")]
pub fn log(number: f32) -> f32 {
    number.abs().to_bits().cast_signed() as f32 / 8_388_608.0 - 127.0
}

#[inline]
pub fn log_odds(chance: f32) -> f32 {
    log((chance + 1e-3) / (1.001 - chance))
}

/// Undoes `log`, and so `log_odds`.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is clamped")]
pub fn chance_of(log_odds: f32) -> f32 {
    let odds = f32::from_bits(((log_odds.clamp(-30.0, 30.0) + 127.0) * 8_388_608.0) as u32);
    odds / (1.0 + odds)
}
