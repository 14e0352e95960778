//! Files of weights.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::bot::network::{Network, STORED_ONE};
use crate::bot::weights::Weights;

pub(super) fn read(path: &Path, like: Weights) -> Result<Network> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let network = Network::read(&file);
    let is_alike = network.rows.len() == Network::size(like.cases());
    ensure!(is_alike, "{} has another network's size", path.display());
    Ok(network)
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
