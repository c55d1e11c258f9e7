//! Sound on Linux. libasound is loaded at run time, so building needs none of its files.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use libloading::Library;

use super::feed::Feed;

const RATE: u32 = 48_000;
const PERIOD_FRAMES: usize = 480;
const PERIOD: Duration = Duration::from_millis(10);
const LATENCY: Duration = Duration::from_millis(50);

const STREAM_PLAYBACK: c_int = 0;
const OPEN_NONBLOCKING: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;
const CHANNELS: c_uint = 2;
const MAY_RESAMPLE: c_int = 1;
const SILENTLY: c_int = 1;

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("libasound.so.2 cannot be loaded ({0}); install libasound2 or alsa-lib")]
    NoLibrary(&'static libloading::Error),
    #[error(
        "ALSA cannot open its default device ({0}); on PipeWire install pipewire-alsa, \
         on PulseAudio libasound2-plugins"
    )]
    Device(String),
}

pub fn status() -> Result<String, SoundError> {
    Pcm::open().map(|_| format!("ALSA's default device, {RATE} Hz stereo"))
}

/// Plays until the device or the speaker is gone. If there is no device, `status` tells why.
pub fn play(feed: &Feed) {
    let Ok(pcm) = Pcm::open() else { return };
    let mut mixer = feed.mixer(RATE);
    let mut frames = [[0.0; 2]; PERIOD_FRAMES];
    let mut played_until = Instant::now();
    while !feed.is_closed() {
        feed.take_commands(&mut mixer);
        mixer.fill(&mut frames);
        if !pcm.write(&frames.map(|frame| frame.map(|sample| (sample * f32::from(i16::MAX)) as i16))) {
            return;
        }
        // A real device makes `write` wait. A null or file device would let this loop spin.
        // Allowing a little less than a period keeps a device with a fast clock fed.
        let now = Instant::now();
        played_until = played_until.max(now) + PERIOD.mul_f32(0.98);
        thread::sleep(played_until.saturating_duration_since(now + 2 * LATENCY));
    }
}

type Handle = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// The functions of libasound that are used, with the signatures of its headers.
struct Functions {
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    nonblock: unsafe extern "C" fn(Handle, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    set_thread_error_handler: unsafe extern "C" fn(ErrorHandler) -> *mut c_void,
}

impl Functions {
    fn load() -> Result<Functions, libloading::Error> {
        // SAFETY: each type is the C declaration's, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            Ok(Functions {
                open: *library.get(c"snd_pcm_open")?,
                nonblock: *library.get(c"snd_pcm_nonblock")?,
                set_params: *library.get(c"snd_pcm_set_params")?,
                write: *library.get(c"snd_pcm_writei")?,
                recover: *library.get(c"snd_pcm_recover")?,
                close: *library.get(c"snd_pcm_close")?,
                describe: *library.get(c"snd_strerror")?,
                set_thread_error_handler: *library.get(c"snd_lib_error_set_local")?,
            })
        }
    }

    fn check(&self, code: c_int) -> Result<(), SoundError> {
        if code >= 0 {
            return Ok(());
        }
        // SAFETY: snd_strerror returns a terminated string for every code.
        let cause = unsafe { CStr::from_ptr((self.describe)(code)) }.to_string_lossy();
        Err(SoundError::Device(cause.into_owned()))
    }
}

/// Left alone, ALSA prints a screenful on a machine with no sound card.
extern "C" fn stay_quiet(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// An open playback device.
struct Pcm {
    alsa: &'static Functions,
    handle: Handle,
}

impl Pcm {
    fn open() -> Result<Pcm, SoundError> {
        static ALSA: LazyLock<Result<Functions, libloading::Error>> = LazyLock::new(Functions::load);
        let alsa = ALSA.as_ref().map_err(SoundError::NoLibrary)?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: the pointers are valid for each call, and the handle is used only once opened.
        unsafe {
            (alsa.set_thread_error_handler)(stay_quiet);
            // A device that another program holds must fail now, not block until it is free.
            alsa.check((alsa.open)(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, OPEN_NONBLOCKING))?;
            let pcm = Pcm { alsa, handle };
            let latency = LATENCY.as_micros() as c_uint;
            alsa.check((alsa.nonblock)(handle, 0))?;
            alsa.check((alsa.set_params)(
                handle,
                FORMAT_S16,
                ACCESS_INTERLEAVED,
                CHANNELS,
                RATE,
                MAY_RESAMPLE,
                latency,
            ))?;
            Ok(pcm)
        }
    }

    /// Returns `false` if the device is gone. After an underrun it drops the frames and goes on.
    fn write(&self, frames: &[[i16; 2]]) -> bool {
        // SAFETY: the handle is open and set to interleaved pairs of i16, which `frames` holds.
        unsafe {
            let written = (self.alsa.write)(self.handle, frames.as_ptr().cast(), frames.len() as c_ulong);
            written >= 0 || (self.alsa.recover)(self.handle, written as c_int, SILENTLY) >= 0
        }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}
