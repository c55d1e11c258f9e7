//! The map in play: a panel in the corner that follows the player, or a large one to pan and zoom.

use glam::DVec2;

use super::glimpses::Glimpses;
use crate::app::{Context, Device};
use crate::canvas::{Colour, Icon, Rect};
use crate::game::{Game, Pose};
use crate::lattice::{Cell, direction};
use crate::maze::waypoints;
use crate::ui::map::{Gaze, Map, MapView};
use crate::ui::{GAP, Palette, Ui};

/// Points to a side. A maze that would be smaller than the first is followed, at the second.
const LEAST_FITTED_ZOOM: f64 = 22.0;
const FOLLOWING_ZOOM: f64 = 34.0;
/// A large panel starts closer in, where it is easier to read and no dearer than a small maze.
const MOST_SIDES_ACROSS: f64 = 24.0;
const UNFOLDED_ZOOM: f64 = 52.0;
/// How far the lantern lights the map in torch mode, in sides.
const TORCH_REACH: f64 = 2.4;
const PEEK_SECONDS: f64 = 4.0;
/// The trail is drawn back this many moves, which bounds its cost.
const TRAIL_MOVES: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub struct MapPanel {
    pub is_large: bool,
    /// Whether the large map has the unfolded world beside it.
    is_unfolded: bool,
    /// None until the user zooms.
    zoom: Option<f64>,
    /// Where the user has panned to, and the cell they stood in: walking on takes the map along.
    panned: Option<(DVec2, Cell)>,
    /// Notches asked for since the last layout, which knows the limits.
    notches: f32,
    /// Seconds for which it still shows unasked.
    peeking: f64,
}

impl MapPanel {
    pub fn zoom(&mut self, notches: f32) {
        self.notches += notches;
    }

    /// Shows the map for a moment, as when something has been pinned on it.
    pub fn peek(&mut self) {
        self.peeking = PEEK_SECONDS;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.peeking = (self.peeking - seconds).max(0.0);
    }

    pub fn toggle_large(&mut self) {
        *self = MapPanel { is_large: !self.is_large, ..MapPanel::default() };
    }

    pub fn toggle_unfolded(&mut self) {
        let open = !(self.is_large && self.is_unfolded);
        *self = MapPanel { is_large: open, is_unfolded: open, ..MapPanel::default() };
    }

    /// Shows the map, if it is open, and returns the part of `room` that it covers.
    /// With `glimpses` it has only those, and the cells that the player has been in or has charted.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        game: &Game,
        pose: Pose,
        glimpses: Option<&Glimpses>,
        cx: &Context,
    ) -> Rect {
        let (notches, whole) = (std::mem::take(&mut self.notches), glimpses.is_none());
        if !self.is_large && !cx.graphics.view.map && self.peeking == 0.0 {
            return Rect::default();
        }
        let panel = if self.is_large { room } else { corner(room, cx.controls.device) };
        let (maze, mut rect) = (game.maze(), panel.inset(6.0));
        let seeming = (self.is_large && self.is_unfolded)
            .then(|| if rect.w > rect.h { rect.cut_left(rect.w / 2.0) } else { rect.cut_top(rect.h / 2.0) });
        let fitted = MapView::fit(maze, rect).zoom;
        let usual = match seeming {
            Some(_) => UNFOLDED_ZOOM,
            None if fitted >= LEAST_FITTED_ZOOM => fitted.min(110.0),
            None => FOLLOWING_ZOOM.max(f64::from(rect.w.max(rect.h)) / MOST_SIDES_ACROSS),
        };
        let mut view = MapView::following(maze, rect, pose.position, self.zoom.unwrap_or(usual));
        self.panned = self.panned.filter(|&(_, cell)| cell == game.cell());
        view.centre = self.panned.map_or(view.centre, |(centre, _)| centre);

        let mut drag = ui.drag_area(panel);
        if game.mirrored() {
            drag.motion.x *= -1.0;
            drag.pointer = drag.pointer.map(|at| at.with_x(2.0 * rect.centre().x - at.x));
        }
        if view.steer(maze, rect, drag) {
            (self.zoom, self.panned) = (Some(view.zoom), Some((view.centre, game.cell())));
        }
        if notches != 0.0 {
            view.zoom_about(maze, rect, rect.centre(), 1.25_f64.powf(notches.clamp(-64.0, 64.0).into()));
            self.zoom = Some(view.zoom);
        }
        let torch = cx.graphics.view.torch;
        let palette = if torch { by_torchlight() } else { ui.palette };
        ui.rounded(panel, 14.0, palette.backdrop.alpha(if self.is_large { 1.0 } else { 0.94 }));
        ui.outline(panel, 14.0, 1.0, palette.edge);
        let shown = |cell| {
            (glimpses.is_none_or(|glimpses| glimpses.has(cell, game))
                || game.is_explored(cell)
                || game.is_charted(cell))
                && light(cell, pose, torch) > 0.0
        };
        let Pose { position, heading } = pose;
        let gaze = Gaze {
            maze,
            position,
            heading,
            fov: cx.settings.fov_in(ui.bounds()),
            depth: cx.graphics.view.depth(),
            shown: &shown,
        };
        draw(&mut Map::on(ui, palette, rect, view), game, gaze, seeming.is_some(), whole, torch);
        if let Some(seeming) = seeming {
            // The player stands back from the middle, to leave room for what lies ahead.
            let ahead = direction(heading) * f64::from(seeming.w.min(seeming.h)) * 0.38 / view.zoom;
            let mut map = Map::on(ui, palette, seeming, MapView { centre: position + ahead, ..view });
            map.painter.rect(seeming, palette.backdrop.mix(palette.floor, 0.3));
            map.is_mirrored = game.mirrored();
            map.unfolded(gaze);
            map.unfolded_pieces(gaze, game.beams().copied(), |crystal| game.is_lit(crystal));
            map.player(position, heading);
            drop(map);
            label(ui, seeming, "What you seem to see", "Sight runs straight on, into mirror images");
            label(ui, rect, "The real maze", "The same lines, folded at each mirror");
        }
        self.buttons(ui, panel, cx.controls.device);
        panel
    }

    fn buttons(&mut self, ui: &mut Ui, panel: Rect, device: Device) {
        let size = if device == Device::Touch { 44.0 } else { 32.0 };
        let mut column = panel.inset(GAP).cut_right(size);
        // With the mouse captured they could not be reached, and would only hide the map.
        let reachable =
            self.is_large || device == Device::Touch || ui.pointer().is_some_and(|at| panel.contains(at));
        ui.opacity = f32::from(reachable);
        if ui.icon_button(
            column.row(size, 6.0),
            if self.is_large { Icon::Close } else { Icon::Expand },
            false,
        ) {
            self.toggle_large();
        }
        if self.is_large && ui.icon_button(column.row(size, 6.0), Icon::Unfold, self.is_unfolded) {
            *self = MapPanel { is_large: true, is_unfolded: !self.is_unfolded, ..MapPanel::default() };
        }
        for (icon, notches) in [(Icon::Plus, 2.0), (Icon::Minus, -2.0)] {
            let rect = column.row(size, 6.0);
            if (self.is_large || device != Device::Touch) && ui.icon_button(rect, icon, false) {
                self.zoom(notches);
            }
        }
        ui.opacity = 1.0;
    }
}

