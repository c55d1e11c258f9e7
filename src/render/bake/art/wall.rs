//! A matte wall. Its pattern repeats across it, so one narrow picture stays sharp from close up.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use theme::{Pattern, Theme};

use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

/// The width after which the pattern comes again.
pub const PERIOD: f32 = 0.2;
/// A wall's light, as a share of its mean across, falls from the first by the second times the square of the
/// distance from its middle.
pub const IN_THE_MIDDLE: f32 = 1.0 + DARKER_AT_THE_ENDS / 12.0;
pub const DARKER_AT_THE_ENDS: f32 = 1.8;

/// The Moorish wall's dado, and the frieze over it.
const TILED_HEIGHT: f32 = 0.66;
const FRIEZE_HEIGHT: f32 = 0.07;

pub fn finish(theme: &Theme, lighting: &Lighting, point: Vec2) -> Finish {
    let point = Vec2::new(repeat(point.x, PERIOD), point.y);
    let colour = theme.wall.matte.0;
    let trim = theme.arch.colours.map(|colour| colour.0);
    let finish = match theme.wall.pattern.unwrap_or(theme.arch.pattern) {
        Pattern::Moorish => moorish(point, colour, trim),
        Pattern::Lanterns => paper_screen(point, colour, theme.pillar.colours[0].0),
        Pattern::Neon => neon(point, colour, theme.floor.colours[3].0),
        Pattern::Crystal => crystal(point, colour, trim),
    };
    finish.powered_by(lighting.strip)
}

/// Carved plaster over a dado of cut tiles, with a frieze between.
fn moorish(point: Vec2, plaster: Vec3, trim: [Vec3; 4]) -> Finish {
    if point.y < TILED_HEIGHT {
        return cut_tiles(point, trim);
    }
    let plaster = Finish::matte(plaster * (0.88 + 0.24 * clouds(point * 160.0)));
    if point.y < TILED_HEIGHT + FRIEZE_HEIGHT {
        frieze(point, plaster, trim)
    } else {
        carving(point, plaster, trim)
    }
}

/// Nested eight-pointed stars, with small ones between them, over a marble skirting.
fn cut_tiles(point: Vec2, [white, red, green, gold]: [Vec3; 4]) -> Finish {
    const SKIRTING: f32 = 0.06;
    const LOWEST_STAR: f32 = 0.16;
    let from_large = Vec2::new(point.x, repeat(point.y - LOWEST_STAR, PERIOD));
    let from_small = Vec2::splat(PERIOD / 2.0) - from_large;
    let stones = [
        (star(from_large, 8, 0.1, PI / 4.0), green * 1.5),
        (star(Vec2::from_angle(PI / 8.0).rotate(from_large), 8, 0.066, PI / 7.0), white),
        (star(from_large, 8, 0.033, PI / 4.0), red),
        (star(from_small, 8, 0.04, PI / 8.0), gold),
    ];
    let lay = |under: Vec3, &(distance, stone): &(f32, Vec3)| {
        under
            .lerp(stone, inside(distance))
            .lerp(white * 0.1, line(distance, 0.0036))
            .lerp(white, line(distance, 0.0022))
    };
    let glaze = 0.75 + 0.45 * clouds(point * 45.0);
    Finish::matte(stones.iter().fold(green * 0.25, lay) * glaze)
        .under(Finish::matte(green * 0.3 * marble(point)), inside(point.y - SKIRTING))
        .moulded(Finish::metal(gold), point.y - SKIRTING, 0.006)
        .moulded(Finish::metal(gold), TILED_HEIGHT - 0.008 - point.y, 0.008)
}

/// A row of stepped battlements.
fn frieze(point: Vec2, plaster: Finish, [_, _, green, _]: [Vec3; 4]) -> Finish {
    const PITCH: f32 = 0.05;
    const TREAD: f32 = 0.00625;
    const RISER: f32 = 0.014;
    const PEAK: f32 = 0.058;
    const MOULDING: f32 = 0.066;
    let above_steps = (repeat(point.x, PITCH) / TREAD).floor() * RISER + point.y - TILED_HEIGHT - PEAK;
    plaster.under(Finish::matte(green), inside(above_steps)).moulded(
        plaster,
        point.y - TILED_HEIGHT - MOULDING,
        0.004,
    )
}

