//! Files of weights.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::bot::network::{Network, STORED_ONE};

pub(super) fn read(path: &Path) -> Result<Network> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Network::read(&file).with_context(|| format!("{} has another network's size", path.display()))
}

/// The file is replaced whole, so stopping the tuner never spoils it.
pub(super) fn write(path: &Path, network: &Network) -> Result<()> {
    let stored = |weight: &f32| ((weight * STORED_ONE).round() as i16).to_le_bytes();
    let (file, draft): (Vec<_>, _) = (
        network.rows.iter().flat_map(|row| &row.0).flat_map(stored).collect(),
        path.with_extension("draft"),
    );
    let written = fs::write(&draft, file).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
