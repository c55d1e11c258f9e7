//! The controls of each thing that a player can be doing.

use game::Mode;
use maze::Maze;
use settings::Action::{self, *};

#[derive(Clone, Debug)]
pub struct ControlList {
    pub title: &'static str,
    /// The keys that can be bound anew.
    pub actions: Vec<Action>,
    /// Those that cannot, each with what it does.
    pub fixed: &'static [(&'static str, &'static str)],
    /// Whether the mouse, the sticks and the thumbs walk and look.
    pub is_first_person: bool,
}

const ANYWHERE: [Action; 3] = [Help, Fullscreen, Screenshot];
const WALKING: [Action; 7] = [Forward, Back, StepLeft, StepRight, TurnLeft, TurnRight, Run];
const LOOKING: [Action; 3] = [LookUp, LookDown, LookLevel];
const MAPS: [Action; 5] = [Map, LargeMap, Unfold, ZoomIn, ZoomOut];
const VIEWS: [Action; 8] = [Turbo, Shallower, Deeper, Torch, NextTheme, Body, Laboratory, Profiler];
const FIGHTING: [Action; 9] = [Aim, Attack, Spark, Fire, Frost, Thunder, HealthPotion, ManaPotion, EndTurn];
const MENU_KEYS: [(&str, &str); 4] =
    [("Arrows", "Move the focus"), ("Tab", "Next control"), ("Enter", "Press it"), ("Esc", "Go back")];
const WORKSHOP_KEYS: [(&str, &str); 14] = [
    ("Space", "Pause the carving"),
    (".", "One step"),
    ("F", "Skip to the end"),
    ("N", "New maze"),
    ("C", "Carve this seed again"),
    ("R", "Solve again"),
    ("X", "Use the tool ahead"),
    ("Delete", "Remove a piece"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+Y", "Redo"),
    ("Ctrl+S", "Save"),
    ("P", "Test with the clock"),
    ("Home", "Show the whole maze"),
    ("Esc", "Leave"),
];

impl ControlList {
    fn of(title: &'static str, groups: &[&[Action]], fixed: &'static [(&str, &str)]) -> ControlList {
        let actions = groups.concat().into_iter().chain(ANYWHERE).collect();
        ControlList { title, actions, fixed, is_first_person: false }
    }

    pub fn of_menus() -> ControlList {
        ControlList::of("Keys in menus", &[], &MENU_KEYS)
    }

    pub fn of_workshop() -> ControlList {
        ControlList::of("Keys in the workshop", &[&[Forward, Back, Visit, ZoomIn, ZoomOut]], &WORKSHOP_KEYS)
    }

    pub fn of_laboratory() -> ControlList {
        let pages = [Laboratory, ProfilerView, SphereDemo, KeyDemo, Shallower, Deeper, TurnLeft, TurnRight];
        ControlList::of(
            "Keys in the laboratory",
            &[&pages],
            &[("Space", "Next page"), ("Backspace", "Page before"), ("Esc", "Leave")],
        )
    }

    pub fn of_play(mode: Mode, maze: &Maze) -> ControlList {
        let (title, own): (_, &[Action]) = match mode {
            Mode::Explore => ("Exploring", &[Beam, Hint, NewMaze]),
            Mode::Escape => ("Escaping", &[Beam, Hint]),
            Mode::House => ("In a puzzle", &[Beam, Hint]),
            Mode::Quest => ("On a quest", &[Hint]),
        };
        let more: &[Action] = match mode {
            Mode::Quest => &FIGHTING,
            Mode::Explore | Mode::Escape | Mode::House if maze.has_pieces() => &[Use, Undo],
            Mode::Explore | Mode::Escape | Mode::House => &[],
        };
        let groups = [&WALKING[..], &LOOKING, own, more, &MAPS, &VIEWS, &[Pause]];
        ControlList { is_first_person: true, ..ControlList::of(title, &groups, &[]) }
    }
}
