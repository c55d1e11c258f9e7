//! The frames that the app draws into. The interface is always at the window's own resolution,
//! however small the render scale makes the world.

use canvas::{Colour, Painter, Stamps, upscale};
use render::Frame;
use ui::ROW;

/// A finished picture.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    /// The size of the window. Opaque, unless there is a backdrop: then its alpha is premultiplied.
    pub frame: &'a Frame,
    /// A smaller world to stretch behind the frame, only for a presenter that allows it.
    pub backdrop: Option<&'a Frame>,
}

pub(super) struct Frames {
    pub backdrop_allowed: bool,
    size: [usize; 2],
    scale_factor: f32,
    frame: Frame,
    small: Frame,
    layered: bool,
    stamps: Stamps,
}

impl Default for Frames {
    fn default() -> Frames {
        Frames {
            backdrop_allowed: false,
            size: [1280, 720],
            scale_factor: 1.0,
            frame: Frame::default(),
            small: Frame::default(),
            layered: false,
            stamps: Stamps::default(),
        }
    }
}

impl Frames {
    pub fn resize(&mut self, size: [usize; 2], scale_factor: f32) {
        self.size = size.map(|side| side.clamp(1, 16_384));
        self.scale_factor = if scale_factor.is_finite() { scale_factor.clamp(0.25, 8.0) } else { 1.0 };
    }

    /// Pixels to a point. The interface grows with a large window, and shrinks to fit a tiny one.
    pub fn ui_scale(&self) -> f32 {
        let [width, height] = self.size.map(|side| side as f32);
        let roomy = (width / 1200.0).min(height / 760.0);
        let most = width.min(height) / 360.0;
        // In steps, so that dragging a window's edge does not make new glyphs every frame.
        let stepped = |scale: f32| (scale * 16.0).floor() / 16.0;
        self.scale_factor.max(stepped(roomy)).min(stepped(most)).max(0.25)
    }

    /// A row's height, and never less than as many of the system's own points, which in a browser are CSS pixels.
    pub fn finger(&self) -> f32 {
        ROW * (self.scale_factor / self.ui_scale()).max(1.0)
    }

    pub fn draw_world(&mut self, scale: f64, draw: impl FnOnce(&mut Frame)) {
        let [width, height] = self.size;
        self.frame.resize(width, height);
        self.layered = scale < 1.0 && self.backdrop_allowed;
        if scale >= 1.0 {
            return draw(&mut self.frame);
        }
        let [width, height] = self.size.map(|side| ((side as f64 * scale).round() as usize).max(1));
        self.small.resize(width, height);
        draw(&mut self.small);
        if self.layered {
            self.frame.fill([0; 4]);
        } else {
            upscale(&self.small, &mut self.frame);
        }
    }

    pub fn clear(&mut self, colour: Colour) {
        self.draw_world(1.0, |frame| frame.fill(colour.0));
    }

    pub fn painter(&mut self) -> Painter<'_> {
        let scale = self.ui_scale();
        Painter::new(&mut self.frame, &mut self.stamps, scale)
    }

    pub fn blind_painter(&mut self) -> Painter<'_> {
        let scale = self.ui_scale();
        Painter::blind(self.size, &mut self.stamps, scale)
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture { frame: &self.frame, backdrop: self.layered.then_some(&self.small) }
    }
}
