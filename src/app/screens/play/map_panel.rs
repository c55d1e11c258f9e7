//! The map in play: a panel in the corner that follows the player, or a large one to pan and zoom.

use glam::DVec2;

use canvas::{Colour, Icon, Rect};
use game::{Game, Pose};
use maze::lattice::{Cell, direction};
use maze::waypoints;
use ui::map::{Gaze, Map, MapView};
use ui::{GAP, Palette, Ui};

use super::glimpses::Glimpses;
use super::layout::MapSize;
use crate::{Context, Device};

/// Points to a side. A maze that would be smaller than the first is followed, at the second.
const LEAST_FITTED_ZOOM: f64 = 20.0;
const FOLLOWING_ZOOM: f64 = 26.0;
/// A large panel starts closer in, where it is easier to read and no dearer than a small maze.
const MOST_SIDES_ACROSS: f64 = 24.0;
const CLOSEST_FITTED_ZOOM: f64 = 90.0;
/// In a larger grid, looking for the known cells would cost too much.
const MOST_CELLS_FITTED: usize = 2000;
const CAPTION: f32 = 44.0;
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
    panned: Option<Pan>,
    /// Notches asked for since the last layout, which knows the limits.
    notches: f32,
    /// Seconds for which it still shows unasked.
    peeking: f64,
}

#[derive(Clone, Copy, Debug)]
struct Pan {
    centre: DVec2,
    /// Where the player stood. Walking on takes the map along.
    from: Cell,
}

impl MapPanel {
    pub fn zoom(&mut self, notches: f32) {
        self.notches += notches;
    }

    /// How many maps fill the window: none, the large one, or the unfolded world as well.
    pub fn large_maps(&self) -> usize {
        usize::from(self.is_large) + usize::from(self.is_large && self.is_unfolded)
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

    pub(super) fn size(&self, cx: &Context) -> MapSize {
        match self.is_large {
            true => MapSize::Large,
            false if cx.graphics.view.map || self.peeking > 0.0 => MapSize::Corner,
            false => MapSize::Hidden,
        }
    }

    /// Shows the map, if it is open.
    /// With `glimpses` it has only those, and the cells that the player has been in or has charted.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        panel: Rect,
        game: &Game,
        pose: Pose,
        glimpses: Option<&Glimpses>,
        cx: &Context,
    ) {
        let notches = std::mem::take(&mut self.notches);
        let whole = glimpses.is_none();
        if panel.is_empty() {
            return;
        }
        let maze = game.maze();
        let mut rect = panel.inset(6.0);
        let button = cx.target(32.0);
        let is_unfolded = self.is_large && self.is_unfolded;
        if self.is_large {
            rect.cut_right(button + GAP);
        }
        let mut seeming = is_unfolded
            .then(|| if rect.w > rect.h { rect.cut_left(rect.w / 2.0) } else { rect.cut_top(rect.h / 2.0) });
        let captions = seeming.as_mut().map(|seeming| [seeming.cut_top(CAPTION), rect.cut_top(CAPTION)]);
        let is_known = |cell| {
            glimpses.is_none_or(|glimpses| glimpses.has(cell, game))
                || game.is_explored(cell)
                || game.is_charted(cell)
        };
        let following = FOLLOWING_ZOOM.max(f64::from(rect.w.max(rect.h)) / MOST_SIDES_ACROSS);
        // It is fitted to what is known of the maze for as long as that can be read, and then follows the player.
        let fitted = match !whole && maze.grid_len() <= MOST_CELLS_FITTED {
            true => MapView::around(
                maze.cells().filter(|&cell| is_known(cell)).flat_map(Cell::corners),
                rect.inset(12.0),
            ),
            false => MapView::fit(maze, rect),
        };
        // A puzzle is planned on the whole of it.
        let is_puzzle = maze.has_pieces() && fitted.zoom >= LEAST_FITTED_ZOOM / 2.0;
        let mut view = match self.zoom {
            None if !is_unfolded && (fitted.zoom >= LEAST_FITTED_ZOOM || is_puzzle) => {
                MapView { zoom: fitted.zoom.min(CLOSEST_FITTED_ZOOM), ..fitted }
            }
            zoom => {
                let zoom = zoom.unwrap_or(if is_unfolded { UNFOLDED_ZOOM } else { following });
                if whole {
                    MapView::following(maze, rect, pose.position, zoom)
                } else {
                    MapView { centre: pose.position, zoom }
                }
            }
        };
        self.panned = self.panned.filter(|pan| pan.from == game.cell());
        view.centre = self.panned.map_or(view.centre, |pan| pan.centre);

        let mut drag = ui.drag_area(panel);
        if game.mirrored() {
            drag.motion.x *= -1.0;
            drag.pointer = drag.pointer.map(|at| at.with_x(2.0 * rect.centre().x - at.x));
        }
        if view.steer(maze, rect, drag) {
            self.zoom = Some(view.zoom);
            self.panned = Some(Pan { centre: view.centre, from: game.cell() });
        }
        if notches != 0.0 {
            view.zoom_about(maze, rect, rect.centre(), 1.25_f64.powf(notches.clamp(-64.0, 64.0).into()));
            self.zoom = Some(view.zoom);
        }
        let torch = cx.graphics.view.torch;
        let palette = if torch { by_torchlight() } else { ui.palette };
        ui.plate(panel, 14.0);
        ui.rounded(panel, 14.0, palette.backdrop.alpha(if self.is_large { 1.0 } else { 0.6 }));
        ui.outline(panel, 14.0, 1.0, palette.edge);
        let shown = |cell| is_known(cell) && light(cell, pose, torch) > 0.0;
        let Pose { position, heading } = pose;
        let gaze = Gaze {
            maze,
            position,
            heading,
            fov: cx.settings.fov_in(ui.bounds().w, ui.bounds().h),
            depth: cx.graphics.view.depth(),
            shown: &shown,
        };
        draw(&mut Map::on(ui, palette, rect, view), game, gaze, seeming.is_some(), whole, torch);
        if let Some((seeming, captions)) = seeming.zip(captions) {
            // The player stands back from the middle, to leave room for what lies ahead.
            let ahead = direction(heading) * f64::from(seeming.w.min(seeming.h)) * 0.38 / view.zoom;
            let mut map = Map::on(ui, palette, seeming, MapView { centre: position + ahead, ..view });
            map.painter.rect(seeming, palette.backdrop.mix(palette.floor, 0.3));
            map.is_mirrored = game.mirrored();
            map.unfolded(gaze);
            map.unfolded_pieces(gaze, game.beams().copied(), |crystal| game.is_lit(crystal));
            map.player(position, heading);
            drop(map);
            label(ui, captions[0], "What you seem to see", "Sight runs on, into mirror images");
            label(ui, captions[1], "The real maze", "The same lines, folded at each mirror");
        }
        self.buttons(ui, panel, button, cx.controls.device);
    }

