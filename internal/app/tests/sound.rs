//! The sounds, by their samples.

use tetris_app::sound::{Mixer, SAMPLE_RATE, Sound};
use tetris_core::{Action, Rules, Setup};

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn crossings(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| (pair[0] < 0.0) != (pair[1] < 0.0)).count()
}

#[test]
fn each_sound_is_its_own_short_audible_and_free_of_clicks() {
    for (index, sound) in Sound::ALL.into_iter().enumerate() {
        let samples = sound.samples();
        assert!(
            (500..SAMPLE_RATE as usize * 3 / 2).contains(&samples.len())
                && (0.05..1.0).contains(&peak(&samples)),
            "{sound:?}"
        );
        assert!(peak(&samples[..2]).max(peak(&samples[samples.len() - 2..])) < 0.01, "{sound:?}");
        assert!(
            sound as usize == index
                && Sound::ALL[..index].iter().all(|other| other.samples() != samples)
        );
    }
}

#[test]
fn a_clear_rises_and_game_over_falls() {
    let ends = |sound: Sound| {
        let samples = sound.samples();
        (crossings(&samples[..1500]), crossings(&samples[samples.len() - 1500..]))
    };
    let (clear, over) = (ends(Sound::Clear), ends(Sound::GameOver));
    assert!(clear.0 < clear.1 && over.0 > over.1);
}

#[test]
fn the_mixer_follows_the_volume_never_clips_and_falls_silent() {
    let mixed = |volume, voices| {
        let (mut mixer, mut out) = (Mixer::default(), vec![0.0; SAMPLE_RATE as usize]);
        (0..voices).for_each(|_| mixer.start(Sound::HardDrop.samples().into(), volume));
        out.chunks_mut(512).for_each(|buffer| mixer.fill(buffer));
        assert_eq!(peak(&out[20_000..]), 0.0);
        peak(&out)
    };
    assert!(mixed(0, 1) == 0.0 && mixed(50, 1) < mixed(100, 1) / 3.0 && mixed(100, 50) <= 1.0);
}

#[test]
fn the_games_events_choose_the_sounds() {
    let setup = Setup::new(Rules::guideline(), 0)
        .stack("GG....GGGG".parse().unwrap())
        .queue(&[tetris_core::Piece::I]);
    let (mut game, mut heard) = (setup.start().unwrap(), Vec::new());
    for action in [Action::Left, Action::HardDrop] {
        game.input(action, |event| heard.extend(Sound::of(event)));
    }
    assert_eq!(heard, [Sound::Shift, Sound::HardDrop, Sound::SpecialClear, Sound::GameOver]);
    assert_eq!(Sound::of_ending(&game), Sound::Finish);
}
