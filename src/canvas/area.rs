//! The pixels that a shape may touch.

use std::ops::Range;

/// A rectangle of whole pixels.
#[derive(Clone, Debug, Default)]
pub(super) struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Area {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    #[inline]
    pub fn intersect(&self, other: &Area) -> Area {
        let overlap = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        Area { columns: overlap(&self.columns, &other.columns), rows: overlap(&self.rows, &other.rows) }
    }
}