    fn buttons(&mut self, ui: &mut Ui, panel: Rect, size: f32, device: Device) {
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
            if (self.is_large || device != Device::Touch)
                && rect.bottom() < panel.bottom()
                && ui.icon_button(rect, icon, false)
            {
                self.zoom(notches);
            }
        }
        ui.opacity = 1.0;
    }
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

fn label(ui: &mut Ui, strip: Rect, title: &str, note: &str) {
    let palette = ui.palette;
    let mut inside = strip.inset_by(GAP, 3.0);
    ui.text_in(inside.cut_top(20.0), palette.body().bold(), title);
    ui.text_in(inside, palette.note(), note);
}

/// How brightly a cell shows: nothing at or below 0.
fn light(cell: Cell, pose: Pose, torch: bool) -> f64 {
    if torch { 1.0 - cell.centre().distance(pose.position) / TORCH_REACH } else { 1.0 }
}

fn draw(map: &mut Map, game: &Game, gaze: Gaze, folded: bool, whole: bool, torch: bool) {
    let maze = game.maze();
    let palette = map.palette;
    let shown = gaze.shown;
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

    // Among lamps' beams it would be one more line in a tangle.
    if !whole && maze.lamps.is_empty() {
        let trail = &game.trail()[game.trail().len().saturating_sub(TRAIL_MOVES)..];
        let width = map.path_width();
        for stretch in trail.split(|&cell| !shown(cell)) {
            map.path(waypoints(stretch), width, palette.route.mix(palette.floor, 0.25));
        }
    }
    if folded {
        map.folded(gaze);
    } else if !maze.has_pieces() && game.beams().next().is_none() {
        // They would be taken for beams, and would hide the pieces.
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
    if let Some(step) = game.advice().filter(|step| step.is_action()) {
        map.advised(step.cell());
    }
    map.player(pose.position, pose.heading);
}
