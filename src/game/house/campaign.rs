//! The order in which the rooms are played. A room's number is only its name in files and flags.

pub const ROOMS_PER_CHAPTER: usize = 6;

pub struct Chapter {
    pub name: &'static str,
    pub rooms: [u32; ROOMS_PER_CHAPTER],
}

pub const CHAPTERS: [Chapter; 6] = [
    Chapter { name: "The Lantern", rooms: [2, 3, 4, 1, 19, 5] },
    Chapter { name: "The Ghost", rooms: [25, 26, 27, 6, 28, 20] },
    Chapter { name: "The Hinges", rooms: [7, 8, 9, 10, 11, 12] },
    Chapter { name: "The Loose Pane", rooms: [29, 30, 31, 32, 33, 34] },
    Chapter { name: "The Dark", rooms: [13, 14, 15, 16, 17, 18] },
    Chapter { name: "The Other House", rooms: [21, 22, 23, 24, 35, 36] },
];

/// The way through the House passes these by.
const SIDE_ROOMS: [u32; 3] = [5, 7, 16];

pub const FIRST_ROOM: u32 = CHAPTERS[0].rooms[0];
pub const LAST_ROOM: u32 = CHAPTERS[CHAPTERS.len() - 1].rooms[ROOMS_PER_CHAPTER - 1];

pub fn rooms_in_order() -> impl DoubleEndedIterator<Item = u32> + Clone {
    CHAPTERS.iter().flat_map(|chapter| chapter.rooms)
}

/// How many rooms come before one.
pub fn place_of(number: u32) -> usize {
    rooms_in_order().take_while(|&room| room != number).count()
}

pub fn chapter_of(number: u32) -> Option<&'static Chapter> {
    CHAPTERS.iter().find(|chapter| chapter.rooms.contains(&number))
}

pub fn is_side_room(number: u32) -> bool {
    SIDE_ROOMS.contains(&number)
}

pub fn main_path() -> impl DoubleEndedIterator<Item = u32> + Clone {
    rooms_in_order().filter(|&room| !is_side_room(room))
}
