//! The fuzzer's bytes in the place of random numbers.

use std::ops::{Bound, RangeBounds};

/// As much of `fastrand::Rng` as the tests' drivers use. A choice takes one byte where that is
/// enough, so a changed byte is one changed choice. Past the last byte, choices are seeded.
pub struct Rng {
    bytes: std::vec::IntoIter<u8>,
    rest: seeded::Rng,
}

macro_rules! integers {
    ($($int:ident),*) => {$(
        pub fn $int(&mut self, range: impl RangeBounds<$int>) -> $int {
            let low = match range.start_bound() {
                Bound::Included(&low) => low,
                _ => $int::MIN,
            };
            let end = match range.end_bound() {
                Bound::Excluded(&end) => end as i128,
                Bound::Included(&last) => last as i128 + 1,
                Bound::Unbounded => $int::MAX as i128 + 1,
            };
            (low as i128 + self.below(end - low as i128)) as $int
        }
    )*};
}

impl Rng {
    pub fn new(bytes: &[u8]) -> Rng {
        Rng { bytes: Vec::from(bytes).into_iter(), ..Rng::with_seed(0) }
    }

    pub fn with_seed(seed: u64) -> Rng {
        Rng { bytes: Default::default(), rest: seeded::Rng::with_seed(seed) }
    }

    fn below(&mut self, count: i128) -> i128 {
        let (mut value, mut range) = (0, 1);
        while range < count {
            let byte = self.bytes.next().unwrap_or_else(|| self.rest.u8(..));
            (value, range) = (value << 8 | i128::from(byte), range << 8);
        }
        value % count
    }

    integers!(u8, u16, u32, i32, usize);

    pub fn bool(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn f32(&mut self) -> f32 {
        self.below(256) as f32 / 256.0
    }

    pub fn choice<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Option<T> {
        let mut items = items.into_iter();
        items.nth(self.usize(..items.len().max(1)))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|n| items.swap(n, self.usize(..=n)));
    }
}
