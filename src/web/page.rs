//! What the page does for the game. `assets/web/services.js` is the other side.

use std::ops::Range;

use storage::StoreError;

/// Bytes for the page to use at once: their length above their address. 0 is none.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Region(u64);

impl Region {
    pub fn of(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Region {
        Region::at(bytes.as_ref().as_ptr(), bytes.as_ref().len())
    }

    /// For the page to write to, before it next calls the game.
    pub fn to_fill(pixels: &mut [u32]) -> Region {
        Region::at(pixels.as_mut_ptr().cast(), size_of_val(pixels))
    }

    fn at(address: *const u8, length: usize) -> Region {
        Region((length as u64) << 32 | address.expose_provenance() as u64)
    }
}

mod imports {
    use super::Region;

    // SAFETY: the page defines each with this signature. Only `take_text` writes to our memory.
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub safe fn seconds() -> f64;
        /// Since 1 January 1970, in UTC.
        pub safe fn days() -> u32;
        pub safe fn set_query(query: Region);
        pub safe fn panicked(text: Region);
        pub safe fn answer(json: Region);
        /// These two return the length of a text, which the page holds for `take_text`, or -1 for none.
        pub safe fn read_item(key: Region) -> i32;
        pub safe fn list_items() -> i32;
        pub unsafe fn take_text(room: Region);
        pub safe fn write_item(key: Region, text: Region) -> i32;
        pub safe fn remove_item(key: Region);
        pub safe fn download(name: Region, bytes: Region);
        pub safe fn toggle_fullscreen();
        pub safe fn copy(text: Region);
        pub safe fn share(fragment: Region);
        pub safe fn choose_file();
        pub safe fn order(order: Region, worker: usize, first: usize, end: usize);
    }
}

/// A steady clock.
pub fn seconds() -> f64 {
    imports::seconds()
}

pub fn today() -> u64 {
    game::seed_of_day(imports::days().into())
}

/// Changes the address without leaving the page.
pub fn set_query(query: &str) {
    imports::set_query(Region::of(query));
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| imports::panicked(Region::of(&panic.to_string()))));
}

/// Has a worker draw some columns of an order.
pub fn order(order: &[u8], worker: usize, columns: Range<usize>) {
    imports::order(Region::of(order), worker, columns.start, columns.end);
}

/// The file comes as if it had been dropped.
pub fn choose_file() {
    imports::choose_file();
}

pub fn answer(value: &serde_json::Value) {
    imports::answer(Region::of(&value.to_string()));
}

pub fn download(name: &str, bytes: &[u8]) {
    imports::download(Region::of(name), Region::of(bytes));
}

pub fn toggle_fullscreen() {
    imports::toggle_fullscreen();
}

pub fn copy(text: &str) {
    imports::copy(Region::of(text));
}

/// The page puts its own address before the fragment, and reports how it went.
pub fn share(fragment: &str) {
    imports::share(Region::of(fragment));
}

pub fn list_items() -> Vec<String> {
    let keys = take_text(imports::list_items()).unwrap_or_default();
    keys.lines().map(str::to_owned).collect()
}

/// Storage that is switched off holds nothing. The first write tells the user.
pub fn read_item(key: &str) -> Option<String> {
    take_text(imports::read_item(Region::of(key)))
}

pub fn write_item(key: &str, text: &str) -> Result<(), StoreError> {
    const DONE: i32 = 0;
    const FULL: i32 = 1;
    match imports::write_item(Region::of(key), Region::of(text)) {
        DONE => Ok(()),
        FULL => Err(StoreError::Full),
        _ => Err(StoreError::SwitchedOff),
    }
}

pub fn remove_item(key: &str) {
    imports::remove_item(Region::of(key));
}

fn take_text(length: i32) -> Option<String> {
    let mut bytes = vec![0; length.try_into().ok()?];
    // SAFETY: the region is all of a buffer that nothing else refers to, and the page stays within it.
    unsafe { imports::take_text(Region::at(bytes.as_mut_ptr(), bytes.len())) };
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
