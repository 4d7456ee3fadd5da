//! Binomial coefficients, ratios of counts, and stepping through combinations.

/// `n` choose `k`, or `None` if that does not fit.
pub const fn binomial(n: usize, k: usize) -> Option<u128> {
    if k > n {
        return Some(0);
    }
    let steps = if k < n - k { k } else { n - k };
    let (mut ways, mut step) = (1_u128, 1);
    while step <= steps as u128 {
        // This is ways * factor / step, arranged so that only the result can overflow.
        let factor = n as u128 + 1 - step;
        let Some(whole) = (ways / step).checked_mul(factor) else { return None };
        let Some(sum) = whole.checked_add(ways % step * factor / step) else { return None };
        (ways, step) = (sum, step + 1);
    }
    Some(ways)
}

#[expect(clippy::cast_precision_loss, reason = "both are counts of cards or of tasks")]
#[inline]
pub fn ratio(numerator: usize, denominator: usize) -> f64 {
    numerator as f64 / denominator as f64
}

/// Pascal's triangle, under an addition of the caller's choice.
pub struct Pascal<N> {
    width: usize,
    cells: Vec<N>,
}

impl<N: Copy + From<u8>> Pascal<N> {
    pub fn new(largest_n: usize, largest_k: usize, add: impl Fn(N, N) -> N) -> Self {
        let width = largest_k + 1;
        let mut cells = vec![N::from(0); (largest_n + 1) * width];
        for n in 0..=largest_n {
            let row = n * width;
            cells[row] = N::from(1);
            for cell in row + 1..=row + n.min(largest_k) {
                cells[cell] = add(cells[cell - width - 1], cells[cell - width]);
            }
        }
        Self { width, cells }
    }

    #[inline]
    pub fn choose(&self, n: usize, k: usize) -> N {
        debug_assert!(k < self.width);
        self.cells[n * self.width + k]
    }
}

/// Steps ascending positions below `n` to the next combination in lexicographic order.
///
/// Returns the first index that changed, or `None` after the last combination. With `n` = 5,
/// `[0, 3, 4]` becomes `[1, 2, 3]` and the index is 0.
#[inline]
pub fn next_combination(chosen: &mut [usize], n: usize) -> Option<usize> {
    let spare = n - chosen.len();
    let index = (0..chosen.len()).rfind(|&index| chosen[index] < spare + index)?;
    chosen[index] += 1;
    for later in index + 1..chosen.len() {
        chosen[later] = chosen[later - 1] + 1;
    }
    Some(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomial_fails_exactly_where_the_triangle_overflows() {
        let triangle = Pascal::new(200, 200, u128::saturating_add);
        for n in 0..=200 {
            for k in 0..=200 {
                assert_eq!(binomial(n, k).unwrap_or(u128::MAX), triangle.choose(n, k));
            }
        }
    }
}
