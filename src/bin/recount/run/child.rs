//! A child process, within limits on its time and its output. It ends with all that it started.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::frames;
use super::group::ProcessGroup;

/// The most bytes that a cell may print, and that it may write in all.
pub(super) const MOST_PRINTED: usize = 1 << 20;
pub(super) const MOST_WRITTEN: usize = 16 << 20;

/// How often to look in on a process that says nothing.
const GLANCE: Duration = Duration::from_millis(20);

/// How long to wait for the last of the output, if a process has left the group with the pipe.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) enum End {
    Exited(ExitStatus),
    TooSlow(Duration),
    TooLoud,
}

/// Runs a cell. Gives all that it wrote to either stream, in order, and how it ended.
pub(super) fn run(mut command: Command, timeout: Duration) -> Result<(Vec<u8>, End)> {
    command.stdin(Stdio::null());
    supervise(command, timeout, MOST_PRINTED)
}

/// Runs a compiler on some text, for as long as it takes. Gives its messages, and whether it passed.
pub(super) fn compile(mut command: Command, text: &str) -> Result<(String, bool)> {
    let mut input = tempfile::tempfile()?;
    input.write_all(text.as_bytes())?;
    input.rewind()?;
    command.stdin(input);
    let (output, end) = supervise(command, Duration::MAX, MOST_WRITTEN)?;
    let passed = matches!(end, End::Exited(status) if status.success());
    Ok((String::from_utf8_lossy(&output).into_owned(), passed))
}

fn supervise(
    mut command: Command,
    timeout: Duration,
    most_printed: usize,
) -> Result<(Vec<u8>, End)> {
    let (mut pipe, writer) = io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut group = ProcessGroup::start(command)?;

    let (sender, chunks) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    });

    let (started, mut output, mut exited) = (Instant::now(), Vec::new(), None);
    loop {
        let before = output.len();
        let closed = match chunks.recv_timeout(GLANCE) {
            Ok(chunk) => {
                output.extend(chunk);
                false
            }
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        if exited.is_none() {
            exited = group.status()?.map(|status| (status, Instant::now()));
        }
        // Counting what was printed takes a pass over all the output, so it is done now and then.
        let step = most_printed / 4;
        let is_due = output.len() / step > before / step || (closed && exited.is_some());
        let too_loud = is_due && frames::printed(&output) > most_printed;
        let end = match exited {
            _ if too_loud || output.len() > MOST_WRITTEN => End::TooLoud,
            Some((status, at)) if closed || at.elapsed() > GRACE => End::Exited(status),
            None if started.elapsed() > timeout => End::TooSlow(timeout),
            None if closed => {
                thread::sleep(Duration::from_micros(200));
                continue;
            }
            _ => continue,
        };
        return Ok((output, end));
    }
}
