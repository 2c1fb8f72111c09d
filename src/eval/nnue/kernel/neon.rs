//! NEON, on 64-bit ARM.

use std::arch::aarch64::*;

use super::loops::{Loop, Simd};

/// Made only by [`run`].
#[derive(Clone, Copy)]
struct Neon;

#[target_feature(enable = "neon")]
pub fn run<L: Loop>(work: L) -> L::Output {
    work.run(Neon)
}

impl Simd for Neon {
    type Vector = int16x8_t;
    type Sums = int32x4_t;

    #[inline(always)]
    fn add(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vaddq_s16(a, b) }
    }

    #[inline(always)]
    fn add_saturating(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vqaddq_s16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vsubq_s16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vmulq_s16(a, b) }
    }

    #[inline(always)]
    fn clip(self, a: int16x8_t, top: i16) -> int16x8_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(top)) }
    }

    #[inline(always)]
    fn add_products(self, sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            vaddq_s32(sums, vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b))
        }
    }
}
