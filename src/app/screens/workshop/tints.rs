//! The colours of cells on the board, which the legend repeats.

use canvas::Colour;
use ui::Palette;

use super::carving::CellShade;
use super::solving::Knowledge;

const SEARCH: Colour = Colour::hex(0x2fa3c9);
const FAR_SEARCH: Colour = Colour::hex(0x8a6cf0);

pub fn carving(palette: &Palette) -> impl Fn(CellShade) -> Colour + use<> {
    let ground = palette.backdrop.mix(palette.floor, 0.3);
    let floor = palette.floor.mix(SEARCH, 0.16);
    let solid = ramp(ground, ground.mix(palette.bad, 0.45));
    let carved = ramp(floor, floor.mix(palette.good, 0.5));
    let trail = palette.floor.mix(palette.sight, 0.42);
    move |look| match look {
        CellShade::Solid { afterglow } => solid(afterglow),
        CellShade::OnTrail => trail,
        CellShade::Carved { afterglow } => carved(afterglow),
    }
}

/// Once the search is over its colours recede, to leave the path and the pieces in front.
pub fn solving(palette: &Palette, searching: bool) -> impl Fn(Knowledge) -> Colour + use<> {
    let floor = palette.floor;
    let strength = if searching { 0.45 } else { 0.2 };
    let explored = ramp(floor.mix(SEARCH, strength), floor.mix(FAR_SEARCH, strength));
    let frontier = floor.mix(palette.sight, if searching { 0.8 } else { 0.3 });
    move |knowledge| match knowledge {
        Knowledge::Unseen => floor,
        Knowledge::Frontier => frontier,
        Knowledge::Explored { depth } => explored(depth),
    }
}

/// Mixes ahead of time, as a large maze asks for a colour some hundred thousand times a frame.
fn ramp(from: Colour, to: Colour) -> impl Fn(f32) -> Colour {
    let steps: [Colour; 64] = std::array::from_fn(|step| from.mix(to, step as f32 / 63.0));
    move |share| steps[((share * 63.0) as usize).min(63)]
}
