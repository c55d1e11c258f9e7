//! What the page does for the game. `assets/web/services.js` is the other side.

use std::ops::Range;

use storage::StoreError;

/// Bytes for the page to use at once: their length above their address. 0 is none.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Bytes(u64);

impl Bytes {
    pub fn of(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Bytes {
        Bytes::at(bytes.as_ref().as_ptr(), bytes.as_ref().len())
    }

    /// For the page to write to, before it next calls the game.
    pub fn to_fill(pixels: &mut [u32]) -> Bytes {
        Bytes::at(pixels.as_mut_ptr().cast(), size_of_val(pixels))
    }

    fn at(address: *const u8, length: usize) -> Bytes {
        Bytes((length as u64) << 32 | address.expose_provenance() as u64)
    }
}

mod imports {
    use super::Bytes;

    // SAFETY: the page defines each with this signature. Only `take_text` writes to our memory.
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub safe fn seconds() -> f64;
        /// Since 1 January 1970, in UTC.
        pub safe fn days() -> u32;
        pub safe fn set_query(query: Bytes);
        pub safe fn panicked(text: Bytes);
        pub safe fn answer(json: Bytes);
        /// These two return the length of a text, which the page holds for `take_text`, or -1 for none.
        pub safe fn read_item(key: Bytes) -> i32;
        pub safe fn list_items() -> i32;
        pub unsafe fn take_text(room: Bytes);
        pub safe fn write_item(key: Bytes, text: Bytes) -> i32;
        pub safe fn remove_item(key: Bytes);
        pub safe fn download(name: Bytes, bytes: Bytes);
        pub safe fn toggle_fullscreen();
        pub safe fn copy(text: Bytes);
        pub safe fn share(fragment: Bytes);
        pub safe fn choose_file();
        pub safe fn order(order: Bytes, worker: usize, first: usize, end: usize);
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
    imports::set_query(Bytes::of(query));
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| imports::panicked(Bytes::of(&panic.to_string()))));
}

/// Has a worker draw some columns of an order.
pub fn order(order: &[u8], worker: usize, columns: Range<usize>) {
    imports::order(Bytes::of(order), worker, columns.start, columns.end);
}

/// The file comes as if it had been dropped.
pub fn choose_file() {
    imports::choose_file();
}

pub fn answer(value: &serde_json::Value) {
    imports::answer(Bytes::of(&value.to_string()));
}

pub fn download(name: &str, bytes: &[u8]) {
    imports::download(Bytes::of(name), Bytes::of(bytes));
}

pub fn toggle_fullscreen() {
    imports::toggle_fullscreen();
}

pub fn copy(text: &str) {
    imports::copy(Bytes::of(text));
}

/// The page puts its own address before the fragment, and reports how it went.
pub fn share(fragment: &str) {
    imports::share(Bytes::of(fragment));
}

pub fn list_items() -> Vec<String> {
    let keys = take_text(imports::list_items()).unwrap_or_default();
    keys.lines().map(str::to_owned).collect()
}

/// Storage that is switched off holds nothing. The first write tells the user.
pub fn read_item(key: &str) -> Option<String> {
    take_text(imports::read_item(Bytes::of(key)))
}

pub fn write_item(key: &str, text: &str) -> Result<(), StoreError> {
    const DONE: i32 = 0;
    const FULL: i32 = 1;
    match imports::write_item(Bytes::of(key), Bytes::of(text)) {
        DONE => Ok(()),
        FULL => Err(StoreError::Full),
        _ => Err(StoreError::SwitchedOff),
    }
}

pub fn remove_item(key: &str) {
    imports::remove_item(Bytes::of(key));
}

fn take_text(length: i32) -> Option<String> {
    let mut bytes = vec![0; length.try_into().ok()?];
    // SAFETY: the region is all of a buffer that nothing else refers to, and the page stays within it.
    unsafe { imports::take_text(Bytes::at(bytes.as_mut_ptr(), bytes.len())) };
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
