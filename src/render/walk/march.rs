//! Follows each of a packet's eight sight lines by itself, all the way to where its light runs out.
//!
//! Far from the eye, a span is one column wide, and the portal walk has nothing left to share. The far
//! lights need only what the mirrors leave of them at each depth, so here every lane takes its own way
//! through the maze, in step with the others.

use glam::{Vec2, Vec3A};

use maze::Tint;

use super::eye::Eye;
use super::packet::Packet;
use crate::bake::Pendants;
use crate::pane::Pane;
use crate::prepare::{Attenuation, FarLights, Surroundings, entry, slab};
use crate::simd::*;

/// The farther the lights, the more of them share a pixel. So they count until the share that is left of
/// each, times their depth, is less than this.
const FAINTEST: f32 = 1.0 / 6.0;
const COUNTED_AS_NEAR: f32 = 16.0;
/// Beyond this depth all is within a few rows of the horizon, and a sight line goes on in long steps, meeting
/// mirrors as often as it has so far.
const FOLLOWED_TO: f32 = 128.0;
/// Between these depths a lantern comes to be cut into slivers, each seen by another way through the maze.
/// Their colours would sparkle, so they give way to the mean of all.
const BLENDING: [f32; 2] = [13.0, 42.0];

/// The light of a pendant as it reaches each column, by channel.
pub type ColumnLight = [PerColumn; 3];

/// What each column gets from a lantern and from a bulb, in each slab of depth.
pub struct March {
    pub lanterns: [ColumnLight; slab::COUNT],
    pub bulbs: [ColumnLight; slab::COUNT],
    /// The first slab from which no light comes.
    pub dark_from: usize,
    pub deepest_bounce: u32,
    pub cells_crossed: u64,
}

impl Default for March {
    fn default() -> March {
        let dark = [ColumnLight::default(); slab::COUNT];
        March { lanterns: dark, bulbs: dark, dark_from: 0, deepest_bounce: 0, cells_crossed: 0 }
    }
}

/// A corner of the triangle that each ray is in.
#[derive(Clone, Copy)]
struct Corners<S: Isa> {
    /// How far to the right of the ray it lies.
    lateral: Floats<S>,
    depth: Floats<S>,
    class: Ints<S>,
}

/// Eight sight lines, each about to leave its triangle between `left` and `right`.
struct SightLines<S: Isa> {
    left: Corners<S>,
    right: Corners<S>,
    behind: Corners<S>,
    /// The entry of the [`Surroundings`] by which each came to its cell.
    entry: Ints<S>,
    throughput: [Floats<S>; 3],
    /// The channels that every coloured mirror so far returns.
    tints: [Tint; LANES],
    bounces: Ints<S>,
    is_going: Mask<S>,
}

impl March {
    #[inline(always)]
    pub fn run<S: Isa>(
        &mut self,
        simd: S,
        packet: &Packet,
        eye: &Eye,
        surroundings: &Surroundings,
        lights: &FarLights,
        pendants: &Pendants,
    ) {
        let attenuation = &lights.attenuation;
        let mut lines = SightLines::start(simd, packet, eye, surroundings.start);
        let mut followed = splat(simd, 0.0);
        self.cells_crossed = 0;
        for slab in 0..slab::COUNT {
            let depth = slab::depth(slab);
            if depth <= FOLLOWED_TO {
                self.cells_crossed += lines.follow_to(depth, surroundings, attenuation);
                followed = lines.bounces.to_float();
            } else {
                lines.leap_to((followed * (depth / FOLLOWED_TO)).to_int(), attenuation);
            }
            let fade = load(simd, &gather(&lights.fades, lines.bounces)).only(lines.is_going);
            let left = fade * attenuation.clarity(depth);
            let gain = unrolled!(c in 0 1 2 => lines.throughput[c] * left);
            let strongest = gain[0].at_least(gain[1]).at_least(gain[2]);
            lines.is_going &= strongest.simd_gt(FAINTEST / at_least(depth, COUNTED_AS_NEAR));

            let mut colour = unrolled!(c in 0 1 2 => splat(simd, pendants.mean_lantern[c]));
            let own_share = at_most((BLENDING[1] - depth) / (BLENDING[1] - BLENDING[0]), 1.0);
            if own_share > 0.0 {
                let here = lines.entry >> entry::COLOUR_SHIFT & entry::COLOUR_MASK;
                let own = gather(&pendants.from_afar, here);
                colour = unrolled!(c in 0 1 2 => {
                    colour[c].lerp(load(simd, &unrolled!(lane in 0 1 2 3 4 5 6 7 => own[lane][c])), own_share)
                });
            }
            self.lanterns[slab] = unrolled!(c in 0 1 2 => (gain[c] * colour[c]).to_array());
            self.bulbs[slab] = unrolled!(c in 0 1 2 => (gain[c] * pendants.bulb[c]).to_array());
            self.dark_from = slab;
            if lines.is_going.all_false() {
                break;
            }
        }
        self.deepest_bounce = lines.bounces.reduce_max() as u32;
    }
}

impl<S: Isa> Corners<S> {
    #[inline(always)]
    fn or_where(self, mask: Mask<S>, other: Corners<S>) -> Corners<S> {
        Corners {
            lateral: mask.select(other.lateral, self.lateral),
            depth: mask.select(other.depth, self.depth),
            class: mask.select(other.class, self.class),
        }
    }
}

