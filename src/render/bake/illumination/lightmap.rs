//! A coarse grid over one chart, which counts the light that lands on it.

use glam::{Vec2, Vec3A, Vec4};

use theme::CEILING_HEIGHT;

use crate::bake::art::Chart;

/// Patches a unit.
const DENSITY: f32 = 56.0;

/// The share of its chart's mean flux and area that every patch is given.
const PRIOR: f32 = 0.03;

/// Where each chart's patches lie in one list.
#[derive(Clone, Copy)]
pub struct Lightmap {
    start: usize,
    columns: usize,
    rows: usize,
    /// Rounds of blurring. Charts that catch few photons need more.
    smoothing: usize,
}

impl Lightmap {
    pub const CHARTS: [Chart; 6] =
        [Chart::Floor(0), Chart::Ceiling, Chart::Face, Chart::Soffit, Chart::Shaft, Chart::Wall];
    const ALL: [Lightmap; 6] = {
        let sizes = [
            (0.5, 0.3, 4),
            (0.5, 0.3, 8),
            (0.5, CEILING_HEIGHT, 5),
            (0.75, 0.0, 3),
            (0.0, CEILING_HEIGHT, 12),
            (0.0, CEILING_HEIGHT, 12),
        ];
        let mut all = [Lightmap { start: 0, columns: 0, rows: 0, smoothing: 0 }; 6];
        let mut index = 0;
        let mut start = 0;
        while index < all.len() {
            let (width, height, smoothing) = sizes[index];
            let (columns, rows) = ((width * DENSITY) as usize + 1, (height * DENSITY) as usize + 1);
            all[index] = Lightmap { start, columns, rows, smoothing };
            index = index + 1;
            start = start + columns * rows;
        }
        all
    };
    pub const PATCHES: usize = Self::ALL[5].start + Self::ALL[5].columns * Self::ALL[5].rows;

    #[inline]
    pub fn of(chart: Chart) -> &'static Lightmap {
        &Self::ALL[match chart {
            Chart::Floor(_) => 0,
            Chart::Ceiling => 1,
            Chart::Face => 2,
            Chart::Soffit => 3,
            Chart::Shaft => 4,
            Chart::Wall => 5,
        }]
    }

    #[inline]
    fn index(&self, column: usize, row: usize) -> usize {
        self.start + row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)
    }

    #[inline]
    pub fn patch(&self, point: Vec2) -> usize {
        self.index((point.x * DENSITY) as usize, (point.y * DENSITY) as usize)
    }

    /// Blurs flux and area alike, so that their ratio stays right where a surface ends within a patch.
    pub fn blur(&self, patches: &mut [Vec4]) {
        for step in [(1, 0), (0, 1)].repeat(self.smoothing) {
            let before = patches[self.start..][..self.columns * self.rows].to_vec();
            let at = |column: usize, row: usize| before[self.index(column, row) - self.start];
            for (column, row) in
                (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)))
            {
                let sides = at(column.saturating_sub(step.0), row.saturating_sub(step.1))
                    + at(column + step.0, row + step.1);
                patches[self.index(column, row)] = sides * 0.25 + at(column, row) * 0.5;
            }
        }
        // Where there is next to no area the ratio is all noise, and gives way to the chart's mean.
        let patches = &mut patches[self.start..][..self.columns * self.rows];
        let prior = patches.iter().sum::<Vec4>() * (PRIOR / patches.len() as f32);
        patches.iter_mut().for_each(|patch| *patch += prior);
    }

    /// The flux over the area at a point, filtered between patches.
    #[inline]
    pub fn irradiance(&self, patches: &[Vec4], point: Vec2) -> Vec3A {
        let place = (point * DENSITY - 0.5).max(Vec2::ZERO);
        let (column, row) = (place.x as usize, place.y as usize);
        let share = place - Vec2::new(column as f32, row as f32);
        let along =
            |row: usize| patches[self.index(column, row)].lerp(patches[self.index(column + 1, row)], share.x);
        let mean = along(row).lerp(along(row + 1), share.y);
        Vec3A::from_vec4(mean) / mean.w.max(f32::MIN_POSITIVE)
    }
}
