//! Runs the trainer's loops with the widest vectors that the processor has.
//!
//! The compiler vectorises them once for each instruction set. They are inlined by force, so that
//! each copy is whole.
#![allow(unsafe_code)]

/// Work to be compiled for each instruction set.
pub trait Vectorised {
    type Output;

    /// Does the work. `FMA` says whether a fused multiply-add is one instruction.
    fn run<const FMA: bool>(self) -> Self::Output;
}

/// `a * b + c`.
#[inline(always)]
pub fn mul_add<const FMA: bool>(a: f32, b: f32, c: f32) -> f32 {
    if FMA { a.mul_add(b, c) } else { a * b + c }
}

/// Does `work` in the fastest way that runs here.
pub fn dispatch<W: Vectorised>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        // SAFETY: the processor has AVX-512F, and with it AVX2 and FMA.
        return unsafe { run_avx512(work) };
    } else if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        // SAFETY: the processor has AVX2 and FMA.
        return unsafe { run_avx2(work) };
    }
    work.run::<{ cfg!(target_arch = "aarch64") }>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn run_avx512<W: Vectorised>(work: W) -> W::Output {
    work.run::<true>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn run_avx2<W: Vectorised>(work: W) -> W::Output {
    work.run::<true>()
}
