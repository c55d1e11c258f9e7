//! The tools, and what each does to a maze at the point where it is used.

use glam::DVec2;

use figures::set_pieces::NAMES;
use maze::lattice::{Cell, Side, heading_of};
use maze::{
    Candle, Crystal, CrystalKind, Door, Hinge, Lamp, LoosePane, MAX_LOOSE_PANES, MAX_PIECES, Maze, Opening,
    Presence, SetPiece, Tint, Wall,
};

use super::piece::{EditError, Piece};

/// In sides. A drag paints a side from this near it, and no nearer than this to its ends.
const PAINT_REACH: f64 = 0.16;
const PAINT_CORNER_GAP: f64 = 0.36;
/// In a crystal's cell, a click of the wire this near a door is meant for the door.
const DOOR_REACH: f64 = 0.14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Pans, moves pieces and changes one side, as on the other pages.
    #[default]
    Move,
    Wall(Wall),
    OneWay,
    LookingGlass,
    HalfSilvered,
    Loose {
        is_half_silvered: bool,
    },
    Hinge,
    Door,
    Keyhole,
    Lamp,
    Candle,
    Crystal(CrystalKind),
    Wire,
    Key,
    Gate,
    Scenery,
    House,
    Erase,
    AddCell,
    CutCell,
    SeenFrom,
}

#[derive(Clone, Copy, Debug)]
pub struct ToolButton {
    pub tool: Tool,
    pub label: &'static str,
    /// How it is used.
    pub help: &'static str,
}

const fn button(tool: Tool, label: &'static str, help: &'static str) -> ToolButton {
    ToolButton { tool, label, help }
}

pub const TOOLS: [ToolButton; 26] = [
    button(Tool::Move, "Move", "Drag a piece or the map. Click a floor to look from it."),
    button(Tool::Erase, "Erase", "Click a piece. For a side, use Open or Mirror."),
    button(
        Tool::SeenFrom,
        "Seen from",
        "Click a piece. Each cell that can see it shows by how many mirrors.",
    ),
    button(Tool::Wall(Wall::Open), "Open", "Drag along sides to clear them."),
    button(Tool::Wall(Wall::Mirror), "Mirror", "Drag along sides. A colour tints them."),
    button(Tool::Wall(Wall::Matte), "Matte", "Drag along sides."),
    button(Tool::Wall(Wall::Glass), "Glass", "Drag along sides."),
    button(Tool::OneWay, "One-way", "Click a side, from the cell that is to see through it."),
    button(Tool::LookingGlass, "Looking-glass", "Click a side."),
    button(Tool::HalfSilvered, "Half-silvered", "Click a side, for a pane that shows two rooms at once."),
    button(
        Tool::Loose { is_half_silvered: false },
        "Loose mirror",
        "Click a side, for a mirror that can be carried.",
    ),
    button(
        Tool::Loose { is_half_silvered: true },
        "Loose half",
        "Click a side, for a half-silvered pane that can be carried.",
    ),
    button(Tool::Hinge, "Hinge", "Click a side near its pivot, from the cell that it is to sweep."),
    button(Tool::Door, "Door", "Click a side. It takes the crystals that have no door."),
    button(Tool::Keyhole, "Locked door", "Click a side, for a door that a key opens."),
    button(Tool::Wire, "Connect", "Click a crystal, and then a door to join or part them."),
    button(Tool::Lamp, "Lamp", "Click a cell, and again to turn the lamp."),
    button(Tool::Crystal(CrystalKind::Lasting), "Crystal", "Click a cell, for a crystal that stays lit."),
    button(
        Tool::Crystal(CrystalKind::Fleeting),
        "Sun crystal",
        "Click a cell, for a crystal that needs a lamp or a flame.",
    ),
    button(Tool::Candle, "Candle", "Click a cell, for a flame to lay on a crystal."),
    button(Tool::Key, "Key", "Click a cell."),
    button(Tool::Gate, "Gate", "Click a cell."),
    button(Tool::Scenery, "Set piece", "Click in a cell, by the corner or the side for its back."),
    button(Tool::AddCell, "Add cells", "Drag over the grid."),
    button(Tool::CutCell, "Cut cells", "Drag over the maze."),
    button(
        Tool::House,
        "Mirror-only",
        "Click a piece: only in mirrors, with no reflection, or in both houses.",
    ),
];

/// Where a tool is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToolPoint {
    pub point: DVec2,
    pub cell: Cell,
    /// The nearest.
    pub side: Side,
}

impl ToolPoint {
    pub fn at(point: DVec2) -> ToolPoint {
        let cell = Cell::containing(point);
        let gap = |side: &Side| cell.clearance(*side, point);
        let side = Side::ALL.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(Side::ALL[0]);
        ToolPoint { point, cell, side }
    }

