//! The panel of controls, and its pages.

use std::fmt;

use canvas::{Icon, Rect};
use maze::{Algorithm, DESIGNS, MAX_KEYS, Outline, Wall};
use settings::Action;
use storage::{LibraryRequest, MapFormat};
use ui::Ui;

use super::draft::Draft;
use super::layout::GAP;
use super::piece::Piece;
use super::transport::has_speed;
use super::viewpoint::TURN;
use super::{Departure, Layout, Workshop};
use crate::{Context, Device, Request};

const MOST_SIGHT_DEPTH: u32 = 12;
const ALGORITHMS: [(Algorithm, &str); 2] =
    [(Algorithm::Wilson, "Wilson"), (Algorithm::Backtracker, "Backtracker")];
const OUTLINES: [(Outline, &str); 3] =
    [(Outline::Rectangle, "Rectangle"), (Outline::Hexagon, "Hexagon"), (Outline::Triangle, "Triangle")];
const PAGES: [(Page, &str); 5] = [
    (Page::Make, "Make"),
    (Page::Edit, "Edit"),
    (Page::Tools, "Tools"),
    (Page::Files, "Files"),
    (Page::View, "View"),
];
const EDITING: &str =
    "Click a side for mirror, matte or open. Drag a piece to move it. Click a floor to look from it.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Make,
    Edit,
    Tools,
    Files,
    /// The readout, where it has no column of its own.
    View,
}

/// Hands out the rows of a page, and measures it.
pub struct Rows {
    room: Rect,
    height: f32,
    /// Whether to name keys, which a finger has no use for.
    has_keys: bool,
}

impl Rows {
    pub fn next(&mut self) -> Rect {
        self.room.row(self.height, GAP)
    }

    pub fn caption(&mut self, ui: &mut Ui, text: &str) {
        let style = ui.palette.caption();
        ui.text_in(self.room.row(24.0, 0.0), style, text);
    }

    fn note(&mut self, ui: &mut Ui, text: impl fmt::Display) {
        let style = ui.palette.note();
        let height = ui.paragraph(self.room, style, text);
        self.room.cut_top(height + 2.0 * GAP);
    }

    pub fn button(&mut self, ui: &mut Ui, label: impl fmt::Display, key: impl fmt::Display) -> bool {
        let rect = self.next();
        if self.has_keys { ui.button_with_note(rect, label, key) } else { ui.button(rect, label) }
    }
}

impl Workshop {
    pub(super) fn panel(&mut self, ui: &mut Ui, layout: &Layout, cx: &mut Context) {
        ui.panel(layout.panel);
        let mut room = layout.panel.inset(12.0);
        let has_keys = cx.controls.device == Device::Keyboard;
        let device = cx.controls.device;
        let height = cx.target((layout.panel.h / 15.5).clamp(33.0, 40.0).floor());
        let mut head = room.row(height, 2.0 * GAP);
        let back = layout.back.unwrap_or_else(|| head.cut_left(height + GAP).cut_left(height));
        self.tabs(ui, head, layout.readout.is_none());
        if ui.icon_button(back, Icon::Left, false) {
            self.attempt(Departure::Leave, cx);
        }
        // The buttons that play the maze scroll with a page that they would leave too little of.
        let foot =
            (room.h >= 4.5 * (height + GAP)).then(|| room.cut_bottom(height + 2.0 * GAP).cut_bottom(height));
        ui.scrolling(room, self.page_height, |ui, room| {
            let mut rows = Rows { room: Rect { h: 1e6, ..room }, height, has_keys };
            if foot.is_none() {
                self.play_buttons(ui, rows.next(), cx);
            }
            match self.page {
                Page::Make => {
                    self.make_page(ui, &mut rows, cx);
                    if !has_speed(layout.transport) {
                        self.speed(ui, rows.next());
                    }
                }
                Page::Edit => {
                    rows.note(ui, in_words_of(device, EDITING));
                    self.edit_page(ui, &mut rows, cx);
                }
                Page::Tools => self.tools_page(ui, &mut rows, cx),
                Page::Files => self.files_page(ui, &mut rows, cx),
                Page::View => self.readout(ui, rows.room.cut_top(Workshop::readout_height(room.w)), cx),
            }
            self.page_height = rows.room.y - room.y - GAP;
        });
        if let Some(foot) = foot {
            self.play_buttons(ui, foot, cx);
        }
    }

