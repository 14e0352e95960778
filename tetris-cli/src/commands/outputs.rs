//! `--save` and `--record`: checked before play, and written after it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use tetris_app::play::Play;
use tetris_app::store::files;
use tetris_desktop::options::GameOptions;
use tetris_desktop::{Desktop, outputs};
use tetris_formats::replay::ReplayFile;

use super::size_limit::SizeLimit;

#[derive(clap::Args)]
pub struct Outputs {
    /// Save the game as it ends up, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write its replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --save and --record replace a file that is not a save or a replay
    #[arg(long)]
    force: bool,
}

impl Outputs {
    pub fn is_empty(&self) -> bool {
        self.save.is_none() && self.record.is_none()
    }

    pub fn size_limit(&self) -> SizeLimit {
        SizeLimit::new(!self.is_empty())
    }

    /// Refuses a file that cannot be written, or whose writing would lose an input or any other file.
    pub fn check(&self, game: &GameOptions, script: Option<&Path>) -> Result<()> {
        if let Some(save) = &self.save {
            // Going on with a save and writing it back is the usual way to use one.
            check_one("--save", save, &GameOptions { load: None, ..game.clone() }, script)?;
        }
        if let Some(record) = &self.record {
            check_one("--record", record, game, script)?;
        }
        if let (Some(save), Some(record)) = (&self.save, &self.record) {
            ensure!(
                !outputs::clash(save, record),
                "--save {} and --record {} are the same file; give each its own",
                save.display(),
                record.display()
            );
        }
        self.save.iter().chain(&self.record).try_for_each(|path| self.check_replaceable(path))
    }

    fn check_replaceable(&self, path: &Path) -> Result<()> {
        ensure!(
            self.force || !outputs::replaces_other_file(path),
            "{} is not a save or a replay; give another name, or --force to replace it",
            path.display()
        );
        Ok(())
    }

    /// One file that fails does not stop the other. Each is checked again, as the run may have been long.
    pub fn write(&self, play: &Play) -> Result<()> {
        let saved = self.save.iter().try_for_each(|path| {
            self.check_replaceable(path).and_then(|()| files::write(&Desktop, path, play.save()))
        });
        let recorded = self.record.iter().try_for_each(|path| {
            self.check_replaceable(path)
                .and_then(|()| files::write(&Desktop, path, &ReplayFile::of(play.save())?))
        });
        both(saved, recorded)
    }
}

fn check_one(option: &str, output: &Path, game: &GameOptions, script: Option<&Path>) -> Result<()> {
    outputs::check(output)?;
    let replaces =
        |input: Option<&Path>| input.is_some_and(|input| outputs::replaces(output, input));
    let replaces_script = match script {
        Some(script) if script == Path::new("-") => outputs::replaces_standard_input(output),
        script => replaces(script),
    };
    for (input, is_replaced) in [
        ("the script", replaces_script),
        ("the rules file", replaces(game.rules.as_deref())),
        ("the board", replaces(game.board.as_deref())),
        ("the save given to --load", replaces(game.load.as_deref())),
    ] {
        ensure!(
            !is_replaced,
            "{option} {} is the same file as {input}, and would replace it; give another name",
            output.display()
        );
    }
    Ok(())
}

/// Fails if either did, and names both causes if both did.
pub fn both(first: Result<()>, second: Result<()>) -> Result<()> {
    match (first, second) {
        (Err(first), Err(second)) => Err(anyhow!("{first:#}; also {second:#}")),
        (first, second) => first.and(second),
    }
}
