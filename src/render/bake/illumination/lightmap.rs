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
    /// In the order of [`Lightmap::CHARTS`].
    const ALL: [Lightmap; 6] = {
        const NONE: Lightmap = Lightmap { start: 0, columns: 0, rows: 0, smoothing: 0 };
        const PLANE: Vec2 = Vec2::new(0.5, 0.3);
        // A size of zero is one patch: such a chart's light is taken to vary one way only.
        const UPRIGHT_LINE: Vec2 = Vec2::new(0.0, CEILING_HEIGHT);
        let floor = NONE.followed_by(PLANE, 4);
        let ceiling = floor.followed_by(PLANE, 8);
        let face = ceiling.followed_by(Vec2::new(0.5, CEILING_HEIGHT), 5);
        let soffit = face.followed_by(Vec2::new(0.75, 0.0), 3);
        let shaft = soffit.followed_by(UPRIGHT_LINE, 12);
        let wall = shaft.followed_by(UPRIGHT_LINE, 12);
        [floor, ceiling, face, soffit, shaft, wall]
    };
    pub const PATCHES: usize = Self::ALL[Self::ALL.len() - 1].end();

    const fn end(self) -> usize {
        self.start + self.columns * self.rows
    }

    const fn followed_by(self, size: Vec2, smoothing: usize) -> Lightmap {
        let columns = (size.x * DENSITY) as usize + 1;
        let rows = (size.y * DENSITY) as usize + 1;
        Lightmap { start: self.end(), columns, rows, smoothing }
    }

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
        for [right, down] in [[1, 0], [0, 1]].repeat(self.smoothing) {
            let before = patches[self.start..self.end()].to_vec();
            let at = |column: usize, row: usize| before[self.index(column, row) - self.start];
            for row in 0..self.rows {
                for column in 0..self.columns {
                    let previous = at(column.saturating_sub(right), row.saturating_sub(down));
                    let next = at(column + right, row + down);
                    patches[self.index(column, row)] = (previous + next) * 0.25 + at(column, row) * 0.5;
                }
            }
        }
        // Where there is next to no area the ratio is all noise, and gives way to the chart's mean.
        let patches = &mut patches[self.start..self.end()];
        let prior = patches.iter().sum::<Vec4>() * (PRIOR / patches.len() as f32);
        patches.iter_mut().for_each(|patch| *patch += prior);
    }

    /// The flux over the area at a point, filtered between patches.
    #[inline]
    pub fn irradiance(&self, patches: &[Vec4], point: Vec2) -> Vec3A {
        let place = (point * DENSITY - 0.5).max(Vec2::ZERO);
        let column = place.x as usize;
        let row = place.y as usize;
        let share = place - Vec2::new(column as f32, row as f32);
        let along =
            |row: usize| patches[self.index(column, row)].lerp(patches[self.index(column + 1, row)], share.x);
        let mean = along(row).lerp(along(row + 1), share.y);
        Vec3A::from_vec4(mean) / mean.w.max(f32::MIN_POSITIVE)
    }
}
