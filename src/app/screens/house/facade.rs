//! The picture of the House: a floor for each chapter and a window for each room, over a pool that
//! mirrors it. A room's window is lit once it is cleared, and the lantern on the roof by the last room.

use glam::{Vec2, vec2};

use canvas::{Colour, Icon, Rect};
use game::house::campaign::{is_side_room, place_of};
use game::progress::Standing;
use render::noise::hash;
use ui::{Palette, Ui};

const SKY_ABOVE: Colour = Colour::hex(0x070a1c);
const SKY_BELOW: Colour = Colour::hex(0x3a2a58);
const POOL_FAR: Colour = Colour::hex(0x1c1a3c);
const POOL_NEAR: Colour = Colour::hex(0x05060f);
const WALL_LIT: Colour = Colour::hex(0x2b2d4d);
const WALL_SHADED: Colour = Colour::hex(0x1c1d36);
const STONE: Colour = Colour::hex(0x5d5a82);
const ROOF_LIT: Colour = Colour::hex(0x2c4a63);
const ROOF_SHADED: Colour = Colour::hex(0x21384e);
const TREES: Colour = Colour::hex(0x14132c);
const UNLIT: Colour = Colour::hex(0x0c0e1e);
const MOONLIT: Colour = Colour::hex(0x2f4670);
/// The light in the windows of each floor.
const LAMPLIGHT: [u32; 6] = [0xffcf70, 0xbfe6ff, 0xff9fc8, 0x9ff0d0, 0xffa95e, 0xc9b2ff];
const SEAMS: u32 = 24;
const STARS: u32 = 90;
/// In floors.
const ROOF_HEIGHT: f32 = 1.75;
const POOL_HEIGHT: f32 = 0.75;
/// The pool shortens what it mirrors to this share.
const FORESHORTENING: f32 = 0.3;

/// Where everything lies. Rooms follow in the order of play, along each floor from the ground up.
#[derive(Clone, Copy, Debug)]
pub struct Facade {
    body: Rect,
    floors: u32,
    per_floor: u32,
}

impl Facade {
    /// The largest house that fits, with its pool. To keep each room's bay `least_bay` across and high,
    /// first the pool and then the roof are let out of `room`.
    pub fn within(room: Rect, floors: u32, per_floor: u32, least_bay: f32) -> Facade {
        let tall = floors as f32 + ROOF_HEIGHT + POOL_HEIGHT;
        let across = per_floor as f32;
        let floor = (room.h / tall).min(room.w / (across * 0.74)).max(least_bay);
        let width = (floor * 0.95 * across).min(room.w * 0.94).max(least_bay * across);
        let whole = room.centred(width, floor * tall);
        let height = floor * floors as f32;
        let top = (whole.y + floor * ROOF_HEIGHT).min(room.bottom() - height);
        Facade { body: Rect::new(whole.x, top, whole.w, height), floors, per_floor }
    }

    fn floor_height(self) -> f32 {
        self.body.h / self.floors as f32
    }

    fn floor_of(self, number: u32) -> u32 {
        place_of(number) as u32 / self.per_floor
    }

    /// The part of the wall that belongs to a room.
    pub fn bay(self, number: u32) -> Rect {
        let width = self.body.w / self.per_floor as f32;
        let height = self.floor_height();
        let floor = self.floor_of(number);
        let column = (place_of(number) as u32 % self.per_floor) as f32;
        Rect::new(
            self.body.x + column * width,
            self.body.bottom() - (floor + 1) as f32 * height,
            width,
            height,
        )
    }

    /// The middle of the tower's window.
    pub fn lantern(self) -> Vec2 {
        self.tower().at(0.5, 0.45)
    }

    fn tower(self) -> Rect {
        let height = self.floor_height();
        Rect::around(
            self.body.at(0.5, 0.0) - Vec2::Y * height / 2.0,
            self.body.w / self.per_floor as f32,
            height,
        )
    }

