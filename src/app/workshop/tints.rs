//! The colours of cells on the board, which the legend repeats.

use super::carving::Look;
use super::solving::Knowledge;
use crate::canvas::Colour;
use crate::ui::Palette;

const SEARCH: Colour = Colour::hex(0x2fa3c9);
const FAR_SEARCH: Colour = Colour::hex(0x8a6cf0);

pub fn carving(palette: &Palette, look: Look) -> Colour {
    match look {
        Look::Solid { afterglow } => {
            palette.backdrop.mix(palette.floor, 0.3).mix(palette.bad, 0.45 * afterglow)
        }
        Look::OnTrail => palette.floor.mix(palette.sight, 0.42),
        Look::Carved { afterglow } => palette.floor.mix(SEARCH, 0.16).mix(palette.good, 0.5 * afterglow),
    }
}

/// Once the search is over its colours recede, to leave the path and the pieces in front.
pub fn solving(palette: &Palette, knowledge: Knowledge, searching: bool) -> Colour {
    let strength = if searching { 0.45 } else { 0.2 };
    match knowledge {
        Knowledge::Unseen => palette.floor,
        Knowledge::Frontier => palette.floor.mix(palette.sight, 4.0 * strength * strength),
        Knowledge::Explored { depth } => palette.floor.mix(SEARCH.mix(FAR_SEARCH, depth), strength),
    }
}
