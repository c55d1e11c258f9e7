//! The colours that the panels and the figures share.

use glam::Vec3;

use base::colour::srgb_to_linear;
use canvas::Colour;
use game::quest::Spell;

pub const HEALTH: Colour = Colour::hex(0xe5484d);
pub const MANA: Colour = Colour::hex(0x3e8ef7);

/// `None` is a monster's bolt.
pub fn bolt_colour(spell: Option<Spell>) -> Colour {
    Colour::hex(spell.map_or(0x80ff60, |spell| [0xffd24a, 0xff6a2a, 0x6fd8ff, 0xc590ff][spell as usize]))
}

pub fn linear(colour: Colour) -> Vec3 {
    colour.rgb().map(srgb_to_linear).into()
}
