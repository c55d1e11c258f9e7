//! The module in a Web Worker, where it only draws bands. `assets/web/band.js` is the other side.

use std::cell::RefCell;

use app::BandRenderer;
use render::BakePolicy;

use crate::page::{self, Bytes};

thread_local! {
    static ORDER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static RENDERER: RefCell<BandRenderer> = {
        page::report_panics();
        RefCell::new(BandRenderer::new(Some(page::seconds), BakePolicy::FRUGAL))
    };
}

// SAFETY, for each `no_mangle`: the module links nothing else that has one of these names.

#[unsafe(no_mangle)]
extern "C" fn order_room(length: usize) -> *mut u8 {
    ORDER.with_borrow_mut(|order| {
        order.resize(length, 0);
        order.as_mut_ptr()
    })
}

/// Answers with the band's counts, and returns its pixels.
#[unsafe(no_mangle)]
extern "C" fn draw_band(first: usize, end: usize) -> Bytes {
    ORDER.with_borrow(|order| {
        RENDERER.with_borrow_mut(|renderer| {
            let (band, stats) = renderer.draw(order, first..end);
            page::answer(&serde_json::json!(stats));
            Bytes::of(band.bytes())
        })
    })
}
