//! The designed mazes that are built in. Each is an ordinary maze file.

use crate::{Maze, format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
}

pub const DESIGNS: [Design; 5] = [
    Design {
        name: "Kaleidoscope",
        about: "One cell, three mirrors and a crowd of you.",
        text: assets::mazes::KALEIDOSCOPE,
    },
    Design {
        name: "Endless corridor",
        about: "One passage, made endless by its mirrors.",
        text: assets::mazes::ENDLESS_CORRIDOR,
    },
    Design {
        name: "Hexagonal hall",
        about: "One great room round a mirrored kiosk.",
        text: assets::mazes::HEXAGONAL_HALL,
    },
    Design {
        name: "Fairground",
        about: "Wind in to the rotunda, and wind out again.",
        text: assets::mazes::FAIRGROUND,
    },
    Design {
        name: "Spiral",
        about: "Four rings, with the gate at their heart.",
        text: assets::mazes::SPIRAL,
    },
];

impl Design {
    pub fn maze(&self) -> Maze {
        format::parse(self.text).expect("a test reads every built-in maze")
    }
}
