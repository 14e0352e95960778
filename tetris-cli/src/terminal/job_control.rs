//! The shell's job control: Ctrl-Z, `fg` and `bg`. Only Unix has it.

pub use platform::{is_in_background, stop, suspend_job, wait_for_terminal, watch};

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Signal {
    /// SIGTSTP: give the terminal back, and then [`stop`].
    Suspend,
    /// SIGCONT: the process was stopped, and another program may have used the terminal.
    Continued,
}

#[cfg(unix)]
mod platform {
    use std::{io, thread};

    use rustix::process::{self, getpgrp, getsid};
    use rustix::termios::tcgetpgrp;
    use signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::Signal;

    pub fn watch(notify: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
        thread::spawn(move || {
            for signal in signals.forever() {
                notify(if signal == SIGTSTP { Signal::Suspend } else { Signal::Continued });
            }
        });
        Ok(())
    }

    /// Does what Ctrl-Z does outside raw mode: sends SIGTSTP to the whole job, which may include a
    /// script that started the game. Returns false if no shell is there to continue it, as under
    /// `xterm -e`, where the job leads its session.
    pub fn suspend_job() -> bool {
        let job = getpgrp();
        tcgetpgrp(io::stdin()) == Ok(job)
            && getsid(None) != Ok(job)
            && process::kill_current_process_group(process::Signal::TSTP).is_ok()
    }

    /// Returns when the process is continued.
    pub fn stop() {
        _ = signal_hook::low_level::raise(SIGSTOP);
    }

    /// Stops the job, as reading the terminal from the background would. A job stopped inside such a
    /// read would stop again whenever it was continued, and so could not be ended by `kill`.
    pub fn wait_for_terminal() {
        _ = process::kill_current_process_group(process::Signal::TTIN);
    }

    /// Whether another job has the terminal. Setting its modes now would stop this process.
    pub fn is_in_background() -> bool {
        tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn watch(_notify: impl Fn(super::Signal)) -> std::io::Result<()> {
        Ok(())
    }

    pub fn suspend_job() -> bool {
        false
    }

    pub fn stop() {}

    pub fn wait_for_terminal() {}

    pub fn is_in_background() -> bool {
        false
    }
}
