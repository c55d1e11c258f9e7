//! Texels, on huge pages where the system grants them: a frame reads from all over the
//! atlas, and on small pages nearly every read would miss the address cache.

use std::ops::Deref;

const HUGE_PAGE: usize = 2 << 20;

pub struct Atlas {
    /// Starts with padding up to a huge page's boundary.
    words: Vec<u32>,
    start: usize,
}

impl Atlas {
    /// An empty atlas that will hold so many texels without moving.
    pub fn with_room(texels: usize) -> Atlas {
        let mut words: Vec<u32> = Vec::with_capacity(texels + HUGE_PAGE / 4);
        let start = words.as_ptr().align_offset(HUGE_PAGE).min(HUGE_PAGE / 4);
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies within the allocation, and the advice changes no contents.
        unsafe {
            libc::madvise(words.as_mut_ptr().add(start).cast(), texels * 4, libc::MADV_HUGEPAGE);
        }
        words.resize(start, 0);
        Atlas { words, start }
    }

    pub fn extend(&mut self, texels: &[u32]) {
        self.words.extend(texels);
    }
}

impl Deref for Atlas {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.words[self.start..]
    }
}
