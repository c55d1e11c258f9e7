//! Fits a maze with panels, hinges and doors, and moves them. A side holds one of them at most.

use glam::DVec2;

use crate::fittings::CellFittings;
use crate::lattice::{Cell, Side};
use crate::{Door, Hinge, LoosePane, MAX_PIECES, Maze, Panel, Presence, Tint, Wall};

impl Maze {
    #[inline]
    fn fittings_of(&self, cell: Cell) -> CellFittings {
        self.index(cell).and_then(|index| self.fittings.cells.get(index)).copied().unwrap_or_default()
    }

    fn refit(&mut self, cell: Cell, change: impl FnOnce(&mut CellFittings)) {
        let before = self.fittings_of(cell);
        let mut after = before;
        change(&mut after);
        let Some(index) = self.index(cell).filter(|_| self.contains(cell) && after != before) else { return };
        self.fittings.cells.resize(self.grid_len(), CellFittings::default());
        self.fittings.cells[index] = after;
        self.fittings.fitted += usize::from(before == CellFittings::default());
        self.fittings.fitted -= usize::from(after == CellFittings::default());
        self.fittings.half_silvered += usize::from(after.panels.contains(&Panel::HalfSilvered));
        self.fittings.half_silvered -= usize::from(before.panels.contains(&Panel::HalfSilvered));
    }

    pub(super) fn fit(&mut self, cell: Cell, side: Side, panel: Panel, tint: Tint) {
        for cell in [cell, cell.neighbour(side)] {
            self.refit(cell, |fittings| {
                fittings.panels[side.index()] = panel;
                fittings.tints[side.index()] = tint;
            });
        }
    }

    /// If not, every panel is plain, every tint white, and everything is in both houses.
    #[inline]
    pub fn has_panels(&self) -> bool {
        self.fittings.fitted > 0
    }

    /// Whether there is more to do in it than walk to keys and a gate.
    pub fn has_pieces(&self) -> bool {
        self.has_panels()
            || !self.loose_panes().is_empty()
            || !self.lamps.is_empty()
            || !self.candles.is_empty()
            || !self.crystals.is_empty()
    }

    #[inline]
    pub fn panel(&self, cell: Cell, side: Side) -> Panel {
        self.fittings_of(cell).panels[side.index()]
    }

    /// What the mirror on a side returns. It is white where there is no mirror.
    #[inline]
    pub fn tint(&self, cell: Cell, side: Side) -> Tint {
        self.fittings_of(cell).tints[side.index()]
    }

    #[inline]
    pub fn presence(&self, cell: Cell) -> Presence {
        self.fittings_of(cell).presence
    }

    pub fn set_presence(&mut self, cell: Cell, presence: Presence) {
        self.refit(cell, |it| it.presence = presence);
    }

    pub fn hinges(&self) -> &[Hinge] {
        &self.fittings.hinges
    }

    pub fn doors(&self) -> &[Door] {
        &self.fittings.doors
    }

    /// The hinge that rests on a side, or could.
    pub fn hinge_on(&self, cell: Cell, side: Side) -> Option<usize> {
        let borders = |hinge: &Hinge| hinge.cell == cell || hinge.cell == cell.neighbour(side);
        self.hinges().iter().position(|hinge| hinge.sides.contains(&side) && borders(hinge))
    }

    pub fn door_on(&self, cell: Cell, side: Side) -> Option<usize> {
        let borders = |door: &Door| door.cell == cell || door.cell == cell.neighbour(side);
        self.doors().iter().position(|door| door.side == side && borders(door))
    }

    pub fn crystal_in(&self, cell: Cell) -> Option<usize> {
        self.crystals.iter().position(|crystal| crystal.cell == cell)
    }

