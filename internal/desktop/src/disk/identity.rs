//! Whether two names, or a name and a standard stream, are one file.

pub(super) use platform::Identity;

#[cfg(unix)]
mod platform {
    use std::fs::{self, File, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    /// Equal for every name of one file, through links of either kind.
    #[derive(PartialEq, Eq)]
    pub struct Identity {
        device: u64,
        inode: u64,
    }

    impl Identity {
        /// The file is not opened, since opening a named pipe waits for its other end.
        pub fn of(path: &Path) -> Option<Self> {
            fs::metadata(path).ok().map(Self::from_metadata)
        }

        pub fn of_stream(stream: impl AsFd) -> Option<Self> {
            let file = File::from(stream.as_fd().try_clone_to_owned().ok()?);
            file.metadata().ok().map(Self::from_metadata)
        }

        fn from_metadata(metadata: Metadata) -> Self {
            Self { device: metadata.dev(), inode: metadata.ino() }
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::File;
    use std::os::windows::io::AsHandle;
    use std::path::Path;

    use same_file::Handle;

    /// Equal for every name of one file. It keeps the file open, as Windows requires of a comparison.
    #[derive(PartialEq, Eq)]
    pub struct Identity(Handle);

    impl Identity {
        pub fn of(path: &Path) -> Option<Self> {
            Handle::from_path(path).ok().map(Self)
        }

        pub fn of_stream(stream: impl AsHandle) -> Option<Self> {
            let file = File::from(stream.as_handle().try_clone_to_owned().ok()?);
            Handle::from_file(file).ok().map(Self)
        }
    }
}
