//! Sound effects, made in code and mixed for whatever plays them.

mod mixer;
mod synth;

pub use mixer::Mixer;
pub use synth::{SAMPLE_RATE, Sound};
