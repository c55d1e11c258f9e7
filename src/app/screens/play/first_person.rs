//! A run as the player sees it, whatever its mode: the game, the camera, the steering and the map.

use glam::DVec2;

use game::progress::Course;
use game::{Game, Playback, Pose, Recording, TICKS_PER_SECOND, turn_between};
use storage::{Attempt, Saves};
use ui::Notices;

use super::glimpses::Glimpses;
use super::hints::{self, Hints};
use super::layout::HudLayout;
use super::map_panel::MapPanel;
use super::steering::Steering;
use crate::acting::eased;
use crate::run_name::RunName;
use crate::{Context, Controls, SceneBuilder, Ticker};

const TICKS_BETWEEN_SAVES: u32 = 10 * TICKS_PER_SECOND;
/// A huge maze takes longer to write, so each this many cells add the usual time between saves.
const CELLS_PER_SAVE_INTERVAL: u32 = 100_000;

/// A player who walks in from another room is brought to the start of this one in so many seconds.
const ARRIVAL_SECONDS: f64 = 0.7;

pub struct FirstPerson {
    pub game: Game,
    pub attempt: Attempt,
    pub scene: SceneBuilder,
    pub steering: Steering,
    pub map: MapPanel,
    /// As of the last pass over the interface.
    pub layout: HudLayout,
    /// Set when something has happened that should not wait for the next regular save.
    pub save_due: bool,
    /// Whether the maze belongs to the screen beneath, to which leaving returns.
    pub(super) is_visit: bool,
    /// The commands of a run that is being watched.
    pub(super) playback: Option<Playback>,
    /// What the game was restored from or is playing back, until it has been checked against that.
    pub(super) source: Option<Recording>,
    pub(super) glimpses: Glimpses,
    pub(super) hints: Hints,
    pub(super) ticker: Ticker,
    pub(super) paused: bool,
    pub(super) wants_pointer: bool,
    /// Seconds for which it has run, and at which its game ended.
    pub(super) age: f64,
    pub(super) ended_at: Option<f64>,
    /// From the start's pose to the one in which the player walked in.
    arrival: Pose,
    saved_ticks: u32,
}

impl FirstPerson {
    pub(super) fn new(game: Game, attempt: Attempt) -> FirstPerson {
        let mut scene = SceneBuilder::default();
        scene.is_puzzle = matches!(attempt.course, Course::Room { .. });
        let mut steering = Steering::default();
        steering.is_mirrored = game.mirrored();
        FirstPerson {
            saved_ticks: game.ticks(),
            glimpses: Glimpses::of(&game),
            hints: Hints::default(),
            game,
            attempt,
            scene,
            steering,
            map: MapPanel::default(),
            layout: HudLayout::default(),
            save_due: false,
            is_visit: false,
            playback: None,
            source: None,
            ticker: Ticker::default(),
            paused: false,
            wants_pointer: true,
            age: 0.0,
            ended_at: None,
            arrival: Pose { position: DVec2::ZERO, heading: 0.0 },
        }
    }

    /// Seconds for which it has been on screen.
    pub fn age(&self) -> f64 {
        self.age
    }

    /// A run is a link's if a link began it, until the player takes it up from the game's own menus.
    pub(super) fn note_origin(&mut self, is_following_link: bool) {
        let attempt = &mut self.attempt;
        attempt.is_from_link = is_following_link && (attempt.is_from_link || attempt.id.is_none());
    }

    pub fn name(&self) -> RunName<'_> {
        RunName {
            course: self.attempt.course,
            maze: self.game.maze(),
            is_from_link: self.attempt.is_from_link,
        }
    }

    pub fn is_watching(&self) -> bool {
        self.playback.is_some()
    }

    /// The pose to draw. The player's own turning shows at once, without waiting for a tick.
    pub fn pose(&self) -> Pose {
        let between = self.game.pose_between(self.ticker.blend());
        if self.is_watching() {
            return between;
        }
        let still_to_come = 1.0 - eased(self.age / ARRIVAL_SECONDS);
        Pose {
            position: between.position + self.arrival.position * still_to_come,
            heading: self.game.pose().heading
                + self.steering.pending_turn
                + self.arrival.heading * still_to_come,
        }
    }

    /// Takes over a walk from another room, at a pose in this one's first cell. The view comes round to the one
    /// that the room opens on, unless it must be `steady`.
    pub(super) fn walk_in(&mut self, pose: Pose, steering: Steering, steady: bool) {
        let start = self.game.pose();
        let turn = turn_between(start.heading, pose.heading);
        self.arrival =
            Pose { position: pose.position - start.position, heading: if steady { 0.0 } else { turn } };
        self.steering = steering;
        self.steering.is_mirrored = false;
        self.steering.pending_turn = if steady { turn } else { 0.0 };
    }

    pub fn captures_pointer(&self) -> bool {
        self.wants_pointer && !self.paused && !self.map.is_large
    }

    pub(super) fn save(&mut self, saves: &mut Saves) {
        if self.is_under_way() && !self.is_visit && self.game.ticks() != self.saved_ticks {
            saves.save_run(&mut self.attempt, &self.game);
        }
        self.saved_ticks = self.game.ticks();
        self.save_due = false;
    }

    pub(super) fn save_if_due(&mut self, saves: &mut Saves) {
        let interval =
            TICKS_BETWEEN_SAVES * (1 + self.game.maze().grid_len() as u32 / CELLS_PER_SAVE_INTERVAL);
        if self.save_due || self.game.ticks() - self.saved_ticks >= interval {
            self.save(saves);
        }
    }

    /// Once every recorded command is played, says if the game came out otherwise.
    pub(super) fn check_source(&mut self, notices: &mut Notices) {
        if let Some(Err(altered)) = self.source.take().map(|source| source.check(&self.game)) {
            notices.warn(format_args!("This is not the run that was played: {altered}"));
        }
    }

    fn is_under_way(&self) -> bool {
        !self.is_watching() && self.ended_at.is_none()
    }

    pub(super) fn may_set_record(&self) -> bool {
        self.is_under_way() && !self.attempt.is_assisted && self.attempt.course.has_record()
    }

    /// Marks the run as one in which the mirrors were seen through.
    pub(super) fn see_through(&mut self, notices: &mut Notices) {
        if self.may_set_record() {
            notices.tell("The mirrors fool nobody in this view, so this run sets no record");
        }
        self.attempt.is_assisted |= self.is_under_way();
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        self.paused = self.ended_at.is_none();
        cx.notices.hush();
        self.steering.let_go();
        self.save(&mut cx.saves);
    }

    pub(super) fn unpause(&mut self, controls: &mut Controls) {
        self.paused = false;
        self.wants_pointer = !self.is_watching();
        controls.keyboard.forget_taps();
    }

    pub(super) fn ask_for_hint(&mut self) {
        if !self.is_watching()
            && let Some(action) = self.hints.ask(&self.game)
        {
            self.steering.act(action);
        }
    }

    pub(super) fn advance_hint(&mut self, notices: &mut Notices) {
        match self.hints.advance(&mut self.game, notices) {
            Some(_) if self.is_watching() => notices.tell(hints::describe(self.game.advice())),
            Some(action) => self.steering.act(action),
            None => {}
        }
    }

    /// A recording waits while a search that its next command depends on is under way.
    pub(super) fn is_ready_to_tick(&mut self) -> bool {
        let next = self.playback.as_ref().and_then(Playback::peek);
        next.is_none_or(|command| self.hints.prepare(&mut self.game, command))
    }
}
