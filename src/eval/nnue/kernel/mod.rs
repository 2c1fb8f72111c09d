//! The network's two inner loops, and the choice of the instructions that run them.
//!
//! Each loop is written once, in [`loops`], over [`loops::Simd`]. An instruction set supplies
//! only that trait's few operations, and since nothing rounds, all agree to the bit.
#![allow(unsafe_code)]

mod block;
mod loops;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use once_cell::sync::Lazy;

pub use block::{Block, Rows, Sides};
use loops::{Accumulate, Loop, WeightedSquares};

#[derive(Clone, Copy, Debug)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    Portable,
}

/// An instruction set that this processor has: only [`Kernel::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(InstructionSet);

/// The name of the kernel in use.
pub fn kernel_name() -> &'static str {
    Kernel::chosen().name()
}

impl Kernel {
    /// Every kernel that runs here, fastest first.
    pub fn available() -> Vec<Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, is_x86_feature_detected!("avx512bw")),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (InstructionSet::Simd128, true),
            (InstructionSet::Portable, true),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(Self(set))).collect()
    }

    /// The kernel that `ROOKLING_KERNEL` names if it runs here, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: Lazy<Kernel> =
            Lazy::new(|| Kernel::preferring(&std::env::var("ROOKLING_KERNEL").unwrap_or_default()));
        *CHOSEN
    }

    fn preferring(name: &str) -> Self {
        let kernels = Self::available();
        let named = kernels.iter().find(|kernel| kernel.name().eq_ignore_ascii_case(name.trim()));
        *named.unwrap_or(&kernels[0])
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128 => "simd128",
            InstructionSet::Portable => "portable",
        }
    }

    /// Sets `target` to `base` plus the `added` rows minus the `removed` ones, in one pass.
    ///
    /// Given arrays of rows, it compiles to a loop for just that many.
    #[inline]
    pub fn accumulate<'a>(
        self,
        target: &'a mut [Block],
        base: &'a [Block],
        added: impl Rows<&'a [Block]>,
        removed: impl Rows<&'a [Block]>,
    ) {
        self.run(Accumulate { target, base, added, removed });
    }

    /// Adds the `extra` rows to both sides' units, clips and squares those, adds `SQUARE_OFFSET` to
    /// each, and sums them by `weights`.
    #[inline]
    pub fn weighted_squares<'a>(
        self,
        sides: Sides<'a>,
        extra: impl Rows<Sides<'a>>,
        weights: Sides<'a>,
    ) -> i64 {
        self.run(WeightedSquares { sides, extra, weights })
    }

    #[inline]
    #[allow(unused_unsafe, reason = "some targets have nothing to detect")]
    fn run<L: Loop>(self, work: L) -> L::Output {
        // SAFETY: a kernel exists only for an instruction set that was detected.
        unsafe {
            match self.0 {
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx512 => x86::run_avx512(work),
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx2 => x86::run_avx2(work),
                #[cfg(target_arch = "aarch64")]
                InstructionSet::Neon => neon::run(work),
                #[cfg(target_feature = "simd128")]
                InstructionSet::Simd128 => simd128::run(work),
                InstructionSet::Portable => portable::run(work),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_chooses_only_among_the_kernels_that_run_here() {
        assert_eq!(Kernel::preferring("Portable ").name(), "portable");
        let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
        for name in ["", "fastest", foreign] {
            assert_eq!(Kernel::preferring(name).name(), Kernel::available()[0].name());
        }
    }
}
