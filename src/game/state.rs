//! A run under way: the body, the keys, the gate and the tallies, advanced a tick at a time.
//!
//! A tick looks only at the player's own cell, except that picking up a key aims the guide anew.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::body::{Body, Pose, RUN_SPEED, WALK_SPEED, turn_between};
use super::command::{Action, Command, TICKS_PER_SECOND};
use super::event::Event;
use super::hash::StateHash;
use super::mode::{Mode, Rules, Tick};
use super::recording::{Commands, Recording};
use crate::lattice::{Cell, Side, direction};
use crate::maze::{Distances, Maze};

pub const HINT_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Anyone who walks through a key's cell comes this close to it.
const PICKUP_REACH: f64 = 0.4;
const GATE_REACH: f64 = 0.3;
pub const STEP_LENGTH: f64 = 0.62;
const TICKS_BETWEEN_BUMPS: u32 = 20;
const GATE_OPENING_TICKS: u32 = TICKS_PER_SECOND;

/// While a mode holds the player, the gap to the middle of the cell closes at this rate, each second.
const GLIDE_RATE: f64 = 6.0;

const VISITED: u8 = 1;
const HOLDS_KEY: u8 = 2;

/// Where the sound of the nearest key, or of the open gate, comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hum {
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// From -1, behind, to 1, ahead.
    pub ahead: f32,
    /// The walking distance, in cells.
    pub steps: u32,
}

