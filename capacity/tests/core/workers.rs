//! Workers and their descendants, as processes come and go in a made-up `/proc`.

use std::fs;
use std::path::Path;

use capacity::host::files::Files;
use capacity::host::workers::{self, Watcher};
use capacity::reading::{Pid, Worker};

use crate::root::Root;

const MANAGER: Pid = 10;
const FORKED: &str = "php /app/artisan queue:autoscale";
const MAIL: &str = "php /app/artisan queue:work redis --queue=mail";
const VIDEO: &str = "php /app/artisan queue:work redis --queue video";

struct Proc {
    root: Root,
    watcher: Watcher,
    now: f64,
}

impl Proc {
    fn new() -> Self {
        let root = Root::new();
        root.write("proc", &[("uptime", "100.00 100.00")]);
        Self {
            watcher: Watcher::new(root.path(), MANAGER),
            root,
            now: 0.0,
        }
    }

    /// Starts a process, or changes the one that has this pid.
    fn run(&self, pid: Pid, parent: Pid, command: &str, mb: u32) {
        let stat = format!("{pid} (php) S {parent} 1 1 0 -1 0 0 0 0 0 0 0 0 0 20 0 1 0 0 0");
        self.root.write(
            &format!("proc/{pid}"),
            &[
                ("stat", &stat),
                ("cmdline", &format!("{command} -v").replace(' ', "\0")),
                ("status", &format!("VmRSS:\t{} kB", mb * 1024)),
            ],
        );
    }

    /// The folder is kept, so that the next one gets another inode, as it does in `/proc`.
    fn exit(&self, pid: Pid) {
        let kept = self.root.path().join(format!("{pid}-until-{}", self.now));
        fs::rename(self.root.path().join(format!("proc/{pid}")), kept).unwrap();
    }

    fn scan_after(&mut self, seconds: f64) -> Vec<String> {
        self.now += seconds;
        let (read, mut files) = (Default::default(), Files::default());
        let listing = self.watcher.list(self.now, |_| false, &read, &mut files);
        described(&listing.unwrap().silent)
    }

    fn scan_from_outside(&self) -> Vec<String> {
        let is_app = |folder: &Path| folder == Path::new("/app");
        let found = workers::of_app(
            self.root.path(),
            0.0,
            is_app,
            |_| false,
            &mut Files::default(),
        );
        described(&found.unwrap())
    }

    fn scan(&mut self) -> Vec<String> {
        self.scan_after(5.0)
    }
}

fn described(workers: &[Worker]) -> Vec<String> {
    let describe = |it: &Worker| format!("{} {} {} MB", it.pid, it.workload, it.resident_mb);
    workers.iter().map(describe).collect()
}

#[test]
fn a_worker_behind_a_shell_is_found_and_is_charged_for_the_shell() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, "sh -c work", 1);
    proc.run(21, 20, MAIL, 50);

    assert_eq!(proc.scan(), ["21 redis:mail 51 MB"]);
}

#[test]
fn a_worker_is_charged_for_its_descendants_and_for_nobody_else() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, VIDEO, 50);
    proc.run(21, 20, "sh -c convert", 1);
    proc.run(5, 21, "ffmpeg", 300);
    proc.run(30, 1, MAIL, 70);
    proc.run(31, MANAGER, "git status", 9);

    assert_eq!(proc.scan(), ["20 redis:video 351 MB"]);
}

#[test]
fn a_child_seen_before_its_exec_is_a_worker_at_the_next_scan_however_late() {
    for seconds in [5.0, 600.0] {
        let mut proc = Proc::new();
        proc.run(20, MANAGER, FORKED, 80);
        assert!(proc.scan().is_empty());

        proc.run(20, MANAGER, MAIL, 50);
        assert_eq!(proc.scan_after(seconds), ["20 redis:mail 50 MB"]);
    }
}

#[test]
fn a_worker_that_rewrites_its_title_is_still_a_worker() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, MAIL, 50);
    proc.scan();
    proc.run(20, MANAGER, "sending", 60);

    assert_eq!(proc.scan(), ["20 redis:mail 60 MB"]);
}

#[test]
fn a_reused_pid_is_judged_afresh() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, MAIL, 50);
    proc.scan();

    proc.exit(20);
    proc.run(20, 1, "postgres", 900);
    assert!(proc.scan().is_empty());

    proc.exit(20);
    proc.run(20, MANAGER, VIDEO, 60);
    assert_eq!(proc.scan(), ["20 redis:video 60 MB"]);
}

#[test]
fn a_descendant_whose_parent_exits_is_still_its_workers() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, VIDEO, 50);
    proc.run(21, 20, "sh -c convert", 1);
    proc.run(22, 21, "ffmpeg", 300);
    proc.scan();

    proc.exit(21);
    proc.run(22, 1, "ffmpeg", 300);
    proc.run(23, 22, "ffprobe", 20);
    assert_eq!(proc.scan(), ["20 redis:video 370 MB"]);
}

#[test]
fn what_outlives_a_worker_is_not_charged_to_the_next_one_with_its_pid() {
    let mut proc = Proc::new();
    proc.run(20, MANAGER, VIDEO, 50);
    proc.run(21, 20, "chromium", 300);
    proc.scan();

    proc.exit(20);
    proc.run(21, 1, "chromium", 300);
    proc.run(20, MANAGER, MAIL, 50);
    assert_eq!(proc.scan(), ["20 redis:mail 50 MB"]);
}

#[test]
fn seen_from_outside_a_chain_of_forks_is_one_worker() {
    let proc = Proc::new();
    for pid in 20..28 {
        proc.run(pid, pid - 1, MAIL, 10);
    }

    assert_eq!(proc.scan_from_outside(), ["20 redis:mail 80 MB"]);
}

#[test]
fn parents_that_form_a_loop_do_not_hang_the_scan() {
    let proc = Proc::new();
    for (pid, parent) in [(20, 22), (21, 20), (22, 21), (23, 23), (30, 1)] {
        proc.run(pid, parent, MAIL, 10);
    }

    assert_eq!(proc.scan_from_outside(), ["30 redis:mail 10 MB"]);
}
