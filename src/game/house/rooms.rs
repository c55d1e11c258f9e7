//! The designed rooms, by number. Each is an ordinary maze file.

use std::sync::OnceLock;

use maze::{Maze, format};

#[derive(Debug)]
pub struct Room {
    text: &'static str,
    parsed: OnceLock<Maze>,
}

pub static ROOMS: [Room; assets::ROOMS.len()] = {
    let mut rooms = [const { Room { text: "", parsed: OnceLock::new() } }; _];
    let mut index = 0;
    while index < rooms.len() {
        rooms[index].text = assets::ROOMS[index];
        index += 1;
    }
    rooms
};

/// The numbers count from 1.
pub fn room(number: u32) -> Option<&'static Room> {
    ROOMS.get(number.checked_sub(1)? as usize)
}

impl Room {
    fn parsed(&self) -> &Maze {
        self.parsed.get_or_init(|| format::parse(self.text).expect("a test reads every room"))
    }

    pub fn maze(&self) -> Maze {
        self.parsed().clone()
    }

    pub fn name(&self) -> &str {
        &self.parsed().decor.name
    }
}