impl<S: Isa> SightLines<S> {
    #[inline(always)]
    fn start(simd: S, packet: &Packet, eye: &Eye, entry: i32) -> SightLines<S> {
        let ray_x = load(simd, &packet.ray_x);
        let places: [Vec2; 3] = eye.corners.map(|corner| eye.locate(corner).as_vec2());
        let mut corners = unrolled!(class in 0 1 2 => Corners {
            lateral: ray_x.mul_add(-places[class].y, places[class].x),
            depth: splat(simd, places[class].y),
            class: Ints::splat(simd, class as i32),
        });
        if (places[1] - places[0]).perp_dot(places[2] - places[0]) > 0.0 {
            corners.swap(1, 2);
        }
        // The corners now go clockwise, and a ray leaves between one on its left and the next on its right.
        let [mut left, mut right, mut behind] = corners;
        for first in 1..3 {
            let [on_left, on_right, third] = unrolled!(step in 0 1 2 => corners[(first + step) % 3]);
            let leaves_here = on_left.lateral.simd_le(0.0) & on_right.lateral.simd_gt(0.0);
            left = left.or_where(leaves_here, on_left);
            right = right.or_where(leaves_here, on_right);
            behind = behind.or_where(leaves_here, third);
        }
        SightLines {
            left,
            right,
            behind,
            entry: Ints::splat(simd, entry),
            throughput: unrolled!(c in 0 1 2 => splat(simd, eye.cast[c])),
            tints: [Tint::WHITE; LANES],
            bounces: Ints::splat(simd, 0),
            is_going: Lanes::ALL.mask(simd),
        }
    }

    /// Returns how many sides the rays crossed.
    #[inline(always)]
    fn follow_to(&mut self, depth: f32, surroundings: &Surroundings, attenuation: &Attenuation) -> u64 {
        let mut crossed = 0;
        loop {
            let crossing = self.is_going & self.leave_before(depth);
            if crossing.all_false() {
                return crossed;
            }
            crossed += u64::from(crossing.to_bitmask().count_ones());
            self.cross(crossing, surroundings, attenuation);
        }
    }

    /// Takes the rays on through plain mirrors, until each has met so many.
    #[inline(always)]
    fn leap_to(&mut self, bounces: Ints<S>, attenuation: &Attenuation) {
        let limit = attenuation.depth_limit as i32;
        let reached = self.is_going.select(bounces.min(limit), self.bounces);
        // The mirror's colour to the power of the count, by squaring.
        let mut count = reached - self.bounces;
        let mut mirror = attenuation.reflect(Vec3A::ONE);
        while count.simd_gt(0).any_true() {
            self.dim((count & 1).simd_gt(0), mirror);
            mirror *= mirror;
            count >>= 1;
        }
        self.is_going &= bounces.simd_le(limit);
        self.bounces = reached;
    }

    #[inline(always)]
    fn dim(&mut self, lanes: Mask<S>, by: Vec3A) {
        self.throughput =
            unrolled!(c in 0 1 2 => lanes.select(self.throughput[c] * by[c], self.throughput[c]));
    }

    /// Which rays meet the side ahead short of a depth.
    #[inline(always)]
    fn leave_before(&self, depth: f32) -> Mask<S> {
        let SightLines { left, right, .. } = self;
        ((left.depth - depth) * right.lateral).simd_le((right.depth - depth) * left.lateral)
    }

    /// Takes some of the rays through the side ahead, into the next triangle.
    #[inline(always)]
    fn cross(&mut self, crossing: Mask<S>, surroundings: &Surroundings, attenuation: &Attenuation) {
        let simd = self.entry.simd;
        let side = (self.entry >> entry::NEXT_SHIFT) + self.behind.class;
        let met = Ints::load_array(simd, gather(&surroundings.entries, side));
        self.entry = crossing.select(met, self.entry);
        let met = met & crossing.to_vector();

        let is_mirror = (met & entry::REFLECTS).simd_gt(0);
        let is_at_limit = is_mirror & self.bounces.simd_ge(attenuation.depth_limit as i32);
        self.is_going &= (met & entry::STOPS).simd_eq(0) & !is_at_limit;
        let reflects = is_mirror & self.is_going;
        self.bounces = reflects.select(self.bounces + 1, self.bounces);
        self.dim(reflects, attenuation.reflect(Vec3A::ONE));
        let filter = met >> entry::FILTER_SHIFT & entry::FILTER_MASK;
        if filter.simd_gt(0).any_true() {
            let throughput = unrolled!(c in 0 1 2 => self.throughput[c].to_array());
            let tinted = tint(throughput, &mut self.tints, filter.to_array(), &surroundings.filters);
            self.throughput = unrolled!(c in 0 1 2 => load(simd, &tinted[c]));
        }

        let SightLines { left, right, behind, .. } = *self;
        let far = Corners {
            lateral: left.lateral + right.lateral - behind.lateral,
            depth: left.depth + right.depth - behind.depth,
            class: behind.class,
        };
        let is_on_right = crossing & far.lateral.simd_gt(0.0);
        let is_on_left = crossing & !is_on_right;
        self.behind = behind.or_where(is_on_right, right).or_where(is_on_left, left);
        self.right = right.or_where(is_on_right, far);
        self.left = left.or_where(is_on_left, far);
    }
}

#[cold]
fn tint(
    mut throughput: ColumnLight,
    tints: &mut [Tint; LANES],
    numbers: [i32; LANES],
    filters: &[Pane],
) -> ColumnLight {
    for lane in (0..LANES).filter(|&lane| numbers[lane] > 0) {
        let light = Vec3A::from(throughput.map(|channel| channel[lane]));
        let pane = filters[numbers[lane] as usize];
        tints[lane] = tints[lane].filter(pane.tint());
        let is_blocked = tints[lane] == Tint::BLACK;
        let tinted = if is_blocked { Vec3A::ZERO } else { Attenuation::tint(light, pane.filter()) };
        for (channel, tinted) in throughput.iter_mut().zip(tinted.to_array()) {
            channel[lane] = tinted;
        }
    }
    throughput
}
