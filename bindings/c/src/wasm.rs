//! What JavaScript needs besides the C interface: memory to pass text and structures in.

/// Replaces a block of JavaScript's, which starts as null and 0, with one of zeros.
///
/// # Safety
/// `block` and `old` must be the result and `size` of the call that made it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyloom_resize(block: *mut u64, old: usize, size: usize) -> *mut u64 {
    let words = |bytes: usize| bytes.div_ceil(size_of::<u64>());
    if !block.is_null() {
        // SAFETY: that call leaked a boxed slice of this length.
        drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(block, words(old))) });
    }
    Box::into_raw(vec![0u64; words(size)].into_boxed_slice()).cast::<u64>()
}
