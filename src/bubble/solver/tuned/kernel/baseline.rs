//! One instruction set for the tests that need not try each, as each takes long to compile.

use fearless_simd::Level;

#[cfg(target_arch = "x86_64")]
pub type Baseline = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
pub type Baseline = fearless_simd::Neon;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub type Baseline = fearless_simd::Fallback;

/// What every processor of this kind has.
pub fn baseline() -> Baseline {
    #[cfg(target_arch = "x86_64")]
    return Level::new().as_sse2().unwrap();
    #[cfg(target_arch = "aarch64")]
    return Level::new().as_neon().unwrap();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return Baseline::new();
}
