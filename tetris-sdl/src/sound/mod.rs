//! Sound effects, made in code and mixed on SDL's audio thread.

mod mixer;
mod speaker;
mod synth;

pub use mixer::Mixer;
pub use speaker::Speaker;
pub use synth::{SAMPLE_RATE, Sound};
