//! The game's data files, embedded. It is a crate so that a package of the game can hold them.

/// The texts of some files of one folder, in the order given.
macro_rules! embed {
    ($folder:literal, $extension:literal: $($name:literal)*) => {
        [$(include_str!(concat!($folder, "/", $name, ".", $extension))),*]
    };
}

/// The quest's heroes and monsters.
pub const CAST: &str = include_str!("cast.toml");

pub const THEMES: [&str; 4] = embed!("themes", "toml": "palace" "neon" "crystal" "lanterns");

/// The rooms of the House, by number.
pub const ROOMS: [&str; 36] = embed!("rooms", "json":
    "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12"
    "13" "14" "15" "16" "17" "18" "19" "20" "21" "22" "23" "24"
    "25" "26" "27" "28" "29" "30" "31" "32" "33" "34" "35" "36"
);

pub mod mazes {
    pub const KALEIDOSCOPE: &str = include_str!("mazes/kaleidoscope.json");
    pub const ENDLESS_CORRIDOR: &str = include_str!("mazes/endless-corridor.json");
    pub const HEXAGONAL_HALL: &str = include_str!("mazes/hexagonal-hall.json");
    pub const FAIRGROUND: &str = include_str!("mazes/fairground.json");
    pub const SPIRAL: &str = include_str!("mazes/spiral.json");
}

pub mod figures {
    pub const PLAYER: &str = include_str!("figures/player.toml");
    pub const CASKET: &str = include_str!("figures/casket.toml");
    pub const LURKER: &str = include_str!("figures/lurker.toml");

    /// One for each style of hall.
    pub const GATES: [&str; 4] =
        embed!("figures", "toml": "palace/gate" "neon/gate" "crystal/gate" "lanterns/gate");

    /// Four for each style of hall: two that stand in corners, then two against mirrors.
    pub const SET_PIECES: [[&str; 4]; 4] = [
        embed!("figures/palace", "toml": "fountain" "chandelier" "orange-tree" "statue"),
        embed!("figures/neon", "toml": "carousel" "palm" "rocket" "cocktail"),
        embed!("figures/crystal", "toml": "geode" "lustre" "stag" "hourglass"),
        embed!("figures/lanterns", "toml": "lotus" "pagoda" "boat" "butterfly"),
    ];
}
