//! What mirrors and haze do to light on its way to the eye. Light that is lost gives way to the fog,
//! which is the hall's own distant glow, so the far distance and the depth limit melt into one.

use glam::{Vec3, Vec3A};

use theme::Theme;

use super::thinning::Thinning;
use crate::lighting::{Lighting, mirror_colour};
use crate::pane::MARKED_CAST;
use crate::scene::{DEFAULT_DEPTH, DEFAULT_REFLECTANCE, MAX_DEPTH, Scene};
use crate::simd::*;

/// A mirror returns at least this much, which keeps its powers finite.
const LEAST_REFLECTANCE: f32 = 0.01;
/// The distant glow has come by way of about so many mirrors.
const GLOW_BOUNCES: i32 = 6;
/// Polishing leaves this share of what a mirror loses, and of the haze.
const POLISHED: f32 = 0.08;
/// The last half of the bounces before the depth limit fade out, up to so many.
const FADING_BOUNCES: f32 = 24.0;
/// Throughput below this is dropped, which keeps denormal numbers out of the frame.
const NEGLIGIBLE: f32 = 1e-6;
/// The least and the most of [`Attenuation::closed_below`], and its growth with the width of a pixel.
const CLOSED_NEAR: f32 = 0.04;
const CLOSED_FAR: f32 = 0.3;
const CLOSED_PER_WIDTH: f32 = 36.0;
/// Turbo takes away this share of that growth.
const OPEN_IN_TURBO: f32 = 0.75;
/// Tints leave a channel at least this share of the strongest.
const WEAKEST_CHANNEL: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attenuation {
    /// The most reflections on a sight line.
    pub depth_limit: u32,
    pub fog: Vec3A,
    /// The fog of the picture itself, from which a blurred layer's differs.
    pub picture_fog: Vec3A,
    /// The share of the hall's glow that is in the fog: less where the mirrors are dull.
    pub glow: f32,
    /// The share of each channel that one mirror returns.
    mirror: Vec3A,
    /// The depth at which the haze leaves a quarter of the light, and its inverse.
    haze_distance: f32,
    density: f32,
    fade_per_bounce: f32,
    /// The inverse of the share of light at which it has run out; infinite if it never does.
    sensitivity: f32,
    /// Everything fades into the fog as it nears this depth.
    reach: f32,
    fade_per_depth: f32,
    closed_per_width: f32,
    /// The share of the fog that has gone at the depth limit.
    dark_end: f32,
    /// While deeper reflections fade in: the limit that is being left, and the share of it that still counts.
    former_limit: Option<(u32, f32)>,
    pub thinning: Thinning,
}

impl Attenuation {
    /// A sight line ends once less than `faintest` of its light is left.
    pub fn new(scene: &Scene, lighting: &Lighting, theme: &Theme, faintest: f32) -> Self {
        let depth_limit = scene.depth.min(MAX_DEPTH);
        let loss_kept = 1.0 - (1.0 - POLISHED) * scene.polish;
        // Clearing the haze among lanterns would only burn out the horizon.
        let haze_kept = if theme.has_arches() { loss_kept } else { 1.0 };
        let loss = 1.0 - scene.reflectance.clamp(LEAST_REFLECTANCE, 1.0);
        let reflectance = 1.0 - loss * loss_kept;
        let glow = (reflectance / DEFAULT_REFLECTANCE).min(1.0).powi(GLOW_BOUNCES);
        let fog = Vec3A::from(lighting.haze) * glow;
        Attenuation {
            depth_limit,
            fog,
            picture_fog: fog,
            glow,
            mirror: Vec3A::from(mirror_colour(reflectance))
                * if scene.marks_mirrors { MARKED_CAST } else { Vec3A::ONE },
            density: haze_kept / theme.light.haze_distance.0,
            haze_distance: theme.light.haze_distance.0 / haze_kept,
            fade_per_bounce: fade_per_bounce(depth_limit),
            sensitivity: faintest.recip(),
            reach: f32::MAX,
            fade_per_depth: 1.0,
            // Turbo is there to show what lies behind the far pillars.
            closed_per_width: CLOSED_PER_WIDTH * (1.0 - OPEN_IN_TURBO * scene.polish),
            dark_end: theme.light.dark_end.0,
            former_limit: scene.fading_beyond.map(|limit| (limit, 1.0 - scene.polish)),
            thinning: Thinning::new(scene, theme),
        }
    }

    /// Lets things beyond `reach` merge into one colour, which is all that a blurred layer shows of them.
    pub fn blurred_beyond(self, reach: f32, colour: Vec3, faintest: f32) -> Attenuation {
        // No deeper setting changes the bloom or the floor's reflection.
        let depth_limit = self.depth_limit.min(DEFAULT_DEPTH);
        Attenuation {
            depth_limit,
            fade_per_bounce: fade_per_bounce(depth_limit),
            fog: Vec3A::from(colour) * self.glow,
            dark_end: 0.0,
            ..self.ending_at(reach).ending_below(faintest)
        }
    }

