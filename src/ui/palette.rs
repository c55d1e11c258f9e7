//! The interface's colours, dark and light.

use canvas::{Colour, TextStyle};

/// The five keys' colours. Each key has its own shape or number too.
pub const KEY_COLOURS: [Colour; 5] = [
    Colour::hex(0xf2b632),
    Colour::hex(0x4cc3f0),
    Colour::hex(0xf2709c),
    Colour::hex(0x6fd67f),
    Colour::hex(0xb48cf5),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Behind everything, where no picture is.
    pub backdrop: Colour,
    pub panel: Colour,
    /// Buttons and fields at rest, laid over a panel.
    pub control: Colour,
    pub edge: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    /// The map's floor, walls and what moves over them.
    pub floor: Colour,
    pub opening: Colour,
    pub mirror: Colour,
    pub matte: Colour,
    pub sight: Colour,
    pub route: Colour,
}

impl Palette {
    pub fn new(is_light: bool) -> Palette {
        if is_light { Palette::LIGHT } else { Palette::DARK }
    }

    pub const DARK: Palette = Palette {
        backdrop: Colour::hex(0x0b0d14),
        panel: Colour::hex(0x10131d).alpha(0.9),
        control: Colour::WHITE.alpha(0.08),
        edge: Colour::WHITE.alpha(0.14),
        text: Colour::hex(0xf3f1ea),
        muted: Colour::hex(0xa6abba),
        accent: Colour::hex(0xf4c566),
        on_accent: Colour::hex(0x1d1605),
        good: Colour::hex(0x6fdd9b),
        bad: Colour::hex(0xff8078),
        floor: Colour::hex(0x1e2536),
        opening: Colour::hex(0x283145),
        mirror: Colour::hex(0xb4d9ec),
        matte: Colour::hex(0xb3794c),
        sight: Colour::hex(0xffd47a),
        route: Colour::hex(0xff8fb4),
    };

    pub const LIGHT: Palette = Palette {
        backdrop: Colour::hex(0xe6e2d8),
        panel: Colour::hex(0xf8f5ee).alpha(0.94),
        control: Colour::BLACK.alpha(0.07),
        edge: Colour::BLACK.alpha(0.16),
        text: Colour::hex(0x1b1e28),
        muted: Colour::hex(0x555b6b),
        accent: Colour::hex(0x955a00),
        on_accent: Colour::hex(0xfffaf0),
        good: Colour::hex(0x12753f),
        bad: Colour::hex(0xb8261f),
        floor: Colour::hex(0xfffdf8),
        opening: Colour::hex(0xeae6dc),
        mirror: Colour::hex(0x27526f),
        matte: Colour::hex(0xa8642c),
        sight: Colour::hex(0xe08a00),
        route: Colour::hex(0xc22d68),
    };

    pub fn heading(&self) -> TextStyle {
        TextStyle::new(26.0, self.text).bold()
    }

    pub fn body(&self) -> TextStyle {
        TextStyle::new(16.0, self.text)
    }

    pub fn note(&self) -> TextStyle {
        TextStyle::new(14.0, self.muted)
    }

    /// For small capitals over a figure or a group.
    pub fn caption(&self) -> TextStyle {
        TextStyle::new(11.0, self.muted).bold().tracked(0.09)
    }
}
