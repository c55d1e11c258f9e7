//! The game driven as a user drives it, with no window: menus, play, saves and 2D drawing.

mod backup;
mod drawing;
mod fitting;
mod flashing;
mod fresh_runs;
mod hints;
mod house;
mod input;
mod keeping;
mod laboratory;
mod looking;
mod map;
mod menus;
mod one_game;
mod pacing;
mod playing;
mod quest;
mod saving;
mod session;
mod settings;
mod shared_home;
mod turbo;
mod winning;
mod workers;
mod working;
