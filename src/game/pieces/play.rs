//! The pieces during a run: what the player does to them, and how far each has got in moving.

use std::collections::VecDeque;

use maze::lattice::{Cell, Side};
use maze::{CrystalKind, Distances, Leg, MAX_PIECES, Maze, Mechanism, Setting};

use super::Touch;
use super::reach::{Use, within_reach};
use super::solver::{History, MOST_UNDOS, State, Step};
use crate::body::Body;
use crate::hash::StateHash;
use crate::{Event, Game};

/// The lantern must rest on a crystal for this long, so that sweeping it about lights nothing.
const CHARGE_TICKS: u8 = 36;
/// As far as the lantern can charge a crystal that needs a lamp.
const GLIMMER_TICKS: u8 = CHARGE_TICKS / 3;
/// A lamp's light, and its going, move a crystal's charge this many times as fast as the lantern does.
const LAMP_CHARGE_RATE: u8 = 4;
const SWING_TICKS: u8 = 24;
const DOOR_TICKS: u8 = 30;
/// A player who steps out of a hinge's way is clear of it this near the next cell's middle.
const CLEAR_WITHIN: f64 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    pub mechanism: Mechanism,
    charges: [u8; MAX_PIECES],
    /// The ticks that each hinge has still to swing.
    swings: [u8; MAX_PIECES],
    door_ticks: [u8; MAX_PIECES],
    /// The hinge that swings once the player has stepped back into this cell.
    making_way: Option<(usize, Cell)>,
    /// How things stood before each move that can be undone, oldest first.
    history: VecDeque<(Setting, Body)>,
    /// How many the player has made, as the solver counts them.
    actions: u32,
    revision: u32,
    /// What the search that [`Action::HINT`](crate::Action::HINT) depends on has found, at this revision.
    pub has_fair_way: Option<bool>,
    advice: Option<Step>,
    to_advice: Distances,
}

impl Pieces {
    pub fn new(maze: &Maze) -> Pieces {
        let mechanism = Mechanism::new(maze.clone());
        let is_open = |door| door < maze.doors().len() && mechanism.maze().is_door_open(door);
        Pieces {
            charges: std::array::from_fn(|crystal| CHARGE_TICKS * u8::from(mechanism.is_lit(crystal))),
            swings: [0; MAX_PIECES],
            door_ticks: std::array::from_fn(|door| DOOR_TICKS * u8::from(is_open(door))),
            making_way: None,
            history: VecDeque::with_capacity(MOST_UNDOS),
            actions: 0,
            revision: 0,
            has_fair_way: None,
            advice: None,
            to_advice: Distances::default(),
            mechanism,
        }
    }

    pub fn holds_player_in(&self) -> Option<Cell> {
        self.making_way.map(|(_, cell)| cell)
    }

    /// The way to the last hint's cell, until its step or another has been taken.
    pub fn guide(&self) -> Option<&Distances> {
        self.advice.map(|_| &self.to_advice)
    }

    /// Counts the changes after which a hint may be out of date.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// To be called when a piece has moved or a key has been taken.
    pub fn forget_advice(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.advice = None;
        self.has_fair_way = None;
    }

    pub fn advise(&mut self, step: Step, to_step: Distances) {
        self.advice = Some(step);
        self.to_advice = to_step;
    }

    /// For the solver to go on from. `keys` has a bit for each that is held.
    pub fn state(&self, cell: Cell, keys: u64) -> State {
        State { setting: self.mechanism.setting(), keys, cell }
    }

    pub fn history(&self) -> History {
        self.history.iter().map(|(setting, body)| (*setting, body.cell)).collect()
    }

    fn usable(&self, body: &Body) -> Option<Use> {
        within_reach(&self.mechanism, body).filter(|_| self.making_way.is_none())
    }

    /// Does whatever is within the player's reach.
    pub fn use_hands(&mut self, body: &Body, events: &mut Vec<Event>) {
        let setting = self.mechanism.setting();
        match self.usable(body) {
            Some(Use::Swing { hinge }) if self.mechanism.maze().hinges()[hinge].cell == body.cell => {
                self.making_way = self.mechanism.stands(hinge).next().map(|cell| (hinge, cell));
            }
            Some(Use::Swing { hinge }) => self.act(setting.swinging(hinge), *body, events),
            Some(Use::Lift { pane }) => {
                events.push(Event::Lifted { pane });
                self.act(setting.moving_pane(pane, None), *body, events);
            }
            Some(Use::Hang { pane, on }) => {
                events.push(Event::Hung { pane });
                self.act(setting.moving_pane(pane, Some(on)), *body, events);
            }
            None => {}
        }
    }

