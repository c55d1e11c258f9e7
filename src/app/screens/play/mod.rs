//! The first-person screen: one shared view, and whatever the run's mode adds to it.

mod actions;
mod aiming;
mod announcements;
mod awards;
mod first_person;
mod ghost;
mod glimpses;
mod hints;
mod hud;
mod layout;
mod map_panel;
mod mode_view;
mod opening_card;
mod par_search;
mod pause;
mod steering;
mod touch;

pub use awards::{Actions, Awards, draw_medal};
pub use first_person::FirstPerson;
pub use layout::{HudLayout, MARGIN, TALLIES_WIDTH, middle_of};
pub use mode_view::{ModeView, Outcome};
pub use opening_card::OPENING_CARD_SECONDS;
pub use touch::ControlAreas;

use base::work::Job;
use game::format::{MAX_HOURS, MAX_TICKS};
use game::progress::Course;
use game::{Command, Event, Game, Hum, Recording, Rules};
use maze::Maze;
use render::Frame;
use settings::{Action, Settings, fit_to_frame};
use sound::Cue;
use storage::{Attempt, Dropped, Reply, RequestId, SavedRun, StoreError};
use ui::Ui;

use crate::screens::ControlList;
use crate::{Context, Graphics, Input, Link, Screen, World};
use ghost::Ghost;
use par_search::ParSearch;

/// How long the view stays after the last tick.
const LINGER_SECONDS: f64 = 1.4;
/// A ghost that leaves by the gate is watched for longer.
const GHOST_LINGER_SECONDS: f64 = 3.5;

pub struct Play {
    view: FirstPerson,
    mode: ModeView,
    /// From the end of the player's own run until its ending is shown.
    outcome: Option<Outcome>,
    ghost: Ghost,
    par: ParSearch,
    /// Whether the last key came from being held down.
    is_key_repeating: bool,
}

impl Play {
    pub fn start(course: Course, maze: Maze, rules: Rules) -> Play {
        Play::of(Game::new(maze, rules), Attempt::new(course))
    }

    pub fn carry_on(run: &SavedRun) -> Job<Play> {
        let SavedRun { id, course, is_assisted, has_used_map, is_from_link, .. } = *run;
        let attempt = Attempt { id: Some(id), course, is_assisted, has_used_map, is_from_link };
        let recording = run.recording.clone();
        Job::new(async move |pace| {
            let mut play = Play::of(recording.restore_paced(pace).await, attempt);
            play.view.source = Some(recording);
            play
        })
    }

    pub fn watch(recording: &Recording, course: Course) -> Play {
        let mut play = Play::of(recording.start(), Attempt::new(course));
        play.view.source = Some(recording.clone());
        play.view.playback = Some(recording.playback());
        play.visiting().with_pointer_free()
    }

    pub(super) fn of(game: Game, attempt: Attempt) -> Play {
        Play {
            mode: ModeView::of(game.mode()),
            par: ParSearch::of(attempt.course, &game),
            view: FirstPerson::new(game, attempt),
            outcome: None,
            ghost: Ghost::default(),
            is_key_repeating: false,
        }
    }

    pub(super) fn with_mode(self, mode: ModeView) -> Play {
        Play { mode, ..self }
    }

    /// Leaves the pointer to the user until they click on the view.
    pub fn with_pointer_free(mut self) -> Play {
        self.view.wants_pointer = false;
        self
    }

    /// Makes leaving return to the screen beneath.
    pub(super) fn visiting(mut self) -> Play {
        self.view.is_visit = true;
        self
    }

    /// Makes a run take over from this one, and leave the pointer as it is.
    pub(super) fn handover(old: &FirstPerson) -> impl FnOnce(Play, &mut Context) + use<> {
        let kept = (old.wants_pointer, old.is_visit);
        move |mut next, cx| {
            (next.view.wants_pointer, next.view.is_visit) = kept;
            cx.screens.replace(next);
        }
    }

    /// As [`Play::handover`], for a player who walks on through the gate without a break.
    pub(super) fn walk_on(old: &FirstPerson) -> impl FnOnce(Play, &mut Context) + use<> {
        let take_over = Play::handover(old);
        // The view lags the body by part of a tick, and may still be outside the gate.
        let pose = game::Pose { position: old.game.pose().position, ..old.pose() };
        let arrival = old.scene.next_room.as_ref().and_then(|room| room.arrival(&old.game, pose));
        let steering = old.steering.clone();
        move |mut next, cx| {
            if let Some(pose) = arrival.filter(|_| next.view.game.ticks() == 0) {
                next.view.walk_in(pose, steering, cx.settings.reduced_motion);
            }
            take_over(next, cx);
        }
    }

