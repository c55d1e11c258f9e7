//! The designed rooms, in the order in which they are played. Each is an ordinary maze file.

use std::sync::OnceLock;

use maze::{Maze, format};

pub const CHAPTERS: [&str; 4] = ["The Lantern", "The Hinges", "The Dark", "The Looking-Glass"];
pub const ROOMS_PER_CHAPTER: usize = ROOMS.len() / CHAPTERS.len();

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
