//! The numbers in the tables of `subsets`, and the quickest way to count each width of them.

/// Neighbours are often equal, and adding to one counter would make each wait for the last.
pub const LANES: usize = 4;

/// A cell of the tables, as narrow as the number of values allows.
pub trait TableCell: Copy + Ord + Default + Send + Sync + TryFrom<usize> {
    /// The counters for each value.
    const COUNTERS: usize = 1;

    fn index(self) -> usize;

    #[inline]
    fn count(run: &[Self], counters: &mut [[u32; LANES]]) {
        let (fours, rest) = run.as_chunks::<LANES>();
        for four in fours {
            four.iter().zip(0..).for_each(|(value, lane)| counters[value.index()][lane] += 1);
        }
        rest.iter().zip(0..).for_each(|(value, lane)| counters[value.index()][lane] += 1);
    }

    /// Adds what a counter has counted to the totals by value.
    fn credit(counter: usize, count: u64, totals: &mut [u64]) {
        totals[counter] += count;
    }
}

/// Counted in pairs, which halves the work. 255 is no value, and pads an odd run.
impl TableCell for u8 {
    const COUNTERS: usize = 256;

    #[inline]
    fn index(self) -> usize {
        self.into()
    }

    #[inline]
    fn count(run: &[Self], counters: &mut [[u32; LANES]]) {
        let (pairs, odd) = run.as_chunks::<2>();
        let (fours, rest) = pairs.as_chunks::<LANES>();
        let mut add = |(pair, lane): (&[u8; 2], usize)| {
            counters[usize::from(u16::from_le_bytes(*pair))][lane] += 1;
        };
        for four in fours {
            four.iter().zip(0..).for_each(&mut add);
        }
        rest.iter().zip(0..).for_each(&mut add);
        if let [last] = odd {
            add((&[u8::MAX, *last], 0));
        }
    }

    fn credit(counter: usize, count: u64, totals: &mut [u64]) {
        for value in [counter / 256, counter % 256].into_iter().filter(|&value| value != 255) {
            totals[value] += count;
        }
    }
}

/// Signed, since plain x86-64 has a vector maximum for `i16` but not for `u16`.
impl TableCell for i16 {
    #[inline]
    fn index(self) -> usize {
        self.cast_unsigned().into()
    }
}

impl TableCell for i32 {
    #[inline]
    fn index(self) -> usize {
        self.cast_unsigned() as usize
    }
}
