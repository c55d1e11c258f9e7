//! A maze's title in another script is drawn from the platform's fonts.
//!
//! In `blocks.ttf` each letter is a rectangle on the baseline. In ems, 鏡 is 1 by 1, א is 0.5 by 1 and ב is
//! 0.5 by 0.2. Lam and alif are each 0.5 wide, and join into one shape of 0.3. 😀 is a red picture, 1 by 1.

use glam::vec2;

use canvas::{Colour, Painter, Rect, Stamps, TextStyle, can_draw};
use fonts::Fonts;
use render::Frame;

const GREEN: Colour = Colour::hex(0x00ff00);
const STYLE: TextStyle = TextStyle::new(20.0, GREEN);

fn paint(draw: impl FnOnce(&mut Painter) -> f32) -> (f32, Frame) {
    canvas::use_typesetter(|word, face| {
        Fonts::of_file(include_bytes!("../fixtures/blocks.ttf").into()).typeset(word, face)
    });
    let mut frame = Frame::new(100, 60);
    let length = draw(&mut Painter::new(&mut frame, &mut Stamps::default(), 1.0));
    (length, frame)
}

/// The text's width, and how many pixels of each column have a colour.
fn heights(text: &str, colour: Colour) -> (f32, Vec<usize>) {
    let (width, frame) = paint(|painter| painter.text(vec2(0.0, 30.0), STYLE, text));
    let column = |x| frame.pixels().iter().skip(x).step_by(frame.width());
    let height = |x| column(x).filter(|pixel| pixel.to_ne_bytes()[..3] == colour.rgb()).count();
    (width, (0..width as usize).map(height).collect())
}

#[test]
fn an_ideograph_takes_the_texts_colour_and_an_emoji_keeps_its_own() {
    assert_eq!(heights("鏡", GREEN), (20.0, vec![20; 20]));
    assert_eq!(heights("😀", Colour::hex(0xff0000)), (20.0, vec![20; 20]));
}

#[test]
fn hebrew_begins_at_the_right_and_arabic_is_joined() {
    assert_eq!(heights("אב", GREEN).1, [[4; 10], [20; 10]].concat());
    assert_eq!(heights("لا", GREEN), (6.0, vec![10; 6]));
}

#[test]
fn a_line_with_no_spaces_is_broken_between_its_ideographs() {
    let (height, _) = paint(|painter| painter.paragraph(Rect::new(0.0, 0.0, 45.0, 60.0), STYLE, "鏡鏡鏡"));
    assert_eq!(height, 2.0 * STYLE.line_height());
}

#[test]
fn a_letter_that_no_font_has_is_known_and_drawn_as_a_box() {
    let (width, frame) = paint(|painter| painter.text(vec2(0.0, 30.0), STYLE, "路"));
    assert!(width > 0.0 && frame.pixels() != Frame::new(100, 60).pixels());
    assert_eq!(['é', '鏡', '路'].map(can_draw), [true, true, false]);
}
