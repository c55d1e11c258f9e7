//! Lays out a row of chambers, and locks each door with a lamp or a shot.
//!
//! Hinges are hung where the lamp's light can come, and a door's crystal stands where that light is
//! hardest to bring. The solver tries each chamber as it is made, and throws out what cannot be
//! passed, or is passed too easily.

use base::work::Pace;
use maze::lattice::{Cell, ROW_HEIGHT, Side, heading_of};
use maze::random::Random;
use maze::{
    Beam, CRYSTAL_RADIUS, Crystal, CrystalKind, Door, Hinge, Lamp, Leg, Maze, Panel, Presence, Tint, Wall,
    nearest_within,
};

use crate::house::{Shots, Step, solve_in_fewest};

/// A beam that has turned more often than this is too hard to follow by eye.
const MOST_BOUNCES: u32 = 5;
/// After this many failures with one chamber, the room is begun again.
const TRIES: usize = 60;
/// Placing one lock takes about as long as visiting this many cells.
const TRY_EFFORT: usize = 10_000;
/// The shares of sides that are not mirrors: on the rim, inside a chamber, and between two.
const MATTE_SHARE: f64 = 0.35;
const OPEN_SHARE: f64 = 0.97;
const GLASS_SHARE: f64 = 0.65;
/// How often a hinge, and a crystal, may stand where one swing fewer than the most brings the light.
const EASIER_HINGE_CHANCE: f64 = 0.4;
const EASIER_CRYSTAL_CHANCE: f64 = 0.5;

/// What opens a door.
#[derive(Clone, Copy)]
pub enum Lock {
    /// The lantern, by way of a tinted mirror.
    Shot,
    /// A lamp, after this many swings at least. One more hinge is hung than that.
    Lamp(usize),
}

pub struct RoomBuilder<'a> {
    pub random: &'a mut Random,
    pub maze: Maze,
    /// The chamber of each cell, by the maze's index. The start is in 0, and door `n` leads on from `n`.
    chambers: Vec<usize>,
    /// Cells in which something stands or swings.
    pub taken: Vec<Cell>,
    /// The best way, but for shots, into the last chamber that has a door so far.
    steps: Vec<Step>,
}

