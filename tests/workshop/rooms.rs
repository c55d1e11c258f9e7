//! The House's rooms, made again from a blank hall by clicks alone.

use glam::DVec2;

use game::house::ROOMS;
use maze::format::to_text;
use maze::lattice::{Cell, Side};
use maze::{CrystalKind, Decor, Maze, Opening, Panel, Presence, Tint, Wall};

use super::building::{Designer, hall};

fn by_side(cell: Cell, side: Side) -> DVec2 {
    cell.centre().lerp(cell.neighbour(side).centre(), 0.4)
}

/// A designer who remembers the colour that the panel shows.
struct Copyist {
    designer: Designer,
    colour: usize,
}

impl Copyist {
    fn click(&mut self, tool: &str, colour: Tint, at: DVec2) {
        self.designer.pick(tool);
        while matches!(
            tool,
            "mirror" | "hinge" | "lamp" | "lasting" | "fleeting" | "candle" | "loose-mirror" | "loose-half"
        ) && Tint::ALL[self.colour] != colour
        {
            self.designer.click_panel(0.9, 532.0);
            self.colour = (self.colour + 1) % Tint::ALL.len();
        }
        self.designer.click(tool, at);
    }

    fn copy_sides(&mut self, room: &Maze) {
        for (cell, side) in room.sides() {
            let (cell, tool) = match (room.panel(cell, side), room.wall(cell, side)) {
                (Panel::Hinged | Panel::Door | Panel::Loose, _) | (_, Wall::Open) => continue,
                (Panel::LookingGlass, _) => (cell, "looking-glass"),
                (Panel::HalfSilvered, _) => (cell, "half-silvered"),
                (Panel::OneWay, Wall::Glass) => (cell, "one-way"),
                (Panel::OneWay, _) => (cell.neighbour(side), "one-way"),
                (_, Wall::Mirror) => (cell, "mirror"),
                (_, Wall::Matte) => (cell, "matte"),
                (_, Wall::Glass) => (cell, "glass"),
            };
            self.click(tool, room.tint(cell, side), by_side(cell, side));
        }
        for pane in room.loose_panes() {
            let Opening { cell, side } = pane.place.unwrap();
            let tool = if pane.is_half_silvered { "loose-half" } else { "loose-mirror" };
            self.click(tool, pane.tint, by_side(cell, side));
        }
        for hinge in room.hinges() {
            self.click("hinge", hinge.tint, by_side(hinge.cell, hinge.sides[0]).lerp(hinge.pivot(), 0.4));
        }
    }

    fn copy_things(&mut self, room: &Maze) {
        for lamp in &room.lamps {
            (0..=lamp.heading / 60).for_each(|_| self.click("lamp", lamp.colour, lamp.cell.centre()));
        }
        for candle in &room.candles {
            self.click("candle", candle.colour, candle.cell.centre());
        }
        for crystal in &room.crystals {
            let tool = if crystal.kind == CrystalKind::Lasting { "lasting" } else { "fleeting" };
            self.click(tool, crystal.colour, crystal.cell.centre());
        }
        room.keys.iter().for_each(|key| self.designer.click("key", key.centre()));
        self.designer.click("gate", room.gate.unwrap().centre());
        for cell in room.cells() {
            let cycle = [Presence::Always, Presence::MirrorOnly, Presence::Unreflected];
            let clicks = cycle.iter().position(|&presence| presence == room.presence(cell)).unwrap();
            (0..clicks).for_each(|_| self.designer.click("house", cell.centre()));
        }
    }

    fn copy_doors(&mut self, room: &Maze) {
        for (index, door) in room.doors().iter().enumerate() {
            self.designer
                .click(if door.has_keyhole { "locked-door" } else { "door" }, by_side(door.cell, door.side));
            let wired = self.designer.bench.maze().doors()[index].crystals.clone();
            // The wire parts those that the door took, and joins its own.
            for crystal in wired.iter().chain(&door.crystals) {
                self.designer.wire(crystal.centre(), by_side(door.cell, door.side));
            }
        }
    }
}

#[test]
fn every_room_of_the_house_can_be_built_from_a_blank_hall() {
    for mut room in ROOMS.iter().map(|room| room.maze()) {
        let Decor { name, set_pieces, .. } = *std::mem::take(&mut room.decor);
        set_pieces.iter().for_each(|piece| room.set_presence(piece.cell, Presence::Always));
        let mut blank = hall(room.cols(), room.rows());
        let spare: Vec<_> = blank.cells().filter(|&cell| !room.contains(cell)).collect();
        (blank.start, blank.heading) = (room.start, room.heading);
        let mut copyist = Copyist { designer: Designer::of(blank), colour: 0 };
        spare.iter().for_each(|cell| copyist.designer.click("cut", cell.centre()));
        copyist.copy_sides(&room);
        copyist.copy_things(&room);
        copyist.copy_doors(&room);
        assert_eq!(to_text(&copyist.designer.bench.maze()), to_text(&room), "{name}");
    }
}
