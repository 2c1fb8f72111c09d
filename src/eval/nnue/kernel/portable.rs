//! Plain Rust, which the compiler vectorises with whatever every processor of the target has.

use std::array::from_fn;

use super::loops::{Loop, Simd};

const LANES: usize = 8;

#[derive(Clone, Copy)]
struct Portable;

/// Out of line, so that a fallback does not swell the callers of the faster kernels.
#[inline(never)]
pub fn run<L: Loop>(work: L) -> L::Output {
    work.run(Portable)
}

impl Simd for Portable {
    type Vector = [i16; LANES];
    type Sums = [i32; LANES];

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].saturating_add(b[lane]))
    }

    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_mul(b[lane]))
    }

    fn clip(self, a: Self::Vector, top: i16) -> Self::Vector {
        a.map(|lane| lane.clamp(0, top))
    }

    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums {
        from_fn(|lane| sums[lane] + i32::from(a[lane]) * i32::from(b[lane]))
    }
}