    /// A tab for each page, or where they would be narrower than they are high, arrows that turn the pages.
    fn tabs(&mut self, ui: &mut Ui, mut row: Rect, has_view_page: bool) {
        if !has_view_page && self.page == Page::View {
            self.page = Page::Make;
        }
        let pages = &PAGES[..4 + usize::from(has_view_page)];
        let before = self.page;
        let pitch = (row.w + GAP) / pages.len() as f32;
        if pitch - GAP < row.h - 0.25 {
            ui.choice(row, "Page", &mut self.page, pages);
        } else {
            for &(page, label) in pages {
                let rect = Rect { w: pitch - GAP, ..row.cut_left(pitch) };
                let is_open = self.page == page;
                if if pitch < 64.0 { ui.chip(rect, label, is_open) } else { ui.tab(rect, label, is_open) } {
                    self.page = page;
                }
            }
        }
        if self.page != before {
            ui.reset_scroll();
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui, row: Rect, cx: &mut Context) {
        let has_keys = cx.controls.device == Device::Keyboard;
        let [mut walk, mut test] = row.columns(GAP).map(|room| Rows { room, height: row.h, has_keys });
        if walk.button(ui, "Walk in", cx.key_for(Action::Visit)) {
            self.walk_in(cx);
        }
        if test.button(ui, "Test", "P") {
            self.test(cx);
        }
    }

    fn make_page(&mut self, ui: &mut Ui, rows: &mut Rows, cx: &mut Context) {
        if rows.button(ui, "New maze", cx.key_for(Action::NewMaze)) {
            self.new_maze(cx);
        }
        let starts = [("Blank hall", Wall::Open), ("Solid hall", Wall::Mirror)];
        for ((name, wall), rect) in starts.into_iter().zip(rows.next().columns::<2>(GAP)) {
            if ui.button(rect, name) {
                self.begin_with(name, wall, cx);
            }
        }
        if !self.is_carved_here {
            rows.note(ui, format_args!("These are for a new maze. They do not describe “{}”.", self.name));
        }
        let mut options = self.options;
        let openings = if rows.room.w > 275.0 { "Extra openings" } else { "Openings" };
        let mut count = |ui: &mut Ui, label, value: &mut u32, most: u32| {
            let mut wide = u64::from(*value);
            ui.number(rows.next(), label, &mut wide, most.max(*value).into());
            *value = wide as u32;
        };
        count(ui, "Columns", &mut options.cols, 2000);
        count(ui, "Rows", &mut options.rows, 1000);
        count(ui, openings, &mut options.extra_openings, 999_999);
        count(ui, "Keys", &mut options.keys, MAX_KEYS);
        ui.number(rows.next(), "Seed", &mut options.seed, u64::MAX);
        ui.choice(rows.next(), "Outline", &mut options.outline, &OUTLINES);
        let share = |ui: &mut Ui, rect, label, value: &mut f64| {
            let percent = (*value * 100.0).round();
            ui.slider(rect, label, value, 0.0..=1.0, 0.05, format_args!("{percent}%"));
        };
        share(ui, rows.next(), "Mirrors", &mut options.mirrors);
        ui.choice(rows.next(), "Generator", &mut options.algorithm, &ALGORITHMS);
        if options.algorithm == Algorithm::Backtracker {
            share(ui, rows.next(), "Straightness", &mut options.straightness);
        }
        let label = if self.is_carved_here { "Carve this seed again" } else { "Carve with these" };
        if rows.button(ui, label, "C") || self.is_carved_here && options != self.options {
            self.attempt(Departure::Carve(options), cx);
        } else if !self.is_carved_here {
            self.options = options;
        }
        if rows.button(ui, "Run the solver again", "R") {
            self.show.solve_again();
        }
    }

    pub(super) fn history_buttons(&mut self, ui: &mut Ui, rows: &mut Rows, cx: &mut Context) {
        let [undo, redo] = rows.next().columns(GAP);
        if ui.button(undo, "Undo") {
            self.travel(Draft::undo, "undo", cx);
        }
        if ui.button(redo, "Redo") {
            self.travel(Draft::redo, "redo", cx);
        }
    }

    fn edit_page(&mut self, ui: &mut Ui, rows: &mut Rows, cx: &mut Context) {
        self.history_buttons(ui, rows, cx);
        rows.caption(ui, "AT THE VIEWPOINT");
        let [left, forward, right] = rows.next().columns(GAP);
        let turn = f64::from(ui.icon_button(left, Icon::Left, false));
        if ui.button(forward, "Step") {
            self.step_viewpoint(true);
        }
        self.viewpoint.turn(TURN * (turn - f64::from(ui.icon_button(right, Icon::Right, false))));
        if rows.button(ui, "Change the side ahead", "X") {
            self.cycle_wall(self.viewpoint.cell, self.viewpoint.side_ahead(), cx);
        }
        let new_key = Piece::Key(self.show.maze().keys.len());
        for pair in
            [[(Piece::Start, "Start"), (Piece::Gate, "Gate")], [(new_key, "Add a key"), (Piece::Orb, "Orb")]]
        {
            for ((piece, label), rect) in pair.into_iter().zip(rows.next().columns::<2>(GAP)) {
                if ui.button(rect, format_args!("{label}{}", if piece == new_key { "" } else { " here" })) {
                    self.place(piece, self.viewpoint.cell, self.viewpoint.heading, cx);
                }
            }
        }
        if rows.button(ui, "Remove the piece", "Delete") {
            self.remove_piece(cx);
        }
        let step = ui.stepper(rows.next(), "Sight lines", format_args!("{} mirrors", self.sight_depth));
        self.sight_depth = self.sight_depth.saturating_add_signed(step).min(MOST_SIGHT_DEPTH);
    }

    fn files_page(&mut self, ui: &mut Ui, rows: &mut Rows, cx: &mut Context) {
        let [save, save_as] = rows.next().columns(GAP);
        if ui.button(save, "Save") {
            self.save(cx);
        }
        if ui.button(save_as, "Save as…") {
            self.ask_name();
        }
        if ui.button(rows.next(), "Share as a link") {
            self.share(cx);
        }
        let formats = [(MapFormat::Png, "Map as PNG"), (MapFormat::Svg, "Map as SVG")];
        for ((format, label), rect) in formats.into_iter().zip(rows.next().columns::<2>(GAP)) {
            if ui.button(rect, label) {
                self.export(format, cx);
            }
        }
        ui.toggle(rows.next(), "With the solution", &mut self.export_solution);
        rows.caption(ui, "DESIGNED MAZES");
        for design in DESIGNS {
            if ui.button(rows.next(), design.name) {
                self.attempt(
                    Departure::Open { name: design.name.into(), maze: design.maze(), revision: None },
                    cx,
                );
                cx.notices.tell(design.about);
            }
        }
        rows.caption(ui, "YOUR MAZES");
        for name in &self.library {
            if ui.button(rows.next(), name) {
                self.opening = Some(cx.host.ask_library(LibraryRequest::Open(name.clone())));
            }
        }
        if ui.button(rows.next(), "Open a file…") {
            cx.host.request(Request::ChooseFile);
        }
        rows.note(ui, "A maze file can also be dropped on the window.");
    }
}

/// Advice that is written for a mouse, with "tap" for "click" under a finger.
pub fn in_words_of(device: Device, advice: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        advice.split_inclusive(' ').try_for_each(|word| match word {
            "Click " if device == Device::Touch => f.write_str("Tap "),
            word => f.write_str(word),
        })
    })
}
