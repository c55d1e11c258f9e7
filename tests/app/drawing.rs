//! The painter, against areas known from geometry.

use std::f32::consts::PI;

use glam::vec2;

use canvas::{Colour, Icon, Painter, Rect, Stamps, TextStyle, upscale};
use maze::random::Random;
use render::Frame;

const WHITE: Colour = Colour::WHITE;

pub fn paint(scale: f32, draw: impl FnOnce(&mut Painter)) -> Frame {
    let mut frame = Frame::new(200, 160);
    draw(&mut Painter::new(&mut frame, &mut Stamps::default(), scale));
    frame
}

#[test]
fn shapes_cover_their_true_areas_at_any_scale() {
    type Shape = fn(&mut Painter);
    let shapes: [(Shape, f32); 7] = [
        (|painter| painter.circle(vec2(40.3, 39.6), 20.0, WHITE), PI * 400.0),
        (|painter| painter.ring(vec2(40.3, 39.6), 20.0, 3.0, WHITE), PI * 120.0),
        (
            |painter| painter.rounded(Rect::new(10.0, 10.0, 60.0, 40.0), 12.0, WHITE),
            2400.0 - (4.0 - PI) * 144.0,
        ),
        (|painter| painter.outline(Rect::new(10.0, 10.0, 60.0, 40.0), 0.0, 2.0, WHITE), 2400.0 - 56.0 * 36.0),
        (|painter| painter.line(vec2(10.0, 10.0), vec2(50.0, 40.0), 4.0, WHITE), 200.0 + PI * 4.0),
        (|painter| painter.line(vec2(10.0, 9.3), vec2(60.0, 9.3), 4.0, WHITE), 200.0 + PI * 4.0),
        (|painter| painter.polygon([vec2(5.0, 5.0), vec2(30.0, 65.0), vec2(75.0, 5.0)], WHITE), 2100.0),
    ];
    for (index, (draw, area)) in shapes.into_iter().enumerate() {
        for scale in [1.0, 1.5, 2.0] {
            let covered: f32 =
                paint(scale, draw).bytes().iter().step_by(4).map(|&red| f32::from(red) / 255.0).sum();
            assert!(
                (covered / (area * scale * scale) - 1.0).abs() < 0.015,
                "shape {index} at {scale}: {covered}"
            );
        }
    }
}

#[test]
fn nothing_leaves_the_clip_whatever_the_coordinates() {
    let mut random = Random::new(1, "shapes");
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 0.0];
    let mut number =
        || if random.chance(0.1) { *random.pick(&wild).unwrap() } else { random.between(-50, 250) as f32 };
    let frame = paint(1.0, |painter| {
        painter.set_clip(Rect::new(50.0, 40.0, 100.0, 80.0));
        for _ in 0..400 {
            let [a, b, c] = [(); 3].map(|()| vec2(number(), number()));
            painter.line(a, b, c.x, WHITE);
            painter.polygon([a, b, c], WHITE);
            painter.rounded(Rect::new(a.x, a.y, b.x, b.y), c.x, WHITE);
            painter.glow(a, c.y, WHITE);
            painter.trapezoid([a, b], [c, b], WHITE);
            painter.steep_bar([a, b], c.x, WHITE);
            painter.level_bar([a, b], c.x, WHITE);
            painter.text(b, TextStyle::new(20.0, WHITE).shadowed(), "Ωy 7");
            painter.icon(Icon::Key, c, 24.0, WHITE);
            painter.image(a, &Frame::new(30, 20));
        }
    });
    let lit = |x: usize, y: usize| frame.rgb(x, y) != [0; 3];
    assert!(
        (0..200).all(|x| (0..160).all(|y| !lit(x, y) || (50..150).contains(&x) && (40..120).contains(&y)))
    );
    assert!((50..150).any(|x| lit(x, 80)));
}

#[test]
fn digits_are_all_one_width_and_text_keeps_to_its_box() {
    let style = TextStyle::new(19.0, WHITE).bold();
    let frame = paint(1.0, |painter| {
        let widths: Vec<f32> = (0..10).map(|digit| painter.text_width(style, digit)).collect();
        assert_eq!(widths, [widths[0]; 10]);
        painter.text_in(Rect::new(0.0, 0.0, 90.0, 24.0), style, "A label that is far too long");
        let height = painter.paragraph(Rect::new(0.0, 24.0, 90.0, 0.0), style, "one two three\nWWWWWW");
        assert_eq!((height / style.line_height()).round(), 4.0);
    });
    assert!((92..200).all(|x| (0..160).all(|y| frame.rgb(x, y) == [0; 3])));
}