#[derive(Clone, Debug)]
pub struct Game {
    maze: Arc<Maze>,
    /// Kept, so that a save does not read the whole maze again.
    walls_hash: OnceLock<StateHash>,
    rules: Rules,
    commands: Commands,
    events: Vec<Event>,
    body: Body,
    previous: Body,
    /// From the keys still to find, or else from the open gate.
    guide: Distances,
    /// `VISITED` and `HOLDS_KEY`, by the maze's index.
    flags: Vec<u8>,
    trail: Vec<Cell>,
    explored: usize,
    taken: Vec<bool>,
    keys_held: usize,
    hints: u32,
    hint_ticks: u32,
    bumps: u32,
    bump_rest: u32,
    gate_ticks: u32,
    walked: f64,
    won: bool,
    mode: Box<dyn Mode>,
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
            walls_hash: OnceLock::new(),
            commands: Commands::with_room(),
            events: Vec::with_capacity(32),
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
            bumps: 0,
            bump_rest: 0,
            gate_ticks: if maze.keys.is_empty() { GATE_OPENING_TICKS } else { 0 },
            walked: 0.0,
            won: false,
            mode: rules.mode.start(&maze),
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
        self.mode.clear_events();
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
        if command.action == Action::HINT {
            self.spend_hint();
        }
        self.body.turn(command.turn);
        match self.mode.holds_player_in() {
            Some(cell) => self.walk(self.glide_to(cell), false),
            None => self.walk(self.body.wanted_velocity(command), command.run),
        }
        self.pick_up_keys();
        self.tick_mode(command.action);
        self.try_gate();
    }

    fn glide_to(&self, cell: Cell) -> DVec2 {
        let gap = cell.centre() - self.body.position;
        if gap.length() < 1e-3 { DVec2::ZERO } else { (gap * GLIDE_RATE).clamp_length_max(RUN_SPEED) }
    }

    fn tick_mode(&mut self, action: Action) {
        let tick = Tick {
            maze: &self.maze,
            number: self.ticks(),
            action,
            pose: self.pose(),
            cell: self.body.cell,
            explored: self.explored,
            keys_held: self.keys_held,
            steps_to_gate: self.guide.get(self.body.cell).filter(|_| self.is_gate_open()),
            hints: &mut self.hints,
        };
        self.mode.tick(tick);
    }

    fn walk(&mut self, wanted: DVec2, running: bool) {
        if let Some(bump) = self.body.advance(&self.maze, wanted).filter(|_| self.bump_rest == 0) {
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
        let Some(index) = self.maze.index(cell) else { return };
        if self.flags[index] & HOLDS_KEY == 0 || self.body.position.distance(cell.centre()) > PICKUP_REACH {
            return;
        }
        self.flags[index] &= !HOLDS_KEY;
        for key in (0..self.taken.len()).filter(|&key| self.maze.keys[key] == cell) {
            self.taken[key] = true;
            self.keys_held += 1;
            self.events.push(Event::Pickup { key, cell });
        }
        // A hint leads to one goal; it does not give away the next.
        self.hint_ticks = 0;
        self.aim_guide();
        if self.is_gate_open() && self.maze.gate.is_some() {
            self.events.push(Event::GateOpened);
        }
    }

    fn try_gate(&mut self) {
        let cell = self.body.cell;
        if self.maze.gate != Some(cell) || self.won {
            return;
        }
        if !self.is_gate_open() {
            if self.previous.cell != cell {
                self.events.push(Event::GateLocked { missing: self.key_count() - self.keys_held });
            }
        } else if self.body.position.distance(cell.centre()) < GATE_REACH && !self.mode.bars_the_gate() {
            self.won = true;
            self.hint_ticks = 0;
            self.events.push(Event::Won);
        }
    }

    fn spend_hint(&mut self) {
        // A second press while the trail is fresh is a slip, and costs nothing.
        if self.hint_ticks > HINT_TICKS / 2 {
            return;
        }
        if self.hints() == Some(0) || self.route().next().is_none() {
            self.events.push(Event::HintRefused);
            return;
        }
        self.hints = self.hints.saturating_sub(1);
        self.hint_ticks = HINT_TICKS;
        self.events.push(Event::HintShown);
    }

    fn aim_guide(&mut self) {
        let gate = self.maze.gate.filter(|_| self.is_gate_open());
        let keys = self.maze.keys.iter().zip(&self.taken).filter(|(_, taken)| !**taken);
        self.guide.reset(&self.maze);
        self.guide.flood(&self.maze, keys.map(|(&cell, _)| cell).chain(gate));
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn mode(&self) -> &dyn Mode {
        &*self.mode
    }

    /// The mode's own state, if it is that mode.
    pub fn mode_as<M: Mode>(&self) -> Option<&M> {
        (self.mode() as &dyn Any).downcast_ref()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn cell(&self) -> Cell {
        self.body.cell
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.body.position, heading: self.body.heading() }
    }

    /// The pose between the last tick but one, at 0, and the last, at 1.
    pub fn pose_between(&self, blend: f64) -> Pose {
        let turned = turn_between(self.previous.heading(), self.body.heading());
        Pose {
            position: self.previous.position.lerp(self.body.position, blend),
            heading: self.previous.heading() + turned * blend,
        }
    }

    /// The distance walked, between the last two ticks as in [`Game::pose_between`].
    pub fn stride(&self, blend: f64) -> f64 {
        self.walked - self.body.position.distance(self.previous.position) * (1.0 - blend)
    }

    /// From 0, standing, to 1, walking or faster.
    pub fn pace(&self) -> f32 {
        (self.body.velocity.length() / WALK_SPEED).min(1.0) as f32
    }

    pub fn ticks(&self) -> u32 {
        self.commands.ticks()
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks()) * super::TICK_SECONDS
    }

    /// How many openings the player has passed.
    pub fn moves(&self) -> u32 {
        self.trail.len() as u32 - 1
    }

    pub fn bumps(&self) -> u32 {
        self.bumps
    }

    pub fn keys_held(&self) -> usize {
        self.keys_held
    }

    pub fn key_count(&self) -> usize {
        self.taken.len()
    }

    /// The keys still to find, each with its place in the maze's list.
    pub fn keys_left(&self) -> impl Iterator<Item = (usize, Cell)> + '_ {
        self.maze.keys.iter().copied().enumerate().filter(|&(key, _)| !self.taken[key])
    }

    pub fn is_gate_open(&self) -> bool {
        self.keys_held == self.key_count()
    }

    /// From 0 to 1 as the gate swings open.
    pub fn gate_openness(&self) -> f32 {
        self.gate_ticks as f32 / GATE_OPENING_TICKS as f32
    }

    pub fn has_won(&self) -> bool {
        self.won
    }

    pub fn is_over(&self) -> bool {
        self.won && self.mode.ends_at_the_gate() || self.mode.is_lost()
    }

    /// The hints in hand, or `None` where they are free.
    pub fn hints(&self) -> Option<u32> {
        (!self.mode.has_free_hints()).then_some(self.hints)
    }

    /// How brightly the hint's trail glows, from 0, when there is none, to 1.
    pub fn hint_glow(&self) -> f32 {
        let fade = self.hint_ticks.min((HINT_TICKS - self.hint_ticks + 1) * 4);
        (fade as f32 / TICKS_PER_SECOND as f32).min(1.0)
    }

    /// The shortest way from the player's cell to the nearest key, or else to the open gate.
    pub fn route(&self) -> impl Iterator<Item = Cell> + '_ {
        self.guide.route(&self.maze, self.body.cell)
    }

    pub fn hum(&self) -> Option<Hum> {
        let steps = self.guide.get(self.body.cell).filter(|_| !self.won)?;
        let source = self.route().take(3).map(Cell::centre).skip(usize::from(steps > 0));
        let towards = source.map(|centre| centre - self.body.position).sum::<DVec2>().normalize_or_zero();
        let ahead = direction(self.body.heading());
        Some(Hum { pan: -towards.dot(ahead.perp()) as f32, ahead: towards.dot(ahead) as f32, steps })
    }

    pub fn is_explored(&self, cell: Cell) -> bool {
        self.maze.index(cell).is_some_and(|index| self.flags[index] & VISITED != 0)
    }

    /// Every cell entered, in order, from the start.
    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The run so far. Restoring it gives this very state.
    pub fn recording(&self) -> Recording {
        Recording {
            maze: self.maze.clone(),
            rules: self.rules.clone(),
            commands: self.commands.clone(),
            state_hash: Some(self.state_hash()),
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
        self.mode.add_to(&mut hash);
        hash.finish()
    }
}
