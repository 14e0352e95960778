//! Adds up the sounds that are playing.

use std::sync::Arc;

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

    pub fn silent_for(&self) -> usize {
        self.silent_for
    }

    /// Gives the next samples.
    pub fn fill(&mut self, out: &mut [f32]) {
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
