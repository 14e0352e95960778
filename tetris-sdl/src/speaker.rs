//! The sound device.

use std::sync::Arc;

use anyhow::{Error, Result};
use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use tetris_app::sound::{Mixer, SAMPLE_RATE, Sound};

struct Output(Mixer);

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        self.0.fill(out);
    }
}

pub struct Speaker {
    device: AudioDevice<Output>,
    /// In the order of [`Sound::ALL`].
    sounds: Vec<Arc<[f32]>>,
}

impl Speaker {
    pub fn open(sdl: &Sdl) -> Result<Self> {
        let wanted =
            AudioSpecDesired { freq: Some(SAMPLE_RATE), channels: Some(1), samples: Some(512) };
        let audio = sdl.audio().map_err(Error::msg)?;
        let device = audio.open_playback(None, &wanted, |_| Output(Mixer::default()));
        let sounds = Sound::ALL.iter().map(|sound| sound.samples().into()).collect();
        Ok(Self { device: device.map_err(Error::msg)?, sounds })
    }

    pub(crate) fn play(&mut self, sound: Sound, volume: u8) {
        self.device.lock().0.start(Arc::clone(&self.sounds[sound as usize]), volume);
        self.device.resume();
    }

    /// Stops mixing once a second has passed in silence.
    pub(crate) fn rest_if_silent(&mut self) {
        if self.device.status() == AudioStatus::Playing
            && self.device.lock().0.silent_for() > SAMPLE_RATE as usize
        {
            self.device.pause();
        }
    }
}
