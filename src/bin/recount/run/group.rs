//! A child process and all that it starts, which end together.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// The processes are killed when the first exits, and when this is dropped. On Unix they are also
/// killed when this command ends in any other way, so it need not catch any signal.
pub(super) struct ProcessGroup {
    /// What is killed, in order. The first is the child.
    members: Vec<Box<dyn ChildWrapper>>,
}

impl ProcessGroup {
    /// The group is led by a shell which waits on a pipe from this process. Nothing is ever written
    /// there, so the shell wakes only when the system closes the pipe, as it does after `kill -9`.
    #[cfg(unix)]
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read nothing; kill -s KILL 0"]);
        shell.env_clear().stdin(Stdio::piped());
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        let leader = process_wrap::std::ProcessGroup::leader();
        let watcher = CommandWrap::from(shell).wrap(leader).spawn()?;
        command.process_group(watcher.id().cast_signed());

        let mut group = Self {
            members: vec![watcher],
        };
        group.members.insert(0, CommandWrap::from(command).spawn()?);
        Ok(group)
    }

    #[cfg(windows)]
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let job = process_wrap::std::JobObject;
        let members = vec![CommandWrap::from(command).wrap(job).spawn()?];
        Ok(Self { members })
    }

    /// How the child exited, if it has. That is given only once.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let Some(child) = self.members.first_mut() else {
            return Ok(None);
        };
        let status = child.try_wait()?;
        if status.is_some() {
            self.kill();
        }
        Ok(status)
    }

    fn kill(&mut self) {
        for mut member in self.members.drain(..) {
            let _ = member.kill();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
