//! The two clipping demos: a sphere, or a key and its mirror image, each drawn only within a span
//! of columns. They use the solids that draw the maze's objects, in front of an empty hall.

use std::fmt::Display;
use std::ops::Range;

use glam::{DVec2, Vec2, dvec2, vec2};

use super::horizon_drop;
use crate::app::figures::{Figure, ORB_RADIUS};
use crate::canvas::{Colour, Painter, Rect, TextStyle};
use crate::maze::Maze;
use crate::render::{Camera, Exhibit, Scene};

const SPHERE_FOV: f64 = 110.0;
const SPHERE_RADIUS: f32 = 0.5;
const KEY_FOV: f64 = 70.0;
const KEY_PLACE: DVec2 = dvec2(-0.24, 0.82);
/// Leaves room below the handles for their label and the list of keys.
const HANDLE_HEIGHT: f32 = 124.0;
const SPAN_COLOURS: [Colour; 2] = [Colour::hex(0xffd873), Colour::hex(0x8fe3ff)];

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

    /// Draws the clip lines, their spans' labels, the mirror and the naive circle.
    pub fn annotate(&self, painter: &mut Painter, selected: Option<usize>) {
        let bounds = painter.bounds();
        let width = (bounds.w * painter.scale()).round() as usize;
        if self.kind == DemoKind::Key {
            painter.rect(
                Rect { x: bounds.w / 2.0, w: bounds.w / 2.0, ..bounds },
                Colour::hex(0x9fe8dc).alpha(0.07),
            );
            painter.dashed(bounds.at(0.5, 0.0), bounds.at(0.5, 1.0), 1.5, 7.0, Colour::WHITE.alpha(0.7));
            label(painter, bounds.at(0.5, 0.24), Colour::WHITE, "mirror");
        }
        for (pair, ends) in self.lines().chunks(2).enumerate() {
            let colour = SPAN_COLOURS[pair];
            let [left, right] =
                [ends[0], ends[1]].map(|share| vec2(share * bounds.w, bounds.h - HANDLE_HEIGHT));
            for (line, at) in (2 * pair..).zip([left, right]) {
                painter.line(vec2(at.x, 0.0), vec2(at.x, bounds.h), 2.0, colour);
                painter.circle(at, 9.0, colour);
                if selected == Some(line) {
                    painter.ring(at, 14.0, 2.5, Colour::WHITE);
                }
            }
            painter.line(left, right, 1.5, colour);
            let name = if self.kind == DemoKind::Sphere { "span" } else { ["key", "reflection"][pair] };
            let Range { start, end } = self.span(pair, width);
            label(
                painter,
                left.midpoint(right) + Vec2::Y * 30.0,
                colour,
                format_args!("{name}: x from {start} to {end}"),
            );
        }
        if self.kind == DemoKind::Sphere && self.shows_circle {
            if self.sphere.y > 0.01 {
                let scale =
                    bounds.w / 2.0 / (SPHERE_FOV as f32 / 2.0).to_radians().tan() / self.sphere.y as f32;
                let offset =
                    vec2(self.sphere.x as f32 * scale, horizon_drop(bounds.w, SPHERE_FOV, self.pitch));
                let (centre, radius) = (bounds.centre() + offset, SPHERE_RADIUS * scale);
                painter.ring(centre, radius, 2.0, Colour::hex(0xff7a9c));
                label(painter, centre - Vec2::Y * (radius + 18.0), Colour::WHITE, "naive circle");
            } else {
                label(
                    painter,
                    bounds.at(0.5, 0.3),
                    Colour::WHITE,
                    "The centre is not ahead of the camera, so there is no naive circle",
                );
            }
        }
    }

    /// A plan of the camera's view and the sphere, which may well be out of sight.
    pub fn draw_plan(&self, painter: &mut Painter, rect: Rect, ink: Colour) {
        let (eye, unit) = (rect.at(0.5, 0.72), rect.h / 7.0);
        let outer = painter.narrow_clip(rect);
        let reach = (SPHERE_FOV as f32 / 2.0).to_radians().tan();
        let ray = |share: f32| eye + vec2((2.0 * share - 1.0) * reach, -1.0) * rect.h;
        painter.polygon([eye, ray(0.0), ray(1.0)], ink.alpha(0.12));
        painter.polygon([eye, ray(self.lines[0]), ray(self.lines[1])], SPAN_COLOURS[0].alpha(0.35));
        painter.circle(
            eye + self.sphere.as_vec2() * vec2(unit, -unit),
            SPHERE_RADIUS * unit,
            Colour::hex(0x4aa8ff),
        );
        painter.circle(eye, 3.0, ink);
        painter.set_clip(outer);
    }
}

/// Text on a dark plate, so that it reads over lines and objects.
fn label(painter: &mut Painter, centre: Vec2, colour: Colour, text: impl Display + Copy) {
    let style = TextStyle::new(14.0, colour).bold().centred();
    let plate = Rect::around(centre, painter.text_width(style, text) + 20.0, 24.0);
    painter.rounded(plate, 12.0, Colour::hex(0x10131c).alpha(0.85));
    painter.text_in(plate, style, text);
}
