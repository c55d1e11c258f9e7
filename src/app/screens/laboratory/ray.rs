//! One pixel's own ray: straight in the unfolded world, folded in the maze, and the light left on the way.

use glam::{Vec2, vec2};

use canvas::{Colour, Rect, TextStyle};
use figures::surfaces;
use render::probe::PixelRay;
use render::{Frame, Renderer, Surface};
use ui::map::{Map, MapView, bounce_colour};
use ui::{Drag, GAP, Share, Ui};

use super::page::{POINTER_SPEED, Page, depth_slider, sentence};
use super::specimen::Specimen;
use crate::{Context, horizon_drop, pill};

#[derive(Default)]
pub struct RayPage {
    /// As shares of the window, once the layout has placed it.
    at: Option<Vec2>,
    /// Until the first press, it follows a passing pointer.
    is_pinned: bool,
    ray: Option<PixelRay>,
}

impl Page for RayPage {
    fn update(&mut self, seconds: f64, push: Vec2, _: &Context) -> bool {
        let by = push * POINTER_SPEED / 2.0 * seconds as f32;
        self.at = self.at.map(|at| (at + by).clamp(Vec2::ZERO, Vec2::ONE));
        self.is_pinned |= by != Vec2::ZERO;
        false
    }

    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        renderer.render(&specimen.scene(specimen.depth, frame), frame);
        self.ray = self.at.map(|at| {
            let pixel = [0, 1]
                .map(|axis| ((at[axis] * specimen.size[axis] as f32) as usize).min(specimen.size[axis] - 1));
            specimen.ray(renderer, pixel, frame)
        });
    }

    /// Lets the pointer choose the pixel, and rings it. It takes every drag.
    fn mark(&mut self, ui: &mut Ui, picture: Rect, drag: Drag, specimen: &Specimen, cx: &Context) -> bool {
        let size = ui.bounds().at(1.0, 1.0);
        let horizon =
            size.y / 2.0 + horizon_drop(size.x, cx.settings.fov_in(size.x, size.y), specimen.camera.pitch);
        self.is_pinned |= drag.pressed;
        let pointed = drag.pointer.filter(|_| drag.held || !self.is_pinned);
        let first = vec2(picture.centre().x, horizon - size.y * 0.01);
        let at = pointed.or(self.at.map(|at| at * size)).unwrap_or(first).clamp(Vec2::ZERO, size);
        self.at = Some(at / size);
        for (width, colour) in [(4.0, Colour::BLACK.alpha(0.6)), (2.0, Colour::WHITE)] {
            ui.ring(at, 11.0, width, colour);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                ui.line(at + way * 11.0, at + way * 20.0, width, colour);
            }
        }
        if let Some(PixelRay { bounces, light, .. }) = self.ray {
            let text = format_args!("{} · {} of the light", Bounces(bounces), Share(light.into()));
            pill(ui, at - vec2(0.0, 48.0), picture, Colour::WHITE, text);
        }
        true
    }

    fn status(&self, _: &Specimen) -> Option<String> {
        let ray = self.ray.as_ref()?;
        let length = ray.length;
        let bounces = Bounces(ray.bounces);
        let what = match ray.surface {
            None => return Some(format!("The light runs out {length:.1} sides away, after {bounces}.")),
            Some(Surface::LIMIT) => {
                return Some(format!(
                    "The depth limit ends this ray {length:.1} sides away, after {bounces}."
                ));
            }
            Some(Surface::FLOOR) => "the floor",
            Some(Surface::CEILING) => "the ceiling",
            Some(Surface::MATTE) => "a matte wall",
            Some(Surface::PILLAR) => "a pillar",
            Some(Surface::ARCH) => "an arch",
            Some(surfaces::ORB) => "the orb",
            Some(surfaces::KEY) => "a key",
            Some(surfaces::GATE) => "the gate",
            Some(surfaces::PLAYER) => "you",
            Some(_) => "an object",
        };
        Some(format!("This pixel shows {what}, {length:.1} sides away, after {bounces}."))
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, specimen: &mut Specimen, cx: &mut Context) {
        let row = cx.graphics.finger;
        sentence(ui, list, 2.0, &self.status(specimen).unwrap_or_default());
        let tall = room - 4.0 * (row + GAP / 2.0) - 140.0;
        let panes = if tall > 260.0 {
            [(); 2].map(|()| list.row((tall / 2.0).min(240.0), GAP / 2.0))
        } else {
            list.row(140.0, GAP / 2.0).columns(GAP / 2.0)
        };
        let light = list.row(78.0, GAP);
        if let Some(ray) = self.ray.as_ref().filter(|_| ui.is_observed()) {
            for (pane, is_folded) in panes.into_iter().zip([false, true]) {
                plan(ui, pane, ray, specimen, is_folded);
            }
            light_left(ui, light, ray);
        }
        depth_slider(ui, list.row(row, GAP / 2.0), "Depth", &mut specimen.depth);
    }
}

struct Bounces(u32);

impl std::fmt::Display for Bounces {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} bounce{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

fn plan(ui: &mut Ui, mut pane: Rect, ray: &PixelRay, specimen: &Specimen, is_folded: bool) {
    let palette = ui.palette;
    ui.rounded(pane, 6.0, palette.backdrop);
    let name = if is_folded { "Folded, in the maze" } else { "Straight, unfolded" };
    ui.text_in(pane.cut_top(18.0).inset_by(6.0, 0.0), TextStyle::new(11.0, palette.text).bold(), name);
    let points = ray.legs.iter().flat_map(|leg| if is_folded { leg.folded } else { leg.unfolded });
    let mut map = Map::new(ui, pane.inset(2.0), MapView::around(points, pane.inset(13.0)));
    if is_folded {
        map.plain_cells(&specimen.maze);
        map.folded_ray(&ray.legs);
    } else {
        map.unfolded_ray(&ray.legs);
    }
    map.player(specimen.camera.position, specimen.camera.heading);
}

/// A bar for each bounce, in its colour on the plans.
fn light_left(ui: &mut Ui, mut rect: Rect, ray: &PixelRay) {
    let style = TextStyle::new(12.0, ui.palette.text);
    let small = TextStyle::new(10.0, ui.palette.muted).centred();
    let title = rect.cut_top(22.0);
    ui.text_in(title, style.bold(), "Light left at each bounce");
    ui.text_in(title, style.right(), format_args!("{} at the end", Share(ray.light.into())));
    let count = ray.bounces + 1;
    let width = (rect.w / count as f32).min(44.0);
    let labelled = (24.0 / width).ceil() as u32;
    for leg in ray.legs.chunk_by(|a, b| a.bounces == b.bounces).map(|legs| legs[0]) {
        let mut column = Rect { x: rect.x + leg.bounces as f32 * width, w: width, ..rect };
        let number = column.cut_bottom(14.0);
        let room = column.h - 12.0;
        let bar = column.cut_bottom((leg.light * room).max(1.0));
        ui.rect(bar.inset_by((width * 0.1).min(2.0), 0.0), bounce_colour(leg.bounces));
        if leg.bounces.is_multiple_of(labelled) {
            ui.text(number.centre(), small, leg.bounces);
            ui.text(
                column.cut_bottom(12.0).centre(),
                small.coloured(style.colour),
                format_args!("{:.0}", leg.light * 100.0),
            );
        }
    }
}
