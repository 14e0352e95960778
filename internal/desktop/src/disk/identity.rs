//! Whether two names, or a name and a standard stream, are one file.

use std::fs::File;
use std::path::Path;

/// Equal for every name of one file, through links of either kind. On Windows it keeps the file open,
/// as a comparison there requires.
#[derive(PartialEq, Eq)]
pub(super) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(windows)] same_file::Handle);

#[cfg(unix)]
impl Identity {
    /// The file is not opened, since opening a named pipe waits for its other end.
    pub(super) fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::from_metadata)
    }

    pub(super) fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = File::from(stream.as_fd().try_clone_to_owned().ok()?);
        file.metadata().ok().map(Self::from_metadata)
    }

    fn from_metadata(metadata: std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }
}

#[cfg(windows)]
impl Identity {
    pub(super) fn of(path: &Path) -> Option<Self> {
        same_file::Handle::from_path(path).ok().map(Self)
    }

    pub(super) fn of_stream(stream: impl std::os::windows::io::AsHandle) -> Option<Self> {
        let file = File::from(stream.as_handle().try_clone_to_owned().ok()?);
        same_file::Handle::from_file(file).ok().map(Self)
    }
}
