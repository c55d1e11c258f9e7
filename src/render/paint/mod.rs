//! Paints one column from its path, back to front, so that soft edges blend with what lies behind.
//!
//! Each surface is painted only on the rows that the walk left open for it. Depth therefore adds
//! short spans, never passes over the column.

mod exhibits;
mod floor;
pub mod solids;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3A};

use super::air::Air;
use super::bake::{HAND_OFFSET, Look};
use super::coarse::Between;
use super::panel::{Panel, Strike, Stroke};
use super::path::{Ending, Event, Kind, Path, Sighting};
use super::scene::{CEILING_HEIGHT, Surface};
use super::simd::*;
use super::solid::{Candidate, Fan};
use super::stage::{CellLight, Item, Stage};
use super::stopwatch::Stopwatch;
use super::texel::Shade;
use super::tiling::{MOST_TAPS, TilingRay, TilingRows};
use super::view::View;
use super::walk::{Eye, GLASS_RANGE};
use crate::theme::Theme;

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

/// One thing to paint: a stroke, or the event of that index.
enum Step {
    Panel(Stroke),
    Trim(usize),
    Ceiling(usize),
    Contents(usize),
}

/// A column being painted, and the painter's working memory.
#[derive(Default)]
pub struct Column {
    pub colours: Vec<Block>,
    /// While refining, how much of each pixel shows something that moves.
    pub moving: Vec<[f32; LANES]>,
    steps: Vec<Step>,
    gains: Vec<Block>,
    hits: Vec<solids::Hit>,
    taps: Vec<[u32; LANES]>,
    pub depths: Vec<[f32; LANES]>,
    pub candidates: Vec<Candidate>,
}

impl Column {
    pub fn fit(&mut self, view: &View, tracks_motion: bool) {
        self.colours.resize(view.blocks(), Block::default());
        self.gains.resize(view.blocks(), Block::default());
        self.hits.resize(view.blocks(), Default::default());
        self.taps.resize(view.blocks() * MOST_TAPS, [0; LANES]);
        self.depths.resize(view.blocks(), [0.0; LANES]);
        self.moving.resize(if tracks_motion { view.blocks() } else { 0 }, [0.0; LANES]);
        self.candidates.clear();
        self.candidates.reserve(256);
        self.steps.clear();
        self.steps.reserve(2048);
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
        sheen: Option<Between>,
        column: &mut Column,
        stopwatch: &mut Stopwatch,
    ) {
        let view = &self.layer.view;
        // The texels that the plan asks for arrive while the floor is painted.
        self.plan(path, &mut column.steps);
        let floor_edge = if view.eye > 0.0 { view.row(0.0, view.scale(path.depth)) } else { f32::MAX };
        let veil = Colours::splat(simd, self.layer.air.haze);
        for block in &mut column.colours[view.blocks_between(-1.0, floor_edge + 1.0)] {
            veil.store(block);
        }
        column.moving.fill([0.0; LANES]);
        if view.eye > 0.0 {
            apart!(simd, self.paint_floor(simd, path, floor_edge, sheen, column));
        }
        let atlas = &*self.look.atlas;
        for index in 0..column.steps.len() {
            match column.steps[index] {
                Step::Panel(ref stroke) => stroke.paint(simd, atlas, &mut column.colours),
                Step::Trim(event) => apart!(simd, self.paint_trim(simd, path, &path.events[event], column)),
                Step::Ceiling(event) => {
                    apart!(simd, self.paint_ceiling(simd, path, &path.events[event], column))
                }
                Step::Contents(event) => {
                    let started = stopwatch.now();
                    apart!(simd, self.paint_contents(simd, path, &path.events[event], column));
                    stopwatch.objects += stopwatch.now() - started;
                }
            }
        }
    }