    /// The class of the nearest corner, which is an end of the nearest side.
    fn corner(self) -> usize {
        let [a, b] = self.side.ends();
        let corners = self.cell.corners();
        if corners[a].distance(self.point) <= corners[b].distance(self.point) { a } else { b }
    }

    /// A drag that passes a pillar, or crosses a cell, paints no side there.
    pub fn is_along_side(self) -> bool {
        self.cell.clearance(self.side, self.point) < PAINT_REACH
            && self.cell.corners()[self.corner()].distance(self.point) > PAINT_CORNER_GAP
    }
}

/// The tool in hand, with its settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToolInHand {
    pub tool: Tool,
    pub colour: Tint,
    /// A place in [`NAMES`].
    pub scenery: usize,
    /// The crystal that the wire was last put to.
    pub wired: Option<Cell>,
}

impl Tool {
    pub fn takes_colour(self) -> bool {
        matches!(
            self,
            Tool::Wall(Wall::Mirror)
                | Tool::Loose { .. }
                | Tool::Hinge
                | Tool::Lamp
                | Tool::Candle
                | Tool::Crystal(_)
        )
    }

    pub fn acts_on_side(self) -> bool {
        matches!(
            self,
            Tool::Wall(_)
                | Tool::OneWay
                | Tool::LookingGlass
                | Tool::HalfSilvered
                | Tool::Loose { .. }
                | Tool::Hinge
                | Tool::Door
                | Tool::Keyhole
        )
    }

    /// Whether it acts all along a drag, and not only on a click.
    pub fn paints(self) -> bool {
        matches!(self, Tool::Wall(_) | Tool::AddCell | Tool::CutCell)
    }
}

impl ToolInHand {
    /// A refusal leaves the maze as it was.
    pub fn apply(&mut self, maze: &mut Maze, spot: ToolPoint) -> Result<(), EditError> {
        let ToolPoint { cell, side, .. } = spot;
        let inner = |fits: bool| fits.then_some(()).ok_or(EditError::Rim);
        match self.tool {
            Tool::Move | Tool::SeenFrom => {}
            Tool::Wall(Wall::Mirror) => maze.set_tinted(cell, side, self.colour),
            Tool::Wall(wall) => inner(maze.set_wall(cell, side, wall))?,
            Tool::OneWay => inner(maze.set_one_way(cell, side))?,
            Tool::LookingGlass => maze.set_looking_glass(cell, side),
            Tool::HalfSilvered => inner(maze.set_half_silvered(cell, side))?,
            Tool::Loose { is_half_silvered } => {
                inner(maze.is_inner(cell, side))?;
                let pane =
                    LoosePane { place: Some(Opening::new(cell, side)), is_half_silvered, tint: self.colour };
                maze.add_loose_pane(pane)
                    .then_some(())
                    .ok_or(EditError::TooMany(MAX_LOOSE_PANES, "loose panes"))?;
            }
            Tool::Hinge if maze.hinges().len() == MAX_PIECES => {
                return Err(EditError::TooMany(MAX_PIECES, "hinges"));
            }
            Tool::Hinge => {
                let free = Side::ALL[3 - side.index() - spot.corner()];
                inner(maze.add_hinge(Hinge { cell, sides: [side, free], tint: self.colour }))?;
            }
            Tool::Door | Tool::Keyhole => put_door(maze, spot, self.tool == Tool::Keyhole)?,
            Tool::Candle => {
                let index =
                    maze.candles.iter().position(|candle| candle.cell == cell).unwrap_or(maze.candles.len());
                Piece::Candle(index).check(maze, cell)?;
                maze.candles.retain(|candle| candle.cell != cell);
                maze.candles.insert(index, Candle { cell, colour: self.colour });
            }
            Tool::Wire => self.wire(maze, spot)?,
            Tool::Lamp => self.put_lamp(maze, cell)?,
            Tool::Crystal(kind) => put_crystal(maze, Crystal { cell, colour: self.colour, kind })?,
            Tool::Key => Piece::Key(maze.keys.len()).place(maze, cell)?,
            Tool::Gate => Piece::Gate.place(maze, cell)?,
            Tool::Scenery => self.put_scenery(maze, spot)?,
            Tool::House => {
                Piece::at(maze, cell).filter(|&piece| piece != Piece::Start).ok_or(EditError::Empty)?;
                let next = match maze.presence(cell) {
                    Presence::Always => Presence::MirrorOnly,
                    Presence::MirrorOnly => Presence::Unreflected,
                    Presence::Unreflected => Presence::Always,
                };
                maze.set_presence(cell, next);
            }
            Tool::Erase => Piece::remove_from(maze, cell)?,
            Tool::AddCell => maze.add_cell(cell),
            Tool::CutCell if cell == maze.start => return Err(EditError::Start),
            Tool::CutCell => {
                while Piece::remove_from(maze, cell).is_ok() {}
                maze.remove_cell(cell);
            }
        }
        Ok(())
    }

