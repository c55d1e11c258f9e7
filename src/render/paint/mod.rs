//! Paints one column from its path, back to front, so that soft edges blend with what lies behind.
//!
//! Each surface is painted only on the rows that the walk left open for it. Depth therefore adds
//! short spans, never passes over the column.

mod floor;
pub mod solids;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::air::Air;
use super::bake::{HAND_OFFSET, Look};
use super::panel::{Panel, Strike};
use super::path::{Ending, Event, Kind, Path, Sighting};
use super::scene::CEILING_HEIGHT;
use super::simd::*;
use super::solid::{Candidate, Fan};
use super::stage::{CellLight, Item, Stage};
use super::stopwatch::Stopwatch;
use super::texel::Shade;
use super::theme::Theme;
use super::tiling::{TilingRay, TilingRows};
use super::view::View;
use super::walk::{Eye, GLASS_RANGE};

pub use floor::Sheen;

/// Rows painted past the top of a window, to lie under the soft edge of whatever is nearer.
const OVERLAP: f32 = 2.5;
/// Bases and capitals are solids when a unit covers more pixels than this; parallax is lost below it.
const SOLID_TRIM_SCALE: f32 = 200.0;

/// One view of the scene, with its per-row tables.
pub struct Layer {
    pub view: View,
    pub air: Air,
    floor_rows: Vec<TilingRows>,
    ceiling_rows: Vec<TilingRows>,
    /// Bevels, smudges and handprints are too faint for the coarse layers.
    pub shows_glass: bool,
}

impl Layer {
    pub fn new(shows_glass: bool) -> Layer {
        Layer {
            view: View::default(),
            air: Air::new(),
            floor_rows: Vec::new(),
            ceiling_rows: Vec::new(),
            shows_glass,
        }
    }

    pub fn aim(&mut self, view: View, look: &Look) {
        self.view = view;
        look.ceiling.plan(&view, CEILING_HEIGHT, &mut self.ceiling_rows);
        if view.eye > 0.0 {
            look.floor.plan(&view, 0.0, &mut self.floor_rows);
        }
    }
}

/// A column being painted, and the painter's working memory.
#[derive(Default)]
pub struct Column {
    pub colours: Vec<Block>,
    /// While refining, how much of each pixel shows something that moves.
    pub moving: Vec<[f32; LANES]>,
    gains: Vec<Block>,
    pub depths: Vec<[f32; LANES]>,
    pub candidates: Vec<Candidate>,
}

impl Column {
    pub fn fit(&mut self, view: &View, tracks_motion: bool) {
        self.colours.resize(view.blocks(), Block::default());
        self.gains.resize(view.blocks(), Block::default());
        self.depths.resize(view.blocks(), [0.0; LANES]);
        self.moving.resize(if tracks_motion { view.blocks() } else { 0 }, [0.0; LANES]);
        self.candidates.clear();
        self.candidates.reserve(256);
    }
}

pub struct Painter<'a> {
    pub theme: &'a Theme,
    pub look: &'a Look,
    pub stage: &'a Stage,
    pub eye: &'a Eye,
    pub layer: &'a Layer,
    pub sightings: &'a [Sighting],
}

