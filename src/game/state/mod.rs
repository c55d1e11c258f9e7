//! A run under way: the body, the keys, the gate and the tallies, advanced a tick at a time.
//!
//! A tick looks only at the player's own cell, and along the beam and the gaze, except that picking up a
//! key or moving a piece aims the guide anew.

mod aiming;
mod gaze;
mod hints;
mod view;

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use maze::lattice::{Cell, Side};
use maze::{Distances, Maze, Setting};

use crate::body::{Body, RUN_SPEED};
use crate::command::{Action, Command, TICKS_PER_SECOND};
use crate::command_log::Commands;
use crate::event::Event;
use crate::hash::StateHash;
use crate::lantern::Lantern;
use crate::mode::Rules;
use crate::pieces::Pieces;
use crate::quest::{Quest, Tick};

use gaze::Gaze;

pub use hints::Hint;
pub use view::Hum;

pub const HINT_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Anyone who walks through a key's cell comes this close to it.
const PICKUP_REACH: f64 = 0.4;
const GATE_REACH: f64 = 0.3;
pub const STEP_LENGTH: f64 = 0.62;
const TICKS_BETWEEN_BUMPS: u32 = 20;
const GATE_OPENING_TICKS: u32 = TICKS_PER_SECOND;

/// While a fight or a piece holds the player, the gap to the middle of the cell closes at this rate, each second.
const GLIDE_RATE: f64 = 6.0;

const VISITED: u8 = 1;
const HOLDS_KEY: u8 = 2;
const CHARTED: u8 = 4;
const PINNED: u8 = 8;

#[derive(Clone, Debug)]
pub struct Game {
    /// As it was at the start.
    pub(super) maze: Arc<Maze>,
    pub(super) pieces: Option<Box<Pieces>>,
    pub(super) lantern: Lantern,
    gaze: Option<Gaze>,
    /// Kept, so that a save does not read the whole maze again.
    walls_hash: OnceLock<StateHash>,
    rules: Rules,
    pub(super) commands: Commands,
    pub(super) events: Vec<Event>,
    pub(super) body: Body,
    previous: Body,
    /// From the keys still to find, or else from the open gate.
    guide: Distances,
    /// `VISITED` and the other flags, by the maze's index.
    flags: Vec<u8>,
    trail: Vec<Cell>,
    explored: usize,
    taken: Vec<bool>,
    keys_held: usize,
    hints: u32,
    hint_ticks: u32,
    has_had_hint: bool,
    bumps: u32,
    bump_rest: u32,
    gate_ticks: u32,
    walked: f64,
    won: bool,
    quest: Option<Box<Quest>>,
}

impl Game {
    pub fn new(maze: impl Into<Arc<Maze>>, rules: Rules) -> Game {
        let maze: Arc<Maze> = maze.into();
        let body = Body::at_start(&maze);
        let mut flags = vec![0; maze.grid_len()];
        for index in maze.keys.iter().filter_map(|&key| maze.index(key)) {
            flags[index] = HOLDS_KEY;
        }
        let mut game = Game {
            pieces: maze.has_pieces().then(|| Box::new(Pieces::new(&maze))),
            lantern: Lantern::default(),
            gaze: None,
            walls_hash: OnceLock::new(),
            commands: Commands::with_room(),
            events: Vec::with_capacity(64),
            body,
            previous: body,
            guide: Distances::default(),
            flags,
            trail: Vec::with_capacity(1 << 14),
            explored: 0,
            taken: vec![false; maze.keys.len()],
            keys_held: 0,
            hints: rules.hints,
            hint_ticks: 0,
            has_had_hint: false,
            bumps: 0,
            bump_rest: 0,
            gate_ticks: if maze.keys.is_empty() { GATE_OPENING_TICKS } else { 0 },
            walked: 0.0,
            won: false,
            quest: rules.quest_rules().map(|rules| Box::new(Quest::new(&maze, rules))),
            maze,
            rules,
        };
        game.visit();
        game.aim_guide();
        game
    }