fn corner(mut room: Rect, device: Device) -> Rect {
    if device == Device::Touch {
        room.cut_bottom(140.0);
    }
    let width = (room.w * 0.34).max(230.0).min(room.w);
    room.cut_right(width).cut_top((width * 0.96).min(room.h))
}

fn by_torchlight() -> Palette {
    let dark = Palette::DARK;
    let dim = |colour: Colour| colour.mix(Colour::hex(0x120c06), 0.5);
    Palette {
        backdrop: Colour::BLACK,
        floor: Colour::hex(0x3a2a16),
        mirror: dim(dark.mirror),
        matte: dim(dark.matte),
        route: dim(dark.route),
        ..dark
    }
}

fn label(ui: &mut Ui, pane: Rect, title: &str, note: &str) {
    let palette = ui.palette;
    let width = (ui.text_width(palette.note(), note) + 26.0).min(pane.w - 64.0);
    let card = Rect::new(pane.x + GAP, pane.y + GAP, width, 54.0);
    ui.plate(card, 10.0);
    let mut inside = card.inset_by(12.0, 6.0);
    ui.text_in(inside.cut_top(22.0), palette.body().bold(), title);
    ui.text_in(inside, palette.note(), note);
}

/// How brightly a cell shows: nothing at or below 0.
fn light(cell: Cell, pose: Pose, torch: bool) -> f64 {
    if torch { 1.0 - cell.centre().distance(pose.position) / TORCH_REACH } else { 1.0 }
}

fn draw(map: &mut Map, game: &Game, gaze: Gaze, folded: bool, whole: bool, torch: bool) {
    let (maze, palette, shown) = (game.maze(), map.palette, gaze.shown);
    let pose = Pose { position: gaze.position, heading: gaze.heading };
    map.is_mirrored = game.mirrored();
    if !whole && !torch {
        map.extent(maze, palette.backdrop.mix(palette.floor, 0.3));
    }
    map.cells(maze, |cell| {
        let is_only_charted = game.is_charted(cell) && !game.is_explored(cell);
        let floor = if is_only_charted { palette.floor.mix(palette.sight, 0.16) } else { palette.floor };
        shown(cell).then(|| palette.backdrop.mix(floor, light(cell, pose, torch) as f32))
    });

    if !whole {
        let trail = &game.trail()[game.trail().len().saturating_sub(TRAIL_MOVES)..];
        let width = map.path_width();
        for stretch in trail.split(|&cell| !shown(cell)) {
            map.path(waypoints(stretch), width, palette.route.mix(palette.floor, 0.25));
        }
    }
    if folded {
        map.folded(gaze);
    } else if game.beams().next().is_none() {
        // They would be taken for beams.
        map.sight_lines(maze, (pose.position, pose.heading, gaze.fov), gaze.depth, shown);
    }
    if let Some(orb) = maze.orb.filter(|&cell| shown(cell)) {
        map.orb(orb);
    }
    map.beams(game.beams().copied());
    let is_known = |cell| shown(cell) || game.beams().any(|leg| leg.cell == cell);
    map.fixtures(maze, is_known, |crystal| game.is_lit(crystal));
    let keys = game.keys_left().map(|(index, cell)| (cell, Some(index)));
    for (cell, key) in maze.gate.map(|gate| (gate, None)).into_iter().chain(keys) {
        if game.is_pinned(cell) {
            map.pin(cell);
        } else if !shown(cell) || !(whole || game.is_real(cell) || game.is_explored(cell)) {
            continue;
        }
        map.in_house(cell, maze.presence(cell), |map| match key {
            Some(index) => map.key(cell, index),
            None => map.gate(cell, game.is_gate_open()),
        });
    }
    map.player(pose.position, pose.heading);
}
