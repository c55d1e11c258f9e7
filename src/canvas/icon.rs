//! Line icons, described on a grid of 24 and rasterised by tiny-skia at the size in use.

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Stroke, Transform};

/// The side of the grid, and the width of a line on it.
const GRID: f32 = 24.0;
const LINE_WIDTH: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Map,
    Hint,
    Torch,
    Turbo,
    Key,
    Gate,
    Pause,
    Play,
    Step,
    Skip,
    Replay,
    Left,
    Right,
    Up,
    Down,
    Chart,
    Plus,
    Minus,
    Expand,
    Check,
    Close,
    Warning,
    Undo,
    Unfold,
    Stopwatch,
    Shield,
    Eye,
    Beam,
    Swing,
    Lift,
    Hang,
}

type Polylines = &'static [&'static [(u8, u8)]];

impl Icon {
    /// The icon's lines, and its circles as centre and radius.
    #[rustfmt::skip]
    fn drawing(self) -> (Polylines, &'static [(u8, u8, u8)]) {
        match self {
            Icon::Map => (&[&[(3, 6), (9, 4), (15, 6), (21, 4), (21, 18), (15, 20), (9, 18), (3, 20), (3, 6)], &[(9, 4), (9, 18)], &[(15, 6), (15, 20)]], &[]),
            Icon::Hint => (&[&[(9, 15), (9, 18), (15, 18), (15, 15)], &[(10, 21), (14, 21)]], &[(12, 9, 6)]),
            Icon::Torch => (&[&[(7, 9), (12, 6), (17, 9), (16, 21), (8, 21), (7, 9), (17, 9)], &[(12, 14), (12, 17)]], &[(12, 4, 2)]),
            Icon::Turbo => (&[&[(14, 2), (5, 14), (11, 14), (10, 22), (19, 10), (13, 10), (14, 2)]], &[]),
            Icon::Key => (&[&[(11, 12), (22, 12), (22, 16)], &[(18, 12), (18, 15)]], &[(6, 12, 4)]),
            Icon::Gate => (&[&[(5, 21), (5, 8), (8, 4), (12, 3), (16, 4), (19, 8), (19, 21), (5, 21)], &[(10, 4), (10, 21)], &[(14, 4), (14, 21)]], &[]),
            Icon::Pause => (&[&[(8, 5), (8, 19)], &[(16, 5), (16, 19)]], &[]),
            Icon::Play => (&[&[(8, 5), (19, 12), (8, 19), (8, 5)]], &[]),
            Icon::Step => (&[&[(6, 5), (15, 12), (6, 19), (6, 5)], &[(19, 5), (19, 19)]], &[]),
            Icon::Skip => (&[&[(3, 6), (11, 12), (3, 18), (3, 6)], &[(13, 6), (21, 12), (13, 18), (13, 6)]], &[]),
            Icon::Replay => (&[&[(4, 4), (4, 9), (9, 9)], &[(4, 9), (8, 5), (12, 4), (16, 5), (19, 8), (20, 12), (19, 16), (16, 19), (12, 20), (8, 19), (5, 16)]], &[]),
            Icon::Left => (&[&[(15, 5), (8, 12), (15, 19)]], &[]),
            Icon::Right => (&[&[(9, 5), (16, 12), (9, 19)]], &[]),
            Icon::Up => (&[&[(5, 15), (12, 8), (19, 15)]], &[]),
            Icon::Down => (&[&[(5, 9), (12, 16), (19, 9)]], &[]),
            Icon::Chart => (&[&[(3, 3), (3, 21), (21, 21)], &[(7, 17), (11, 10), (15, 7), (21, 6)]], &[]),
            Icon::Plus => (&[&[(12, 5), (12, 19)], &[(5, 12), (19, 12)]], &[]),
            Icon::Minus => (&[&[(5, 12), (19, 12)]], &[]),
            Icon::Expand => (&[&[(14, 4), (20, 4), (20, 10)], &[(10, 20), (4, 20), (4, 14)], &[(20, 4), (14, 10)], &[(4, 20), (10, 14)]], &[]),
            Icon::Check => (&[&[(4, 13), (10, 18), (20, 6)]], &[]),
            Icon::Close => (&[&[(6, 6), (18, 18)], &[(18, 6), (6, 18)]], &[]),
            Icon::Warning => (&[&[(12, 3), (22, 21), (2, 21), (12, 3)], &[(12, 10), (12, 14)], &[(12, 17), (12, 18)]], &[]),
            Icon::Undo => (&[&[(9, 4), (4, 9), (9, 14)], &[(4, 9), (16, 9), (19, 11), (20, 14), (19, 17), (16, 19), (11, 19)]], &[]),
            Icon::Unfold => (&[&[(2, 18), (8, 6), (14, 18), (2, 18)], &[(8, 6), (21, 6), (14, 18)]], &[]),
            Icon::Stopwatch => (&[&[(9, 2), (15, 2)], &[(12, 14), (15, 10)]], &[(12, 14, 8)]),
            Icon::Shield => (&[&[(12, 2), (20, 5), (20, 12), (17, 18), (12, 22), (7, 18), (4, 12), (4, 5), (12, 2)]], &[]),
            Icon::Eye => (&[&[(1, 12), (6, 7), (12, 5), (18, 7), (23, 12), (18, 17), (12, 19), (6, 17), (1, 12)]], &[(12, 12, 3)]),
            Icon::Beam => (&[&[(2, 20), (10, 5), (17, 15)], &[(5, 3), (15, 3)]], &[(19, 18, 3)]),
            Icon::Lift => (&[&[(6, 22), (6, 11), (18, 11), (18, 22), (6, 22)], &[(8, 6), (12, 2), (16, 6)]], &[]),
            Icon::Hang => (&[&[(6, 22), (6, 11), (18, 11), (18, 22), (6, 22)], &[(6, 11), (12, 4), (18, 11)]], &[(12, 3, 1)]),
            Icon::Swing => (&[&[(5, 20), (5, 4)], &[(5, 20), (19, 14)], &[(10, 4), (14, 6), (17, 10)], &[(13, 10), (17, 10), (18, 6)]], &[(5, 20, 1)]),
        }
    }

    pub(super) fn mask(self, size: u32) -> Mask {
        let (strokes, circles) = self.drawing();
        let mut path = PathBuilder::new();
        for stroke in strokes {
            path.move_to(stroke[0].0.into(), stroke[0].1.into());
            stroke[1..].iter().for_each(|&(x, y)| path.line_to(x.into(), y.into()));
        }
        circles.iter().for_each(|&(x, y, radius)| path.push_circle(x.into(), y.into(), radius.into()));
        let scale = size as f32 / GRID;
        let pen = Stroke {
            width: LINE_WIDTH,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let mut mask = Mask::new(size, size).expect("an icon is at least a pixel wide");
        if let Some(outline) = path.finish().and_then(|path| path.stroke(&pen, scale)) {
            mask.fill_path(&outline, FillRule::Winding, true, Transform::from_scale(scale, scale));
        }
        mask
    }
}
