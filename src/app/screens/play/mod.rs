//! The first-person screen: exploring, escaping, and watching a run.

mod hud;
mod map_panel;
mod outcome;
mod pause;
mod quest;
mod steering;
mod touch;

use map_panel::MapPanel;
use quest::QuestView;
use steering::Steering;

use super::DemoScreen;
use crate::app::{
    Action, Context, Course, DemoKind, Dropped, Input, ProfilerView, SavedRun, Screen, Slot, Stage, Ticker,
    World,
};
use crate::canvas::Frame;
use crate::game::quest::Happening;
use crate::game::{self, Event, Game, Mode, Playback, Pose, Recording, Rules, TICKS_PER_SECOND};
use crate::maze::{Maze, MazeOptions, generate};
use crate::sound::Cue;
use crate::ui::Ui;

const TICKS_BETWEEN_SAVES: u32 = 10 * TICKS_PER_SECOND;

pub struct Play {
    game: Game,
    course: Course,
    /// What the maze was made from, if it was made here: the next one is made alike.
    options: Option<MazeOptions>,
    /// Whether the maze belongs to the screen beneath, to which leaving returns.
    is_visit: bool,
    /// The commands of a run that is being watched.
    playback: Option<Playback>,
    stage: Stage,
    ticker: Ticker,
    steering: Steering,
    map: MapPanel,
    quest: QuestView,
    paused: bool,
    wants_pointer: bool,
    /// Seconds for which it has run, and at which its game ended.
    age: f64,
    ended_at: Option<f64>,
    result: Option<outcome::Outcome>,
    saved_ticks: u32,
    save_due: bool,
}

impl Play {
    pub fn start(course: Course, maze: Maze, rules: Rules) -> Play {
        Play::of(Game::new(maze, rules), course)
    }

    pub fn explore(maze: Maze, options: Option<MazeOptions>) -> Play {
        let course = Course::Explore { seed: options.map(|options| options.seed) };
        Play { options, ..Play::start(course, maze, Rules::explore()) }
    }

    /// Explores a maze made like this, from a fresh seed.
    pub fn explore_anew(like: MazeOptions, cx: &mut Context) -> Play {
        let options = MazeOptions { seed: cx.fresh_seed(), ..like };
        cx.notify(format_args!("New maze, seed {}", options.seed));
        Play::explore(generate(&options).expect("these options have made a maze before"), Some(options))
    }

    /// Explores a maze that belongs to the screen beneath.
    pub fn visit(maze: Maze) -> Play {
        Play { is_visit: true, ..Play::explore(maze, None) }
    }

    pub fn level(number: u32, seed: u64, hints: u32) -> Play {
        let maze = generate(&MazeOptions::level(number, seed)).expect("every level is within the limits");
        Play::start(Course::Level { number, seed }, maze, Rules::escape(hints))
    }

    /// The level under way, or else the first not yet cleared.
    pub fn campaign(cx: &Context) -> Play {
        let next = || Play::level(cx.progress.level, crate::app::CAMPAIGN_SEED, cx.progress.hints);
        cx.saved_run(Slot::Level).map_or_else(next, Play::carry_on)
    }

    pub fn carry_on(run: &SavedRun) -> Play {
        Play::of(run.recording.restore(), run.course)
    }

    pub fn watch(recording: &Recording) -> Play {
        let play = Play::of(recording.start(), Course::Custom { seed: None });
        Play { playback: Some(recording.playback()), is_visit: true, wants_pointer: false, ..play }
    }

    /// Leaves the pointer to the user until they click on the view.
    pub fn with_pointer_free(self) -> Play {
        Play { wants_pointer: false, ..self }
    }

    fn of(game: Game, course: Course) -> Play {
        Play {
            saved_ticks: game.ticks(),
            game,
            course,
            options: None,
            is_visit: false,
            playback: None,
            stage: Stage::default(),
            ticker: Ticker::default(),
            steering: Steering::default(),
            map: MapPanel::default(),
            quest: QuestView::default(),
            paused: false,
            wants_pointer: true,
            age: 0.0,
            ended_at: None,
            result: None,
            save_due: false,
        }
    }

    fn is_watching(&self) -> bool {
        self.playback.is_some()
    }

