//! Names what each pixel of a column shows, from the same path that the colour frame is painted
//! from, with hard edges. The views that colour by bounce or by span are made from the names.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::paint::{Column, Painter, pillar_fan};
use super::path::{Ending, Kind, Path};
use super::scene::{CEILING_HEIGHT, Pass, Surface};
use super::simd::*;
use super::solid::Solids;
use super::stage::Item;
use super::texel::scatter;
use super::view::View;

/// A pixel of the surface pass.
pub fn encode(surface: Surface, bounces: u16) -> u32 {
    let [high, low] = bounces.to_be_bytes();
    u32::from_ne_bytes([surface.0, high, low, 255])
}

/// The surface's number and the bounces of a pixel of the surface pass.
pub fn decode(pixel: u32) -> (u8, u16) {
    let [surface, high, low, _] = pixel.to_ne_bytes();
    (surface, u16::from_be_bytes([high, low]))
}

/// The sRGB colour that stands for a count of bounces: blue for none, through green to yellow and red.
pub fn bounce_colour(bounces: u32) -> [u8; 3] {
    const RAMP: [[f32; 3]; 6] = [
        [48., 60., 150.],
        [30., 140., 200.],
        [50., 190., 140.],
        [220., 220., 70.],
        [240., 130., 50.],
        [250., 235., 235.],
    ];
    let position = ((bounces as f32 + 1.0).log2() * 0.75).min(4.999);
    let (from, to) = (Vec3::from(RAMP[position as usize]), Vec3::from(RAMP[position as usize + 1]));
    from.lerp(to, position.fract()).to_array().map(|channel| channel as u8)
}

#[inline(always)]
pub fn identify<S: Simd>(
    simd: S,
    painter: &Painter,
    x: usize,
    path: &Path,
    pass: Pass,
    column: &mut Column,
    pixels: &mut [u32],
) {
    let view = &painter.layer.view;
    let row = |height: f32, depth: f32| view.row(height, view.scale(depth));
    let rows = |top: f32, bottom: f32| {
        let [top, bottom] = [top, bottom].map(|row| index_within(row + 1.0, view.rows as f32));
        top.min(bottom)..bottom
    };
    let ending = if path.ending == Ending::Matte { Surface::MATTE } else { Surface::LIMIT };
    pixels.fill(encode(ending, path.mirrors.len() as u16));
    let mut top = row(0.0, path.depth);
    for bounces in (0..=path.mirrors.len()).rev() {
        let bottom = bounces.checked_sub(1).map_or(f32::MAX, |before| row(0.0, path.mirrors[before]));
        pixels[rows(top, bottom)].fill(encode(Surface::FLOOR, bounces as u16));
        top = bottom;
    }

    let outline = painter.theme.arch_outline();
    for event in path.events.iter().rev() {
        let under_ceiling = event.hidden_above.max(row(CEILING_HEIGHT, event.depth));
        let top = if event.kind == Kind::Shaft { under_ceiling } else { event.hidden_above };
        let mut fill = |surface: Surface, lowest: f32| {
            pixels[rows(top, row(lowest, event.depth))].fill(encode(surface, event.bounces))
        };
        match event.kind {
            Kind::Ceiling => fill(Surface::CEILING, CEILING_HEIGHT),
            Kind::Arch => fill(Surface::ARCH, outline.edge(event.across)),
            Kind::Shaft => fill(Surface::PILLAR, 0.0),
            Kind::Glass => {}
            Kind::Trim => {
                let look = painter.look;
                let (fan, shaft) = pillar_fan(path, event, painter.theme.shaft_radius());
                column.candidates.clear();
                look.trim_solids.select(
                    simd,
                    view,
                    &look.trim_shape,
                    fan,
                    (event.hidden_above, 0.0..shaft),
                    Surface::PILLAR,
                    &mut column.candidates,
                );
                name_solids(simd, view, &look.trim_solids, 0.0..shaft, event.bounces, column, pixels);
            }
            Kind::Contents => {
                let (stage, sighting) = (painter.stage, &painter.sightings[event.contents as usize]);
                column.candidates.clear();
                for item in
                    stage.contents(sighting.contents).into_iter().flat_map(|contents| stage.items(contents))
                {
                    if let Item::Prop { placement, shape, surface, seen } = item
                        && seen.after(event.bounces)
                    {
                        stage.solids.select(
                            simd,
                            view,
                            shape,
                            sighting.fan(placement, path.lean),
                            (event.hidden_above, event.cell_depths()),
                            *surface,
                            &mut column.candidates,
                        );
                    }
                }
                name_solids(simd, view, &stage.solids, event.cell_depths(), event.bounces, column, pixels);
            }
        }
    }
    for exhibit in painter.stage.exhibits.iter().filter(|exhibit| exhibit.span.contains(&x)) {
        let solids = &painter.stage.solids;
        painter.select_exhibit(simd, exhibit, path, column);
        name_solids(simd, view, solids, 0.0..f32::MAX, exhibit.is_mirrored().into(), column, pixels);
    }
    if pass != Pass::Surface {
        illustrate(view, path, pass, pixels);
    }
}

