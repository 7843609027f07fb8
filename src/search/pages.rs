//! Memory hints for the transposition table. They need `unsafe`, so they have their own module.

use std::sync::atomic::AtomicU64;

/// Asks the kernel to back this memory with huge pages. With small pages, nearly every probe of the
/// transposition table would also miss the TLB, the processor's cache of addresses.
#[cfg(target_os = "linux")]
pub fn ask_for_huge_pages(words: &[AtomicU64]) {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *const c_void, length: usize, advice: c_int) -> c_int;
    }
    if let Some(aligned) = words.get(words.as_ptr().align_offset(HUGE_PAGE)..) {
        let length = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within `words`, and this advice changes no contents. If it is
        // refused, the pages stay small.
        unsafe { madvise(aligned.as_ptr().cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages(_words: &[AtomicU64]) {}

/// Starts fetching a value into the cache.
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