    /// Plays one tick. Once the run is over it changes nothing.
    pub fn tick(&mut self, command: Command) {
        self.events.clear();
        if let Some(quest) = &mut self.quest {
            quest.clear_events();
        }
        self.previous = self.body;
        if self.is_over() {
            return;
        }
        self.commands.push(command);
        self.hint_ticks = self.hint_ticks.saturating_sub(1);
        self.bump_rest = self.bump_rest.saturating_sub(1);
        if self.is_gate_open() {
            self.gate_ticks = (self.gate_ticks + 1).min(GATE_OPENING_TICKS);
        }
        if matches!(command.action, Action::HINT | Action::SHOW_HINT) {
            self.spend_hint(command.action);
        }
        let setting = self.setting();
        self.work_pieces(command.action);
        self.body.turn(command.turn);
        match self.fight_cell().or_else(|| self.pieces.as_ref()?.holds_player_in()) {
            Some(cell) => self.walk(self.glide_to(cell), false),
            None => self.walk(self.body.wanted_velocity(command), command.run),
        }
        self.tick_pieces();
        self.tick_gaze();
        if self.setting() != setting {
            self.hint_ticks = 0;
            self.aim_guide();
        }
        self.pick_up_keys();
        self.tick_lantern(command.beam);
        self.tick_quest(command.action);
        self.try_gate();
    }

    fn setting(&self) -> Option<Setting> {
        self.pieces.as_ref().map(|pieces| pieces.mechanism.setting())
    }

    fn fight_cell(&self) -> Option<Cell> {
        self.quest()?.holds_player_in()
    }

    fn work_pieces(&mut self, action: Action) {
        let is_fighting = self.fight_cell().is_some();
        let Some(pieces) = self.pieces.as_mut().filter(|_| !is_fighting) else { return };
        if action == Action::USE {
            pieces.use_hands(&self.body, &mut self.events);
        } else if action == Action::UNDO
            && let Some(body) = pieces.undo(&mut self.events)
        {
            let has_moved = body.cell != self.body.cell;
            self.body = body;
            self.previous = body;
            if has_moved {
                self.visit();
            }
        }
    }

    fn tick_pieces(&mut self) {
        let Some(pieces) = &mut self.pieces else { return };
        if self.body.pass_looking_glass(pieces.mechanism.maze()) {
            pieces.step_through(&self.previous, &mut self.events);
            // No pose lies between the two houses.
            self.previous = self.body;
        }
        if self.keys_held > 0 {
            pieces.unlock_beside(self.body.cell, &mut self.events);
        }
        pieces.tick(&self.body, self.lantern.shone_on(), &mut self.events);
    }

    fn glide_to(&self, cell: Cell) -> DVec2 {
        let gap = cell.centre() - self.body.position;
        if gap.length() < 1e-3 { DVec2::ZERO } else { (gap * GLIDE_RATE).clamp_length_max(RUN_SPEED) }
    }

    fn tick_quest(&mut self, action: Action) {
        let tick = Tick {
            maze: present(&self.maze, &self.pieces),
            number: self.ticks(),
            action,
            heading: self.body.heading(),
            cell: self.body.cell,
            explored: self.explored,
            keys_held: self.keys_held,
            steps_to_gate: self.guide.get(self.body.cell).filter(|_| self.is_gate_open()),
            hints: &mut self.hints,
        };
        if let Some(quest) = &mut self.quest {
            quest.tick(tick);
        }
    }

    fn walk(&mut self, wanted: DVec2, running: bool) {
        let maze = present(&self.maze, &self.pieces);
        if let Some(bump) = self.body.advance(maze, wanted).filter(|_| self.bump_rest == 0) {
            self.bumps += 1;
            self.bump_rest = TICKS_BETWEEN_BUMPS;
            self.events.push(Event::Bump(bump));
        }
        let steps_before = (self.walked / STEP_LENGTH) as u64;
        self.walked += self.body.position.distance(self.previous.position);
        if (self.walked / STEP_LENGTH) as u64 > steps_before {
            self.events.push(Event::Step { left: steps_before.is_multiple_of(2), running });
        }
        if self.body.cell != self.previous.cell {
            self.visit();
        }
    }

    fn visit(&mut self) {
        self.trail.push(self.body.cell);
        if let Some(index) = self.maze.index(self.body.cell) {
            self.explored += usize::from(self.flags[index] & VISITED == 0);
            self.flags[index] |= VISITED;
        }
    }

    fn pick_up_keys(&mut self) {
        let cell = self.body.cell;
        let is_there = self.has_flag(cell, HOLDS_KEY) && self.is_real(cell);
        if is_there && self.body.position.distance(cell.centre()) <= PICKUP_REACH {
            self.take_keys_in(cell);
        }
    }