    /// Once a run has ended and been looked at for a moment, opens what follows it.
    fn move_on(&mut self, cx: &mut Context) {
        let Some(ended_at) = self.view.ended_at else { return };
        let game = &self.view.game;
        let has_ghost_left = game.has_won() && game.maze().gate != Some(game.cell());
        let linger = if has_ghost_left { GHOST_LINGER_SECONDS } else { LINGER_SECONDS };
        if self.view.age - ended_at > linger || self.view.scene.next_room.is_some() {
            match self.outcome.take() {
                Some(outcome) => self.mode.show_ending(&self.view, outcome, cx),
                None => cx.screens.pop(),
            }
        }
    }

    fn arrange(&mut self, graphics: &Graphics, settings: &Settings) {
        let view = &mut self.view;
        let is_dark = graphics.view.torch || view.game.maze().decor.dark;
        view.scene.style = graphics.moment().style;
        view.scene.arrange(&view.game, view.pose(), view.ticker.blend(), is_dark, settings);
        view.scene.tilt(view.steering.pitch(settings));
        self.mode.arrange(view);
        if settings.ghost {
            self.ghost.arrange(view.ticker.blend(), &mut view.scene);
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        let Play { view, mode, ghost, .. } = self;
        let command =
            match &mut view.playback {
                Some(playback) => playback.next(),
                None => {
                    let command = view.steering.command(&mut cx.controls, &cx.settings);
                    Some(mode.amend(
                        Command { beam: command.beam && mode.features().has_beam, ..command },
                        &view.game,
                    ))
                }
            };
        if command.is_none() {
            view.check_source(&mut cx.notices);
        }
        view.game.tick(command.unwrap_or_default());
        if view.is_watching() && view.game.events().contains(&Event::HintShown) {
            view.hints.seek(&view.game);
        }
        view.steering.is_mirrored = view.game.mirrored();
        ghost.follow(&view.game);
        view.glimpses.look_from(view.game.cell(), &view.game);
        view.attempt.has_used_map |= cx.graphics.view.map || view.map.is_large;
        if !view.is_watching()
            && !matches!(view.attempt.course, Course::Explore { .. })
            && view.game.ticks() == MAX_TICKS
        {
            view.save(&mut cx.saves);
            cx.notices
                .warn(format_args!("A run is saved up to {MAX_HOURS} hours, which this one has reached"));
        }
        if view.scene.react(&view.game) {
            cx.audio.play(Cue::Orb);
            cx.notices
                .tell("The orb's sparks now follow you. Only mirrors show them, so they give each one away.");
        }
        for event in view.game.events() {
            cx.audio.play(Cue::of(event));
            view.save_due |= matches!(
                event,
                Event::Pickup { .. } | Event::DoorOpened { .. } | Event::SteppedThrough | Event::Hung { .. }
            );
            if matches!(event, Event::Pinned { .. }) {
                view.map.peek();
            }
            view.announce(event, &mut cx.notices);
        }
        mode.react(view, cx);
        if command.is_none() || view.game.is_over() {
            view.ended_at = Some(view.age);
            view.check_source(&mut cx.notices);
            // Records are written the moment that the run ends.
            if !view.is_watching() {
                let best_before = cx.saves.progress.best.get(&view.attempt.course).copied();
                let medals_before = cx.saves.progress.medals_on(view.attempt.course);
                let par = self.par.finish();
                self.outcome = Some(Outcome { best_before, medals_before, par });
                cx.saves.finish_run(view.attempt, &view.game, par);
            }
        }
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        match (self.view.paused, self.view.is_watching()) {
            (true, _) => "pause",
            (false, true) => "watch",
            (false, false) => "play",
        }
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.view.game)
    }

    fn is_run(&self) -> bool {
        true
    }

    /// The pause menu dims the picture, and a large map covers it.
    fn page(&self) -> usize {
        self.view.map.large_maps() << 1 | usize::from(self.view.paused)
    }

    fn controls(&self) -> ControlList {
        ControlList::of_play(self.view.game.mode(), self.view.game.maze())
    }