/// A net of lobed lozenges, with a palmette carved in each. Its relief is shaded as if lit from above.
fn carving(point: Vec2, plaster: Finish, [_, red, green, gold]: [Vec3; 4]) -> Finish {
    const STEP: f32 = 0.0008;
    const SHADOW_LENGTH: f32 = 0.005;
    const RELIEF: f32 = 0.0035;
    let carved = Carving::at(point);
    // The relief needs its slope, and the ground what overhangs it.
    let is_relief = carved.height > 0.0;
    let above = Carving::at(point + Vec2::Y * if is_relief { STEP } else { SHADOW_LENGTH }).height;
    let facing_up = ((carved.height - above) * RELIEF / STEP).clamp(-1.0, 1.0);
    let ground = Finish::matte(if carved.is_left { red * 0.55 } else { green * 0.8 });
    ground
        .shaded(1.0 - 0.7 * above)
        .under(
            plaster.shaded(0.55 + 0.4 * carved.height + 0.4 * facing_up),
            smooth_step(0.0, 0.3, carved.height),
        )
        .moulded(Finish::metal(gold), carved.to_boss, 0.0055)
}

struct Carving {
    /// From 0, the ground, to 1.
    height: f32,
    /// The two kinds of lozenge take turns.
    is_left: bool,
    to_boss: f32,
}

impl Carving {
    fn at(point: Vec2) -> Carving {
        const LOZENGE_HEIGHT: f32 = 0.24;
        /// The way that each leaf of one half points.
        const LEAVES: [Vec2; 4] =
            [Vec2::Y, Vec2::new(0.531, 0.847), Vec2::new(0.9, 0.436), Vec2::new(0.994, -0.109)];
        let rounded =
            |distance: f32, half_width: f32| (1.0 - (distance / half_width).powi(2)).max(0.0).sqrt();
        let rise = (point.y - TILED_HEIGHT - FRIEZE_HEIGHT) / LOZENGE_HEIGHT;
        let turn = Vec2::from_angle(2.0 * PI * rise);
        let thrice = turn.rotate(turn).rotate(turn);
        let weave = 1.0 + turn.x * 0.86 + thrice.x * 0.1;
        let slope = turn.y * 0.86 + thrice.y * 0.3;
        let rib = (point.x - PERIOD / 4.0 * weave)
            / Vec2::new(1.0, slope * PI * PERIOD / (2.0 * LOZENGE_HEIGHT)).length();
        let is_left = rib < 0.0;
        let level = rise + 0.5 * f32::from(!is_left);
        let across = if is_left { point.x } else { PERIOD / 2.0 - point.x };
        // From the foot of the palmette, whose leaves fan out and swell towards their tips.
        let place = Vec2::new(across, (level - level.round()) * LOZENGE_HEIGHT + 0.022);
        let leaf = |index: u8| {
            let along = LEAVES[usize::from(index)];
            let length = 0.072 - 0.0115 * f32::from(index);
            let share = (place.dot(along) / length).clamp(0.1, 1.0);
            rounded(place.distance(along * length * share), 0.0015 + 0.0075 * share)
        };
        let stem = rounded(segment(place, Vec2::ZERO, Vec2::Y * -0.032), 0.003);
        let fillets = rounded(rib.abs() - 0.0052, 0.0056);
        let height = (0..LEAVES.len() as u8).map(leaf).fold(stem, f32::max).max(fillets);
        Carving { height, is_left, to_boss: place.length() }
    }
}

