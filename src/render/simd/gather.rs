//! Reads a table at eight places. Plain loads are as fast as AVX2's gather, which some microcode makes
//! far slower, and one vector `min` stands in for eight bounds checks.

use std::ptr::{read_volatile, write_volatile};

use super::*;

/// `SLOTS` sets of eight places in one table. Setting many before fetching any keeps them out of the way
/// of the loads, whose cache misses then overlap.
pub struct Gather<'a, T, const SLOTS: usize> {
    /// Never empty.
    table: &'a [T],
    /// Always within the table.
    places: [[u32; LANES]; SLOTS],
}

impl<'a, T: Copy, const SLOTS: usize> Gather<'a, T, SLOTS> {
    #[inline(always)]
    pub fn new(table: &'a [T]) -> Self {
        assert!(!table.is_empty());
        Gather { table, places: [[0; LANES]; SLOTS] }
    }

    /// A place outside the table becomes its last.
    #[inline(always)]
    pub fn set_places<S: Isa>(&mut self, slot: usize, places: Ints<S>) {
        places.cast_unsigned().min((self.table.len() - 1) as u32).store_array(&mut self.places[slot]);
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        for &place in &self.places[slot] {
            prefetch(self.table, place as usize);
        }
    }

    #[inline(always)]
    pub fn fetch(&self, slot: usize) -> [T; LANES] {
        let places = &self.places[slot];
        unrolled!(lane in 0 1 2 3 4 5 6 7 => {
            // SAFETY: every place is within the table. A volatile read takes the place from memory, in
            // half the work that taking it from a vector would be.
            unsafe { *self.table.get_unchecked(read_volatile(&places[lane]) as usize) }
        })
    }
}

impl<const SLOTS: usize> Gather<'_, u32, SLOTS> {
    /// As [`Gather::fetch`], into memory. A loop of nothing else keeps the most loads in flight.
    #[inline(always)]
    pub fn fetch_into(&self, slot: usize, found: &mut [u32; LANES]) {
        let table = self.table;
        for (found, place) in found.iter_mut().zip(&self.places[slot]) {
            // SAFETY: every place is within the table. Volatile accesses stay as they are written.
            unsafe { write_volatile(found, *table.get_unchecked(read_volatile(place) as usize)) };
        }
    }
}

#[inline(always)]
pub fn gather<S: Isa, T: Copy>(table: &[T], places: Ints<S>) -> [T; LANES] {
    let mut gather = Gather::<T, 1>::new(table);
    gather.set_places(0, places);
    gather.fetch(0)
}
