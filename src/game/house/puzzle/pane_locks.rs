//! Locks a row of chambers so that one loose half-silvered pane opens every door.
//!
//! Each lock is made backwards: the pane is hung somewhere, someone looks through it, and the two things
//! that must meet are put in the two cells that are seen in one place.

use std::ops::RangeInclusive;

use base::work::Pace;
use maze::lattice::{Cell, Side};
use maze::random::Random;
use maze::{
    Beam, Branch, Candle, Crystal, CrystalKind, Door, Glimpse, Lamp, LoosePane, Maze, Opening, Overlaps,
    Tint, Wall, visit_images,
};

use super::builder::RoomBuilder;

/// Most of the rim is matte, or two rooms at once would be too much to read.
const MATTE_SHARE: f64 = 0.6;
/// Two things meet within this distance of the eye, and by at most so many reflections, the pane's included.
const FARTHEST: f64 = 4.0;
const MOST_BOUNCES: u32 = 3;
/// Views that are tried for one lock, and what one costs in cells visited.
const TRIES: usize = 150;
const TRY_EFFORT: usize = 400;
const COLUMNS_A_CHAMBER: RangeInclusive<i32> = 5..=6;
const ROWS: RangeInclusive<i32> = 3..=4;
/// Each flame has a colour of its own, so that it lights only its own crystal.
const FLAMES: [Tint; 3] = [Tint::RED, Tint::GREEN, Tint::BLUE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PaneLock {
    /// A flame is laid on a crystal.
    Flame,
    /// A key that lies beyond the door is laid on it.
    KeyOnDoor,
    /// The player's ghost fetches the door's key from a glass case.
    KeyInCase,
    /// The pane turns a lamp's beam. It has to stay there, so this comes last.
    Beam,
}

pub struct PaneRecipe {
    locks: Vec<PaneLock>,
    /// Whether the gate stands in a glass case, for the ghost to leave by.
    is_gate_cased: bool,
}

/// Two cells that are seen in one place from a third.
#[derive(Clone, Copy)]
struct View {
    eye: Cell,
    pane: Opening,
    rooms: [Glimpse; 2],
}

impl PaneRecipe {
    /// `level` runs from 1 to 3.
    pub fn draw(level: u32, random: &mut Random) -> PaneRecipe {
        let count = if level == 1 { 2 } else { 3 };
        let is_gate_cased = level == 3;
        let mut locks = vec![PaneLock::Flame; count];
        // Any key opens every keyhole, so there is one at most.
        if let Some(&Some(keyed)) = random.pick(&[Some(PaneLock::KeyOnDoor), Some(PaneLock::KeyInCase), None])
        {
            locks[random.below(count as u32) as usize] = keyed;
        }
        if !is_gate_cased && locks[count - 1] == PaneLock::Flame && random.chance(0.5) {
            locks[count - 1] = PaneLock::Beam;
        }
        PaneRecipe { locks, is_gate_cased }
    }

    /// Each task takes a lift, a hanging and a look, but a beam needs no look. One hanging may serve two tasks
    /// of three, and of four a sharp eye may skip one.
    pub fn actions(&self) -> RangeInclusive<usize> {
        let tasks = self.locks.len() + usize::from(self.is_gate_cased);
        let most = 3 * tasks - usize::from(self.locks.contains(&PaneLock::Beam));
        let spared = match tasks {
            ..=2 => 0,
            3 => 2,
            _ => 3,
        };
        most - spared..=most
    }

    /// `None` if something finds no place.
    pub async fn build(&self, random: &mut Random, pace: &Pace) -> Option<Maze> {
        let doors = self.locks.len();
        let width = random.between(*COLUMNS_A_CHAMBER.start(), *COLUMNS_A_CHAMBER.end());
        let last_width = if self.is_gate_cased { width } else { width / 2 };
        // The solver's time grows with the square of a room's cells, so a long room is narrow.
        let is_long = self.is_gate_cased || doors > 2 && width > *COLUMNS_A_CHAMBER.start();
        let rows = if is_long { *ROWS.start() } else { random.between(*ROWS.start(), *ROWS.end()) };
        let size = (width * doors as i32 + last_width, rows);
        let mut room = RoomBuilder::new(size, doors, random);
        room.build_walls(MATTE_SHARE);
        room.maze.start = room.take_cell(0)?;
        for (chamber, lock) in self.locks.iter().enumerate() {
            let (cell, side) = room.pick_side_between(chamber, chamber + 1)?;
            let has_keyhole = matches!(lock, PaneLock::KeyOnDoor | PaneLock::KeyInCase);
            room.maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole });
            room.taken.extend([cell, cell.neighbour(side)]);
        }
        let (cell, side) = room.pick_side_between(0, 0)?;
        let home = Opening::new(cell, side);
        room.maze.add_loose_pane(LoosePane { place: Some(home), is_half_silvered: true, tint: Tint::WHITE });
        room.face(home.cell);
        room.maze.move_pane(0, None);
        room.taken.extend(home.cells());

        for (chamber, &lock) in self.locks.iter().enumerate() {
            room.retry(pace, |room| room.place_lock(lock, chamber)).await?;
            room.maze.set_door_open(chamber, true);
        }
        room.maze.gate = match self.is_gate_cased {
            true => Some(room.retry(pace, |room| room.make_case(doors)).await?),
            false => Some(room.free_cell(doors)?),
        };
        (0..doors).for_each(|door| room.maze.set_door_open(door, false));
        room.maze.move_pane(0, Some(home));
        Some(room.maze)
    }
}

