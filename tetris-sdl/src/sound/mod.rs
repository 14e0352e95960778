//! Sound effects, made in code and mixed on SDL's audio thread.

mod synth;

use std::sync::Arc;

use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use tetris_core::Player;

pub use synth::{SAMPLE_RATE, Sound};

const VOICES: usize = 12;

struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    gain: f32,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    /// How many samples of silence have followed the last sound.
    silent_for: usize,
}

impl Mixer {
    /// `volume` runs from 0 to 100, and is squared so that its steps sound even.
    pub fn start(&mut self, samples: Arc<[f32]>, volume: u8) {
        self.voices.drain(..(self.voices.len() + 1).saturating_sub(VOICES));
        self.voices.push(Voice { samples, played: 0, gain: (f32::from(volume) / 100.0).powi(2) });
        self.silent_for = 0;
    }
}

impl AudioCallback for Mixer {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if self.voices.is_empty() {
            self.silent_for = self.silent_for.saturating_add(out.len());
        }
        self.voices.retain_mut(|voice| {
            out.iter_mut()
                .zip(&voice.samples[voice.played..])
                .for_each(|(out, sample)| *out += sample * voice.gain);
            voice.played += out.len();
            voice.played < voice.samples.len()
        });
        // Many sounds at once are rounded off instead of clipped.
        out.iter_mut().for_each(|out| *out = out.tanh());
    }
}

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
            && self.device.lock().silent_for > SAMPLE_RATE as usize
        {
            self.device.pause();
        }
    }
}
