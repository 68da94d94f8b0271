//! The files of one process.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::files::{Files, Folder};
use super::keys;
use crate::reading::Pid;

/// The memory lines of `/proc/<pid>/status`. A zombie has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    pub peak_mb: Option<f64>,
    pub resident_mb: Option<f64>,
    pub anonymous_mb: Option<f64>,
    pub swapped_mb: Option<f64>,
}

impl Status {
    /// Empty for a process that cannot be read.
    pub fn read(proc: &Path, pid: Pid) -> Self {
        let mut files = Files::default();
        let status = files.record_at(&proc.join(format!("{pid}/status")));
        status.map(Self::parse).unwrap_or_default()
    }

    pub fn parse(status: &[u8]) -> Self {
        Self {
            peak_mb: keys::kb_as_mb(status, "VmHWM:"),
            resident_mb: keys::kb_as_mb(status, "VmRSS:"),
            anonymous_mb: keys::kb_as_mb(status, "RssAnon:"),
            swapped_mb: keys::kb_as_mb(status, "VmSwap:"),
        }
    }
}

const PF_FORKNOEXEC: u64 = 0x40;

/// The fields of `/proc/<pid>/stat` that sizing needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stat {
    pub is_zombie: bool,
    pub parent: Pid,
    /// It has not called exec, so it still shares pages with its parent.
    pub is_fork: bool,
    /// Seconds after boot.
    pub started: f64,
}

impl Stat {
    pub fn parse(stat: &[u8]) -> Option<Self> {
        // The name before the last parenthesis can hold anything.
        let mut words = keys::words(&stat[memchr::memrchr(b')', stat)? + 1..]);
        let state = words.next()?;
        // The arguments of `nth` skip the fields between these, as proc_pid_stat(5) lists them.
        let ppid = keys::number(words.next()?)?;
        let flags = keys::number(words.nth(4)?)?;
        let starttime = keys::number(words.nth(12)?)?;
        Some(Self {
            is_zombie: state == b"Z",
            parent: ppid.try_into().ok()?,
            is_fork: flags & PF_FORKNOEXEC != 0,
            started: starttime as f64 / procfs::ticks_per_second() as f64,
        })
    }
}

/// What `artisan queue:work` or `horizon:work` was told to work on.
#[derive(Debug, PartialEq)]
pub struct WorkCommand<'a> {
    pub connection: Option<&'a [u8]>,
    pub queue: Option<&'a [u8]>,
}

/// The options of `queue:work` whose value may follow as the next argument.
const VALUE_OPTIONS: [&[u8]; 11] = [
    b"--name",
    b"--delay",
    b"--backoff",
    b"--max-jobs",
    b"--max-time",
    b"--memory",
    b"--sleep",
    b"--rest",
    b"--timeout",
    b"--tries",
    b"--env",
];

impl<'a> WorkCommand<'a> {
    pub fn parse(cmdline: &'a [u8]) -> Option<Self> {
        let is_command = |argument: &[u8]| matches!(argument, b"queue:work" | b"horizon:work");
        let mut rest = entries(cmdline).skip_while(|argument| !is_command(argument));
        rest.next()?;
        let (mut connection, mut queue) = (None, None);
        while let Some(argument) = rest.next() {
            if let Some(name) = argument.strip_prefix(b"--queue=") {
                queue = Some(name);
            } else if argument == b"--queue" {
                queue = rest.next();
            } else if VALUE_OPTIONS.contains(&argument) {
                rest.next();
            } else if !argument.starts_with(b"-") {
                connection = connection.or(Some(argument));
            }
        }
        Some(Self { connection, queue })
    }

    /// A group's worker is known by the group in its environment, not by its queues.
    pub fn workload(&self, environ: &[u8]) -> String {
        let group = entries(environ).find_map(|v| v.strip_prefix(b"AUTOSCALE_WORKER_GROUP="));
        let name = group.filter(|group| !group.is_empty()).or(self.queue);
        workload(
            self.connection.unwrap_or(b"default"),
            name.unwrap_or(b"default"),
        )
    }
}

/// The entries of `cmdline` or `environ`.
pub fn entries(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == 0)
        .filter(|entry| !entry.is_empty())
}

pub fn workload(connection: &[u8], queue: &[u8]) -> String {
    String::from_utf8([connection, b":", queue].concat())
        .unwrap_or_else(|error| name(error.as_bytes()).into_owned())
}

/// Names that are not UTF-8 are escaped, so that two of them stay two.
pub fn name(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string().into(), Cow::from)
}

/// Reads the files of processes, any of which may exit at any moment.
pub struct Reader<'a> {
    proc: &'a Folder<'a>,
    files: &'a mut Files,
    name: String,
    uptime: Option<f64>,
}

impl<'a> Reader<'a> {
    pub fn new(proc: &'a Folder<'a>, files: &'a mut Files) -> Self {
        Self {
            proc,
            files,
            name: String::new(),
            uptime: None,
        }
    }

    pub fn status(&mut self, pid: Pid) -> Option<Status> {
        self.select(pid, "status");
        self.files.record(self.proc, &self.name).map(Status::parse)
    }

    pub fn stat(&mut self, pid: Pid) -> Option<Stat> {
        self.select(pid, "stat");
        Stat::parse(self.files.record(self.proc, &self.name)?)
    }

    pub fn table(&mut self, pid: Pid, file: &str) -> Option<&[u8]> {
        self.select(pid, file);
        self.files.table(self.proc, &self.name)
    }

    pub fn uptime(&mut self) -> Option<f64> {
        if self.uptime.is_none() {
            let seconds = keys::words(self.files.record(self.proc, "uptime")?).next()?;
            self.uptime = str::from_utf8(seconds)
                .ok()?
                .parse()
                .ok()
                .filter(|s: &f64| s.is_finite());
        }
        self.uptime
    }

    pub fn path(&self, pid: Pid) -> PathBuf {
        self.proc.path.join(pid.to_string())
    }

    fn select(&mut self, pid: Pid, file: &str) {
        self.name.clear();
        // Writing to a String cannot fail.
        let _ = write!(self.name, "{pid}/{file}");
    }
}
