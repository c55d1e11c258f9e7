//! The sheet as an SVG that prints on A4. Text stays text.

use std::fmt::{self, Write};

use glam::Vec2;

use base::work::Pace;
use canvas::{Align, Colour, Rect, TextStyle};

use super::Sheet;
use super::page::PAGE;
use super::pen::Pen;

impl Sheet<'_> {
    pub async fn to_svg(self, pace: &Pace) -> String {
        let layout = self.layout();
        let (page, [wide, high]) = match layout.size.x > PAGE.x {
            true => (Vec2::new(PAGE.y, PAGE.x), [297, 210]),
            false => (PAGE, [210, 297]),
        };
        let Vec2 { x: width, y: height } = page;
        let top = (layout.size.y - page.y) / 2.0;
        let mut svg = Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}mm\" height=\"{high}mm\" \
             viewBox=\"0 {top:.2} {width} {height}\" font-family=\"'Noto Sans', sans-serif\" \
             stroke-linecap=\"round\">\n<title>{}</title>\n",
            Escaped(self.title)
        ));
        svg.rounded(Rect::new(0.0, top, width, height), 0.0, Colour::WHITE);
        self.draw(&mut svg, &layout, pace).await;
        svg.0 + "</svg>\n"
    }
}

struct Svg(String);

impl Pen for Svg {
    fn lines(&mut self, lines: impl Iterator<Item = [Vec2; 2]>, width: f32, colour: Colour) {
        let _ = write!(self.0, r#"<path fill="none" stroke="{}" stroke-width="{width:.3}" d=""#, Hex(colour));
        for [from, to] in lines {
            let _ = write!(self.0, "M{:.2} {:.2}L{:.2} {:.2}", from.x, from.y, to.x, to.y);
        }
        self.0.push_str("\"/>\n");
    }

    fn rounded(&mut self, Rect { x, y, w, h }: Rect, radius: f32, colour: Colour) {
        let _ = writeln!(
            self.0,
            r#"<rect x="{x:.2}" y="{y:.2}" width="{w:.2}" height="{h:.2}" rx="{radius:.2}" fill="{}"/>"#,
            Hex(colour)
        );
    }

    fn text(&mut self, at: Vec2, style: TextStyle, text: &str) {
        let anchor = if style.align == Align::Left { "start" } else { "middle" };
        let weight = if style.bold { "bold" } else { "normal" };
        let _ = writeln!(
            self.0,
            r#"<text x="{:.2}" y="{:.2}" font-size="{:.2}" font-weight="{weight}" text-anchor="{anchor}" fill="{}">{}</text>"#,
            at.x,
            at.y + 0.36 * style.size,
            style.size,
            Hex(style.colour),
            Escaped(text)
        );
    }
}

struct Hex(Colour);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0.rgb();
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => Ok(()),
            _ => f.write_char(letter),
        })
    }
}