    /// The colours of the lamps and the candles in a cell.
    pub fn flames_in(&self, cell: Cell) -> impl Iterator<Item = Tint> + '_ {
        let lamps = self.lamps.iter().map(|lamp| (lamp.cell, lamp.colour));
        let candles = self.candles.iter().map(|candle| (candle.cell, candle.colour));
        lamps.chain(candles).filter(move |&(at, _)| at == cell).map(|(_, colour)| colour)
    }

    /// Takes away whatever is fitted on a side. A hinge leaves both of its sides open.
    pub(super) fn strip(&mut self, cell: Cell, side: Side) {
        if !self.has_panels() {
            return;
        }
        if let Some(index) = self.hinge_on(cell, side) {
            let hinge = self.fittings.hinges.remove(index);
            for side in hinge.sides {
                self.put_wall(hinge.cell, side, Wall::Open);
                self.fit(hinge.cell, side, Panel::Plain, Tint::WHITE);
            }
        }
        if let Some(index) = self.door_on(cell, side) {
            self.fittings.doors.remove(index);
        }
        if let Some(index) = self.loose_pane_on(cell, side) {
            self.fittings.loose.remove(index);
        }
        self.fit(cell, side, Panel::Plain, Tint::WHITE);
    }

    pub fn set_tinted(&mut self, cell: Cell, side: Side, tint: Tint) {
        self.set_wall(cell, side, Wall::Mirror);
        self.fit(cell, side, Panel::Plain, tint);
    }

    pub fn set_looking_glass(&mut self, cell: Cell, side: Side) {
        self.set_wall(cell, side, Wall::Mirror);
        self.fit(cell, side, Panel::LookingGlass, Tint::WHITE);
    }

    /// Makes a side glass from `cell` and a mirror from beyond. Refuses one on the rim.
    pub fn set_one_way(&mut self, cell: Cell, side: Side) -> bool {
        let fits = self.set_wall(cell, side, Wall::Glass);
        if fits {
            self.put_face(cell.neighbour(side), side, Wall::Mirror);
            self.fit(cell, side, Panel::OneWay, Tint::WHITE);
        }
        fits
    }

    /// Refuses one on the rim.
    pub fn set_half_silvered(&mut self, cell: Cell, side: Side) -> bool {
        let fits = self.set_wall(cell, side, Wall::Glass);
        if fits {
            self.fit(cell, side, Panel::HalfSilvered, Tint::WHITE);
        }
        fits
    }

    /// Whether the pane on a side, fixed or loose, both passes light and reflects it.
    #[inline]
    pub fn is_half_silvered(&self, cell: Cell, side: Side) -> bool {
        self.wall(cell, side) == Wall::Glass
            && matches!(self.panel(cell, side), Panel::HalfSilvered | Panel::Loose | Panel::Preview { .. })
    }

    /// Whether there is a half-silvered pane: fixed, loose or held.
    pub fn has_ghosts(&self) -> bool {
        self.fittings.half_silvered > 0 || self.loose_panes().iter().any(|pane| pane.is_half_silvered)
    }

    /// Whether one is in a side just now.
    pub fn shows_ghosts(&self) -> bool {
        let is_hung = |pane: &LoosePane| pane.is_half_silvered && pane.place.is_some();
        self.fittings.half_silvered > 0 || self.loose_panes().iter().any(is_hung)
    }

    /// False only if none has its middle within `range` of a point.
    pub fn may_show_ghosts_near(&self, point: DVec2, range: f64) -> bool {
        let mut places =
            self.loose_panes().iter().filter(|pane| pane.is_half_silvered).filter_map(|pane| pane.place);
        self.fittings.half_silvered > 0 || places.any(|place| place.middle().distance(point) < range)
    }

    /// Refuses a hinge that would open the rim or that names one side twice, and one too many.
    pub fn add_hinge(&mut self, hinge: Hinge) -> bool {
        let Hinge { cell, sides, .. } = hinge;
        let fits = sides[0] != sides[1] && sides.iter().all(|&side| self.is_inner(cell, side));
        if !fits || self.hinges().len() == MAX_PIECES {
            return false;
        }
        sides.into_iter().for_each(|side| self.strip(cell, side));
        self.fittings.hinges.push(hinge);
        self.hang(hinge);
        true
    }

    /// Moves a hinged mirror to its other side.
    pub fn swing(&mut self, hinge: usize) {
        self.fittings.hinges[hinge].sides.reverse();
        self.hang(self.fittings.hinges[hinge]);
    }

    fn hang(&mut self, Hinge { cell, sides: [resting, free], tint }: Hinge) {
        self.put_wall(cell, resting, Wall::Mirror);
        self.fit(cell, resting, Panel::Hinged, tint);
        self.put_wall(cell, free, Wall::Open);
        self.fit(cell, free, Panel::Hinged, Tint::WHITE);
    }

    /// Adds a door, shut. Refuses one on the rim, and one too many.
    pub fn add_door(&mut self, door: Door) -> bool {
        if !self.is_inner(door.cell, door.side) || self.doors().len() == MAX_PIECES {
            return false;
        }
        self.set_wall(door.cell, door.side, Wall::Matte);
        self.fit(door.cell, door.side, Panel::Door, Tint::WHITE);
        self.fittings.doors.push(door);
        true
    }

    /// The list of crystals of each door, to be changed.
    pub fn wiring(&mut self) -> impl Iterator<Item = &mut Vec<Cell>> {
        self.fittings.doors.iter_mut().map(|door| &mut door.crystals)
    }

    pub fn is_door_open(&self, door: usize) -> bool {
        let Door { cell, side, .. } = self.doors()[door];
        self.wall(cell, side) == Wall::Open
    }

    pub fn set_door_open(&mut self, door: usize, open: bool) {
        let Door { cell, side, .. } = self.doors()[door];
        self.put_wall(cell, side, if open { Wall::Open } else { Wall::Matte });
    }
}