impl RoomBuilder<'_> {
    async fn retry<T>(&mut self, pace: &Pace, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        for _ in 0..TRIES {
            pace.spend(TRY_EFFORT).await;
            let made = attempt(self);
            self.maze.move_pane(0, None);
            if made.is_some() {
                return made;
            }
        }
        None
    }

    /// A failure leaves nothing behind but the pane.
    fn place_lock(&mut self, lock: PaneLock, chamber: usize) -> Option<()> {
        match lock {
            PaneLock::Flame => {
                let view = self.pick_view(chamber, |room, view| {
                    let [first, second] = view.rooms.map(|glimpse| room.empty_cell(view, glimpse));
                    first.is_some() && second.is_some() && first != second
                })?;
                let [behind, before] = view.rooms.map(|glimpse| glimpse.cell);
                let colour = FLAMES[chamber];
                self.maze.candles.push(Candle { cell: before?, colour });
                self.taken.extend(before);
                self.place_crystal(behind?, colour, chamber);
            }
            PaneLock::KeyOnDoor => {
                let key_in = |room: &RoomBuilder, view: View| {
                    let at_door = view.rooms.iter().position(|glimpse| glimpse.door == Some(chamber))?;
                    room.empty_cell(view, view.rooms[1 - at_door])
                        .filter(|&cell| room.chamber(cell) > Some(chamber))
                };
                let view = self.pick_view(chamber, |room, view| key_in(room, view).is_some())?;
                let key = key_in(self, view)?;
                self.maze.keys.push(key);
                self.taken.push(key);
            }
            PaneLock::KeyInCase => {
                let key = self.make_case(chamber)?;
                self.maze.keys.push(key);
            }
            PaneLock::Beam => self.place_beam(chamber)?,
        }
        Some(())
    }

    fn place_crystal(&mut self, cell: Cell, colour: Tint, door: usize) {
        self.maze.crystals.push(Crystal { cell, colour, kind: CrystalKind::Fleeting });
        self.maze.wiring().skip(door).take(1).for_each(|crystals| crystals.push(cell));
        self.taken.push(cell);
    }

    /// Glazes a cell into which the player's ghost can be brought.
    fn make_case(&mut self, chamber: usize) -> Option<Cell> {
        let case_in = |room: &RoomBuilder, view: View| {
            let ghost = view.rooms.iter().position(|glimpse| glimpse.cell == Some(view.eye))?;
            room.empty_cell(view, view.rooms[1 - ghost]).filter(|cell| !view.pane.cells().contains(cell))
        };
        let view = self.pick_view(chamber, |room, view| case_in(room, view).is_some())?;
        let case = case_in(self, view)?;
        for side in Side::ALL {
            if self.maze.is_free_opening(case, side) {
                self.maze.set_wall(case, side, Wall::Glass);
            }
        }
        self.taken.push(case);
        Some(case)
    }

    /// The crystal stands where only the reflected part of the beam comes.
    fn place_beam(&mut self, chamber: usize) -> Option<()> {
        let lamp = Lamp {
            cell: self.free_cell(chamber)?,
            heading: 60 * self.random.below(6) as u16,
            colour: Tint::YELLOW,
        };
        let lit_cells = |maze: &Maze| -> Vec<Cell> {
            Beam::lantern(maze, lamp.position(), lamp.direction(), false, MOST_BOUNCES)
                .map(|leg| leg.cell)
                .collect()
        };
        let unturned = lit_cells(&self.maze);
        let pane = self.hang_somewhere(chamber)?;
        let mut turned = lit_cells(&self.maze);
        turned.retain(|cell| {
            !unturned.contains(cell) && !self.taken.contains(cell) && !pane.cells().contains(cell)
        });
        let crystal = *self.random.pick(&turned)?;
        self.maze.lamps.push(lamp);
        self.taken.push(lamp.cell);
        self.place_crystal(crystal, lamp.colour, chamber);
        Some(())
    }

    fn hang_somewhere(&mut self, chamber: usize) -> Option<Opening> {
        let (cell, side) = self.pick_side_between(chamber, chamber)?;
        let opening = self.maze.is_free_opening(cell, side).then(|| Opening::new(cell, side))?;
        self.maze.move_pane(0, Some(opening));
        Some(opening)
    }

    /// Hangs the pane in a chamber, and looks through it from somewhere there.
    fn pick_view(&mut self, chamber: usize, suits: impl Fn(&Self, View) -> bool) -> Option<View> {
        let pane = self.hang_somewhere(chamber)?;
        let eye = self.free_cell(chamber)?;
        let mut views = Vec::new();
        visit_images(&self.maze, eye.centre(), MOST_BOUNCES, FARTHEST, |image| {
            let mut overlaps =
                Overlaps::new(&self.maze, eye, eye.centre(), image.apparent.centre() - eye.centre());
            if image.branch != Branch::Whole
                && let Some(overlap) = overlaps.find(|overlap| overlap.apparent == image.apparent)
                && overlap.rooms[0].bounces + overlap.rooms[1].bounces <= MOST_BOUNCES
            {
                views
                    .extend(Some(View { eye, pane, rooms: overlap.rooms }).filter(|&view| suits(self, view)));
            }
        });
        self.random.pick(&views).copied()
    }

    fn empty_cell(&self, view: View, glimpse: Glimpse) -> Option<Cell> {
        glimpse.cell.filter(|cell| *cell != view.eye && !self.taken.contains(cell))
    }
}
