//! Keeping the process within a host's limit on memory.

/// Makes the allocator hand every large block back to the system as it is freed. By default glibc
/// keeps blocks of up to 32 MB once it has seen one freed, and old transposition tables pile up.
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