    /// The sky and the pool.
    pub fn draw_night(self, ui: &mut Ui) {
        let mut sky = ui.bounds();
        let body = self.body;
        let floor = self.floor_height();
        let pool = sky.cut_bottom((sky.h - body.bottom()).max(0.0));
        ui.gradient_down(sky, SKY_ABOVE, SKY_BELOW);
        ui.gradient_down(pool, POOL_FAR, POOL_NEAR);
        for star in 0..STARS {
            let [across, down, size] = [1, 2, 3].map(|draw| hash(star * 3 + draw));
            ui.circle(
                sky.at(across, down * 0.85),
                0.6 + 0.8 * size * size,
                Colour::WHITE.alpha(0.8 - 0.7 * down),
            );
        }
        for tree in 0..(sky.w / (floor * 0.3)).min(200.0) as u32 + 2 {
            let foot = vec2(tree as f32 * floor * 0.3, pool.y);
            let height = floor * (0.35 + 0.9 * hash(tree + 900).powi(2));
            for (up, colour) in [(-height, TREES), (height * FORESHORTENING, POOL_NEAR.alpha(0.5))] {
                ui.polygon(
                    [foot - Vec2::X * floor * 0.26, foot + Vec2::Y * up, foot + Vec2::X * floor * 0.26],
                    colour,
                );
            }
        }
        let moon = vec2(body.at(0.13, 0.0).x, body.y - floor * 1.3);
        ui.glow(moon, floor * 1.1, Colour::hex(0xbcd0ff).alpha(0.35));
        ui.circle(moon, floor * 0.24, Colour::hex(0xe9eeff));
    }

    /// `glow`, from 0 to 1, is that of the lantern.
    pub fn draw_masonry(self, ui: &mut Ui, glow: f32) {
        let body = self.body;
        let floor = self.floor_height();
        let eaves = body.inset_by(-floor * 0.1, 0.0);
        let ridge = |across: f32| eaves.at(across, 0.0) - Vec2::Y * floor * 0.55;
        ui.polygon([eaves.at(0.0, 0.0), ridge(0.09), ridge(0.91), eaves.at(1.0, 0.0)], ROOF_SHADED);
        for seam in (1..SEAMS).map(|seam| seam as f32 / SEAMS as f32) {
            ui.line(eaves.at(seam, 0.0), ridge(0.09 + 0.82 * seam), 1.0, ROOF_LIT);
        }
        for chimney in [0.2, 0.8].map(|across| ridge(across) - Vec2::Y * floor * 0.08) {
            ui.rect(Rect::around(chimney, floor * 0.2, floor * 0.4), WALL_LIT);
            ui.rect(Rect::around(chimney - Vec2::Y * floor * 0.2, floor * 0.28, floor * 0.06), STONE);
        }
        ui.line(ridge(0.09), ridge(0.91), floor * 0.025, STONE);
        let tower = self.tower();
        let tip = tower.at(0.5, 0.0) - Vec2::Y * floor * 0.62;
        ui.polygon([tower.at(-0.08, 0.0), tip, tower.at(1.08, 0.0)], ROOF_LIT);
        ui.polygon([tower.at(0.5, 0.0), tip, tower.at(1.08, 0.0)], ROOF_SHADED);
        ui.circle(tip, floor * 0.04, Palette::DARK.accent);
        ui.gradient_down(tower, WALL_LIT.mix(STONE, 0.2), WALL_LIT);
        ui.gradient_down(body, WALL_LIT, WALL_SHADED);
        ui.gradient_down(
            Rect { y: body.bottom(), h: body.h * FORESHORTENING, ..body },
            WALL_SHADED,
            WALL_SHADED.alpha(0.0),
        );
        for column in 0..=self.per_floor {
            let middle = body.at(column as f32 / self.per_floor as f32, 0.5);
            ui.rect(Rect::around(middle, floor * 0.07, body.h), STONE.alpha(0.4));
        }
        for level in 0..=self.floors {
            let middle = body.at(0.5, level as f32 / self.floors as f32);
            ui.rounded(Rect::around(middle, eaves.w, floor * 0.055), 2.0, STONE);
        }
        ui.rounded(Rect::around(tower.at(0.5, 0.0), tower.w * 1.2, floor * 0.055), 2.0, STONE);

        let middle = self.lantern();
        let radius = tower.w.min(floor) * 0.32;
        let light = Colour::hex(0xfff3c4);
        ui.glow(middle, floor * 1.5, light.alpha(0.7 * glow));
        ui.circle(middle, radius + 2.0, STONE);
        ui.circle(middle, radius, UNLIT.mix(light, glow));
        for spoke in [0.0_f32, 60.0, 120.0].map(|angle| Vec2::from_angle(angle.to_radians()) * radius) {
            ui.line(middle - spoke, middle + spoke, 1.5, STONE);
        }
    }