    /// The pose to draw. The player's own turning shows at once, without waiting for a tick.
    fn pose(&self) -> Pose {
        let between = self.game.pose_between(self.ticker.blend());
        if self.is_watching() {
            return between;
        }
        Pose { heading: self.game.pose().heading + self.steering.pending_turn, ..between }
    }

    fn tick(&mut self, cx: &mut Context) {
        let command = match &mut self.playback {
            Some(playback) => playback.next(),
            None => Some(self.quest.controls.amend(self.steering.command(cx), &self.game)),
        };
        self.game.tick(command.unwrap_or_default());
        self.stage.react(&self.game);
        self.react_to_quest(cx);
        for event in self.game.events() {
            Cue::of(event).into_iter().for_each(|cue| cx.cue(cue));
            self.save_due |= matches!(event, Event::Pickup { .. } | Event::Quest(Happening::Victory { .. }));
            announce(event, &self.game, self.course, cx);
        }
        if command.is_none() || self.game.is_over() {
            self.end(cx);
        }
    }

    fn end(&mut self, cx: &mut Context) {
        self.ended_at = Some(self.age);
        if !self.is_watching() {
            self.result = Some(outcome::record(self.course, &self.game, cx));
        }
    }

    fn save(&mut self, cx: &mut Context) {
        let is_under_way = !self.is_watching() && self.ended_at.is_none();
        if let Some(slot) = cx.slot_for(self.course)
            && is_under_way
            && self.game.ticks() != self.saved_ticks
        {
            cx.save_run(SavedRun { slot, course: self.course, recording: self.game.recording() });
        }
        (self.saved_ticks, self.save_due) = (self.game.ticks(), false);
    }

    fn pause(&mut self, cx: &mut Context) {
        self.paused = self.ended_at.is_none();
        cx.notices.hush();
        self.steering.let_go();
        self.save(cx);
    }

    fn carry_on_playing(&mut self, cx: &mut Context) {
        self.paused = false;
        self.wants_pointer = !self.is_watching();
        cx.keyboard.forget_taps();
    }

    /// Swaps in another maze, and leaves the pointer as it is.
    fn move_on(&self, next: Play, cx: &mut Context) {
        cx.replace(Play { wants_pointer: self.wants_pointer, is_visit: self.is_visit, ..next });
    }

    fn new_maze(&self, cx: &mut Context) {
        let next = Play::explore_anew(self.options.unwrap_or_default(), cx);
        self.move_on(next, cx);
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        match (self.paused, self.is_watching()) {
            (true, _) => "pause",
            (false, true) => "watch",
            (false, false) => "play",
        }
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, cx: &mut Context) {
        self.stage.arrange(&self.game, self.pose(), self.ticker.blend(), cx.view.torch, cx);
        self.arrange_quest();
        self.stage.draw(&self.game, frame, cx);
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        if self.paused {
            self.pause_menu(ui, cx);
        } else {
            self.hud(ui, cx);
        }
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        if self.paused {
            return;
        }
        self.age += seconds;
        self.stage.advance(seconds);
        self.advance_quest(seconds, cx);
        if let Some(ended_at) = self.ended_at {
            if self.age - ended_at > outcome::LINGER_SECONDS {
                self.leave_ended(cx);
            }
            return;
        }
        self.steering.turn(seconds, cx);
        let ticks = self.ticker.advance(seconds);
        for _ in 0..ticks {
            if self.ended_at.is_none() {
                self.tick(cx);
            }
        }
        cx.hum = self.game.hum().filter(|_| self.game.mode() != Mode::Explore && self.fight().is_none());
        // A huge maze takes longer to write, and is written less often.
        let interval = TICKS_BETWEEN_SAVES * (1 + self.game.maze().grid_len() as u32 / 100_000);
        if self.save_due || self.game.ticks() - self.saved_ticks >= interval {
            self.save(cx);
        }
    }

    fn is_animated(&self, _: &Context) -> bool {
        !self.paused
    }

    fn is_navigable(&self) -> bool {
        self.paused
    }

