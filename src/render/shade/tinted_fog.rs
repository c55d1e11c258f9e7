//! Colours the fog that is seen in a coloured mirror.
//!
//! A pixel starts as all fog, and each surface takes away the share that it displaces. A coloured mirror
//! takes away the channels that it lacks from all the fog behind it, and leaves the fog before it alone.
//! What lies beyond then displaces only the channels that are left.

use glam::Vec3A;

use maze::Tint;
use theme::CEILING_HEIGHT;

use super::columns::Columns;
use super::cull::Frustum;
use super::panel::OVERLAP;
use super::shader::Shader;
use crate::pane::tint_filter;
use crate::prepare::Attenuation;
use crate::simd::*;
use crate::view::BlockRanges;
use crate::walk::{RayEvent, SideHit};

impl Shader<'_> {
    /// Filters the fog behind a mirror, beyond which the sight lines carry only `tint`.
    #[inline(always)]
    pub(super) fn filter_fog<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        tint: Tint,
        hit: &SideHit,
        columns: &mut Columns,
    ) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let attenuation = &self.layer.attenuation;
        let path = &hit.path;
        let behind = attenuation.fog
            * attenuation.displaced(path.throughput, path.darkness, hit.depth[path.lanes.lowest()]);
        let change = behind * (tint_filter(tint) - tint_filter(path.tint));
        let change = Pixels::splat(simd, pixel(change, 0.0));

        // The mirror's rows are those between the last run of ceiling before it and the last of floor.
        let scale = view.scales(load(simd, &hit.depth));
        let top = view.rows_of(CEILING_HEIGHT, scale).at_least(load(simd, &hit.window) - OVERLAP);
        let bottom = view.rows_of(0.0, scale);
        let blocks = BlockRanges::between(path.lanes, top, bottom, frustum.blocks);
        let first = view.rows_below(top).to_array();
        let end = view.rows_below(bottom).to_array();
        for lane in blocks.lanes {
            for block in blocks.of(lane) {
                add_to_uncovered(change, block, first[lane]..end[lane], columns.block(lane, block));
            }
        }
    }

    /// The floor and the ceiling displace the fog alike in all channels, which keeps their loop short. So
    /// where they are seen in a coloured mirror, this first gives back what the mirror has taken already.
    /// `events` are those of one plane, in order.
    #[inline(always)]
    pub(super) fn restore_filtered_fog<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        events: &[usize],
        columns: &mut Columns,
    ) {
        let simd = frustum.top.simd;
        let rows = (frustum.view.blocks() * LANES) as i32;
        // Where each column's last run ended.
        let mut reached = [None; LANES];
        for &event in events {
            let (run, start) = match &frustum.packet.events[event] {
                RayEvent::Ceiling(run) => (run, 0),
                RayEvent::Floor(run) => (run, rows),
                _ => continue,
            };
            let taken = Vec3A::ONE - tint_filter(run.path.tint);
            let share = taken * Attenuation::displaced_in_clear_air(run.path.throughput, run.path.darkness);
            // Negative, as each row's fog is.
            let share = Pixels::splat(simd, pixel(-share, 0.0));
            for lane in run.path.lanes {
                let edge = run.edge[lane];
                let from = reached[lane].replace(edge).unwrap_or(start);
                if run.path.tint == Tint::WHITE {
                    continue;
                }
                let rows = from.min(edge)..from.max(edge);
                let first_block = (rows.start as usize / LANES).max(frustum.blocks.start);
                let end_block = (rows.end as usize).div_ceil(LANES).min(frustum.blocks.end);
                for block in first_block..end_block {
                    let fog = Pixels::load(simd, &self.layer.plane_rows[block].fog.0);
                    add_to_uncovered(fog * share, block, rows.clone(), columns.block(lane, block));
                }
            }
        }
    }
}

/// Adds light to those of some rows that lie in a block, as far as they are still uncovered. It covers nothing.
#[inline(always)]
fn add_to_uncovered<S: Isa>(light: Pixels<S>, block: usize, rows: std::ops::Range<i32>, pixels: &mut Block) {
    let simd = light.0.simd;
    let row = counting_from(simd, (block * LANES) as f32);
    let within = splat(simd, 1.0).only(row.simd_ge(rows.start as f32) & row.simd_lt(rows.end as f32));
    let held = Pixels::load(simd, &pixels.0);
    (held - light * Pixels::grey(within) * held.fourth()).store(&mut pixels.0);
}
