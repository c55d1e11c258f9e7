//! Carries plain values to another instance of this same program, as the bytes that they are in memory.
//!
//! It is no format: nothing but the build that packed a parcel can read it, and none is ever stored.

use std::mem::{MaybeUninit, needs_drop};

/// Padding is copied with the rest, so a byte may be uninitialised.
pub type Byte = MaybeUninit<u8>;

/// It keeps its memory.
#[derive(Default)]
pub struct Packer {
    pub bytes: Vec<Byte>,
}

pub struct Unpacker<'a>(pub &'a [Byte]);

impl Packer {
    pub fn one<T: 'static>(&mut self, item: T) {
        self.raw(&[item]);
    }

    pub fn list<T: 'static>(&mut self, items: &[T]) {
        self.one(items.len());
        self.raw(items);
    }

    fn raw<T: 'static>(&mut self, items: &[T]) {
        const { assert!(!needs_drop::<T>(), "it owns memory that would stay behind") };
        // SAFETY: any memory may be read as bytes that need not be initialised.
        self.bytes.extend_from_slice(unsafe {
            std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items))
        });
    }
}

impl Unpacker<'_> {
    /// # Safety
    /// The next thing in the parcel must be a `T` from [`Packer::one`], which points to no heap.
    pub unsafe fn one<T: 'static>(&mut self) -> T {
        let bytes = self.0.split_off(..size_of::<T>()).expect("a parcel holds what was packed");
        // SAFETY: the caller's promise.
        unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
    }

    /// Replaces the contents of a list.
    ///
    /// # Safety
    /// As for [`Unpacker::one`], from [`Packer::list`].
    pub unsafe fn list<T: 'static>(&mut self, into: &mut Vec<T>) {
        into.clear();
        // SAFETY: the caller's promise.
        unsafe {
            let length: usize = self.one();
            into.extend((0..length).map(|_| self.one::<T>()));
        }
    }
}
