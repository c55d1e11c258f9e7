//! What can be asked of a run, for showing it and for playing it.

use glam::DVec2;

use maze::Maze;
use maze::lattice::{Cell, direction};

use super::{CHARTED, GATE_OPENING_TICKS, Game, HINT_TICKS, PINNED, VISITED, present};
use crate::body::{Pose, WALK_SPEED, turn_between};
use crate::mode::{Mode, Rules};
use crate::quest::Quest;
use crate::{Event, TICKS_PER_SECOND};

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

impl Game {
    /// With its hinges and doors as they stand now.
    pub fn maze(&self) -> &Maze {
        present(&self.maze, &self.pieces)
    }

    /// As it was when the run began.
    pub fn initial_maze(&self) -> &Maze {
        &self.maze
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn mode(&self) -> Mode {
        self.rules.mode()
    }

    pub fn quest(&self) -> Option<&Quest> {
        self.quest.as_deref()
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

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks()) * crate::TICK_SECONDS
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

    pub fn is_lost(&self) -> bool {
        self.quest().is_some_and(Quest::is_lost)
    }

    pub fn is_over(&self) -> bool {
        self.won && self.mode().ends_at_the_gate() || self.is_lost()
    }

    /// The hints in hand, or `None` where they are free.
    pub fn hints(&self) -> Option<u32> {
        (!self.mode().has_free_hints()).then_some(self.hints)
    }

    pub fn has_had_hint(&self) -> bool {
        self.has_had_hint
    }

    /// How brightly the hint's trail glows, from 0, when there is none, to 1.
    pub fn hint_glow(&self) -> f32 {
        let fade = self.hint_ticks.min((HINT_TICKS - self.hint_ticks + 1) * 4);
        (fade as f32 / TICKS_PER_SECOND as f32).min(1.0)
    }

    /// The shortest way from the player's cell to the nearest key, or else to the open gate.
    /// While there is [`Game::advice`], it is the way to where that is to be done.
    pub fn route(&self) -> impl Iterator<Item = Cell> + '_ {
        let advised = self.pieces.as_ref().and_then(|pieces| pieces.guide());
        advised.unwrap_or(&self.guide).route(self.maze(), self.body.cell)
    }

    pub fn hum(&self) -> Option<Hum> {
        let steps = self.guide.get(self.body.cell).filter(|_| !self.won)?;
        let source = self
            .guide
            .route(self.maze(), self.body.cell)
            .take(3)
            .map(Cell::centre)
            .skip(usize::from(steps > 0));
        let towards = source.map(|centre| centre - self.body.position).sum::<DVec2>().normalize_or_zero();
        let ahead = direction(self.body.heading());
        Some(Hum { pan: -towards.dot(ahead.perp()) as f32, ahead: towards.dot(ahead) as f32, steps })
    }

    pub fn is_explored(&self, cell: Cell) -> bool {
        self.has_flag(cell, VISITED)
    }

    /// Whether the lantern's beam crossed it on the way to a key or the gate.
    pub fn is_charted(&self, cell: Cell) -> bool {
        self.has_flag(cell, CHARTED)
    }

    /// Whether the lantern's beam has rested on the key or the gate that is there.
    pub fn is_pinned(&self, cell: Cell) -> bool {
        self.has_flag(cell, PINNED)
    }

    /// Every cell entered, in order, from the start.
    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }
}