impl<'a> RoomBuilder<'a> {
    pub fn new((cols, rows): (i32, i32), doors: usize, random: &'a mut Random) -> RoomBuilder<'a> {
        let full = Maze::closed(cols, rows, |_| true);
        let is_spike = |cell| Side::ALL.into_iter().filter(|&side| full.is_inner(cell, side)).count() < 2;
        let maze = Maze::closed(cols, rows, |cell| !is_spike(cell));
        let count = doors + 1;
        // The last chamber holds little but the gate, so its middle lies on the rim.
        let middle = |chamber: usize| {
            let x = (chamber as f64 + 0.5) / (count as f64 - 0.5) * f64::from(cols + 1) / 2.0;
            glam::dvec2(x, (0.2 + 0.6 * random.unit()) * f64::from(rows) * ROW_HEIGHT)
        };
        let middles: Vec<_> = (0..count).map(middle).collect();
        let nearest = |index| {
            let gap = |chamber: &usize| middles[*chamber].distance_squared(maze.cell_at(index).centre());
            (0..count).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
        };
        let chambers = (0..maze.grid_len()).map(nearest).collect();
        RoomBuilder { random, maze, chambers, taken: Vec::new(), steps: Vec::new() }
    }

    pub fn chamber(&self, cell: Cell) -> Option<usize> {
        self.maze.index(cell).filter(|_| self.maze.contains(cell)).map(|index| self.chambers[index])
    }

    /// `None` if something finds no place. With a looking-glass, the key is in the mirrored house and the gate is not.
    pub async fn furnish(mut self, locks: &[Lock], has_looking_glass: bool, pace: &Pace) -> Option<Maze> {
        self.build_walls(MATTE_SHARE);
        self.maze.start = self.take_cell(0)?;
        for (chamber, &lock) in locks.iter().enumerate() {
            self.steps = self.try_locks(chamber, lock, pace).await?;
        }
        self.taken.extend(self.maze.gate);
        self.face(self.maze.doors()[0].cell);
        if has_looking_glass {
            self.hide_key(locks.len())?;
        }
        Some(self.maze)
    }

    /// Tries locks on a chamber until one will do.
    async fn try_locks(&mut self, chamber: usize, lock: Lock, pace: &Pace) -> Option<Vec<Step>> {
        let maze_before = self.maze.clone();
        let taken_before = self.taken.clone();
        for _ in 0..TRIES {
            self.maze.clone_from(&maze_before);
            self.taken.clone_from(&taken_before);
            pace.spend(TRY_EFFORT).await;
            if let Some(steps) = self.lock(chamber, lock, pace).await {
                return Some(steps);
            }
        }
        None
    }

    /// Adds a chamber's door and what opens it, moves the gate beyond, and gives the steps to there.
    async fn lock(&mut self, chamber: usize, lock: Lock, pace: &Pace) -> Option<Vec<Step>> {
        let crystal = match lock {
            Lock::Shot => self.place_for_shot(chamber)?,
            Lock::Lamp(swings) => self.place_for_lamp(chamber, swings)?,
        };
        self.taken.push(crystal.cell);
        self.maze.crystals.push(crystal);
        let (cell, side) = self.pick_side_between(chamber, chamber + 1)?;
        self.maze.add_door(Door { cell, side, crystals: vec![crystal.cell], has_keyhole: false });
        self.maze.gate = Some(self.free_cell(chamber + 1)?);
        let Lock::Lamp(swings) = lock else { return Some(self.steps.clone()) };
        let least = swings + self.steps.iter().filter(|step| step.is_action()).count();
        let solution = solve_in_fewest(&self.past_shots(), Shots::Fair, pace).await?;
        (solution.actions() >= least).then_some(solution.steps)
    }

    /// The maze with the lantern's doors taken out, since looking for shots is most of a search.
    fn past_shots(&self) -> Maze {
        let mut maze = self.maze.clone();
        for (index, door) in self.maze.doors().iter().enumerate() {
            if std::mem::replace(&mut maze.crystals[index].kind, CrystalKind::Fleeting)
                == CrystalKind::Lasting
            {
                maze.set_wall(door.cell, door.side, Wall::Open);
            }
        }
        maze
    }

    /// Turns the start towards a cell.
    pub fn face(&mut self, cell: Cell) {
        self.maze.heading = heading_of(cell.centre() - self.maze.start.centre()).round();
    }

    /// `matte_share` is that of the rim.
    pub fn build_walls(&mut self, matte_share: f64) {
        for (cell, side) in self.maze.sides().collect::<Vec<_>>() {
            let (share, wall) = match self.chamber(cell.neighbour(side)) {
                None => (matte_share, Wall::Matte),
                beyond if beyond == self.chamber(cell) => (OPEN_SHARE, Wall::Open),
                Some(_) => (GLASS_SHARE, Wall::Glass),
            };
            if self.random.chance(share) {
                self.maze.set_wall(cell, side, wall);
            }
        }
    }

    pub fn take_cell(&mut self, chamber: usize) -> Option<Cell> {
        self.free_cell(chamber).inspect(|&cell| self.taken.push(cell))
    }

    pub fn free_cell(&mut self, chamber: usize) -> Option<Cell> {
        let is_free = |cell: &Cell| self.chamber(*cell) == Some(chamber) && !self.taken.contains(cell);
        let free: Vec<Cell> = self.maze.cells().filter(is_free).collect();
        self.random.pick(&free).copied()
    }

    /// One of the sides that have no panel or tint yet, from either of its cells.
    fn pick_side(&mut self, suits: impl Fn(&RoomBuilder, Cell, Side) -> bool) -> Option<(Cell, Side)> {
        let all = self.maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        let is_plain = |cell, side| {
            self.maze.panel(cell, side) == Panel::Plain && self.maze.tint(cell, side) == Tint::WHITE
        };
        let sides: Vec<_> =
            all.filter(|&(cell, side)| is_plain(cell, side) && suits(self, cell, side)).collect();
        self.random.pick(&sides).copied()
    }

    pub fn pick_side_between(&mut self, from: usize, to: usize) -> Option<(Cell, Side)> {
        self.pick_side(|room, cell, side| {
            [cell, cell.neighbour(side)].map(|it| room.chamber(it)) == [Some(from), Some(to)]
        })
    }

    fn pick_closed_side(&mut self, chamber: usize) -> Option<(Cell, Side)> {
        self.pick_side(|room, cell, side| {
            room.chamber(cell) == Some(chamber) && !room.maze.wall(cell, side).passes_light()
        })
    }

    /// For each free cell that the newest lamp can light, a leg there and the fewest swings that bring
    /// it. Hinges before `first_hinge` stand as the way to this chamber leaves them.
    fn lit_cells(&self, first_hinge: usize) -> Vec<(u32, Leg)> {
        let mut maze = self.maze.clone();
        for step in &self.steps {
            if let Step::Swing { hinge, .. } = *step {
                maze.swing(hinge);
            }
        }
        let mut legs = Vec::new();
        let count = maze.hinges().len() - first_hinge;
        // In Gray's code, each setting is one swing from the last.
        for number in 0..1u32 << count {
            if number > 0 {
                maze.swing(first_hinge + number.trailing_zeros() as usize);
            }
            let beam = Beam::of_lamp(&maze, maze.lamps.len() - 1, false);
            let swings = (number ^ number >> 1).count_ones();
            legs.extend(beam.take_while(|leg| leg.bounces <= MOST_BOUNCES).map(|leg| (swings, leg)));
        }
        legs.retain(|(_, leg)| !self.taken.contains(&leg.cell));
        legs.sort_by_key(|&(swings, leg)| (leg.cell, swings));
        legs.dedup_by_key(|(_, leg)| leg.cell);
        legs
    }

    /// One of those that take the most swings, or now and then one swing fewer.
    fn pick_hard(&mut self, mut choices: Vec<(u32, Leg)>, easier_chance: f64) -> Option<Leg> {
        let most = choices.iter().map(|&(swings, _)| swings).max()?;
        let least = most.saturating_sub(self.random.chance(easier_chance).into());
        choices.retain(|&(swings, _)| swings >= least);
        self.random.pick(&choices).map(|&(_, leg)| leg)
    }

    /// Hangs a mirror that lets the light go straight on from one side, and turns it from the other.
    fn hang_hinge(&mut self, chamber: usize, first_hinge: usize) -> Option<()> {
        let maze = &self.maze;
        let is_clear = |cell: Cell, side| {
            let is_open = maze.wall(cell, side) == Wall::Open && maze.panel(cell, side) == Panel::Plain;
            is_open && maze.hinges().iter().all(|hinge| hinge.cell != cell.neighbour(side))
        };
        let mut choices = self.lit_cells(first_hinge);
        choices.retain(|(_, leg)| {
            self.chamber(leg.cell) == Some(chamber)
                && Side::ALL.into_iter().all(|side| is_clear(leg.cell, side))
        });
        let Leg { cell, from, .. } = self.pick_hard(choices, EASIER_HINGE_CHANCE)?;
        let entry = Side::ALL.into_iter().find(|&side| cell.clearance(side, from) < 0.01)?;
        let mut sides = entry.ends().map(|class| Side::ALL[class]);
        sides.rotate_left(self.random.below(2) as usize);
        self.taken.push(cell);
        self.maze.add_hinge(Hinge { cell, sides, tint: Tint::WHITE }).then_some(())
    }

    fn place_for_lamp(&mut self, chamber: usize, swings: usize) -> Option<Crystal> {
        let cell = self.take_cell(chamber)?;
        let first_hinge = self.maze.hinges().len();
        self.maze.lamps.push(Lamp { cell, heading: 60 * self.random.below(6) as u16, colour: Tint::WHITE });
        (0..=swings).try_for_each(|_| self.hang_hinge(chamber, first_hinge))?;
        let mut choices = self.lit_cells(first_hinge);
        choices.retain(|&(needed, _)| needed as usize >= swings);
        let Leg { cell, colour, .. } = self.pick_hard(choices, EASIER_CRYSTAL_CHANCE)?;
        Some(Crystal { cell, colour, kind: CrystalKind::Fleeting })
    }

    /// The crystal stands beyond its door. One tinted mirror is of its colour, and one is not.
    fn place_for_shot(&mut self, chamber: usize) -> Option<Crystal> {
        let mut colours = [Tint::RED, Tint::GREEN, Tint::BLUE];
        colours.rotate_left(self.random.below(3) as usize);
        let (decoy, side) = self.pick_closed_side(chamber)?;
        self.maze.set_tinted(decoy, side, colours[1]);
        let (cell, side) = self.pick_closed_side(chamber)?;
        self.maze.set_tinted(cell, side, colours[0]);
        let mirror = cell.centre().midpoint(cell.neighbour(side).centre());
        let eyes = self.maze.cells().filter(|&eye| self.chamber(eye) == Some(chamber)).map(Cell::centre);
        let legs = eyes.flat_map(|eye| Beam::lantern(&self.maze, eye, mirror - eye, false, 1));
        let is_fit = |leg: &Leg| {
            let is_central =
                nearest_within(leg.from, leg.to, leg.cell.centre(), CRYSTAL_RADIUS / 2.0).is_some();
            is_central && leg.colour == colours[0] && self.chamber(leg.cell) == Some(chamber + 1)
        };
        let cells: Vec<Cell> = legs.filter(is_fit).map(|leg| leg.cell).collect();
        let cell = *self.random.pick(&cells).filter(|cell| !self.taken.contains(cell))?;
        Some(Crystal { cell, colour: colours[0], kind: CrystalKind::Lasting })
    }

    /// The looking-glass lies deeper in than the key, so the doors must be passed both ways.
    fn hide_key(&mut self, last_chamber: usize) -> Option<()> {
        let key = self.take_cell(0)?;
        self.maze.keys.push(key);
        self.maze.set_presence(key, Presence::MirrorOnly);
        self.maze.set_presence(self.maze.gate?, Presence::Unreflected);
        let chamber = 1 + self.random.below(last_chamber as u32) as usize;
        let (cell, side) = self.pick_closed_side(chamber)?;
        self.maze.set_looking_glass(cell, side);
        (Some(cell) != self.maze.gate).then_some(())
    }
}