    /// `glow`, from 0 to 1, is how far a cleared room's lamp has come up.
    pub fn draw_window(self, ui: &mut Ui, number: u32, standing: Standing, glow: f32, is_chosen: bool) {
        let bay = self.bay(number);
        let accent = Palette::DARK.accent;
        let width = (bay.w * 0.58).min(bay.h * 0.5);
        // A side room has a small window.
        let size = if is_side_room(number) { 0.62 } else { 1.0 };
        let pane = Rect::around(bay.at(0.5, 0.45), width * size, bay.h * 0.62 * size);
        let lamplight = Colour::hex(LAMPLIGHT[self.floor_of(number) as usize % LAMPLIGHT.len()]);
        let (glass, ink, glow) = match standing {
            Standing::Locked => (UNLIT, STONE, 0.0),
            Standing::Open | Standing::Skipped => (MOONLIT, Palette::DARK.text, 0.0),
            Standing::Cleared(_) => (MOONLIT.mix(lamplight, glow), UNLIT, glow),
        };
        ui.glow(pane.centre(), bay.h * 0.75, lamplight.alpha(0.55 * glow));
        if is_chosen {
            arch(ui, pane.inset(-6.0), Colour::WHITE);
            arch(ui, pane.inset(-4.0), WALL_SHADED);
        }
        arch(ui, pane.inset(-2.0), if standing == Standing::Open { accent } else { STONE });
        arch(ui, pane, glass);
        let sheen = [(0.0, 0.72), (1.0, 0.36), (1.0, 0.52), (0.0, 0.88)].map(|(x, y)| pane.at(x, y));
        ui.polygon(sheen, Colour::WHITE.alpha(0.05 + 0.2 * glow));
        for [from, to] in [[(0.5, 0.0), (0.5, 1.0)], [(0.0, 0.42), (1.0, 0.42)]] {
            ui.line(pane.at(from.0, from.1), pane.at(to.0, to.1), 1.2, ink.alpha(0.55));
        }

        let sill = bay.at(0.5, 0.875);
        let pip = (bay.h * 0.045).max(2.0);
        match standing {
            Standing::Cleared(medals) => {
                for (place, count) in [-1.0, 0.0, 1.0].into_iter().zip(1..) {
                    let at = sill + Vec2::X * place * pip * 3.0;
                    if medals.count() >= count {
                        ui.circle(at, pip, accent)
                    } else {
                        ui.ring(at, pip - 0.5, 1.0, STONE)
                    }
                }
            }
            Standing::Skipped => ui.icon(Icon::Skip, sill, (pip * 4.0).round(), Palette::DARK.muted),
            Standing::Locked | Standing::Open => {}
        }
        self.draw_ripples(ui, number, pane, lamplight.alpha(glow));
    }

    /// A lit window's image in the pool.
    fn draw_ripples(self, ui: &mut Ui, number: u32, pane: Rect, colour: Colour) {
        let water = self.body.bottom();
        let fading = 0.5 / (1.0 + self.floor_of(number) as f32);
        for ripple in 0..4 {
            let source = pane.at(0.5, ripple as f32 / 3.0);
            let [sway, length] = [1, 2].map(|draw| hash(number * 16 + ripple * 2 + draw));
            let at =
                vec2(source.x + (sway - 0.5) * pane.w * 0.4, water + (water - source.y) * FORESHORTENING);
            ui.rounded(
                Rect::around(at, pane.w * (0.7 + 0.6 * length), pane.h * 0.05 + 1.0),
                2.0,
                colour.alpha(fading),
            );
        }
    }
}

/// A round-headed shape, in an opaque colour.
fn arch(ui: &mut Ui, mut rect: Rect, colour: Colour) {
    ui.rounded(rect, rect.w / 2.0, colour);
    ui.rect(rect.cut_bottom(rect.h / 2.0), colour);
}
