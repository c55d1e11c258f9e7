//! Hints. In a maze with pieces the next step takes a search, which is no part of a tick: whoever shows
//! the run does it in slices, and what it finds only changes what is shown.

use base::work::{Job, Pace, at_once};
use maze::Distances;

use super::{Game, HINT_TICKS};
use crate::command::{Action, Command};
use crate::event::Event;
use crate::pieces::{Step, Unsolved, has_fair_way, next_step};

/// What a search for a hint has found.
#[derive(Debug)]
pub struct Hint {
    /// Of the pieces and the keys, when the search began.
    revision: u32,
    step: Result<Step, Unsolved>,
    to_step: Distances,
}

impl Game {
    /// The search for the next step. A maze with no pieces needs none, nor does a step that is known.
    pub fn seek_hint(&self) -> Option<Job<Hint>> {
        // From a few steps on another way may be shorter, but advice that changes its mind is no help.
        let pieces = self.pieces.as_ref().filter(|_| self.advice().is_none())?;
        let revision = pieces.revision();
        let mechanism = pieces.mechanism.clone();
        let history = pieces.history();
        let state = pieces.state(self.body.cell, self.keys_in_hand());
        Some(Job::new(async move |pace| {
            let step = next_step(mechanism.clone(), state, &history, pace).await;
            let mut to_step = Distances::new(mechanism.maze());
            to_step.flood_paced(mechanism.maze(), step.ok().map(Step::cell), pace).await;
            Hint { revision, step, to_step }
        }))
    }

    /// Makes a step that was found the [`Game::advice`], unless it is an undo, which leads nowhere.
    /// `None` if the player has done something since the search began.
    pub fn take_hint(&mut self, hint: Hint) -> Option<Result<Step, Unsolved>> {
        let pieces = self.pieces.as_mut().filter(|pieces| pieces.revision() == hint.revision)?;
        match hint.step {
            Ok(Step::Undo { .. }) | Err(_) => {}
            Ok(step) => pieces.advise(step, hint.to_step),
        }
        Some(hint.step)
    }

    /// The search that a command depends on, if it is an [`Action::HINT`] that does. Giving its answer to
    /// [`Game::answer_search`] saves the tick from making it.
    pub fn search_before(&self, command: Command) -> Option<impl AsyncFnOnce(&Pace) -> bool + use<>> {
        let is_slip = self.hint_ticks.saturating_sub(1) > HINT_TICKS / 2;
        if command.action != Action::HINT || self.is_over() || is_slip || self.hints() == Some(0) {
            return None;
        }
        self.search_for_fair_way()
    }

    pub fn answer_search(&mut self, has_way: bool) {
        if let Some(pieces) = &mut self.pieces {
            pieces.has_fair_way = Some(has_way);
        }
    }

    /// [`Game::tick`], with any search that it needs done in slices.
    pub async fn tick_paced(&mut self, command: Command, pace: &Pace) {
        if let Some(search) = self.search_before(command) {
            self.answer_search(search(pace).await);
        }
        self.tick(command);
    }

    pub(super) fn spend_hint(&mut self, action: Action) {
        // A second press while the trail is fresh is a slip, and costs nothing.
        if self.hint_ticks > HINT_TICKS / 2 {
            return;
        }
        if self.hints() == Some(0) || action == Action::HINT && !self.has_somewhere_to_lead() {
            self.events.push(Event::HintRefused);
            return;
        }
        self.hints = self.hints.saturating_sub(1);
        self.hint_ticks = HINT_TICKS;
        self.has_had_hint = true;
        self.events.push(Event::HintShown);
    }

    fn has_somewhere_to_lead(&mut self) -> bool {
        if let Some(search) = self.search_for_fair_way() {
            self.answer_search(at_once(search));
        }
        // A search that gave up may do better from another cell, so only a yes is kept.
        let has_way = self.pieces.as_mut().is_some_and(|pieces| {
            pieces.has_fair_way = pieces.has_fair_way.filter(|&has_way| has_way);
            pieces.has_fair_way.is_some()
        });
        has_way || self.is_goal_within_reach()
    }

    fn search_for_fair_way(&self) -> Option<impl AsyncFnOnce(&Pace) -> bool + use<>> {
        let pieces =
            self.pieces.as_ref().filter(|it| it.has_fair_way.is_none() && !self.is_goal_within_reach())?;
        let mechanism = pieces.mechanism.clone();
        let state = pieces.state(self.body.cell, self.keys_in_hand());
        Some(async move |pace: &Pace| has_fair_way(mechanism, state, pace).await)
    }

    /// Whether a walk leads to a key, or to the open gate.
    pub fn is_goal_within_reach(&self) -> bool {
        self.guide.get(self.body.cell).is_some()
    }
}
