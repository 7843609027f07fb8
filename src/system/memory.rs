//! Keeping the process within a host's limit on memory.

/// Makes the allocator return every large block to the system as soon as it is freed. By default,
/// once glibc has seen a block of up to 32 MB freed, it keeps later blocks of that size for reuse.
/// Old transposition tables would then count against the memory limit.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;

        const M_MMAP_THRESHOLD: c_int = -3;
        // SAFETY: this is glibc's declaration, and the function takes any numbers.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_MMAP_THRESHOLD, 256 << 10);
    }
}