    fn wire(&mut self, maze: &mut Maze, ToolPoint { point, cell, side }: ToolPoint) -> Result<(), EditError> {
        let has_crystal = maze.crystal_in(cell).is_some();
        let door =
            maze.door_on(cell, side).filter(|_| !has_crystal || cell.clearance(side, point) < DOOR_REACH);
        let Some(door) = door else {
            self.wired = has_crystal.then_some(cell);
            return self.wired.map(drop).ok_or(EditError::Unwired);
        };
        let crystal =
            self.wired.filter(|&wired| maze.crystal_in(wired).is_some()).ok_or(EditError::Unwired)?;
        for crystals in maze.wiring().skip(door).take(1) {
            match crystals.iter().position(|&wired| wired == crystal) {
                Some(index) => _ = crystals.remove(index),
                None => crystals.push(crystal),
            }
        }
        Ok(())
    }

    fn put_lamp(&self, maze: &mut Maze, cell: Cell) -> Result<(), EditError> {
        match maze.lamps.iter_mut().find(|lamp| lamp.cell == cell) {
            Some(lamp) if lamp.colour == self.colour => lamp.heading = (lamp.heading + 60) % 360,
            Some(lamp) => lamp.colour = self.colour,
            None => {
                Piece::Lamp(maze.lamps.len()).check(maze, cell)?;
                maze.lamps.push(Lamp { cell, heading: 0, colour: self.colour });
            }
        }
        Ok(())
    }

    fn put_scenery(
        &self,
        maze: &mut Maze,
        ToolPoint { point, cell, .. }: ToolPoint,
    ) -> Result<(), EditError> {
        let pieces = &maze.decor.set_pieces;
        let index = pieces.iter().position(|piece| piece.cell == cell).unwrap_or(pieces.len());
        Piece::Scenery(index).check(maze, cell)?;
        let name = NAMES[self.scenery].to_owned();
        let heading = heading_of(cell.centre() - point).round();
        maze.decor.set_pieces.retain(|piece| piece.cell != cell);
        maze.decor.set_pieces.insert(index, SetPiece { name, cell, heading });
        Ok(())
    }
}

/// A new one with no keyhole takes the crystals that have no door.
fn put_door(
    maze: &mut Maze,
    ToolPoint { cell, side, .. }: ToolPoint,
    has_keyhole: bool,
) -> Result<(), EditError> {
    match maze.door_on(cell, side) {
        Some(door) if maze.doors()[door].has_keyhole == has_keyhole => return Ok(()),
        Some(_) => _ = maze.set_wall(cell, side, Wall::Open),
        None if maze.doors().len() == MAX_PIECES => return Err(EditError::TooMany(MAX_PIECES, "doors")),
        None => {}
    }
    let is_free = |cell: &Cell| !has_keyhole && maze.doors().iter().all(|door| !door.crystals.contains(cell));
    let crystals = maze.crystals.iter().map(|crystal| crystal.cell).filter(is_free).collect();
    maze.add_door(Door { cell, side, crystals, has_keyhole }).then_some(()).ok_or(EditError::Rim)
}

/// A new one opens the first door that nothing else does.
fn put_crystal(maze: &mut Maze, crystal: Crystal) -> Result<(), EditError> {
    if let Some(index) = maze.crystal_in(crystal.cell) {
        maze.crystals[index] = crystal;
        return Ok(());
    }
    Piece::Crystal(maze.crystals.len()).check(maze, crystal.cell)?;
    maze.crystals.push(crystal);
    let idle = maze.doors().iter().position(|door| door.crystals.is_empty() && !door.has_keyhole);
    if let Some(crystals) = idle.and_then(|door| maze.wiring().nth(door)) {
        crystals.push(crystal.cell);
    }
    Ok(())
}

/// Turns an opening into a mirror, a mirror matte and a matte wall open. The rim never opens.
pub fn cycle_wall(maze: &mut Maze, cell: Cell, side: Side) {
    let next = match maze.wall(cell, side) {
        Wall::Mirror => Wall::Matte,
        Wall::Matte if maze.is_inner(cell, side) => Wall::Open,
        Wall::Matte | Wall::Open | Wall::Glass => Wall::Mirror,
    };
    maze.set_wall(cell, side, next);
}
