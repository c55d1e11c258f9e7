//! Sound on Windows and macOS, through cpal. Both systems mix in 32-bit floats.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Orders;
use crate::sound::Mixer;

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("no output device is connected")]
    NoDevice,
    #[error("{0}")]
    Device(Box<dyn std::error::Error>),
}

/// Dropping it stops the sound.
pub struct Output {
    _stream: Option<cpal::Stream>,
}

pub fn start(orders: Orders) -> Output {
    Output { _stream: open_stream(orders) }
}

pub fn status() -> Result<String, SoundError> {
    let (_, config) = default_device()?;
    Ok(format!("the default device, {} Hz, {} channels", config.sample_rate, config.channels))
}

fn default_device() -> Result<(cpal::Device, cpal::StreamConfig), SoundError> {
    let device = cpal::default_host().default_output_device().ok_or(SoundError::NoDevice)?;
    let config = device.default_output_config().map_err(|error| SoundError::Device(error.into()))?;
    Ok((device, config.into()))
}

fn open_stream(orders: Orders) -> Option<cpal::Stream> {
    let (device, config) = default_device().ok()?;
    let channels = usize::from(config.channels).max(1);
    let mut mixer = Mixer::new(config.sample_rate);
    let mut frames = [[0.0; 2]; 256];
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        orders.carry_out(&mut mixer);
        samples.fill(0.0);
        for block in samples.chunks_mut(frames.len() * channels) {
            let frames = &mut frames[..block.len() / channels];
            mixer.fill(frames);
            for (slots, &mut [left, right]) in block.chunks_exact_mut(channels).zip(frames) {
                match slots {
                    [only] => *only = (left + right) / 2.0,
                    _ => slots[..2].copy_from_slice(&[left, right]),
                }
            }
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
