//! The Tools page, and the pointer while it holds one of those tools.

use glam::{DVec2, Vec2};

use figures::set_pieces::NAMES;
use maze::lattice::direction;
use maze::{Maze, Tint};
use theme::THEME_NAMES;
use ui::map::Map;
use ui::{Drag, Ui};

use super::Workshop;
use super::dialog::{Dialog, Text};
use super::layout::GAP;
use super::panel::{Page, Rows};
use super::piece::EditError;
use super::sightings::Sightings;
use super::tool::{TOOLS, Tool, ToolButton, ToolPoint};
use crate::Context;

/// A fast drag is followed in steps of this many sides, so that it skips nothing.
const STROKE_STEP: f64 = 0.05;
const MOST_STROKE_STEPS: f64 = 4000.0;
/// How far ahead of the viewpoint a tool is used, in sides.
const REACH_IN_CELL: f64 = 0.2;
const REACH_TO_NEXT_CELL: f64 = 0.5;

/// A drag that paints. One undo takes all of it back.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    reached: DVec2,
    has_edited: bool,
}

impl Workshop {
    pub(super) fn tool(&self) -> Tool {
        if self.page == Page::Tools { self.in_hand.tool } else { Tool::Move }
    }

    pub(super) fn tools_page(&mut self, ui: &mut Ui, rows: &mut Rows, cx: &mut Context) {
        self.history_buttons(ui, rows, cx);
        for three in TOOLS.chunks(3) {
            for (&ToolButton { tool, label, .. }, rect) in three.iter().zip(rows.next().columns::<3>(GAP)) {
                if ui.chip(rect, label, self.in_hand.tool == tool) {
                    self.in_hand.tool = tool;
                    self.in_hand.wired = None;
                    self.sightings = None;
                }
            }
        }
        if self.in_hand.tool == Tool::Scenery {
            let step = ui.stepper(rows.next(), "Figure", NAMES[self.in_hand.scenery]);
            self.in_hand.scenery =
                (self.in_hand.scenery as i32 + step).rem_euclid(NAMES.len() as i32) as usize;
        } else if self.in_hand.tool.takes_colour() {
            ui.choice(
                rows.next(),
                "Colour",
                &mut self.in_hand.colour,
                &Tint::ALL.map(|tint| (tint, tint.name())),
            );
        }
        if self.in_hand.tool != Tool::Move && rows.button(ui, "Use at the viewpoint", "X") {
            self.use_at_viewpoint(cx);
        }
        rows.caption(ui, "THE WHOLE MAZE");
        for (text, rect) in [Text::Title, Text::Note].into_iter().zip(rows.next().columns::<2>(GAP)) {
            if ui.button(rect, format_args!("{}…", text.label())) {
                self.dialog = Some(Dialog::Text(text, text.of(&mut self.show.maze().decor.clone()).clone()));
            }
        }
        let decor = &self.show.maze().decor;
        let mut theme = THEME_NAMES.into_iter().find(|&name| name == decor.theme).unwrap_or("");
        let [palace, neon, crystal, lanterns] = THEME_NAMES.map(|name| (name, name));
        let mut dark = decor.dark;
        if ui.choice(rows.next(), "Theme", &mut theme, &[("", "any"), palace, neon, crystal, lanterns]) {
            self.change(cx, |maze| maze.decor.theme = theme.to_owned());
        }
        if ui.toggle(rows.next(), "Dark", &mut dark) {
            self.change(cx, |maze| maze.decor.dark = dark);
        }
    }