    fn captures_pointer(&self) -> bool {
        self.wants_pointer && !self.paused && !self.map.is_large
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        match *input {
            Input::Focus(false) | Input::CaptureLost => self.pause(cx),
            // One dropped maze takes the place of the last, rather than piling up on it.
            Input::Dropped(Dropped::Maze { .. }) if self.is_visit => cx.pop(),
            _ if self.paused || self.ended_at.is_some() => {}
            _ if self.quest_input(input, cx) => return true,
            Input::Look(counts) => self.steering.look(counts, cx),
            Input::Touch { id, phase, at } if !self.map.is_large => {
                return self.steering.touch(id, phase, at, cx);
            }
            Input::Wheel(notches) if self.captures_pointer() => self.map.zoom(notches),
            // The hidden pointer may have been left over a button.
            Input::PointerMove(_) | Input::PointerButton { .. } => return self.captures_pointer(),
            _ => {}
        }
        false
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Pause if self.paused => self.carry_on_playing(cx),
            Action::Pause => self.pause(cx),
            Action::Map if self.map.is_large => self.map.is_large = false,
            Action::Map => cx.view.map ^= true,
            Action::ZoomIn => self.map.zoom(1.0),
            Action::ZoomOut => self.map.zoom(-1.0),
            Action::Torch => cx.view.torch ^= true,
            Action::Turbo => cx.view.turbo ^= true,
            Action::Profiler => cx.profiler.toggle(),
            Action::ProfilerView => cx.profiler.next_view(),
            Action::Shallower if cx.profiler.view == ProfilerView::Steps => cx.profiler.step(-1),
            Action::Deeper if cx.profiler.view == ProfilerView::Steps => cx.profiler.step(1),
            Action::SphereDemo => cx.push(DemoScreen::new(DemoKind::Sphere)),
            Action::KeyDemo => cx.push(DemoScreen::new(DemoKind::Key)),
            Action::Shallower => cx.view.step_depth(-1),
            Action::Deeper => cx.view.step_depth(1),
            Action::NextTheme => cx.next_theme(),
            Action::Body => {
                cx.settings.show_body ^= true;
                cx.notify(if cx.settings.show_body { "Body shown" } else { "Body hidden" });
                cx.save_settings();
            }
            Action::Visit if self.is_visit => cx.pop(),
            _ if self.paused => {}
            Action::LargeMap => {
                self.map.toggle_large();
                self.steering.let_go();
            }
            Action::Unfold => {
                self.map.toggle_unfolded();
                self.steering.let_go();
            }
            Action::Hint => self.steering.act(game::Action::Hint),
            Action::NewMaze if self.is_watching() => {}
            Action::NewMaze if self.game.mode() == Mode::Explore => self.new_maze(cx),
            Action::NewMaze => cx.notify("New mazes are for Explore. Pause to start again or leave."),
            _ => self.quest_action(action),
        }
    }

    fn back(&mut self, cx: &mut Context) {
        match () {
            () if self.paused => self.carry_on_playing(cx),
            () if self.map.is_large => self.map.is_large = false,
            () if self.is_watching() => cx.pop(),
            () => self.pause(cx),
        }
    }

    fn suspend(&mut self, cx: &mut Context) {
        self.steering.let_go();
        self.save(cx);
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.keyboard.forget_taps();
        match self.course {
            Course::Level { number, .. } => cx.dress_for(u64::from(number.saturating_sub(1))),
            Course::Daily { seed } => cx.dress_for(seed),
            Course::Quest => cx.dress_for(self.game.keys_held() as u64),
            _ => {}
        }
    }
}

/// Puts an event into words.
fn announce(event: &Event, game: &Game, course: Course, cx: &mut Context) {
    match *event {
        Event::Pickup { .. } => cx.notify(format_args!("Key {} of {}", game.keys_held(), game.key_count())),
        Event::GateLocked { missing: 1 } => cx.notify("The gate is locked: 1 key is missing"),
        Event::GateLocked { missing } => {
            cx.notify(format_args!("The gate is locked: {missing} keys are missing"))
        }
        Event::GateOpened => cx.notify("You have every key. The gate is open!"),
        Event::HintShown => cx.notify("Follow the arrows. Hollow ones are only reflections."),
        Event::HintRefused if game.hints() == Some(0) => cx.notify(match course {
            Course::Level { .. } => "No hints left. Each level cleared earns one.",
            _ => "No hints left",
        }),
        Event::HintRefused => cx.notify("There is nothing within reach to lead you to"),
        Event::Won if game.mode() == Mode::Explore => {
            cx.notify("You found the way out. Wander on if you like.")
        }
        Event::Won => cx.notices.hush(),
        _ => {}
    }
}
