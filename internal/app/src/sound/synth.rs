//! Which sound goes with an event, and what each is made of.

use std::f32::consts::TAU;

use tetris_core::{Event, EventKind, Game, Player, Spin};

use crate::App;
use crate::view::is_won;

pub const SAMPLE_RATE: i32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Shift,
    Turn,
    Hold,
    HardDrop,
    Lock,
    Clear,
    SpecialClear,
    Garbage,
    Level,
    Finish,
    GameOver,
}

/// A tone that glides from one pitch to another as it dies away.
#[derive(Clone, Copy)]
struct Note {
    start: f32,
    length: f32,
    hertz: (f32, f32),
    loudness: f32,
}

const fn glide(length: f32, from: f32, to: f32, loudness: f32) -> Note {
    Note { start: 0.0, length, hertz: (from, to), loudness }
}

/// Notes that start `gap` seconds apart, in semitones from A at 440 Hz.
fn arpeggio(semitones: &[i8], gap: f32, length: f32) -> Vec<Note> {
    let note = |(index, &semitone): (usize, &i8)| {
        let hertz = 440.0 * (f32::from(semitone) / 12.0).exp2();
        Note { start: index as f32 * gap, ..glide(length, hertz, hertz, 0.3) }
    };
    semitones.iter().enumerate().map(note).collect()
}

impl Sound {
    pub const ALL: [Self; 11] = [
        Self::Shift,
        Self::Turn,
        Self::Hold,
        Self::HardDrop,
        Self::Lock,
        Self::Clear,
        Self::SpecialClear,
        Self::Garbage,
        Self::Level,
        Self::Finish,
        Self::GameOver,
    ];

    /// What to play for one of the app's events, and how loud. The second player is half as loud.
    pub fn to_play(app: &App, player: Player, event: Event) -> Option<(Self, u8)> {
        let settings = app.settings().window;
        let sound = match Self::of(event).filter(|_| !settings.muted)? {
            Self::GameOver => Self::of_ending(&app.view().boards.get(player.index())?.game),
            sound => sound,
        };
        Some((sound, if player == Player::One { settings.volume } else { settings.volume / 2 }))
    }

    pub fn of(event: Event) -> Option<Self> {
        Some(match event.kind() {
            EventKind::Shifted { .. } => Self::Shift,
            EventKind::Turned { .. } => Self::Turn,
            EventKind::Held { .. } => Self::Hold,
            EventKind::HardDropped { .. } => Self::HardDrop,
            EventKind::Locked { lock, .. } if lock.lines() == 0 => Self::Lock,
            EventKind::Locked { lock, .. }
                if lock.lines() == 4 || lock.spin() != Spin::None || lock.perfect_clear() =>
            {
                Self::SpecialClear
            }
            EventKind::Locked { .. } => Self::Clear,
            EventKind::GarbageRose { .. } => Self::Garbage,
            EventKind::LevelReached { .. } => Self::Level,
            EventKind::GameOver { .. } => Self::GameOver,
            _ => return None,
        })
    }

    /// The sound of a game's end, which its event alone does not decide.
    pub fn of_ending(game: &Game) -> Self {
        if is_won(game) { Self::Finish } else { Self::GameOver }
    }

    fn notes(self) -> Vec<Note> {
        match self {
            Self::Shift => vec![glide(0.03, 700.0, 650.0, 0.12)],
            Self::Turn => vec![glide(0.05, 520.0, 780.0, 0.18)],
            Self::Hold => vec![glide(0.09, 660.0, 390.0, 0.22)],
            Self::HardDrop => vec![glide(0.13, 210.0, 55.0, 0.55)],
            Self::Lock => vec![glide(0.06, 260.0, 190.0, 0.28)],
            Self::Clear => arpeggio(&[3, 7, 10], 0.045, 0.2),
            Self::SpecialClear => arpeggio(&[3, 7, 10, 15, 19, 22], 0.05, 0.3),
            Self::Garbage => vec![glide(0.2, 70.0, 130.0, 0.35), glide(0.2, 99.0, 184.0, 0.25)],
            Self::Level => arpeggio(&[10, 15, 10, 22], 0.09, 0.25),
            Self::Finish => arpeggio(&[-2, 3, 7, 10, 15, 19], 0.11, 0.45),
            Self::GameOver => arpeggio(&[0, -2, -5, -9, -12, -17], 0.13, 0.4),
        }
    }

    /// Mono, from -1 to 1, starting and ending in silence so that nothing clicks.
    pub fn samples(self) -> Vec<f32> {
        let count = |seconds: f32| (seconds * SAMPLE_RATE as f32) as usize;
        let mut samples = Vec::new();
        for note in self.notes() {
            let (first, length) = (count(note.start), count(note.length));
            samples.resize(samples.len().max(first + length), 0.0);
            let mut phase = 0.0f32;
            for (index, sample) in samples[first..first + length].iter_mut().enumerate() {
                let progress = index as f32 / length as f32;
                let hertz = note.hertz.0 + (note.hertz.1 - note.hertz.0) * progress;
                phase = (phase + TAU * hertz / SAMPLE_RATE as f32) % TAU;
                let envelope =
                    (index as f32 / count(0.003) as f32).min(1.0) * (1.0 - progress).powi(2);
                *sample +=
                    note.loudness * envelope * (0.8 * phase.sin() + 0.2 * (3.0 * phase).sin());
            }
        }
        samples
    }
}