    fn take_keys_in(&mut self, cell: Cell) {
        let Some(index) = self.maze.index(cell) else { return };
        self.flags[index] &= !HOLDS_KEY;
        for key in (0..self.taken.len()).filter(|&key| self.maze.keys[key] == cell) {
            self.taken[key] = true;
            self.keys_held += 1;
            self.events.push(Event::Pickup { key, cell });
        }
        // A hint leads to one goal; it does not give away the next.
        self.hint_ticks = 0;
        self.pieces.iter_mut().for_each(|pieces| pieces.forget_advice());
        self.aim_guide();
        if self.is_gate_open() && self.maze.gate.is_some() {
            self.events.push(Event::GateOpened);
        }
    }

    fn try_gate(&mut self) {
        let cell = self.body.cell;
        if self.maze.gate != Some(cell) || self.won || !self.is_real(cell) {
            return;
        }
        let is_near = self.mode().has_wide_gate() || self.body.position.distance(cell.centre()) < GATE_REACH;
        if !self.is_gate_open() {
            if self.previous.cell != cell {
                self.events.push(Event::GateLocked { missing: self.key_count() - self.keys_held });
            }
        } else if is_near && self.may_leave() {
            self.win();
        }
    }

    fn may_leave(&self) -> bool {
        !self.won && !self.quest().is_some_and(Quest::bars_the_gate)
    }

    fn win(&mut self) {
        self.won = true;
        self.hint_ticks = 0;
        self.events.push(Event::Won);
    }

    /// A bit for each key of the maze.
    fn keys_in_hand(&self) -> u64 {
        self.taken.iter().rev().fold(0, |held, &is_taken| held << 1 | u64::from(is_taken))
    }

    fn aim_guide(&mut self) {
        let gate = self.maze.gate.filter(|_| self.is_gate_open());
        let keys = self.maze.keys.iter().zip(&self.taken).filter(|(_, taken)| !**taken);
        let maze = present(&self.maze, &self.pieces);
        let mirrored = self.mirrored();
        let goals = keys.map(|(&cell, _)| cell).chain(gate);
        self.guide.reset(maze);
        self.guide.flood(maze, goals.filter(|&cell| maze.presence(cell).shows(mirrored)));
    }

    /// Whether what stands in a cell is there to be touched, in the house that the player is in.
    pub fn is_real(&self, cell: Cell) -> bool {
        self.pieces.as_ref().is_none_or(|pieces| pieces.mechanism.is_real(cell))
    }

    fn has_flag(&self, cell: Cell, flag: u8) -> bool {
        self.maze.index(cell).is_some_and(|index| self.flags[index] & flag != 0)
    }

    fn set_flag(&mut self, cell: Cell, flag: u8) {
        if let Some(index) = self.maze.index(cell) {
            self.flags[index] |= flag;
        }
    }

    /// Whether a cell has the gate, or a key still to find.
    pub(super) fn holds_goal(&self, cell: Cell) -> bool {
        self.has_flag(cell, HOLDS_KEY) || self.maze.gate == Some(cell)
    }

    pub(super) fn chart(&mut self, cell: Cell) {
        self.set_flag(cell, CHARTED);
    }

    pub(super) fn pin(&mut self, cell: Cell) {
        if !self.is_pinned(cell) {
            self.set_flag(cell, PINNED);
            self.events.push(Event::Pinned { cell });
        }
    }

    /// A fingerprint of the maze and the run, alike on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut hash = *self.walls_hash.get_or_init(|| {
            let mut hash = StateHash::new();
            for cell in self.maze.cells() {
                hash.add(
                    Side::ALL.iter().fold(0u8, |bits, &side| bits << 2 | self.maze.wall(cell, side) as u8),
                );
            }
            hash
        });
        self.body.add_to(&mut hash);
        for &cell in &self.trail {
            hash.add_cell(cell);
        }
        for &taken in &self.taken {
            hash.add(taken);
        }
        for tally in [self.ticks(), self.hints, self.hint_ticks, self.bumps] {
            hash.add(tally);
        }
        hash.add(self.walked.to_bits());
        hash.add(self.won);
        self.pieces.iter().for_each(|pieces| pieces.add_to(&mut hash));
        self.gaze.iter().for_each(|gaze| hash.add(gaze.ticks));
        self.quest.iter().for_each(|quest| quest.add_to(&mut hash));
        hash.finish()
    }
}

/// Apart from the game, so that its other fields can change meanwhile.
fn present<'a>(initial: &'a Maze, pieces: &'a Option<Box<Pieces>>) -> &'a Maze {
    pieces.as_ref().map_or(initial, |pieces| pieces.mechanism.maze())
}