/// Buttoned velvet over a ribbed dado, with a zigzag of light between.
fn neon(point: Vec2, velvet: Vec3, light: Vec3) -> Finish {
    const DADO: f32 = 0.5;
    let lozenge = Vec2::new(point.x / PERIOD + point.y / 0.3, point.x / PERIOD - point.y / 0.3);
    let to_seams = lozenge.map(|along| repeat(along, 1.0));
    let cushion = ((PI * to_seams.x).sin() * (PI * to_seams.y).sin()).sqrt();
    // Each cushion is brighter on the side that faces up.
    let facing_up = (2.0 * PI * lozenge.y).sin() - (2.0 * PI * lozenge.x).sin();
    let nap = (0.12 + cushion * (1.2 + 0.4 * facing_up)) * (0.9 + 0.2 * clouds(point * 200.0));
    let chrome = Finish::metal(Vec3::splat(0.5));
    let ribs = Finish::matte(velvet * 0.5 * bead(repeat(point.x, 0.04) / 0.02));
    let zigzag = (point.y - DADO + 0.025 - repeat(point.x, 0.1)) * 0.707;
    Finish::matte(velvet * nap)
        .under(
            Finish::matte(light).glowing(light.lerp(Vec3::ONE, 0.3) * 0.5),
            inside(to_seams.length() * 0.16 - 0.006),
        )
        .under(ribs, inside(point.y - DADO))
        .under(Finish::matte(velvet * 0.15), line(point.y - DADO, 0.05))
        .moulded(chrome, (point.y - DADO).abs() - 0.05, 0.006)
        .glowing(light * (0.5 * line(zigzag, 0.003) + 0.02 * falloff(zigzag, 0.015)))
}

/// Lancets of leaded glass between ribs of stone, over a row of quatrefoils.
fn crystal(point: Vec2, marble_colour: Vec3, [rib, deep, pale, accent]: [Vec3; 4]) -> Finish {
    const SILL: f32 = 0.42;
    let stone = Finish::matte(rib * 0.55);
    let window = lancet(point - Vec2::Y * 1.27, 0.068).max(SILL + 0.04 - point.y);
    let skewed = diamond_grid(point) / 0.045;
    let chance = hash(skewed.x.floor(), skewed.y.floor());
    let glass = if chance > 0.9 { accent } else { deep.lerp(pale, 0.6 * chance.powi(3)) };
    let lead = line(repeat(skewed.x, 1.0).min(repeat(skewed.y, 1.0)) * 0.04, 0.0014);
    let pane = Finish::matte(glass * 0.3)
        .glowing(glass * 0.05 * (0.3 + point.y) * (0.6 + 0.8 * clouds(point * 60.0)));
    let quatrefoil =
        [0.25, 1.4].map(|height| (wedge(point - Vec2::Y * height, 4) - Vec2::X * 0.034).length() - 0.034);
    let quatrefoil = quatrefoil[0].min(quatrefoil[1]);
    Finish::matte(marble_colour * marble(point * 1.5))
        .under(pane.under(Finish::matte(rib * 0.05), lead), inside(window))
        .moulded(stone, window, 0.007)
        .under(Finish::matte(deep * 0.4), inside(quatrefoil))
        .moulded(stone, quatrefoil, 0.005)
        .moulded(stone, point.x - PERIOD / 2.0, 0.009)
        .moulded(stone, SILL - point.y, 0.014)
        .moulded(stone, 0.05 - point.y, 0.02)
}

/// Paper on a grid of lacquered slats, over a panel. It glows most where the lanterns hang nearest.
fn paper_screen(point: Vec2, paper: Vec3, lacquer: Vec3) -> Finish {
    const PANEL: f32 = 0.3;
    const TOP_RAIL: f32 = 1.88;
    const RAIL: f32 = 0.016;
    const SLAT: f32 = 0.004;
    const SLAT_SPACING: f32 = 0.26;
    const BRIGHTEST_AT: f32 = 1.5;
    const GLOW_REACH: f32 = 0.55;
    const GLOW: f32 = 0.075;
    let fibres = 0.85 + 0.3 * clouds(point * Vec2::new(90.0, 35.0));
    let glow = GLOW * falloff(point.y - BRIGHTEST_AT, GLOW_REACH);
    let wood = Finish::matte(lacquer * (0.8 + 0.4 * clouds(point * Vec2::new(150.0, 8.0))));
    Finish::matte(paper * 0.4 * fibres)
        .glowing(paper * glow * fibres)
        .under(wood, inside(point.y - PANEL))
        .moulded(wood, repeat(point.y - PANEL, SLAT_SPACING), SLAT)
        .moulded(wood, point.x - PERIOD / 2.0, SLAT)
        .moulded(wood, PANEL - point.y, RAIL)
        .moulded(wood, TOP_RAIL - point.y, RAIL)
}
