//! Where the lamps' light goes for a setting of the hinges and the loose panes, and so which doors stand open.

use crate::lattice::Cell;
use crate::{Beam, CrystalKind, Leg, MAX_LEGS, MAX_LOOSE_PANES, MAX_PIECES, Maze, Opening, Wall};

/// All that the player has changed. Everything else about the pieces follows from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    /// A bit for each hinge that is not as it began.
    pub swung: u16,
    /// A bit for each crystal that is lit for good.
    pub lasting: u16,
    pub mirrored: bool,
    /// A bit for each door that a key has opened.
    pub unlocked: u16,
    /// Where each loose pane hangs.
    pub places: [Option<Opening>; MAX_LOOSE_PANES],
}

impl Setting {
    pub fn hinges_moved_to(self, other: Setting) -> impl Iterator<Item = usize> {
        (0..MAX_PIECES).filter(move |hinge| (self.swung ^ other.swung) >> hinge & 1 == 1)
    }

    /// Whether a crystal is lit for good.
    pub fn has_lit(self, crystal: usize) -> bool {
        self.lasting >> crystal & 1 == 1
    }

    pub fn swinging(self, hinge: usize) -> Setting {
        Setting { swung: self.swung ^ 1 << hinge, ..self }
    }

    pub fn lighting(self, crystal: usize) -> Setting {
        Setting { lasting: self.lasting | 1 << crystal, ..self }
    }

    pub fn stepping_through(self) -> Setting {
        Setting { mirrored: !self.mirrored, ..self }
    }

    pub fn unlocking(self, door: usize) -> Setting {
        Setting { unlocked: self.unlocked | 1 << door, ..self }
    }

    /// With no opening, the pane is held.
    pub fn moving_pane(mut self, pane: usize, to: Option<Opening>) -> Setting {
        self.places[pane] = to;
        self
    }

    /// An earlier setting, but with all that has been lit and unlocked since: those can only help.
    pub fn undoing_to(self, earlier: Setting) -> Setting {
        Setting { lasting: self.lasting, unlocked: self.unlocked, ..earlier }
    }
}

/// A maze as it stands under one setting.
#[derive(Clone, Debug)]
pub struct Mechanism {
    maze: Maze,
    setting: Setting,
    lit: u16,
    legs: Vec<Leg>,
}

impl Mechanism {
    pub fn new(maze: Maze) -> Mechanism {
        let legs = Vec::with_capacity(maze.lamps.len() * 2 * MAX_LEGS);
        let places = std::array::from_fn(|pane| maze.loose_panes().get(pane)?.place);
        let setting = Setting { places, ..Setting::default() };
        let mut mechanism = Mechanism { maze, setting, lit: 0, legs };
        mechanism.set(setting);
        mechanism
    }

    /// It starts from shut doors, so no door is held open by light that came through that door.
    pub fn set(&mut self, setting: Setting) {
        self.setting.hinges_moved_to(setting).for_each(|hinge| self.maze.swing(hinge));
        if setting.places != self.setting.places {
            // All come down first, as one may be going where another was.
            let panes = 0..self.maze.loose_panes().len();
            panes.clone().for_each(|pane| self.maze.move_pane(pane, None));
            panes.for_each(|pane| self.maze.move_pane(pane, setting.places[pane]));
        }
        self.setting = setting;
        self.lit = setting.lasting;
        self.move_doors();
        // A shut door only stops light, so each round lights what the last did, and perhaps more.
        self.shine_lamps();
        while self.move_doors() {
            self.shine_lamps();
        }
    }

    /// Says whether any moved.
    fn move_doors(&mut self) -> bool {
        let mut moved = false;
        for door in 0..self.maze.doors().len() {
            let crystals = &self.maze.doors()[door].crystals;
            let is_lit = |&cell: &Cell| self.maze.crystal_in(cell).is_some_and(|index| self.is_lit(index));
            let open = self.is_unlocked(door) || !crystals.is_empty() && crystals.iter().all(is_lit);
            moved |= open != self.maze.is_door_open(door);
            self.maze.set_door_open(door, open);
        }
        moved
    }

    fn shine_lamps(&mut self) {
        self.legs.clear();
        for lamp in 0..self.maze.lamps.len() {
            self.legs.extend(Beam::of_lamp(&self.maze, lamp, self.setting.mirrored));
        }
        for leg in &self.legs {
            let Some(index) = leg.crystal.filter(|&index| self.maze.crystals[index].takes(leg.colour)) else {
                continue;
            };
            self.lit |= 1 << index;
            if self.maze.crystals[index].kind == CrystalKind::Lasting {
                self.setting = self.setting.lighting(index);
            }
        }
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// As it was set, and with the lasting crystals that lamps then lit.
    pub fn setting(&self) -> Setting {
        self.setting
    }

    pub fn is_lit(&self, crystal: usize) -> bool {
        self.lit >> crystal & 1 == 1
    }

    fn is_unlocked(&self, door: usize) -> bool {
        self.setting.unlocked >> door & 1 == 1
    }

    /// Whether a door has a keyhole that no key has touched yet.
    pub fn awaits_key(&self, door: usize) -> bool {
        self.maze.doors()[door].has_keyhole && !self.is_unlocked(door)
    }

    /// The beams of all the lamps.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Whether a key or a gate in this cell is real in the present house.
    pub fn is_real(&self, cell: Cell) -> bool {
        self.maze.presence(cell).shows(self.setting.mirrored)
    }

    /// The cells from which a hinge can be swung: those around the one that it sweeps.
    /// The first is where a player who stands in its way steps back to.
    pub fn stands(&self, hinge: usize) -> impl Iterator<Item = Cell> + use<> {
        let hinge = self.maze.hinges()[hinge];
        let far = Some(hinge.far_side()).filter(|&side| self.maze.wall(hinge.cell, side) == Wall::Open);
        far.into_iter().chain([hinge.sides[1], hinge.sides[0]]).map(move |side| hinge.cell.neighbour(side))
    }
}
