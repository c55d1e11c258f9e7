//! Everything that a key can be bound to, and which keys are.

use crate::key::Key;

struct Details {
    name: &'static str,
    title: &'static str,
    keys: [Option<Key>; 2],
    button: Option<Key>,
}

macro_rules! optional {
    () => {
        None
    };
    ($key:ident) => {
        Some(Key::$key)
    };
}

/// Declares each action once: its name in the settings file, its title, its keys and its button.
macro_rules! actions {
    ($($action:ident $name:literal $title:literal [$first:ident $($second:ident)?] $($button:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: [Action; [$($name),*].len()] = [$(Action::$action),*];
        }

        const DETAILS: [Details; Action::ALL.len()] = [$(Details {
            name: $name,
            title: $title,
            keys: [Some(Key::$first), optional!($($second)?)],
            button: optional!($($button)?),
        }),*];
    };
}

actions! {
    Forward      "forward"       "Walk forward"               [KeyW ArrowUp];
    Back         "back"          "Walk back"                  [KeyS ArrowDown];
    StepLeft     "step_left"     "Step left"                  [KeyA];
    StepRight    "step_right"    "Step right"                 [KeyD];
    TurnLeft     "turn_left"     "Turn left"                  [ArrowLeft KeyQ];
    TurnRight    "turn_right"    "Turn right"                 [ArrowRight KeyE];
    LookUp       "look_up"       "Look up"                    [PageUp];
    LookDown     "look_down"     "Look down"                  [PageDown];
    LookLevel    "look_level"    "Look straight ahead"        [End];
    Run          "run"           "Run"                        [ShiftLeft ShiftRight] PadRightTrigger;
    Beam         "beam"          "Shine the beam (hold)"      [KeyF]                 PadLeftTrigger;
    Use          "use"           "Swing, lift or hang a pane" [KeyR]                 PadSouth;
    Undo         "undo"          "Undo"                       [KeyZ Backspace]       PadLeftStick;
    Map          "map"           "Map"                        [KeyM]                 PadNorth;
    LargeMap     "large_map"     "Large map"                  [Tab]                  PadSelect;
    Unfold       "unfold"        "Unfolded world"             [KeyU];
    ZoomIn       "zoom_in"       "Zoom the map in"            [Equal NumpadAdd]      PadUp;
    ZoomOut      "zoom_out"      "Zoom the map out"           [Minus NumpadSubtract] PadDown;
    Hint         "hint"          "Hint"                       [KeyH]                 PadWest;
    Torch        "torch"         "Torch"                      [KeyT]                 PadLeftBumper;
    Turbo        "turbo"         "Turbo"                      [Space]                PadRightBumper;
    Shallower    "shallower"     "Fewer reflections"          [BracketLeft]          PadLeft;
    Deeper       "deeper"        "More reflections"           [BracketRight]         PadRight;
    NewMaze      "new_maze"      "New maze"                   [KeyN];
    NextTheme    "next_theme"    "Next theme"                 [KeyL]                 PadRightStick;
    Body         "body"          "Show your body"             [KeyB];
    Visit        "visit"         "Workshop: walk in and back" [KeyV];
    SphereDemo   "sphere_demo"   "Sphere demo"                [KeyG];
    KeyDemo      "key_demo"      "Key demo"                   [KeyK];
    Laboratory   "laboratory"    "Laboratory"                 [F2];
    Profiler     "profiler"      "Frame times"                [F3];
    ProfilerView "profiler_view" "Bounces and spans"           [F4];
    Aim          "aim"           "Quest: next shot"           [KeyR];
    Attack       "attack"        "Quest: attack"              [KeyF];
    Spark        "spark"         "Quest: Spark"               [Digit1];
    Fire         "fire"          "Quest: Fire"                [Digit2];
    Frost        "frost"         "Quest: Frost"               [Digit3];
    Thunder      "thunder"       "Quest: Thunder"             [Digit4];
    HealthPotion "health_potion" "Quest: health potion"       [Digit5]               PadLeftTrigger;
    ManaPotion   "mana_potion"   "Quest: mana potion"         [Digit6]               PadLeftStick;
    EndTurn      "end_turn"      "Quest: end the turn"        [KeyX];
    Pause        "pause"         "Pause"                      [Escape KeyP]          PadStart;
    Help         "help"          "List of keys"               [F1];
    Fullscreen   "fullscreen"    "Full screen"                [F11];
    Screenshot   "screenshot"    "Screenshot"                 [F12];
}

impl Action {
    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        DETAILS[self as usize].name
    }

    pub fn title(self) -> &'static str {
        DETAILS[self as usize].title
    }

    /// Whether one key can serve both: a quest has no beam, and nothing else has its fights.
    fn shares_with(self, other: Action) -> bool {
        let is_of_beam = |action| matches!(action, Action::Beam | Action::Use | Action::Undo);
        let is_of_quest =
            |action| (Action::Aim as usize..=Action::EndTurn as usize).contains(&(action as usize));
        is_of_beam(self) && is_of_quest(other) || is_of_quest(self) && is_of_beam(other)
    }

    /// Whether holding its key fires it again. A toggle must not.
    pub fn repeats(self) -> bool {
        matches!(self, Action::ZoomIn | Action::ZoomOut | Action::Shallower | Action::Deeper)
    }
}

/// Two keys for each action, and a gamepad's button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    keys: [[Option<Key>; 2]; Action::ALL.len()],
    buttons: [Option<Key>; Action::ALL.len()],
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings { keys: DETAILS.map(|details| details.keys), buttons: DETAILS.map(|details| details.button) }
    }
}

impl Bindings {
    pub fn keys(&self, action: Action) -> [Option<Key>; 2] {
        self.keys[action as usize]
    }

    pub fn set_keys(&mut self, action: Action, [first, second]: [Option<Key>; 2]) {
        let second = second.filter(|_| second != first);
        self.keys[action as usize] = if first.is_some() { [first, second] } else { [second, None] };
    }

    pub fn button(&self, action: Action) -> Option<Key> {
        self.buttons[action as usize]
    }

    pub fn set_button(&mut self, action: Action, button: Option<Key>) {
        self.buttons[action as usize] = button;
    }

    /// Its keys and its button, and the keypad's twins of its keys unless they are bound themselves.
    pub fn triggers(&self, action: Action) -> impl Iterator<Item = Key> {
        let twins = self.keys(action).into_iter().filter_map(|key| key?.on_keypad());
        self.bound(action).chain(twins.filter(|&twin| !self.keys.as_flattened().contains(&Some(twin))))
    }

    fn bound(&self, action: Action) -> impl Iterator<Item = Key> {
        self.keys(action).into_iter().chain([self.button(action)]).flatten()
    }

    /// What a key does: the first action that has it.
    pub fn action(&self, key: Key) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.is_triggered(action, key))
    }

    /// What it does in the modes that have no use for that.
    pub fn other_action(&self, key: Key) -> Option<Action> {
        let first = self.action(key)?;
        Action::ALL.into_iter().find(|&action| action.shares_with(first) && self.is_triggered(action, key))
    }

    fn is_triggered(&self, action: Action, key: Key) -> bool {
        self.triggers(action).any(|bound| bound == key)
    }

    /// Another action that has this key or button too.
    pub fn conflict(&self, action: Action, key: Key) -> Option<Action> {
        let mut rivals =
            Action::ALL.into_iter().filter(|&other| other != action && !other.shares_with(action));
        rivals.find(|&other| self.bound(other).any(|bound| bound == key))
    }
}
