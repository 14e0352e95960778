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

/// Weights are rounded to multiples of `grain` parts. The file is replaced whole, so stopping the tuner never
/// spoils it.
pub(super) fn write(path: &Path, network: &Network, grain: u8) -> Result<()> {
    let stored = |weight: &f32| -> (u8, u8) {
        let parts = ((weight * STORED_ONE / f32::from(grain)).round() * f32::from(grain)) as i16;
        (parts << 1 ^ parts >> 15).to_le_bytes().into()
    };
    let (low, high): (Vec<u8>, Vec<u8>) =
        network.rows.iter().flat_map(|row| &row.0).map(stored).unzip();
    let (file, draft) = ([low, high].concat(), path.with_extension("draft"));
    let written = fs::write(&draft, file).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
