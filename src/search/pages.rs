//! Memory for the transposition table, as safe Rust cannot ask for it.

use std::alloc::{Layout, alloc_zeroed};
use std::ptr;
use std::sync::atomic::AtomicU64;

/// Zeroed words whose pages cost nothing until they are first touched, or `None` if the system
/// refuses. Writing the zeros instead can take a second, which hosts charge to the first move.
pub fn zeroed_words(count: usize) -> Option<Box<[AtomicU64]>> {
    let layout = Layout::array::<AtomicU64>(count).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty.
    let start = unsafe { alloc_zeroed(layout) }.cast::<AtomicU64>();
    if start.is_null() {
        return None;
    }
    // SAFETY: the global allocator gave this block for exactly `count` words, and zero bytes are a
    // valid `AtomicU64`.
    let words = unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(start, count)) };
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(&words);
    Some(words)
}

/// With small pages, nearly every probe also misses the processor's cache of addresses.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(words: &[AtomicU64]) {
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

/// Starts fetching a value into the cache.
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