    /// How the tool in hand is used.
    pub(super) fn tool_help(&self) -> Option<&'static str> {
        TOOLS
            .iter()
            .find(|button| button.tool == self.in_hand.tool && self.page == Page::Tools)
            .map(|button| button.help)
    }

    /// Lets a keyboard or a gamepad do all that a click does.
    pub(super) fn use_at_viewpoint(&mut self, cx: &mut Context) {
        let reach = if self.in_hand.tool == Tool::AddCell { REACH_TO_NEXT_CELL } else { REACH_IN_CELL };
        let ahead = ToolPoint::at(self.viewpoint.position() + direction(self.viewpoint.heading) * reach);
        match self.tool() {
            Tool::Move => self.cycle_wall(self.viewpoint.cell, self.viewpoint.side_ahead(), cx),
            Tool::CutCell => self.use_at(
                ToolPoint::at(self.viewpoint.cell.neighbour(self.viewpoint.side_ahead()).centre()),
                cx,
            ),
            _ => self.use_at(ahead, cx),
        }
    }

    fn use_at(&mut self, spot: ToolPoint, cx: &mut Context) {
        if self.in_hand.tool == Tool::SeenFrom {
            self.sightings = self.show.maze().contains(spot.cell).then(|| Sightings::of(spot.cell));
            return;
        }
        let mut in_hand = self.in_hand;
        self.try_change(cx, |maze| in_hand.apply(maze, spot));
        self.in_hand = in_hand;
    }

    /// `point` is where the pointer is in the maze.
    pub(super) fn drag_tool(&mut self, drag: Drag, point: Option<DVec2>, cx: &mut Context) {
        let Some(point) = point else { return self.end_stroke(cx) };
        if drag.pressed {
            self.stroke = Some(Stroke { reached: point, has_edited: false });
        }
        if let Some(stroke) = self.stroke.filter(|stroke| stroke.reached != point && !drag.clicked) {
            self.stroke = Some(Stroke { reached: point, has_edited: self.paint(stroke, point) });
        }
        if drag.clicked && self.stroke.is_none_or(|stroke| !stroke.has_edited) {
            self.use_at(ToolPoint::at(point), cx);
        }
        if !drag.held {
            self.end_stroke(cx);
        }
    }

    /// Says whether the stroke has edited anything by now.
    fn paint(&mut self, stroke: Stroke, to: DVec2) -> bool {
        let mut in_hand = self.in_hand;
        let steps = (stroke.reached.distance(to) / STROKE_STEP).ceil().min(MOST_STROKE_STEPS);
        let spots =
            (0..=steps as u32).map(|step| ToolPoint::at(stroke.reached.lerp(to, f64::from(step) / steps)));
        let paint = |maze: &mut Maze| -> Result<(), EditError> {
            // What cannot be painted is passed over.
            let spots = spots.filter(|spot| !self.in_hand.tool.acts_on_side() || spot.is_along_side());
            spots.for_each(|spot| _ = in_hand.apply(maze, spot));
            Ok(())
        };
        let has_edited =
            self.in_hand.tool.paints() && self.show.change(paint, stroke.has_edited) == Some(Ok(true));
        self.keeping.defer(has_edited);
        has_edited || stroke.has_edited
    }

    pub(super) fn end_stroke(&mut self, cx: &mut Context) {
        if self.stroke.take().is_some_and(|stroke| stroke.has_edited) {
            self.on_edit(cx);
        }
    }

    /// Shows what the tool would act on, and with the wire which crystals open which doors.
    pub(super) fn draw_tool(&self, map: &mut Map, pointer: Option<DVec2>) {
        let maze = self.show.maze();
        let accent = map.palette.accent;
        for door in maze.doors().iter().filter(|_| self.page == Page::Tools) {
            let middle = map.at(door.cell.centre().midpoint(door.cell.neighbour(door.side).centre()));
            for crystal in &door.crystals {
                let at: Vec2 = map.at(crystal.centre());
                map.painter.dashed(at, middle, 1.2, 4.0, accent.alpha(0.7));
            }
        }
        if let Some(cell) = self.in_hand.wired.filter(|_| self.tool() == Tool::Wire) {
            map.pin(cell);
        }
        match pointer.filter(|_| self.tool() != Tool::Move).map(ToolPoint::at) {
            Some(spot) if self.in_hand.tool.acts_on_side() => {
                if maze.contains(spot.cell) || maze.contains(spot.cell.neighbour(spot.side)) {
                    map.stroke_side(spot.cell, spot.side, 7.0, accent.alpha(0.55));
                }
                if matches!(self.in_hand.tool, Tool::Hinge | Tool::OneWay) && maze.contains(spot.cell) {
                    map.fill(spot.cell, accent.alpha(0.2));
                }
            }
            Some(spot) if maze.index(spot.cell).is_some() => map.fill(spot.cell, accent.alpha(0.2)),
            _ => {}
        }
    }
}
