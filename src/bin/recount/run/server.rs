//! What we need to know of an `mdbook serve` before any result is reused. Only Linux tells us.

#[cfg(target_os = "linux")]
pub(super) use linux::Server;
#[cfg(not(target_os = "linux"))]
pub(super) use unknown::Server;

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeSet;
    use std::fs;
    use std::os::fd::OwnedFd;
    use std::os::unix::process::parent_id;
    use std::path::Path;
    use std::sync::Mutex;

    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
    use rustix::io::{self, Errno};

    /// Where `/proc/PID/stat` says when a process started, among the fields that follow its name.
    const START_TIME: usize = 19;

    pub(crate) struct Server {
        /// Differs for any other process that has ever started this command.
        pub identity: String,
        events: OwnedFd,
        openings: Mutex<u64>,
    }

    impl Server {
        /// Starts to watch the folders of the chapters.
        pub(crate) fn watch(folders: &BTreeSet<&Path>) -> Option<Self> {
            let parent = parent_id();
            let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
            let stat = fs::read_to_string(format!("/proc/{parent}/stat")).ok()?;
            let (_, fields) = stat.rsplit_once(')')?;
            let started = fields.split_whitespace().nth(START_TIME)?;

            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
            for folder in folders {
                inotify::add_watch(&events, *folder, WatchFlags::OPEN).ok()?;
            }
            Some(Self {
                identity: format!("{boot} {parent} {started}"),
                events,
                openings: Mutex::new(0),
            })
        }

        /// A count that rises whenever any process opens one of those folders, or a file in one.
        pub(crate) fn openings(&self) -> Option<u64> {
            let mut openings = self.openings.lock().ok()?;
            loop {
                match io::read(&self.events, &mut [0; 4096]) {
                    Ok(_) => *openings += 1,
                    Err(Errno::AGAIN) => return Some(*openings),
                    Err(_) => return None,
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod unknown {
    use std::collections::BTreeSet;
    use std::path::Path;

    #[allow(dead_code, reason = "there is none on this system")]
    pub(crate) struct Server {
        pub identity: String,
    }

    impl Server {
        pub(crate) fn watch(_folders: &BTreeSet<&Path>) -> Option<Self> {
            None
        }

        pub(crate) fn openings(&self) -> Option<u64> {
            None
        }
    }
}