impl Painter<'_> {
    #[inline(always)]
    pub fn paint<S: Simd>(
        &self,
        simd: S,
        path: &Path,
        sheen: Option<Sheen>,
        column: &mut Column,
        stopwatch: &mut Stopwatch,
    ) {
        let (view, look) = (&self.layer.view, self.look);
        let floor_edge = if view.eye > 0.0 { view.row(0.0, view.scale(path.depth)) } else { f32::MAX };
        let veil = Colours::splat(simd, self.layer.air.haze);
        for block in &mut column.colours[view.blocks_between(-1.0, floor_edge + 1.0)] {
            veil.store(block);
        }
        column.moving.fill([0.0; LANES]);
        if view.eye > 0.0 {
            apart!(simd, self.paint_floor(simd, path, floor_edge, sheen, column));
        }
        match path.ending {
            Ending::Matte => self.paint_side(simd, &look.matte, &path.last, Vec3::ONE, column),
            Ending::Limit => self.paint_side(simd, &look.dull_glass, &path.last, Vec3::ONE, column),
            _ => {}
        }
        for event in path.events.iter().rev() {
            match event.kind {
                Kind::Arch => self.paint_side(
                    simd,
                    &look.arch,
                    event,
                    self.theme.arch.tints[usize::from(event.class)].0,
                    column,
                ),
                Kind::Shaft => {
                    self.paint_panel(simd, &look.shaft, self.strike(event), self.pillar_shade(event), column)
                }
                Kind::Trim => self.paint_trim(simd, path, event, column),
                Kind::Ceiling => apart!(simd, self.paint_ceiling(simd, path, event, column)),
                Kind::Glass if self.layer.shows_glass => apart!(simd, self.paint_glass(simd, event, column)),
                Kind::Glass => {}
                Kind::Contents => {
                    let started = stopwatch.now();
                    apart!(simd, self.paint_contents(simd, path, event, column));
                    stopwatch.objects += stopwatch.now() - started;
                }
            }
        }
    }

    #[inline(always)]
    fn strike(&self, event: &Event) -> Strike {
        Strike {
            across: event.across,
            footprint: event.footprint,
            scale: self.layer.view.scale(event.depth),
            hidden_above: event.hidden_above - OVERLAP,
            opacity: 1.0,
        }
    }

    #[inline(always)]
    fn paint_panel<S: Simd>(
        &self,
        simd: S,
        panel: &Panel,
        strike: Strike,
        shade: Shade,
        column: &mut Column,
    ) {
        apart!(simd, panel.paint(simd, &self.layer.view, strike, shade, &mut column.colours));
    }

    #[inline(always)]
    fn light(&self, event: &Event) -> Option<&CellLight> {
        self.stage.contents(event.contents)?.light.as_ref()
    }

    #[inline(always)]
    fn side_shade(&self, event: &Event) -> Shade {
        let mut shade = self.layer.air.shade(event.bounces, event.depth);
        if let Some(light) = self.light(event) {
            shade.gain *= light.on_side(usize::from(event.class), event.across) * 0.6 + 1.0;
        }
        shade
    }

    #[inline(always)]
    fn paint_side<S: Simd>(&self, simd: S, panel: &Panel, event: &Event, tint: Vec3, column: &mut Column) {
        let shade = self.side_shade(event);
        self.paint_panel(simd, panel, self.strike(event), Shade { gain: shade.gain * tint, ..shade }, column);
    }

    #[inline(always)]
    fn pillar_shade(&self, event: &Event) -> Shade {
        let mut shade = self.layer.air.shade(event.bounces, event.depth);
        shade.gain *= self.theme.pillar.tints[usize::from(event.class)].0;
        if let Some(light) = self.light(event) {
            shade.gain *= light.corners[usize::from(event.class)] * 2.0 + 1.0;
        }
        shade
    }

    #[inline(always)]
    fn paint_trim<S: Simd>(&self, simd: S, path: &Path, event: &Event, column: &mut Column) {
        let (strike, shade) = (self.strike(event), self.pillar_shade(event));
        if strike.scale < SOLID_TRIM_SCALE {
            for panel in &self.look.trim_panels {
                self.paint_panel(simd, panel, strike, shade, column);
            }
            return;
        }
        let (look, view) = (self.look, &self.layer.view);
        let (fan, shaft) = pillar_fan(path, event, self.theme.shaft_radius());
        column.candidates.clear();
        look.trim_solids.select(
            simd,
            view,
            &look.trim_shape,
            fan,
            strike.hidden_above,
            0,
            &mut column.candidates,
        );
        let batch = solids::Batch {
            solids: &look.trim_solids,
            view,
            lighting: &look.lighting,
            light: Vec3::ONE,
            shade,
            depths: 0.0..shaft,
            opacity: 1.0,
            moves: false,
        };
        apart!(simd, batch.paint(simd, column));
    }

    #[inline(always)]
    fn tiling_ray(&self, path: &Path) -> TilingRay {
        TilingRay {
            origin: self.eye.origin.as_vec2(),
            direction: self.eye.right.as_vec2() * path.lean + self.eye.ahead.as_vec2(),
        }
    }

    #[inline(always)]
    fn paint_ceiling<S: Simd>(&self, simd: S, path: &Path, event: &Event, column: &mut Column) {
        let view = &self.layer.view;
        let edge = view.row(CEILING_HEIGHT, view.scale(event.depth));
        let mut shade = self.layer.air.shade(event.bounces, event.depth);
        if let Some(light) = self.light(event) {
            shade.gain *= light.middle() * 0.3 + 1.0;
        }
        let ray = self.tiling_ray(path);
        for block in view.blocks_between(event.hidden_above - OVERLAP, edge + 0.5) {
            let (colour, _) = self.look.ceiling.sample(simd, &self.layer.ceiling_rows[block], ray);
            let alpha = saturate(splat(simd, edge + 0.5) - rows_of(simd, block));
            channels!(c => colour.0[c].mul_add(shade.gain[c], shade.veil[c])).cover(
                simd,
                &mut column.colours[block],
                alpha,
            );
        }
    }

    /// The tells of a mirror: its bevel, a smudge from close up, and any handprints.
    #[inline(always)]
    fn paint_glass<S: Simd>(&self, simd: S, event: &Event, column: &mut Column) {
        let (strike, shade) = (self.strike(event), self.side_shade(event));
        for (panel, range) in [(&self.look.bevel, GLASS_RANGE), (&self.look.smudge, 1.1)] {
            if event.depth < range {
                let opacity = at_most(2.0 - 2.0 * event.depth / range, 1.0);
                self.paint_panel(simd, panel, Strike { opacity, ..strike }, shade, column);
            }
        }
        let Some(contents) = self.stage.contents(event.contents) else { return };
        for item in self.stage.items(contents) {
            if let Item::Handprint(print) = item
                && print.side.index() == usize::from(event.class)
            {
                let across = event.across + 0.5 - print.along + HAND_OFFSET;
                if (0.0..2.0 * HAND_OFFSET).contains(&across) {
                    let raised = View { eye: self.layer.view.eye - print.height, ..self.layer.view };
                    apart!(
                        simd,
                        self.look.handprint.paint(
                            simd,
                            &raised,
                            Strike { across, ..strike },
                            shade,
                            &mut column.colours
                        )
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn paint_contents<S: Simd>(&self, simd: S, path: &Path, event: &Event, column: &mut Column) {
        let view = &self.layer.view;
        let sighting = &self.sightings[event.contents as usize];
        let Some(contents) = self.stage.contents(sighting.contents) else { return };
        let lean = path.lean - view.jitter / view.focal;
        let shade = self.layer.air.shade(event.bounces, event.depth);
        column.candidates.clear();
        for item in self.stage.items(contents) {
            match item {
                Item::Prop { placement, shape, seen, .. } if seen.after(event.bounces) => {
                    let fan = sighting.fan(placement, lean);
                    if fan.passes_within(shape.radius + event.depth / view.focal) {
                        self.stage.solids.select(
                            simd,
                            view,
                            shape,
                            fan,
                            event.hidden_above - OVERLAP,
                            0,
                            &mut column.candidates,
                        );
                    }
                }
                Item::Mark { placement, shape, colour } if view.eye > 0.0 => self.paint_mark(
                    simd,
                    event,
                    sighting.fan(placement, lean),
                    *shape,
                    *colour * shade.gain,
                    column,
                ),
                Item::Shadow { placement, radius, seen } if view.eye > 0.0 && seen.after(event.bounces) => {
                    self.paint_shadow(simd, event, sighting.fan(placement, lean), *radius, column)
                }
                _ => {}
            }
        }
        if !column.candidates.is_empty() {
            let light = contents.light.as_ref().map_or(Vec3::ONE, |light| light.middle() * 0.7 + 1.0);
            let batch = solids::Batch {
                solids: &self.stage.solids,
                view,
                lighting: &self.look.lighting,
                light,
                shade,
                depths: event.cell_depths(),
                opacity: 1.0,
                moves: true,
            };
            apart!(simd, batch.paint(simd, column));
        }
    }
}

/// A column's rays in a pillar's frame, and the depth at which the shaft stops them.
#[inline(always)]
pub fn pillar_fan(path: &Path, trim: &Event, shaft_radius: f32) -> (Fan, f32) {
    let length = path.cosine.recip();
    let inside = shaft_radius * shaft_radius - trim.across * trim.across;
    let shaft = if inside > 0.0 { trim.depth - inside.sqrt() * path.cosine } else { f32::MAX };
    (Fan { origin: Vec2::new(-trim.depth * length, trim.across), direction: Vec2::X * length }, shaft)
}
