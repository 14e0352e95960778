//! A bot's process. Threads do its reading and writing, so that it can never block the game.

use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::command;
use super::lines::{MAX_LINE, lines};
use super::messages::Reply;
use crate::text::shortened;

/// How long a bot has to exit by itself.
const GRACE: Duration = Duration::from_millis(200);

/// The process is ended when this is dropped.
pub(super) struct Process {
    child: Child,
    requests: Sender<Value>,
    replies: Receiver<Result<Reply>>,
    /// The start of what it wrote to standard error, to explain an exit.
    complaint: Arc<Mutex<Vec<u8>>>,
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
        let ((mut input, output), mut errors) = pipes.context("the bot has no pipes")?;

        let (requests, to_write) = mpsc::channel::<Value>();
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|request| input.write_all(format!("{request}\n").as_bytes()))
        });
        let (reply_sender, replies) = mpsc::sync_channel(64);
        thread::spawn(move || {
            lines(BufReader::new(output)).try_for_each(|line| reply_sender.send(parse(&line)))
        });
        let complaint = Arc::<Mutex<Vec<u8>>>::default();
        let kept = Arc::clone(&complaint);
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let (Ok(length @ 1..), Ok(mut kept)) = (errors.read(&mut chunk), kept.lock()) {
                if kept.len() < chunk.len() {
                    kept.extend(&chunk[..length]);
                }
            }
        });
        Ok(Self { child, requests, replies, complaint })
    }

    /// A failed write is ignored: a bot that has stopped reading is caught when it exits or times out.
    pub(super) fn send(&self, request: Value) {
        _ = self.requests.send(request);
    }

    pub(super) fn receive(&mut self, wait: Duration) -> Result<Option<Reply>> {
        match self.replies.recv_timeout(wait) {
            Ok(reply) => reply.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let how = self
                    .await_exit()
                    .map_or("closed its output".into(), |status| format!("exited ({status})"));
                let complaint =
                    self.complaint.lock().map(|kept| String::from_utf8_lossy(&kept).into_owned());
                Err(
                    match complaint
                        .unwrap_or_default()
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" ")
                    {
                        complaint if complaint.is_empty() => anyhow!("the bot {how}"),
                        complaint => anyhow!("the bot {how}: {}", shortened(&complaint, 200)),
                    },
                )
            }
        }
    }

    fn await_exit(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        while started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(2));
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(json!({"type": "quit"}));
        if self.await_exit().is_none() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

/// One line of a bot's output. A blank one is ignored like any unknown message.
pub fn parse(line: &[u8]) -> Result<Reply> {
    ensure!(line.len() <= MAX_LINE, "the bot floods: a message is longer than the limit of 1 MiB");
    if line.trim_ascii().is_empty() {
        return Ok(Reply::Unknown);
    }
    serde_json::from_slice(line).with_context(|| {
        format!(
            "the bot sent `{}`, which is not a message",
            shortened(String::from_utf8_lossy(line).trim(), 60)
        )
    })
}
