//! Choosing, at run time, the instructions that this processor has.

/// Returns the result of `avx2::kernel` where the processor has AVX2, else of `portable::kernel`.
/// Both modules must be in scope, and give the same result.
macro_rules! fastest {
    ($kernel:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: an `avx2` module holds safe functions that ask only for AVX2, which is here.
            #[allow(unsafe_code)]
            return unsafe { avx2::$kernel($($argument),*) };
        }
        portable::$kernel($($argument),*)
    }};
}
pub(crate) use fastest;

/// Runs plain code compiled for AVX2, where the processor has it. That reaches only as far as the
/// code is inlined, so `work` and what it calls should be `#[inline(always)]`.
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: AVX2 was just detected.
        return unsafe { with_avx2(work) };
    }
    work()
}
