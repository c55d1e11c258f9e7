//! The commands of a run, run-length encoded.

use crate::command::Command;

/// A command, and the number of ticks for which it held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub command: Command,
    pub ticks: u32,
}

/// One command a tick, with repeats stored once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commands {
    runs: Vec<Repeat>,
    ticks: u32,
}

impl Commands {
    /// With room for over half an hour in which no two ticks are alike.
    pub fn with_room() -> Commands {
        Commands { runs: Vec::with_capacity(1 << 17), ticks: 0 }
    }

    pub fn push(&mut self, command: Command) {
        self.push_repeated(command, 1);
    }

    pub fn push_repeated(&mut self, command: Command, ticks: u32) {
        self.ticks = self.ticks.saturating_add(ticks);
        match self.runs.last_mut() {
            Some(last) if last.command == command => last.ticks = last.ticks.saturating_add(ticks),
            _ if ticks == 0 => {}
            _ => self.runs.push(Repeat { command, ticks }),
        }
    }

    pub fn runs(&self) -> &[Repeat] {
        &self.runs
    }

    pub fn playback(&self) -> Playback {
        Playback { commands: self.clone(), run: 0, played: 0 }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}

/// A recording's commands, one a tick.
#[derive(Clone, Debug)]
pub struct Playback {
    commands: Commands,
    run: usize,
    played: u32,
}

impl Playback {
    /// The command that comes next.
    pub fn peek(&self) -> Option<Command> {
        self.commands.runs.get(self.run).map(|repeat| repeat.command)
    }
}

impl Iterator for Playback {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        let &Repeat { command, ticks } = self.commands.runs.get(self.run)?;
        self.played += 1;
        if self.played == ticks {
            self.run += 1;
            self.played = 0;
        }
        Some(command)
    }
}
