//! A bot's process. Threads do its reading and writing, so that it can never block the game.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tetris_formats::internal::wording::shortened;
use tetris_formats::tbp::{MAX_LINE, Reply, Request, lines};

use super::command;

/// How long a bot has to exit by itself.
const GRACE: Duration = Duration::from_millis(200);
/// How much of the end of its standard error is kept, in bytes, and how much is shown, in characters.
const KEPT_ERRORS: usize = 4096;
const SHOWN_ERRORS: usize = 300;

/// The process is ended when this is dropped.
pub(super) struct Process {
    child: Child,
    requests: Sender<Request>,
    replies: Receiver<Result<Reply>>,
    errors: ErrorTail,
}

impl Process {
    pub(super) fn start(command: &str) -> Result<Self> {
        let words = command::words(command).context("cannot read the bot's command")?;
        let (program, arguments) = words.split_first().context("the bot's command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start the bot `{program}`"))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), errors) = pipes.context("the bot has no pipes")?;

        let (requests, to_write) = mpsc::channel::<Request>();
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|request| input.write_all(format!("{request}\n").as_bytes()))
        });
        let (reply_sender, replies) = mpsc::sync_channel(64);
        thread::spawn(move || {
            lines(BufReader::new(output)).try_for_each(|line| {
                let line = line.context("cannot read the bot's output");
                reply_sender.send(line.and_then(|line| parse(&line)))
            })
        });
        Ok(Self { child, requests, replies, errors: ErrorTail::of(errors) })
    }

    /// A failed write is ignored: a bot that has stopped reading is caught when it exits or times out.
    pub(super) fn send(&self, request: Request) {
        _ = self.requests.send(request);
    }

    pub(super) fn receive(&mut self, wait: Duration) -> Result<Option<Reply>> {
        match self.replies.recv_timeout(wait) {
            Ok(reply) => reply.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let how = match self.await_exit().context("cannot wait for the bot")? {
                    Some(status) => format!("exited ({status})"),
                    None => "closed its output".into(),
                };
                match self.errors.text() {
                    errors if errors.is_empty() => bail!("the bot {how}"),
                    errors => bail!("the bot {how}: {errors}"),
                }
            }
        }
    }

    fn await_exit(&mut self) -> io::Result<Option<ExitStatus>> {
        wait_until(|| !matches!(self.child.try_wait(), Ok(None)));
        self.child.try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(Request::Quit {});
        // Killing fails only if the process has gone already.
        if !matches!(self.await_exit(), Ok(Some(_))) && self.child.kill().is_ok() {
            _ = self.child.wait();
        }
    }
}

/// The end of what a bot wrote to standard error. A cause of death comes after any log.
struct ErrorTail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    reader: JoinHandle<()>,
}

impl ErrorTail {
    fn of(mut errors: impl Read + Send + 'static) -> Self {
        let bytes = Arc::<Mutex<VecDeque<u8>>>::default();
        let kept = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut chunk = [0; KEPT_ERRORS];
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                let mut kept = kept.lock().expect("nothing panics with the lock");
                let excess = (kept.len() + length).saturating_sub(KEPT_ERRORS);
                kept.drain(..excess);
                kept.extend(&chunk[..length]);
            }
        });
        Self { bytes, reader }
    }

    /// On one line.
    fn text(&self) -> String {
        wait_until(|| self.reader.is_finished());
        let mut bytes = self.bytes.lock().expect("nothing panics with the lock");
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match text.char_indices().nth_back(SHOWN_ERRORS) {
            Some((start, _)) => format!("…{}", &text[start..]),
            None => text,
        }
    }
}

/// It gives up after [`GRACE`].
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(2));
    }
}

/// One line of a bot's output.
fn parse(line: &[u8]) -> Result<Reply> {
    ensure!(line.len() <= MAX_LINE, "the bot floods: a message is longer than the limit of 1 MiB");
    Reply::parse(line).with_context(|| {
        format!(
            "the bot sent `{}`, which is not a message",
            shortened(&String::from_utf8_lossy(line.trim_ascii()), 60)
        )
    })
}
