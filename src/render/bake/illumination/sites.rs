//! Points spread over what light can reach of each chart, each with the area that it stands for.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{Vec2, Vec3};

use theme::{ArchOutline, CEILING_HEIGHT};

use super::cell::{HEIGHT, MirroredCell, STEPS, Site};
use crate::bake::art::Chart;
use crate::bake::art::shapes::INRADIUS;
use crate::noise;

/// The distance between the points. It is less than the narrowest strip of light is wide.
const SPACING: f32 = 1.0 / 220.0;
const SQUARE: f32 = SPACING * SPACING;
/// The lines of points up the twelfth of a shaft that lies in a sixth of a cell.
const LINES_ON_SHAFT: f32 = 4.0;
const GOLDEN_RATIO: f32 = 0.618_034;

#[derive(Clone, Copy)]
pub struct Element {
    pub site: Site,
    pub area: f32,
}

pub fn spread_over(cell: &MirroredCell, chart: Chart) -> Vec<Element> {
    match chart {
        Chart::Floor(_) => {
            let clear = in_sixth().filter(|point| point.length() > cell.pillar(0.0).radius);
            clear.map(|point| square(chart, point, point.extend(0.0), Vec3::Z)).collect()
        }
        Chart::Ceiling => {
            let clear = in_sixth().filter(|point| point.y > cell.arch_depth);
            clear.map(|point| square(chart, point, point.extend(CEILING_HEIGHT), Vec3::NEG_Z)).collect()
        }
        Chart::Face => on_face(cell),
        Chart::Soffit => on_soffit(cell),
        Chart::Shaft => on_shaft(cell),
        Chart::Wall => on_wall(cell),
    }
}

fn square(chart: Chart, point: Vec2, position: Vec3, normal: Vec3) -> Element {
    Element { site: Site { chart, point, position, normal }, area: SQUARE }
}

/// Points of the plan, in the sixth of the cell by the first corner and the x axis.
fn in_sixth() -> impl Iterator<Item = Vec2> {
    jittered(Vec2::new(0.5, INRADIUS)).filter(|point| point.y < point.x / 3f32.sqrt())
}

fn on_face(cell: &MirroredCell) -> Vec<Element> {
    let outline = &cell.outline;
    let depth = cell.arch_depth;
    // Beside a pillar a face runs into the next arch, and shows only under that one's edge.
    let is_exposed = |point: &Vec2| {
        let on_next = Vec2::new(0.5, HEIGHT).rotate(Vec2::new(0.5 - point.x, -depth));
        on_next.y > depth || on_next.y > 0.0 && point.y < outline.edge(0.5 - on_next.x)
    };
    jittered(Vec2::new(0.5, CEILING_HEIGHT - outline.spring))
        .map(|point| Vec2::new(point.x, CEILING_HEIGHT - point.y))
        .filter(|point| is_exposed(point) && point.y > outline.edge(point.x))
        .map(|point| square(Chart::Face, point, Vec3::new(0.5 - point.x, depth, point.y), Vec3::Y))
        .collect()
}

fn on_soffit(cell: &MirroredCell) -> Vec<Element> {
    let depth = cell.arch_depth;
    // Steps crowd towards the springing, where the edge is steep.
    let on_edge = |step: usize| {
        let across = ArchOutline::HALF_SPAN * (step as f32 / STEPS as f32 * FRAC_PI_2).sin();
        Vec2::new(across, cell.outline.edge(across))
    };
    let strip = |step: usize| {
        let from = on_edge(step);
        let to = on_edge(step + 1);
        let middle = from.midpoint(to);
        let down = (to - from).normalize_or(Vec2::X);
        let site = Site {
            chart: Chart::Soffit,
            point: Vec2::X * (cell.outline.crown - middle.y),
            position: Vec3::new(0.5 - middle.x, depth * noise::hash(step as u32), middle.y),
            normal: Vec3::new(-down.y, 0.0, -down.x),
        };
        Element { site, area: from.distance(to) * depth }
    };
    (0..STEPS).map(strip).collect()
}

fn on_shaft(cell: &MirroredCell) -> Vec<Element> {
    let width = LINES_ON_SHAFT * SPACING;
    let element = |Vec2 { x, y: height }| {
        let share = x / width;
        let radius = cell.pillar(height).radius;
        let outward = Vec2::from_angle(share * FRAC_PI_6);
        let site = Site {
            chart: Chart::Shaft,
            point: Vec2::new(share * FRAC_PI_2 * radius, height),
            position: (outward * radius).extend(height),
            normal: outward.extend(0.0),
        };
        Element { site, area: radius * FRAC_PI_6 * SPACING / LINES_ON_SHAFT }
    };
    jittered(Vec2::new(width, cell.outline.spring)).map(element).collect()
}

/// One line of points up the middle, each of which stands for the open width at its height.
fn on_wall(cell: &MirroredCell) -> Vec<Element> {
    let element = |Vec2 { y: height, .. }| {
        let width = cell.half_opening(height).min(0.5 - cell.pillar(height).radius);
        let position = Vec3::new(0.5, 0.0, height);
        let site = Site { chart: Chart::Wall, point: Vec2::Y * height, position, normal: Vec3::Y };
        Element { site, area: width * SPACING }
    };
    jittered(Vec2::new(SPACING, cell.outline.crown)).map(element).collect()
}

/// One point in each square of a grid. A regular one would hit a strip along its whole length or miss it.
fn jittered(size: Vec2) -> impl Iterator<Item = Vec2> {
    let [columns, rows] = (size / SPACING).round().as_uvec2().to_array();
    (0..columns * rows).map(move |index| {
        let column = index % columns;
        let row = index / columns;
        let shift = Vec2::new(noise::hash(index), (column + row) as f32 * GOLDEN_RATIO).fract();
        (Vec2::new(column as f32, row as f32) + shift) * SPACING
    })
}
