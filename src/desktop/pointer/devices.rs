//! Asks the X server about its pointing devices.

use glam::{Vec2, vec2};
use x11rb::connection::Connection;
use x11rb::protocol::xinput::{ConnectionExt, Device, ValuatorMode, XIDeviceInfo};

/// The screen's pixels to a unit of each device that reports positions.
pub fn absolute_scales() -> Option<Vec<Vec2>> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(screen)?;
    let screen_size = vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into());
    // The server answers nothing of XInput 2 before it is told that we know it.
    connection.xinput_xi_query_version(2, 0).ok()?.reply().ok()?;
    let devices = connection.xinput_xi_query_device(Device::ALL).ok()?.reply().ok()?.infos;
    let scale = |device| Some(screen_size / vec2(absolute_range(device, 0)?, absolute_range(device, 1)?));
    Some(devices.iter().filter_map(scale).collect())
}

fn absolute_range(device: &XIDeviceInfo, axis: u16) -> Option<f32> {
    let mut valuators = device.classes.iter().filter_map(|class| class.data.as_valuator());
    let valuator = valuators.find(|valuator| valuator.number == axis)?;
    let is_absolute = valuator.mode == ValuatorMode::ABSOLUTE && valuator.max.integral > 0;
    is_absolute.then_some(valuator.max.integral as f32)
}
