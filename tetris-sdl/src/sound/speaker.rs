//! The sound device.

use std::sync::Arc;

use sdl2::AudioSubsystem;
use sdl2::audio::{AudioDevice, AudioSpecDesired, AudioStatus};
use tetris_core::Player;

use super::mixer::Mixer;
use super::synth::{SAMPLE_RATE, Sound};

pub struct Speaker {
    device: AudioDevice<Mixer>,
    /// In the order of [`Sound::ALL`].
    sounds: Vec<Arc<[f32]>>,
}

impl Speaker {
    /// `None` if there is no sound device.
    pub fn open(audio: &AudioSubsystem) -> Option<Self> {
        let wanted =
            AudioSpecDesired { freq: Some(SAMPLE_RATE), channels: Some(1), samples: Some(512) };
        let device = audio.open_playback(None, &wanted, |_| Mixer::default()).ok()?;
        Some(Self {
            device,
            sounds: Sound::ALL.iter().map(|sound| sound.samples().into()).collect(),
        })
    }

    /// The second player is heard at half the volume.
    pub(crate) fn play(&mut self, sound: Sound, player: Player, volume: u8) {
        let volume = if player == Player::One { volume } else { volume / 2 };
        self.device.lock().start(Arc::clone(&self.sounds[sound as usize]), volume);
        self.device.resume();
    }

    /// Stops mixing once a second has passed in silence.
    pub(crate) fn rest_if_silent(&mut self) {
        if self.device.status() == AudioStatus::Playing
            && self.device.lock().silent_for() > SAMPLE_RATE as usize
        {
            self.device.pause();
        }
    }
}