    /// Ends a sight line once less than this share of its light is left.
    pub fn ending_below(self, faintest: f32) -> Attenuation {
        Attenuation { sensitivity: faintest.recip(), ..self }
    }

    /// False for the passes that follow every sight line to the depth limit.
    #[inline(always)]
    pub fn light_runs_out(&self) -> bool {
        self.sensitivity.is_finite()
    }

    /// Lets everything fade away over the far half of a range of depths.
    pub fn ending_at(self, reach: f32) -> Attenuation {
        Attenuation { reach, fade_per_depth: 2.0 / reach, ..self }
    }

    /// The throughput after one more mirror.
    #[inline(always)]
    pub fn reflect(&self, throughput: Vec3A) -> Vec3A {
        if throughput.max_element() > NEGLIGIBLE { throughput * self.mirror } else { Vec3A::ZERO }
    }

    /// The throughput after coloured glass. No channel dies, so that things can still be made out.
    pub fn tint(throughput: Vec3A, filter: Vec3A) -> Vec3A {
        let tinted = throughput * filter;
        tinted.max(Vec3A::splat(tinted.max_element() * WEAKEST_CHANNEL))
    }

    /// 1 far from the depth limit, falling smoothly to 0 just past it.
    #[inline(always)]
    pub fn fade(&self, bounces: u32) -> f32 {
        let fade = fade_towards(self.depth_limit, self.fade_per_bounce, bounces);
        match self.former_limit {
            None => fade,
            Some((limit, share)) => {
                fade + (fade_towards(limit, fade_per_bounce(limit), bounces) - fade) * share
            }
        }
    }

    /// The depth at which the light runs out on a path with this throughput, before its [`Attenuation::fade`].
    #[inline(always)]
    pub fn range(&self, throughput: Vec3A, fade: f32) -> f32 {
        // What has faded into the dark must still be drawn, or the fog would show in its place.
        let throughput = throughput * at_least(fade, self.darkness(fade));
        // No light times infinite sensitivity is NaN, which gives the reach.
        at_most(((throughput.max_element() * self.sensitivity).sqrt() - 1.0) * self.haze_distance, self.reach)
    }

    /// A column ends once the share of it that pillars leave open, times its light, is less than this. A near
    /// pillar's edge would be seen to crawl, but fog is a fair guess at what lies behind a far one.
    #[inline(always)]
    pub fn closed_below(&self, pixel_width: f32) -> f32 {
        at_most(at_least(pixel_width * self.closed_per_width, CLOSED_NEAR), CLOSED_FAR)
    }

    /// The share of the fog that a surface at a depth displaces.
    #[inline(always)]
    pub fn displaced(&self, throughput: Vec3A, darkness: f32, depth: f32) -> f32 {
        let lit = Self::displaced_in_clear_air(throughput, 0.0) * self.clarity(depth);
        lit + (1.0 - lit) * darkness
    }

    /// The share of the fog that has given way to the dark, where so much is left by [`Attenuation::fade`].
    /// A fog that stayed would fill the end of a corridor with one flat colour.
    #[inline(always)]
    pub fn darkness(&self, fade: f32) -> f32 {
        self.dark_end * (1.0 - fade * fade)
    }

    /// The first mirrors lose their light to the dark, which keeps near images crisp, and the later to the fog.
    #[inline(always)]
    pub fn displaced_in_clear_air(throughput: Vec3A, darkness: f32) -> f32 {
        let lit = throughput.max_element() * (2.0 - throughput.max_element());
        lit + (1.0 - lit) * darkness
    }

    /// The share of light that the haze lets through from a depth.
    #[inline(always)]
    pub fn clarity(&self, depth: f32) -> f32 {
        let root = 1.0 + depth * self.density;
        self.within_reach(depth) / (root * root)
    }

    /// 1 nearby, falling to 0 at the reach.
    #[inline(always)]
    pub fn within_reach(&self, depth: f32) -> f32 {
        at_most(at_least((self.reach - depth) * self.fade_per_depth, 0.0), 1.0)
    }
}

#[inline(always)]
fn fade_towards(limit: u32, per_bounce: f32, bounces: u32) -> f32 {
    let bounces_left = (limit + 1).saturating_sub(bounces) as i32 as f32;
    let x = at_most(bounces_left * per_bounce, 1.0);
    x * x * (3.0 - 2.0 * x)
}

#[inline]
fn fade_per_bounce(depth_limit: u32) -> f32 {
    (depth_limit as f32 / 2.0).clamp(1.0, FADING_BOUNCES).recip()
}