#[inline(always)]
fn name_solids<S: Simd>(
    simd: S,
    view: &View,
    solids: &Solids,
    depths: std::ops::Range<f32>,
    bounces: u16,
    column: &mut Column,
    pixels: &mut [u32],
) {
    for candidate in &column.candidates {
        column.depths[candidate.blocks.clone()].fill([depths.end; LANES]);
    }
    for candidate in &column.candidates {
        let approach = solids.part(candidate.part).approach(candidate.fan, candidate.depth, view.eye);
        for block in candidate.blocks.clone() {
            let slope = view.slopes(simd, block);
            let meeting = approach.meet(simd, slope, approach.station(simd, slope));
            let nearest = load(simd, &column.depths[block]);
            let in_cell = meeting.depth.simd_gt(depths.start) & meeting.depth.simd_lt(nearest);
            let shown =
                in_cell & meeting.inside.simd_gt(0.0) & slope.mul_add(meeting.depth, view.eye).simd_gt(0.0);
            shown.select(meeting.depth, nearest).store_array(&mut column.depths[block]);
            let name = encode(candidate.surface, bounces);
            let pixels = &mut pixels[block * LANES..][..LANES];
            shown.select(Words::splat(simd, name), Words::from_slice(simd, pixels)).store_slice(pixels);
        }
    }
}

/// Replaces names by colours, keeping each kind of surface a shade of its own.
fn illustrate(view: &View, path: &Path, pass: Pass, pixels: &mut [u32]) {
    let mut last = (0, [0; 3]);
    for (row, pixel) in pixels.iter_mut().enumerate() {
        let (surface, bounces) = decode(*pixel);
        let colour = if pass == Pass::Bounces {
            if last.0 != *pixel {
                last = (*pixel, bounce_colour(bounces.into()));
            }
            last.1
        } else {
            // A span is known by the floor or ceiling that the pixel's ray would reach in it.
            let slope = view.slope(row as f32);
            let depth = if slope < 0.0 { -view.eye } else { CEILING_HEIGHT - view.eye } / slope;
            let (_, (triangle, cell)) =
                path.spans[path.spans.partition_point(|span| span.0 < depth).min(path.spans.len() - 1)];
            let seed = [triangle.x, triangle.y, cell.col, cell.row]
                .into_iter()
                .fold(0u32, |seed, part| seed.wrapping_mul(977).wrapping_add(part as u32));
            [1, 2, 3]
                .map(|channel| (70.0 + 185.0 * scatter(seed.wrapping_mul(4).wrapping_add(channel))) as u8)
        };
        let shade: u32 = [90, 215, 150, 190, 120, 180].get(usize::from(surface)).copied().unwrap_or(256);
        let [red, green, blue] = colour.map(|channel| ((u32::from(channel) * shade) >> 8) as u8);
        *pixel = u32::from_ne_bytes([red, green, blue, 255]);
    }
}
