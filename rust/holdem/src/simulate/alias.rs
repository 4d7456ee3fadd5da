//! Weighted choice in constant time, by Walker's alias method.
//!
//! Pick a cell uniformly, then keep it or take its alias. For `AsAh`, `KsKh` and `QsQh` with
//! weights 3, 2 and 1, the queens' cell gives half to the kings, and the kings' cell half to the
//! aces. The chances are then 1/2, 1/3 and 1/6.

use everyhand_runtime::extract_below;

#[derive(Debug, Clone, Default)]
pub struct Alias {
    /// For each index, the chance of keeping it, out of 2^32, and the index to take otherwise.
    cells: Vec<(u32, u32)>,
}

impl Alias {
    #[expect(clippy::cast_precision_loss, reason = "a range has few holdings")]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "chances are 0 to 1"
    )]
    pub fn new(mut weights: Vec<f64>) -> Self {
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        let mut cells: Vec<_> = (0..weights.len() as u32).map(|index| (u32::MAX, index)).collect();
        let (mut light, mut heavy): (Vec<usize>, Vec<usize>) =
            (0..weights.len()).partition(|&index| weights[index] < mean);
        while let (Some(short), Some(&donor)) = (light.pop(), heavy.last()) {
            cells[short] = ((weights[short] / mean * 2_f64.powi(32)) as u32, donor as u32);
            weights[donor] -= mean - weights[short];
            if weights[donor] < mean {
                light.extend(heavy.pop());
            }
        }
        Self { cells }
    }

    #[inline]
    pub fn choose(&self, mut bits: u64) -> usize {
        let index = extract_below(&mut bits, self.cells.len());
        let (keep, alias) = self.cells[index];
        std::hint::select_unpredictable(((bits >> 32) as u32) < keep, index, alias as usize)
    }
}
