//! Drawing in bands on workers, here called in turn, against the same session drawn whole.

use app::{BandRenderer, Start, Workers};
use maze::lattice::{Cell, Side};
use maze::{Maze, Tint, Wall};
use render::{Frame, Stats};
use storage::MemoryStore;

use crate::session::Session;

struct Page {
    session: Session,
    workers: Vec<BandRenderer>,
    /// Where the first band ended in the last order.
    first_cut: usize,
}

impl Page {
    fn new(count: usize) -> Page {
        let mut maze = Maze::closed(5, 1, |_| true);
        for (col, wall) in [(0, Wall::Open), (1, Wall::Glass)] {
            let cell = Cell::new(col, 0);
            maze.set_wall(cell, cell.side_towards(Cell::new(col + 1, 0)).unwrap(), wall);
        }
        let last = Cell::new(2, 0);
        for side in Side::ALL.into_iter().filter(|&side| last.neighbour(side).col != 1) {
            maze.set_tinted(last, side, Tint::RED);
        }
        maze.orb = Some(last);
        let mut session = Session::open(MemoryStore::default(), Start::Explore { maze, options: None });
        session.app.resize(333, 200, 0.25);
        *session.app.workers() = Workers::new(count);
        Page {
            session,
            workers: (0..count).map(|_| BandRenderer::new(None, Default::default())).collect(),
            first_cut: 0,
        }
    }

    /// One frame's world, as `platform/web` draws it. The first worker claims to be the slowest.
    fn frame(&mut self, only_collects: bool) -> Frame {
        let app = &mut self.session.app;
        app.workers().open(only_collects);
        app.draw_world();
        let order =
            app.workers().take_order().map(|(order, bands)| (order.to_vec(), bands.collect::<Vec<_>>()));
        let (order, bands) = order.unwrap_or_default();
        for (index, (worker, columns)) in self.workers.iter_mut().zip(bands).enumerate() {
            self.first_cut = if index == 0 { columns.end } else { self.first_cut };
            let (band, stats) = worker.draw(&order, columns);
            let stats = Stats { shade: if index == 0 { 2.0 } else { 1.0 }, ..stats };
            app.workers().receive(index, stats).copy_from_slice(band.pixels());
        }
        app.draw_interface().frame.clone()
    }
}

/// Where no part of the interface lies.
fn middle(frame: &Frame) -> &[u32] {
    &frame.pixels()[60 * frame.width()..140 * frame.width()]
}

#[test]
fn workers_draw_the_same_picture_one_frame_late_while_their_bands_shift() {
    let (mut alone, mut shared) = (Page::new(0), Page::new(3));
    let (mut before, mut cuts) = (Frame::default(), Vec::new());
    for count in 0..12 {
        let [whole, banded] = [&mut alone, &mut shared].map(|page| {
            page.session.hold("KeyQ", true);
            page.session.press(if count == 6 { "KeyT" } else { "" });
            page.session.wait(0.05);
            page.frame(false)
        });
        // While they bake, and while they draw their first bands, the page draws for itself.
        let expected = if count % 6 < 2 { &whole } else { &before };
        assert!(middle(&banded) == middle(expected), "frame {count}");
        cuts.push(shared.first_cut);
        before = whole;
    }
    assert!(cuts[1] == 96 && cuts[5] < 96, "{cuts:?}");
}

#[test]
fn a_screen_at_rest_is_shown_its_last_picture_and_then_left_alone() {
    let (mut alone, mut shared) = (Page::new(0), Page::new(2));
    for _ in 0..3 {
        shared.frame(false);
    }
    for page in [&mut alone, &mut shared] {
        page.session.press("KeyP BracketLeft BracketLeft");
        page.session.app.resize(400, 180, 0.25);
    }
    let whole = alone.frame(false);
    assert!(shared.frame(false) != whole && shared.session.app.workers().has_unseen_picture());
    assert!(shared.frame(true) == whole && !shared.session.app.workers().has_unseen_picture());
}
