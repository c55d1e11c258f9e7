//! Draws a frame: the world of the topmost screen that has one, then the top screen's interface.

use render::Frame;
use settings::RenderScale;
use ui::{Palette, Ui};

use crate::flash_guard::Appearance;
use crate::{App, Layer, Picture, Timing, World, top};

impl App {
    pub fn draw(&mut self) -> Picture<'_> {
        self.draw_world();
        self.draw_interface()
    }

    /// Draws what lies behind the interface. The two are apart so that a platform can time each.
    pub fn draw_world(&mut self) {
        self.is_frame_withheld = !self.flash_guard.admits(self.appearance(), self.cx.graphics.time);
        if self.is_frame_withheld {
            return;
        }
        let scale = match self.cx.settings.render_scale {
            RenderScale::Fixed(scale) => scale,
            RenderScale::Automatic if self.is_paced() => self.cx.graphics.automatic_scale.scale(),
            RenderScale::Automatic => 1.0,
        };
        self.draw_world_at(scale);
    }

    pub fn draw_interface(&mut self) -> Picture<'_> {
        self.stale = self.is_frame_withheld;
        if self.is_frame_withheld {
            return self.frames.picture();
        }
        let layer = top(&mut self.layers);
        let cx = &mut self.cx;
        let navigable = layer.screen.is_navigable();
        Ui::run(
            self.frames.painter(),
            Palette::new(cx.settings.light_interface),
            &mut layer.ui,
            navigable,
            None,
            |ui| {
                layer.screen.interface(ui, cx);
                cx.notices.draw(ui);
            },
        );
        cx.graphics.has_stand_in = cx.graphics.renderer.take_stood_in();
        self.frames.picture()
    }

    /// Lays out the interface without drawing it, and says where everything went.
    pub fn survey(&mut self) -> ui::Survey {
        let layer = top(&mut self.layers);
        let cx = &mut self.cx;
        let painter = self.frames.blind_painter();
        let navigable = layer.screen.is_navigable();
        let scale = painter.scale();
        layer.ui.survey = Some(Box::default());
        Ui::run(painter, Palette::new(cx.settings.light_interface), &mut layer.ui, navigable, None, |ui| {
            layer.screen.interface(ui, cx);
            // Over a menu they are meant to cover something, for a moment.
            if !navigable {
                cx.notices.draw(ui);
            }
        });
        ui::Survey { scale, ..*layer.ui.survey.take().unwrap_or_default() }
    }

    /// Reports how long the last frame took, for the profiler and the automatic render scale.
    pub fn report(&mut self, timing: Timing) {
        if self.is_frame_withheld {
            return;
        }
        self.cx.graphics.profiler.record(timing);
        if self.is_paced() && self.cx.settings.render_scale == RenderScale::Automatic {
            self.cx.graphics.automatic_scale.observe(timing);
        }
    }

    /// Whether the render scale should keep the frames to their rate.
    fn is_paced(&self) -> bool {
        self.is_animated() && !self.screen().is_measuring()
    }

    fn appearance(&self) -> Appearance {
        Appearance {
            transitions: self.transitions,
            page: self.screen().page(),
            is_interface_light: self.cx.settings.light_interface,
            lighting: self.cx.graphics.lighting(),
        }
    }

    fn draw_world_at(&mut self, scale: f64) {
        let cx = &mut self.cx;
        match self.layers.iter_mut().rfind(|layer| layer.screen.world() != World::Beneath) {
            Some(Layer { screen, .. }) if screen.world() == World::Own => {
                self.frames
                    .draw_world(scale, |frame| screen.draw_world(frame, &mut cx.graphics, &cx.settings));
            }
            _ => self.frames.clear(Palette::new(cx.settings.light_interface).backdrop),
        }
    }

    pub(super) fn screenshot(&mut self) -> Frame {
        self.is_frame_withheld = false;
        self.draw_world_at(1.0);
        let frame = self.draw_interface().frame.clone();
        self.stale = true;
        frame
    }
}
