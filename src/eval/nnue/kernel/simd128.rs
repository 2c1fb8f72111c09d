//! WebAssembly's vectors. A runtime without them refuses the whole module, so nothing is detected.

use std::arch::wasm32::*;

use super::loops::{Loop, Simd};

#[derive(Clone, Copy)]
struct Simd128;

#[inline]
pub fn run<L: Loop>(work: L) -> L::Output {
    work.run(Simd128)
}

impl Simd for Simd128 {
    type Vector = v128;
    type Sums = v128;

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn add_saturating(self, a: v128, b: v128) -> v128 {
        i16x8_add_sat(a, b)
    }

    #[inline(always)]
    fn sub(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn mul(self, a: v128, b: v128) -> v128 {
        i16x8_mul(a, b)
    }

    #[inline(always)]
    fn clip(self, a: v128, top: i16) -> v128 {
        i16x8_min(i16x8_max(a, i16x8_splat(0)), i16x8_splat(top))
    }

    #[inline(always)]
    fn add_products(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }
}