#[test]
fn an_overlay_laid_on_later_looks_as_if_painted_there() {
    let interface = |painter: &mut Painter| {
        painter.rounded(Rect::new(10.0, 10.0, 150.0, 90.0), 12.0, Colour::hex(0x2040c0).alpha(0.6));
        painter.text(vec2(90.0, 95.0), TextStyle::new(30.0, WHITE), "Mirror");
    };
    let world = |painter: &mut Painter| painter.gradient_down(painter.bounds(), Colour::hex(0xff8000), WHITE);
    let direct =
        paint(1.0, |painter| [world, interface].into_iter().for_each(|draw: fn(&mut Painter)| draw(painter)));
    let (mut overlay, backdrop) = (Frame::new(200, 160), paint(1.0, world));
    overlay.pixels_mut().fill(0);
    interface(&mut Painter::new(&mut overlay, &mut Stamps::default(), 1.0));
    for (at, &wanted) in direct.bytes().iter().enumerate() {
        // As the present pass does it.
        let clear = 1.0 - f32::from(overlay.bytes()[at | 3]) / 255.0;
        let layered = f32::from(overlay.bytes()[at]) + f32::from(backdrop.bytes()[at]) * clear;
        assert!((layered.round() - f32::from(wanted)).abs() <= 2.0);
    }
}

#[test]
fn stretching_eases_between_pixel_centres_and_so_keeps_edges() {
    let (mut small, mut large) = (Frame::new(2, 2), Frame::new(4, 4));
    small.bytes_mut().copy_from_slice(&[0, 0, 0, 255, 200, 0, 0, 255, 0, 80, 0, 255, 200, 80, 0, 255]);
    upscale(&small, &mut large);
    // A quarter of the way, 3t² - 2t³ is 5/32.
    assert_eq!(
        [0, 1, 2, 3].map(|at| large.rgb(at, 3 - at)),
        [[0, 80, 0], [31, 68, 0], [169, 13, 0], [200, 0, 0]]
    );
}

#[test]
fn later_shapes_lie_on_top_however_many_there_are_and_whatever_the_threads() {
    let scribble = |painter: &mut Painter| {
        let mut random = Random::new(2, "scribble");
        for count in 0..10_000 {
            let mut point = || vec2(random.between(-20, 220) as f32, random.between(-20, 180) as f32);
            let (a, b, c) = (point(), point(), point());
            let colour = Colour(random.next_u32().to_le_bytes());
            match count % 4 {
                0 => painter.line(a, b, 2.5, colour),
                1 => painter.polygon([a, a.lerp(b, 0.2), a.lerp(c, 0.2)], colour),
                2 => painter.circle(a, 6.0, colour),
                _ => _ = painter.text(a, TextStyle::new(14.0, colour), count),
            }
        }
        painter.rect(Rect::new(0.0, 0.0, 200.0, 50.0), WHITE);
    };
    let [one, five] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| paint(1.0, scribble))
    });
    assert!(one == five);
    assert!(one.pixels()[..200 * 50].iter().all(|&pixel| pixel == u32::MAX));
    assert!(one.pixels()[200 * 50..].iter().all(|&pixel| pixel != u32::MAX));
}

#[test]
fn a_translucent_shape_blends_by_its_alpha_up_to_the_last_pixel_of_any_frame() {
    for [width, height] in [[1, 1], [3, 40], [7, 17], [8, 16], [45, 33]] {
        let mut frame = Frame::new(width, height);
        frame.fill([200, 40, 0, 255]);
        let (mut stamps, veil) = (Stamps::default(), Colour([0, 240, 100, 64]));
        let mut painter = Painter::new(&mut frame, &mut stamps, 1.0);
        painter.line(vec2(0.0, 0.0), vec2(9.0, 9.0), 200.0, veil);
        drop(painter);
        assert!(frame.bytes().chunks(4).all(|pixel| pixel == [150, 90, 25, 255]));
        Painter::new(&mut frame, &mut stamps, 1.0).rect(Rect::new(0.0, 0.0, 50.0, 50.0), veil);
        assert!(frame.bytes().chunks(4).all(|pixel| pixel == [113, 128, 44, 255]));
    }
}
