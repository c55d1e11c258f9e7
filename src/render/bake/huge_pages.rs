//! Texels on huge pages, where the system grants them. A frame reads from all over its textures, and on
//! small pages nearly every read would miss the address cache.

use std::ops::{Deref, DerefMut};

const PAGE: usize = if cfg!(target_os = "linux") { 2 << 20 } else { size_of::<u32>() };

pub struct HugeWords {
    /// Has unused room at each end, so that the words start and end within whole pages.
    room: Vec<u32>,
    used: std::ops::Range<usize>,
}

impl HugeWords {
    pub fn zeroed(count: usize) -> HugeWords {
        let page = PAGE / size_of::<u32>();
        // Fresh zeros cost nothing until they are touched.
        let mut room = vec![0; count.next_multiple_of(page) + page];
        let first = room.as_ptr().align_offset(PAGE).min(page);
        advise(&mut room[first..][..count.next_multiple_of(page)]);
        HugeWords { room, used: first..first + count }
    }
}

fn advise(pages: &mut [u32]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is ours, and the advice changes no contents.
    unsafe {
        libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), libc::MADV_HUGEPAGE);
    }
    let _ = pages;
}

/// Has every large block go back to the system when it is freed. Left alone, glibc comes to keep them, and a few
/// changes of theme would add half to the game's memory.
pub fn return_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BYTES: i32 = 1 << 20;
        // SAFETY: it changes only where later blocks come from.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BYTES) };
    }
}

impl Deref for HugeWords {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.room[self.used.clone()]
    }
}

impl DerefMut for HugeWords {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.room[self.used.clone()]
    }
}
