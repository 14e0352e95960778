//! Catches the signals that ask the program to end, so that the game can be saved first.

pub use platform::watch;

/// Makes a write past `ulimit -f` fail like any other, instead of ending the process.
pub fn survive_file_size_limit() -> std::io::Result<()> {
    // Unlike an ignored signal, a caught one is not passed on to an outside bot.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    Ok(())
}

#[cfg(unix)]
mod platform {
    use std::{io, mem, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    /// Calls `notify`, on another thread, for each signal to end. The caller must then save and exit.
    pub fn watch(notify: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT])?;
        if !ignores_hang_ups() {
            signals.add_signal(SIGHUP)?;
        }
        thread::spawn(move || signals.forever().for_each(|_| notify()));
        Ok(())
    }

    /// Whether the program was started by `nohup`, to outlive its terminal.
    fn ignores_hang_ups() -> bool {
        // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads the old.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(SIGHUP, ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::sync::OnceLock;
    use std::{io, thread};

    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    static NOTIFY: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    /// Calls `notify`, on another thread, when the console is closed or gets Ctrl-C or Ctrl-Break. The
    /// caller must then save and exit, for which a closing console allows five seconds.
    pub fn watch(notify: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
        NOTIFY.set(Box::new(notify)).map_err(|_| io::ErrorKind::AlreadyExists)?;
        // SAFETY: the handler has the signature that Windows expects, and uses only a static.
        match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    /// Windows runs this on a new thread. For a closed console it ends the process as soon as this
    /// returns, so this waits for the main thread to exit instead. The `ctrlc` crate does not wait.
    extern "system" fn handle(_event: u32) -> BOOL {
        if let Some(notify) = NOTIFY.get() {
            notify();
        }
        loop {
            thread::park();
        }
    }
}
