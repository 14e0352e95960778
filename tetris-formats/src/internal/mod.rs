//! What this workspace's games and bindings share with the formats. It may change in any release.

pub mod envelope;
pub mod modes;
pub mod toml;
pub mod wording;