    /// Opens any door with a keyhole beside a player who holds a key.
    pub fn unlock_beside(&mut self, cell: Cell, events: &mut Vec<Event>) {
        for side in Side::ALL {
            if let Some(door) =
                self.mechanism.maze().door_on(cell, side).filter(|&door| self.mechanism.awaits_key(door))
            {
                self.change(self.mechanism.setting().unlocking(door), events);
            }
        }
    }

    /// Does what a touch does to the pieces. Keys and the gate are not among them.
    pub fn touch(&mut self, touch: Touch, events: &mut Vec<Event>) {
        self.actions += 1;
        let setting = self.mechanism.setting();
        match touch {
            Touch::Kindle { crystal } => self.change(setting.lighting(crystal), events),
            Touch::Unlock { door } => self.change(setting.unlocking(door), events),
            Touch::Fetch { .. } | Touch::Leave => {}
        }
    }

    pub fn step_through(&mut self, before: &Body, events: &mut Vec<Event>) {
        events.push(Event::SteppedThrough);
        self.act(self.mechanism.setting().stepping_through(), before.centred(), events);
    }

    fn act(&mut self, setting: Setting, body: Body, events: &mut Vec<Event>) {
        self.actions += 1;
        if self.history.len() == MOST_UNDOS {
            self.history.pop_front();
        }
        self.history.push_back((self.mechanism.setting(), body.at_rest()));
        self.change(setting, events);
    }

    /// Takes back the last move of a pane or step through, and gives the body as it stood then.
    pub fn undo(&mut self, events: &mut Vec<Event>) -> Option<Body> {
        let (setting, body) = self.history.pop_back()?;
        self.making_way = None;
        events.push(Event::Undone);
        self.actions += 1;
        self.change(self.mechanism.setting().undoing_to(setting), events);
        Some(body)
    }

    fn change(&mut self, setting: Setting, events: &mut Vec<Event>) {
        let swung = self.mechanism.setting().hinges_moved_to(setting);
        let was_lit = self.lit_crystals();
        let was_open = self.open_doors();
        self.mechanism.set(setting);
        self.forget_advice();
        for hinge in swung {
            self.swings[hinge] = SWING_TICKS - self.swings[hinge];
            events.push(Event::Swung { hinge });
        }
        let is_lit = self.lit_crystals();
        let is_open = self.open_doors();
        for index in 0..MAX_PIECES {
            match (was_lit[index], is_lit[index]) {
                (false, true) => events.push(Event::CrystalLit { crystal: index }),
                (true, false) => events.push(Event::CrystalDimmed { crystal: index }),
                _ => {}
            }
            match (was_open[index], is_open[index]) {
                (false, true) => events.push(Event::DoorOpened { door: index }),
                (true, false) => events.push(Event::DoorShut { door: index }),
                _ => {}
            }
        }
    }

    fn lit_crystals(&self) -> [bool; MAX_PIECES] {
        std::array::from_fn(|crystal| self.mechanism.is_lit(crystal))
    }

    fn open_doors(&self) -> [bool; MAX_PIECES] {
        let maze = self.mechanism.maze();
        std::array::from_fn(|door| door < maze.doors().len() && maze.is_door_open(door))
    }