    /// Lists what to paint, back to front.
    #[inline(always)]
    fn plan(&self, path: &Path, steps: &mut Vec<Step>) {
        let look = self.look;
        steps.clear();
        if matches!(path.ending, Ending::Matte | Ending::Limit) {
            let panel = if path.ending == Ending::Matte { &look.matte } else { &look.dull_glass };
            self.plan_panel(panel, self.strike(&path.last), self.side_shade(&path.last), steps);
        }
        for (index, event) in path.events.iter().enumerate().rev() {
            let strike = self.strike(event);
            match event.kind {
                Kind::Arch => {
                    let mut shade = self.side_shade(event);
                    shade.gain *= Vec3A::from(self.theme.arch.tints[usize::from(event.class)].0);
                    self.plan_panel(&look.arch, strike, shade, steps);
                }
                Kind::Shaft => self.plan_panel(&look.shaft, strike, self.pillar_shade(event), steps),
                Kind::Trim if strike.scale < SOLID_TRIM_SCALE => {
                    let shade = self.pillar_shade(event);
                    for panel in &look.trim_panels {
                        self.plan_panel(panel, strike, shade, steps);
                    }
                }
                Kind::Trim => steps.push(Step::Trim(index)),
                Kind::Ceiling => steps.push(Step::Ceiling(index)),
                Kind::Contents => steps.push(Step::Contents(index)),
                Kind::Glass if self.layer.shows_glass => self.plan_glass(event, steps),
                Kind::Glass => {}
            }
        }
    }

    #[inline(always)]
    fn strike(&self, event: &Event) -> Strike {
        let view = &self.layer.view;
        Strike {
            across: event.across,
            footprint: event.footprint,
            pixel: at_least(event.depth, 1e-5) * view.pixel,
            scale: view.scale(event.depth),
            hidden_above: event.hidden_above - OVERLAP,
            opacity: 1.0,
        }
    }

    #[inline(always)]
    fn plan_panel(&self, panel: &Panel, strike: Strike, shade: Shade, steps: &mut Vec<Step>) {
        if let Some(stroke) = panel.aim(&self.look.atlas, &self.layer.view, strike, shade) {
            steps.push(Step::Panel(stroke));
        }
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
    fn pillar_shade(&self, event: &Event) -> Shade {
        let mut shade = self.layer.air.shade(event.bounces, event.depth);
        shade.gain *= Vec3A::from(self.theme.pillar.tints[usize::from(event.class)].0);
        if let Some(light) = self.light(event) {
            shade.gain *= light.corners[usize::from(event.class)] * 1.5 + 1.0;
        }
        shade
    }

    #[inline(always)]
    fn paint_trim<S: Simd>(&self, simd: S, path: &Path, event: &Event, column: &mut Column) {
        let shade = self.pillar_shade(event);
        let (look, view) = (self.look, &self.layer.view);
        let (fan, shaft) = pillar_fan(path, event, self.theme.shaft_radius());
        column.candidates.clear();
        look.trim_solids.select(
            simd,
            view,
            &look.trim_shape,
            fan,
            (event.hidden_above - OVERLAP, 0.0..shaft),
            Surface::PILLAR,
            &mut column.candidates,
        );
        let batch = solids::Batch {
            solids: &look.trim_solids,
            view,
            lighting: &look.lighting,
            light: Vec3A::ONE,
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
        let blocks = view.blocks_between(event.hidden_above - OVERLAP, edge + 0.5);
        self.look.ceiling.fetch(
            simd,
            &self.layer.ceiling_rows[blocks.clone()],
            self.tiling_ray(path),
            &mut column.taps,
        );
        let mut taps = &column.taps[..];
        for block in blocks {
            let (colour, _) = self.look.ceiling.decode(simd, &self.layer.ceiling_rows[block], &mut taps);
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
    fn plan_glass(&self, event: &Event, steps: &mut Vec<Step>) {
        let (strike, shade) = (self.strike(event), self.side_shade(event));
        for (panel, range) in [(&self.look.bevel, GLASS_RANGE), (&self.look.smudge, 1.1)] {
            if event.depth < range {
                let opacity = at_most(2.0 - 2.0 * event.depth / range, 1.0);
                self.plan_panel(panel, Strike { opacity, ..strike }, shade, steps);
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
                    steps.extend(
                        self.look
                            .handprint
                            .aim(&self.look.atlas, &raised, Strike { across, ..strike }, shade)
                            .map(Step::Panel),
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
        let lean = path.lean - view.jitter * view.pixel;
        let shade = self.layer.air.shade(event.bounces, event.depth);
        column.candidates.clear();
        for item in self.stage.items(contents) {
            match item {
                Item::Prop { placement, shape, surface, seen } if seen.after(event.bounces) => {
                    let fan = sighting.fan(placement, lean);
                    if fan.passes_within(shape.radius + event.depth * view.pixel) {
                        self.stage.solids.select(
                            simd,
                            view,
                            shape,
                            fan,
                            (event.hidden_above - OVERLAP, event.cell_depths()),
                            *surface,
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
            let light = contents.light.as_ref().map_or(Vec3A::ONE, |light| light.middle() * 0.7 + 1.0);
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
