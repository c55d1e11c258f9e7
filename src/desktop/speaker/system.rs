//! Sound on Windows and macOS, through cpal. Both systems mix in 32-bit floats.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::feed::Feed;

const WATCH: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("no output device is connected")]
    NoDevice,
    #[error("{0}")]
    Device(Box<dyn std::error::Error>),
}

/// Plays until the stream fails, the system picks another default device, or the speaker is gone.
pub fn play(feed: &Arc<Feed>) {
    let Ok((device, config)) = default_device() else { return };
    let has_failed = Arc::new(AtomicBool::new(false));
    let Some(_stream) = open_stream(&device, config, feed.clone(), has_failed.clone()) else { return };
    let default_id = || cpal::default_host().default_output_device()?.id().ok();
    let opened = default_id();
    while !feed.is_closed() && !has_failed.load(Ordering::Relaxed) && default_id() == opened {
        thread::sleep(WATCH);
    }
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

fn open_stream(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    feed: Arc<Feed>,
    has_failed: Arc<AtomicBool>,
) -> Option<cpal::Stream> {
    let channels = usize::from(config.channels).max(1);
    let mut mixer = feed.mixer(config.sample_rate);
    let mut frames = [[0.0; 2]; 256];
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        feed.take_commands(&mut mixer);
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
    let on_error = move |error: cpal::Error| {
        // The stream plays on after these.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            has_failed.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
