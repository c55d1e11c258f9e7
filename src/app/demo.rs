//! The two clipping demos: a sphere, or a key and its mirror image, each drawn only within a span
//! of columns. They use the solids that draw the maze's objects, in front of an empty hall.

use std::fmt::Display;
use std::ops::Range;

use glam::{DVec2, Vec2, dvec2, vec2};

use canvas::{Colour, Painter, Rect, TextStyle};
use figures::{Figure, ORB_RADIUS};
use maze::Maze;
use maze::lattice::direction;
use render::{Camera, Exhibit, Scene};

use crate::horizon_drop;

const SPHERE_FOV: f64 = 110.0;
const SPHERE_RADIUS: f32 = 0.5;
const KEY_FOV: f64 = 70.0;
const KEY_PLACE: DVec2 = dvec2(-0.24, 0.82);
/// Leaves room for a span's label below the bar that joins its lines.
const BAR_HEIGHT: f32 = 54.0;
pub const SPHERE_COLOUR: Colour = Colour::hex(0x4aa8ff);
pub const SPAN_COLOURS: [Colour; 2] = [Colour::hex(0xffd873), Colour::hex(0x8fe3ff)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DemoKind {
    Sphere,
    Key,
}

#[derive(Clone, Debug)]
pub struct Demo {
    pub kind: DemoKind,
    /// Pairs of clip lines, as shares of the width. The sphere uses the first pair only.
    lines: [f32; 4],
    /// To the right of the camera and ahead of it.
    pub sphere: DVec2,
    /// The key's turn about its upright axis, in degrees.
    pub turn: f64,
    /// Degrees that the camera looks up.
    pub pitch: f64,
    pub shows_circle: bool,
    hall: Maze,
}

impl Demo {
    pub fn new(kind: DemoKind) -> Demo {
        let lines = if kind == DemoKind::Sphere { [0.4, 0.76, 0.0, 0.0] } else { [0.19, 0.31, 0.6, 0.74] };
        Demo {
            kind,
            lines,
            sphere: dvec2(0.85, 1.6),
            turn: 200.0,
            pitch: 0.0,
            shows_circle: false,
            hall: Maze::closed(1, 1, |_| true),
        }
    }

    pub fn lines(&self) -> &[f32] {
        &self.lines[..if self.kind == DemoKind::Sphere { 2 } else { 4 }]
    }

    /// Moves a line, but never past its partner.
    pub fn set_line(&mut self, line: usize, share: f32) {
        let partner = self.lines[line ^ 1];
        self.lines[line] =
            if line.is_multiple_of(2) { share.clamp(0.0, partner) } else { share.clamp(partner, 1.0) };
    }

    /// The whole columns between a pair of lines.
    fn span(&self, pair: usize, width: usize) -> Range<usize> {
        let column = |share: f32| (share * width as f32).round() as usize;
        column(self.lines[2 * pair])..column(self.lines[2 * pair + 1])
    }

    pub fn fov(&self) -> f64 {
        if self.kind == DemoKind::Sphere { SPHERE_FOV } else { KEY_FOV }
    }

    /// Hands `draw` the scene for a frame of a width.
    pub fn with_scene<T>(&self, width: usize, draw: impl FnOnce(Scene) -> T) -> T {
        let sphere = Figure::Orb.exhibit(self.sphere, 0.0, SPHERE_RADIUS / ORB_RADIUS);
        let key = Figure::Key { shape: 0 }.exhibit(KEY_PLACE, self.turn + 90.0, 1.0);
        let [sphere, key] = [sphere, key].map(|whole| Exhibit { span: self.span(0, width), ..whole });
        let image = Exhibit { mirrored: true, span: self.span(1, width), ..key.clone() };
        let all = [sphere, key, image];
        let exhibits = if self.kind == DemoKind::Sphere { &all[..1] } else { &all[1..] };
        let camera =
            Camera { fov: self.fov(), pitch: self.pitch, ..Camera::new(self.hall.start.centre(), 90.0) };
        draw(Scene { bare: true, depth: 20, reflectance: 0.8, exhibits, ..Scene::new(&self.hall, camera) })
    }

    /// Draws the clip lines, their spans' labels, the mirror and the naive circle on the demo's picture.
    pub fn annotate(&self, painter: &mut Painter, stage: Rect, selected: Option<usize>) {
        if self.kind == DemoKind::Key {
            painter.rect(
                Rect { x: stage.centre().x, w: stage.w / 2.0, ..stage },
                Colour::hex(0x9fe8dc).alpha(0.07),
            );
            painter.dashed(stage.at(0.5, 0.0), stage.at(0.5, 1.0), 1.5, 7.0, Colour::WHITE.alpha(0.7));
            pill(painter, stage.at(0.5, 0.12), stage, Colour::WHITE, "mirror");
        }
        for (pair, &ends) in self.lines().as_chunks::<2>().0.iter().enumerate() {
            let name = if self.kind == DemoKind::Sphere { "span" } else { ["key", "reflection"][pair] };
            let handles = mark_span(painter, stage, ends, SPAN_COLOURS[pair], name, pair);
            for (line, at) in (2 * pair..).zip(handles) {
                painter.circle(at, 9.0, SPAN_COLOURS[pair]);
                if selected == Some(line) {
                    painter.ring(at, 14.0, 2.5, Colour::WHITE);
                }
            }
        }
        if self.kind == DemoKind::Sphere && self.shows_circle {
            if self.sphere.y > 0.01 {
                let scale =
                    stage.w / 2.0 / (SPHERE_FOV as f32 / 2.0).to_radians().tan() / self.sphere.y as f32;
                let offset =
                    vec2(self.sphere.x as f32 * scale, horizon_drop(stage.w, SPHERE_FOV, self.pitch));
                let centre = stage.centre() + offset;
                let radius = SPHERE_RADIUS * scale;
                painter.ring(centre, radius, 2.0, Colour::hex(0xff7a9c));
                pill(painter, centre - Vec2::Y * (radius + 18.0), stage, Colour::WHITE, "a circle");
            } else {
                pill(painter, stage.at(0.5, 0.3), stage, Colour::WHITE, "The centre is not ahead: no circle");
            }
        }
    }

    /// A plan of the camera's view, and of the sphere, which may well be out of sight, or the two keys.
    pub fn draw_plan(&self, painter: &mut Painter, rect: Rect, ink: Colour) {
        let is_sphere = self.kind == DemoKind::Sphere;
        let (eye, unit) =
            if is_sphere { (rect.at(0.5, 0.72), rect.h / 7.0) } else { (rect.at(0.5, 0.92), rect.h * 0.7) };
        let at = |place: DVec2| eye + place.as_vec2() * vec2(unit, -unit);
        let outer = painter.narrow_clip(rect);
        let reach = (self.fov() as f32 / 2.0).to_radians().tan();
        let ray = |share: f32| eye + vec2((2.0 * share - 1.0) * reach, -1.0) * rect.h;
        painter.polygon([eye, ray(0.0), ray(1.0)], ink.alpha(0.12));
        for (ends, colour) in self.lines().chunks(2).zip(SPAN_COLOURS) {
            painter.polygon([eye, ray(ends[0]), ray(ends[1])], colour.alpha(0.35));
        }
        if is_sphere {
            painter.circle(at(self.sphere), SPHERE_RADIUS * unit, SPHERE_COLOUR);
        } else {
            painter.dashed(eye, rect.at(0.5, 0.0), 1.5, 5.0, ink.alpha(0.7));
            let half = direction(self.turn) * 0.12;
            for (flip, colour) in [DVec2::ONE, dvec2(-1.0, 1.0)].into_iter().zip(SPAN_COLOURS) {
                painter.line(at((KEY_PLACE - half) * flip), at((KEY_PLACE + half) * flip), 3.0, colour);
                painter.circle(at((KEY_PLACE + half) * flip), 5.0, colour);
            }
        }
        painter.circle(eye, 3.0, ink);
        painter.set_clip(outer);
    }
}

/// Draws the lines that bound a span, given as shares of the width, and names its columns on one of two
/// tiers. Returns the ends of the bar that joins the lines.
pub fn mark_span(
    painter: &mut Painter,
    stage: Rect,
    ends: [f32; 2],
    colour: Colour,
    name: &str,
    tier: usize,
) -> [Vec2; 2] {
    let height = stage.bottom() - BAR_HEIGHT - tier as f32 * if stage.w < 700.0 { BAR_HEIGHT } else { 0.0 };
    let [left, right] = ends.map(|share| vec2(stage.at(share, 0.0).x, height));
    for x in [left.x, right.x] {
        painter.line(vec2(x, stage.y), vec2(x, stage.bottom()), 2.0, colour);
    }
    painter.line(left, right, 1.5, colour);
    let [start, end] = ends.map(|share| (share * (stage.w * painter.scale()).round()).round());
    pill(
        painter,
        left.midpoint(right) + Vec2::Y * 28.0,
        stage,
        colour,
        format_args!("{name}: x from {start} to {end}"),
    );
    [left, right]
}

/// Text on a dark plate, so that it reads over lines and objects. It is moved to stay within a rectangle.
pub fn pill(painter: &mut Painter, centre: Vec2, within: Rect, colour: Colour, text: impl Display + Copy) {
    let style = TextStyle::new(14.0, colour).bold().centred();
    let width = painter.text_width(style, text) + 20.0;
    let room = within.inset_by(width / 2.0 + 4.0, 16.0);
    let plate = Rect::around(centre.min(room.at(1.0, 1.0)).max(room.at(0.0, 0.0)), width, 24.0);
    painter.rounded(plate, 12.0, Colour::hex(0x10131c).alpha(0.85));
    painter.text_in(plate, style, text);
}