    /// `shone_on` is the crystal on which the lantern's beam rests in a colour that it takes.
    pub fn tick(&mut self, body: &Body, shone_on: Option<usize>, events: &mut Vec<Event>) {
        let is_clear =
            |&mut (_, cell): &mut (usize, Cell)| body.position.distance(cell.centre()) < CLEAR_WITHIN;
        if let Some((hinge, _)) = self.making_way.take_if(is_clear) {
            self.act(self.mechanism.setting().swinging(hinge), *body, events);
        }
        for crystal in 0..self.mechanism.maze().crystals.len() {
            let charge = self.charges[crystal];
            self.charges[crystal] = match self.mechanism.maze().crystals[crystal].kind {
                _ if self.mechanism.is_lit(crystal) => (charge + LAMP_CHARGE_RATE).min(CHARGE_TICKS),
                CrystalKind::Lasting if shone_on == Some(crystal) => charge + 1,
                CrystalKind::Fleeting if shone_on == Some(crystal) && charge < GLIMMER_TICKS => charge + 1,
                CrystalKind::Lasting => charge.saturating_sub(1),
                CrystalKind::Fleeting => charge.saturating_sub(LAMP_CHARGE_RATE),
            };
            if self.charges[crystal] == CHARGE_TICKS && !self.mechanism.is_lit(crystal) {
                self.actions += 1;
                self.change(self.mechanism.setting().lighting(crystal), events);
            }
        }
        self.swings = self.swings.map(|ticks| ticks.saturating_sub(1));
        for (door, ticks) in self.door_ticks.iter_mut().enumerate().take(self.mechanism.maze().doors().len())
        {
            let is_open = self.mechanism.maze().is_door_open(door);
            *ticks = if is_open { (*ticks + 1).min(DOOR_TICKS) } else { ticks.saturating_sub(1) };
        }
    }

    pub fn add_to(&self, hash: &mut StateHash) {
        let Setting { swung, lasting, mirrored, unlocked, places } = self.mechanism.setting();
        [swung, lasting, mirrored.into(), self.history.len() as u16].into_iter().for_each(|it| hash.add(it));
        self.charges.into_iter().for_each(|charge| hash.add(charge));
        // A maze of version 2 has neither of these, so its hashes stay what they were.
        if unlocked != 0 {
            hash.add(unlocked);
        }
        places.iter().flatten().flat_map(|place| place.cells()).for_each(|cell| hash.add_cell(cell));
    }
}

/// What a run shows of its pieces. Each is named by its place in the maze's list of its kind.
impl Game {
    fn of_pieces<T: Default>(&self, read: impl FnOnce(&Pieces) -> T) -> T {
        self.pieces.as_deref().map(read).unwrap_or_default()
    }

    /// Whether the player is in the mirrored house. The pose is always in the real maze.
    pub fn mirrored(&self) -> bool {
        self.of_pieces(|pieces| pieces.mechanism.setting().mirrored)
    }

    /// The lantern's beam, and then each lamp's.
    pub fn beams(&self) -> impl Iterator<Item = &Leg> + Clone {
        self.lantern.legs().iter().chain(self.pieces.iter().flat_map(|pieces| pieces.mechanism.legs()))
    }

    pub fn is_lit(&self, crystal: usize) -> bool {
        self.of_pieces(|pieces| pieces.mechanism.is_lit(crystal))
    }

    pub fn is_lit_for_good(&self, crystal: usize) -> bool {
        self.of_pieces(|pieces| pieces.mechanism.setting().has_lit(crystal))
    }

    /// From 0, dark, to 1, lit.
    pub fn crystal_charge(&self, crystal: usize) -> f32 {
        self.of_pieces(|pieces| f32::from(pieces.charges[crystal]) / f32::from(CHARGE_TICKS))
    }

    /// From 0, shut, to 1. For bodies and light a door moves at once.
    pub fn door_openness(&self, door: usize) -> f32 {
        self.of_pieces(|pieces| f32::from(pieces.door_ticks[door]) / f32::from(DOOR_TICKS))
    }

    /// From 0, as it leaves its free side, to 1, at rest. For bodies and light it moves at once.
    pub fn hinge_swing(&self, hinge: usize) -> f32 {
        1.0 - self.of_pieces(|pieces| f32::from(pieces.swings[hinge]) / f32::from(SWING_TICKS))
    }

    /// How many the player has made, as [`Solution::actions`](super::Solution::actions) counts them.
    pub fn actions(&self) -> u32 {
        self.of_pieces(|pieces| pieces.actions)
    }

    pub fn usable(&self) -> Option<Use> {
        self.of_pieces(|pieces| pieces.usable(&self.body))
    }

    pub fn can_undo(&self) -> bool {
        self.of_pieces(|pieces| !pieces.history.is_empty())
    }

    /// What the last hint said to do at the end of [`Game::route`], until something has been done.
    pub fn advice(&self) -> Option<Step> {
        self.of_pieces(|pieces| pieces.advice)
    }
}
