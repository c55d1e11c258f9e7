//! The designed rooms, in the order in which they are played. Each is an ordinary maze file.

use std::sync::OnceLock;

use crate::maze::{Maze, format};

pub const CHAPTERS: [&str; 4] = ["The Lantern", "The Hinges", "The Dark", "The Looking-Glass"];
pub const ROOMS_PER_CHAPTER: usize = ROOMS.len() / CHAPTERS.len();

#[derive(Debug)]
pub struct Room {
    text: &'static str,
    parsed: OnceLock<Maze>,
}

macro_rules! rooms {
    ($($file:literal)*) => {
        [$(Room { text: include_str!(concat!("../../../assets/rooms/", $file, ".json")), parsed: OnceLock::new() }),*]
    };
}

pub static ROOMS: [Room; 24] = rooms!(
    "01" "02" "03" "04" "05" "06"
    "07" "08" "09" "10" "11" "12"
    "13" "14" "15" "16" "17" "18"
    "19" "20" "21" "22" "23" "24"
);

impl Room {
    fn parsed(&self) -> &Maze {
        self.parsed.get_or_init(|| format::parse(self.text).expect("a test reads every room"))
    }

    pub fn maze(&self) -> Maze {
        self.parsed().clone()
    }

    #[cfg(feature = "internals")]
    pub fn name(&self) -> &str {
        &self.parsed().decor.name
    }
}
