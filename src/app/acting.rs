//! What the player's figure and the orb do that the rules know nothing of: the flinch at a bump, the orb's
//! leap, and the last walk out through the gate.

use glam::DVec2;

use figures::{Figure, Prop};
use game::{Event, Game, Pose, turn_between};
use maze::lattice::heading_of;
use render::{Camera, Seen};

const FLINCH_SECONDS: f64 = 0.7;
/// The orb is touched from this near, and stays up until the player is this far.
const ORB_TOUCH: f64 = 0.36;
const ORB_CLEARANCE: f64 = 0.6;
/// What is left of the orb's leap, and of its fall, shrinks by a factor of e this many times a second.
const LEAP_RATE: f64 = 12.0;
const FALL_RATE: f64 = 2.0;
const WISP_SECONDS: f64 = 25.0;
/// How far from the gate the win is watched from. A pillar stands at 1.15.
const VANTAGE: f64 = 0.92;
const DRAW_BACK_SECONDS: f64 = 0.55;
/// The figure sets off for the daylight, and is gone in it.
const WALK_OUT: std::ops::Range<f64> = 0.35..1.35;
/// From farther than this, the camera is out of the player's hood.
const BODY_CLEARANCE: f64 = 0.13;

/// Each time is in seconds since something happened.
#[derive(Clone, Debug, Default)]
pub struct Acting {
    since_bump: Option<f64>,
    since_touch: Option<f64>,
    since_win: Option<f64>,
    is_orb_up: bool,
    /// From 0 to 1.
    orb_stir: f64,
}

impl Acting {
    pub fn advance(&mut self, seconds: f64) {
        for since in [&mut self.since_bump, &mut self.since_touch, &mut self.since_win].into_iter().flatten()
        {
            *since += seconds;
        }
        let (goal, rate) = if self.is_orb_up { (1.0, LEAP_RATE) } else { (0.0, FALL_RATE) };
        self.orb_stir = goal + (self.orb_stir - goal) * (-rate * seconds).exp();
    }

    pub fn flinch(&mut self) {
        self.since_bump = Some(0.0);
    }

    /// Follows a tick. Returns whether the orb was touched in it.
    pub fn react(&mut self, game: &Game) -> bool {
        if game.events().iter().any(|event| matches!(event, Event::Bump(_))) {
            self.flinch();
        }
        // A player whose ghost has left stays where they are.
        let has_walked_out = game.has_won() && game.is_over() && game.maze().gate == Some(game.cell());
        self.since_win = has_walked_out.then(|| self.since_win.unwrap_or(0.0));
        let reach = if self.is_orb_up { ORB_CLEARANCE } else { ORB_TOUCH };
        let is_near = game.maze().orb.is_some_and(|orb| {
            (self.is_orb_up || orb == game.cell() || game.maze().exits(orb).any(|next| next == game.cell()))
                && orb.centre().distance(game.pose().position) < reach
        });
        let is_touched = !std::mem::replace(&mut self.is_orb_up, is_near) && is_near;
        if is_touched {
            self.since_touch = Some(0.0);
        }
        is_touched
    }

    /// How much of the view is still the player's own, from 1 down to 0 after a win.
    pub fn own_view(&self) -> f64 {
        1.0 - eased(self.since_win.unwrap_or(0.0) / DRAW_BACK_SECONDS)
    }

    /// A prop of the maze as it is just now.
    pub fn stirred<'a>(&self, prop: Prop<'a>) -> Prop<'a> {
        match prop.figure {
            Figure::Orb if self.orb_stir > 1e-3 => {
                Prop { figure: Figure::StirredOrb(self.orb_stir as f32), ..prop }
            }
            _ => prop,
        }
    }

    pub fn wisps(&self, pose: Pose) -> Option<Prop<'static>> {
        let since = self.since_touch.filter(|&since| since < WISP_SECONDS && self.since_win.is_none())?;
        let strength = (2.0 * since).min((WISP_SECONDS - since) / 4.0).min(1.0) as f32;
        Some(Prop { seen: Seen::InMirrors, ..Prop::new(Figure::Wisps(strength), pose.position, 0.0) })
    }

    /// The player's figure, unless it has left. After a win this also draws the camera back to watch it go,
    /// in one cut if the view must be `steady`.
    pub fn body(
        &self,
        game: &Game,
        pose: Pose,
        blend: f64,
        steady: bool,
        camera: &mut Camera,
    ) -> Option<Prop<'static>> {
        let stride = game.stride(blend) as f32;
        let pace = game.pace();
        let Some((since, gate)) = self.since_win.zip(game.maze().gate) else {
            // It recoils at once and recovers slowly.
            let left = self.since_bump.map_or(0.0, |since| (since / 0.07).min(1.0 - since / FLINCH_SECONDS));
            let figure = Figure::Player { stride, pace, flinch: eased(left) as f32 };
            return Some(Prop::new(figure, pose.position, pose.heading));
        };
        let way_in = game.trail().iter().rev().find(|&&cell| cell != gate).copied();
        let back = way_in.map_or(DVec2::ZERO, |cell| (cell.centre() - gate.centre()).normalize_or_zero());
        let drawn = if steady { 1.0 } else { eased(since / DRAW_BACK_SECONDS) };
        let outward = heading_of(-back);
        // From a little to one side, the figure does not hide the doorway.
        let vantage = gate.centre() + back * VANTAGE + back.perp() * 0.1;
        let facing = heading_of(gate.centre() - vantage);
        camera.position = pose.position.lerp(vantage, drawn);
        camera.heading = pose.heading + turn_between(pose.heading, facing) * drawn;
        camera.lift = 0.06 * drawn as f32;
        let walked = ((since - WALK_OUT.start) / (WALK_OUT.end - WALK_OUT.start)).max(0.0);
        let position = pose.position.lerp(gate.centre() - back * 0.12, walked);
        let heading = pose.heading + turn_between(pose.heading, outward) * drawn;
        let seen =
            if position.distance(camera.position) > BODY_CLEARANCE { Seen::Always } else { Seen::InMirrors };
        let figure = Figure::Player { stride: stride + since as f32, pace: 1.0, flinch: 0.0 };
        (walked < 1.0).then_some(Prop { seen, ..Prop::new(figure, position, heading) })
    }
}

/// From 0 to 1, gently at both ends.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