    fn link(&self) -> Option<Link> {
        self.mode.link(&self.view).filter(|_| !self.view.is_visit)
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        self.arrange(graphics, settings);
        let view = &self.view;
        graphics.render(&fit_to_frame(view.scene.scene(&view.game, graphics, settings), frame), frame);
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        // Here and not in a tick, for the world shows behind the pause menu too.
        if cx.graphics.view.depth() == 0 {
            self.view.see_through(&mut cx.notices);
        }
        if self.view.paused {
            self.pause_menu(ui, cx);
        } else {
            self.hud(ui, cx);
        }
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        if self.view.paused {
            return;
        }
        self.par.advance();
        self.view.age += seconds;
        self.view.scene.advance(seconds);
        self.view.map.advance(seconds);
        self.mode.advance(seconds, &mut self.view, &cx.settings);
        if self.view.ended_at.is_some() {
            return self.move_on(cx);
        }
        self.view.steering.turn(seconds, &cx.controls, &cx.settings);
        let ticks = self.view.ticker.advance(seconds);
        self.view.advance_hint(&mut cx.notices);
        for _ in 0..ticks {
            if self.view.ended_at.is_some() || !self.view.is_ready_to_tick() {
                break;
            }
            self.tick(cx);
        }
        let hum = self.view.game.hum().filter(|_| self.mode.hums(&self.view.game));
        cx.audio.swell_for(&self.view.game);
        cx.audio.hum = hum.map(|hum| Hum { pan: hum.pan * self.view.steering.handedness() as f32, ..hum });
        self.view.save_if_due(&mut cx.saves);
        self.move_on(cx);
    }

    fn is_animated(&self, _: &Context) -> bool {
        !self.view.paused
    }

    fn is_navigable(&self) -> bool {
        self.view.paused
    }

    fn captures_pointer(&self) -> bool {
        self.view.captures_pointer()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        self.is_key_repeating = matches!(input, Input::Key { repeat: true, .. });
        match *input {
            Input::Focus(false) | Input::CaptureLost => self.view.pause(cx),
            // One dropped maze takes the place of the last, rather than piling up on it.
            Input::Dropped(Dropped::Maze { .. }) if self.view.is_visit => cx.screens.pop(),
            _ if self.view.paused || self.view.ended_at.is_some() => {}
            _ if !self.view.is_watching() && self.mode.input(input, &self.view, cx) => return true,
            Input::Look(counts) => self.view.steering.look(counts, &cx.settings),
            Input::Touch { id, phase, at } if !self.view.map.is_large => {
                return self.view.steering.touch(id, phase, at, &cx.settings);
            }
            Input::Wheel(notches) if self.view.captures_pointer() => self.view.map.zoom(notches),
            // The hidden pointer may have been left over a button.
            Input::PointerMove(_) | Input::PointerButton { .. } => {
                let is_captured = self.view.captures_pointer() && cx.controls.is_captured;
                if let Input::PointerButton { down } = *input {
                    self.view.steering.is_clicking = down && is_captured;
                }
                return is_captured;
            }
            _ => {}
        }
        false
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        self.act(action, cx);
    }

    fn on_reply(&mut self, id: RequestId, reply: Result<&Reply, &StoreError>, _: &mut Context) {
        if let Ok(reply) = reply {
            self.ghost.on_reply(id, reply, &self.view.game);
        }
    }

    fn is_closable(&self) -> bool {
        self.view.paused || self.view.map.is_large || self.view.is_watching()
    }

    fn back(&mut self, cx: &mut Context) {
        let view = &mut self.view;
        if view.paused {
            view.unpause(&mut cx.controls);
        } else if view.map.is_large {
            view.map.is_large = false;
        } else if view.is_watching() {
            cx.notices.hush();
            cx.screens.pop();
        } else {
            view.pause(cx);
        }
    }

    fn suspend(&mut self, cx: &mut Context) {
        self.view.steering.let_go();
        self.view.save(&mut cx.saves);
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.controls.keyboard.forget_taps();
        if !self.view.is_watching() {
            self.view.check_source(&mut cx.notices);
            self.view.note_origin(cx.host.is_following_link);
            self.ghost.summon(self.view.attempt.course, cx);
            self.mode.resume(&mut self.view, cx);
        }
        cx.graphics.set_level_theme(self.mode.theme_turn(&self.view));
        cx.graphics.set_maze_theme(self.view.game.maze());
    }
}
