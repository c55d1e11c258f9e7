//! The fight from above: who stands where, where a step can go, and the path that a bolt would take.

use glam::DVec2;

use canvas::Rect;
use game::quest::{Fight, Fighter};
use maze::lattice::{Cell, Side, heading_of};
use ui::Ui;
use ui::map::{Map, MapView};

use super::cards::badge;
use super::colours::bolt_colour;
use super::fight;
use super::panels::Hud;

impl Hud<'_> {
    /// A click on a marked cell steps there; a click anywhere else turns to face that way.
    pub(super) fn tactical_map(&mut self, ui: &mut Ui, panel: Rect) {
        let Some(fight) = fight(&self.view.game) else { return };
        let maze = self.view.game.maze();
        let palette = ui.palette;
        let pose = self.view.pose();
        let rect = panel.inset(6.0);
        let pointer = ui.drag_area(panel);
        let view = framing(fight, rect);
        ui.rounded(panel, 14.0, palette.backdrop.alpha(0.9));
        ui.outline(panel, 14.0, 1.0, palette.edge);
        let step_to = |cell| {
            Side::ALL
                .into_iter()
                .find(|&side| fight.actions_left() > 0 && fight.step_through(maze, side) == Ok(cell))
        };

        let mut map = Map::new(ui, rect, view);
        map.cells(maze, |cell| match step_to(cell) {
            Some(_) => Some(palette.floor.mix(palette.mirror, 0.3)),
            None => fight.arena.contains(cell).then_some(palette.floor),
        });
        if let Some(gate) = maze.gate.filter(|&gate| fight.arena.contains(gate)) {
            map.gate(gate, self.view.game.is_gate_open());
        }
        if let Some(bolt) = self.bolt() {
            let path = bolt.path().iter().copied();
            match bolt.victim {
                Some(Fighter::Monster(_)) => map.path(path, 2.5, palette.good),
                Some(Fighter::Hero) => map.path(path, 2.5, palette.bad),
                None => map.dotted_path(path, 2.0, palette.muted),
            }
        }
        for (slot, _) in fight.living() {
            let at = map.at(self.scenery.position(fight, slot));
            let radius = (map.side() * 0.17).max(7.5);
            badge(map.painter, at, radius, slot);
        }
        map.player(pose.position, pose.heading);
        if let Some(flight) = fight.flight {
            let at = map.at(flight.bolt.after(flight.travelled).0);
            map.painter.glow(at, 12.0, bolt_colour(flight.spell));
            map.painter.circle(at, 3.5, bolt_colour(flight.spell));
        }
        drop(map);

        let Some(at) = pointer.pointer.filter(|_| pointer.clicked) else { return };
        let point = view.to_maze(rect, at);
        let facing = heading_of(point - fight.hero_cell.centre());
        match step_to(Cell::containing(point)) {
            Some(side) => self.controls.step(side),
            None => self.controls.face(pose.heading, facing),
        }
    }
}

/// The whole arena, as large as it will go.
fn framing(fight: &Fight, rect: Rect) -> MapView {
    let corners = fight.arena.cells().iter().flat_map(|cell| cell.corners());
    let (low, high) =
        corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), corner| (low.min(corner), high.max(corner)));
    let zoom = f64::from(rect.w.min(rect.h)) / ((high - low).max_element() + 0.2).max(2.5);
    MapView { centre: (low + high) / 2.0, zoom: zoom.max(1.0) }
}
