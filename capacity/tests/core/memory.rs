//! Memory that can be had, and memory that cannot, in each scope.

use capacity::host::Host;
use capacity::host::ecs::TaskLimits;
use capacity::host::files::Files;
use capacity::reading::Memory;
use capacity::sizing::scopes::{Kind, Scopes};

use crate::hosts::{V1, V2, bytes, host, read};
use crate::root::Root;

const LXCFS: &str = "/proc/meminfo /proc/meminfo rw - fuse.lxcfs lxcfs rw";
const OVERLAY: &str = "/ / rw - overlay overlay rw";
const NO_CGROUPS: &str = "/ / rw - ext4 /dev/loop1 rw";

type Figures<'a> = &'a [(&'a str, u64)];

fn stat(figures: Figures) -> String {
    let line = |&(key, mb): &(&str, u64)| format!("{key} {}\n", bytes(mb));
    figures.iter().map(line).collect()
}

/// Of a machine of 8,192 MB.
fn meminfo(root: &Root, figures: Figures) {
    let line = |&(key, mb): &(&str, u64)| format!("{key}: {} kB\n", mb << 10);
    let lines = [("MemTotal", 8192)].iter().chain(figures).map(line);
    root.write("proc", &[("meminfo", &lines.collect::<String>())]);
}

fn process(root: &Root, pid: u32, mb: u64, cgroup: &str) {
    let status = format!("VmRSS:\t{} kB", mb << 10);
    let files = [("status", &*status), ("cgroup", cgroup)];
    root.write(&format!("proc/{pid}"), &files);
}

/// The working set of the primary scope, and what is taken of it.
fn used_and_taken(memory: &Memory, configured_mb: Option<f64>) -> (f64, f64) {
    let scope = Scopes::new(memory, configured_mb).primary;
    (scope.used_mb, scope.taken_mb())
}

fn in_task(root: &Root, memory_mb: f64) -> Memory {
    let task = TaskLimits {
        memory_mb: Some(memory_mb),
        ..TaskLimits::default()
    };
    let mut host = Host::new(root.path(), None);
    (host.read_memory(Some(&task), &mut Files::default())).unwrap()
}

/// A cgroup that holds 1,000 MB reads the same on v1 and v2, under each kind of limit.
#[track_caller]
fn assert_cgroup(figures: Figures, expected: (f64, f64)) {
    let v1_name = |key| match key {
        "anon" => "total_rss".to_owned(),
        "file_mapped" => "total_mapped_file".to_owned(),
        key => format!("total_{}", key.trim_start_matches("file_")),
    };
    let v1_stat: String = (figures.iter())
        .map(|&(key, mb)| stat(&[(&v1_name(key), mb)]))
        .collect();
    let versions = [
        ("0::/a/b", V2, "memory.max", "memory.current", stat(figures)),
        (
            "4:memory:/a/b",
            V1,
            "memory.limit_in_bytes",
            "memory.usage_in_bytes",
            v1_stat,
        ),
    ];
    for (cgroup, mount, limit, usage, stat) in versions {
        for level in ["sys/fs/cgroup/a", "sys/fs/cgroup/a/b"] {
            let root = host(cgroup, &[mount]);
            root.write("sys/fs/cgroup/a/b", &[(usage, &bytes(7))]);
            root.write(level, &[(usage, &bytes(1000)), ("memory.stat", &stat)]);
            if level.ends_with('b') {
                assert_eq!(used_and_taken(&read(&root).memory, Some(2048.0)), expected);
                assert_eq!(used_and_taken(&in_task(&root, 2048.0), None), expected);
            }
            root.write(level, &[(limit, &bytes(2048))]);
            assert_eq!(
                used_and_taken(&read(&root).memory, None),
                expected,
                "{cgroup}"
            );
        }
    }
}

#[track_caller]
fn assert_host(figures: Figures, expected: (f64, f64)) {
    let root = host("0::/", &[V2]);
    meminfo(&root, figures);
    for configured_mb in [None, Some(8000.0)] {
        assert_eq!(used_and_taken(&read(&root).memory, configured_mb), expected);
    }
}

#[test]
fn clean_active_cache_is_room() {
    let figures = [("anon", 100), ("active_file", 700), ("inactive_file", 200)];
    assert_cgroup(&figures, (800.0, 100.0));
}

#[test]
fn pages_that_are_dirty_or_being_written_are_not_room_on_either_list() {
    for (list, used_mb) in [("inactive_file", 100.0), ("active_file", 1000.0)] {
        let figures = [(list, 900), ("file_dirty", 500), ("file_writeback", 300)];
        assert_cgroup(&figures, (used_mb, 900.0));
    }
}

#[test]
fn mapped_files_are_not_room_on_either_list() {
    assert_cgroup(
        &[("active_file", 900), ("file_mapped", 600)],
        (1000.0, 700.0),
    );
    assert_cgroup(
        &[("inactive_file", 900), ("file_mapped", 600)],
        (100.0, 700.0),
    );
}

#[test]
fn a_page_that_is_both_dirty_and_mapped_takes_no_more_than_the_cgroup_holds() {
    let figures = [
        ("inactive_file", 900),
        ("file_dirty", 900),
        ("file_mapped", 900),
    ];
    assert_cgroup(&figures, (100.0, 1000.0));
}

#[test]
fn tmpfs_is_never_room() {
    assert_cgroup(&[("shmem", 900), ("active_file", 100)], (1000.0, 900.0));
    // Figures that lag, and add up to more than the usage.
    assert_cgroup(&[("shmem", 900), ("active_file", 600)], (1000.0, 900.0));
}

#[test]
fn where_the_mapped_pages_may_be_shared_memory_the_working_set_stands() {
    let with = |list| [(list, 400), ("shmem", 500), ("file_mapped", 500)];
    assert_cgroup(&with("inactive_file"), (600.0, 600.0));
    assert_cgroup(&with("active_file"), (1000.0, 1000.0));
}

#[test]
fn v1_kernel_memory_is_room_beyond_all_that_the_machine_pins() {
    let root = host("4:memory:/", &[V1]);
    root.write(
        "sys/fs/cgroup",
        &[
            ("memory.limit_in_bytes", &bytes(2048)),
            ("memory.usage_in_bytes", &bytes(1500)),
            ("memory.kmem.usage_in_bytes", &bytes(1400)),
            ("memory.stat", &stat(&[("total_rss", 100)])),
        ],
    );
    for (reclaimable, pinned, taken_mb) in
        [(3000, 200, 300.0), (50, 200, 1450.0), (3000, 1600, 1500.0)]
    {
        meminfo(
            &root,
            &[("SReclaimable", reclaimable), ("SUnreclaim", pinned)],
        );
        assert_eq!(
            used_and_taken(&read(&root).memory, None),
            (1500.0, taken_mb)
        );
    }
}

#[test]
fn the_hosts_dirty_and_mapped_pages_are_not_room() {
    let figures = [
        ("MemFree", 192),
        ("MemAvailable", 6192),
        ("Active(file)", 1000),
        ("Inactive(file)", 5000),
        ("Dirty", 3000),
        ("Writeback", 500),
        ("Mapped", 700),
        ("Shmem", 200),
    ];
    assert_host(&figures, (2000.0, 6000.0));
}

#[test]
fn an_impossible_memavailable_gives_way_to_free_memory_and_the_file_lists() {
    for available in [9000, 0] {
        let figures = [
            ("MemFree", 2192),
            ("MemAvailable", available),
            ("Cached", 3500),
            ("Active(file)", 1000),
            ("Inactive(file)", 2000),
            ("SReclaimable", 100),
        ];
        assert_host(&figures, (3000.0, 2900.0));
    }
    let cache_too = [("MemFree", 192), ("MemAvailable", 9000), ("Cached", 9000)];
    assert_host(&cache_too, (8000.0, 8000.0));
    assert_host(&[("MemFree", 64), ("MemAvailable", 0)], (8192.0, 8192.0));
}

#[test]
fn without_memavailable_tmpfs_is_still_not_room() {
    let figures = [("MemFree", 192), ("Cached", 6000), ("Shmem", 5000)];
    assert_host(&figures, (2000.0, 7000.0));
}

fn on_zfs(mounts: &[&str], size_mb: u64) -> Root {
    let root = host("0::/", mounts);
    let arcstats = format!("c_min 4 {}\nsize 4 {}", bytes(256), bytes(size_mb));
    root.write("proc/spl/kstat/zfs", &[("arcstats", &arcstats)]);
    root
}

#[test]
fn the_arc_above_its_minimum_is_room_on_the_host() {
    for (size_mb, taken_mb) in [(3256, 1096.0), (100, 4096.0), (9000, 4096.0)] {
        let memory = read(&on_zfs(&[V2], size_mb)).memory;
        assert_eq!(used_and_taken(&memory, None), (4096.0, taken_mb));
    }
}

#[test]
fn the_arc_is_no_room_in_a_cgroup_or_in_an_lxc_guest() {
    let guest = on_zfs(&[V2, LXCFS], 3256);
    assert_eq!(used_and_taken(&read(&guest).memory, None), (4096.0, 4096.0));

    let root = on_zfs(&[V2], 3256);
    let files = [
        ("memory.max", &*bytes(512)),
        ("memory.current", &bytes(500)),
    ];
    root.write("sys/fs/cgroup", &files);
    assert_eq!(used_and_taken(&read(&root).memory, None), (500.0, 500.0));
}

#[test]
fn only_strict_overcommit_caps_the_room_and_it_is_never_the_primary_scope() {
    let root = host("0::/", &[V2]);
    meminfo(
        &root,
        &[
            ("MemAvailable", 6000),
            ("CommitLimit", 4096),
            ("Committed_AS", 3896),
        ],
    );
    for (mode, room) in [
        ("0", (6000.0, None)),
        ("1", (6000.0, None)),
        ("2", (200.0, Some(Kind::Commit))),
    ] {
        root.write("proc/sys/vm", &[("overcommit_memory", mode)]);
        let memory = read(&root).memory;
        let scopes = Scopes::new(&memory, None);

        assert_eq!(scopes.primary.kind, Kind::Host);
        assert_eq!(
            (scopes.headroom(100), scopes.free_mb(|_| 0.0)),
            (room, room.0)
        );
    }
}

#[test]
fn a_lone_limit_file_is_paired_with_the_visible_processes() {
    for (folder, file) in [
        ("sys/fs/cgroup/memory", "memory.limit_in_bytes"),
        ("sys/fs/cgroup", "memory.max"),
    ] {
        for cgroup in ["0::/", "", "0::/dyno", "4:memory:/lxc/dyno"] {
            let root = host(cgroup, &[NO_CGROUPS]);
            root.write(folder, &[(file, &bytes(512))]);
            process(&root, 1, 10, cgroup);
            process(&root, 7, 90, cgroup);
            let memory = read(&root).memory;
            if cgroup.starts_with('4') && file == "memory.max" {
                // Memory is on v1 here, so a v2 file is no limit of ours.
                assert_eq!(memory.cgroups, []);
                continue;
            }
            assert_eq!(
                Scopes::new(&memory, None).primary.limit_mb,
                512.0,
                "{cgroup}"
            );
            assert_eq!(used_and_taken(&memory, None), (100.0, 100.0));
            assert_eq!(used_and_taken(&memory, Some(400.0)), (100.0, 100.0));
        }
    }
}

#[test]
fn a_limit_with_no_usage_file_is_not_charged_for_processes_outside_it() {
    let root = host("0::/apps/queue", &[V2]);
    root.write("sys/fs/cgroup/apps", &[("memory.max", &bytes(512))]);
    root.write("sys/fs/cgroup", &[("memory.current", &bytes(4000))]);
    process(&root, 1, 3000, "0::/apps-of-others");
    process(&root, 2, 60, "0::/apps/queue");
    process(&root, 3, 40, "0::/apps/web");

    assert_eq!(used_and_taken(&read(&root).memory, None), (100.0, 100.0));
}

#[test]
fn a_task_or_a_container_that_shows_no_usage_is_not_charged_with_the_hosts() {
    let root = host("0::/", &[NO_CGROUPS]);
    process(&root, 1, 100, "0::/");
    assert_eq!(used_and_taken(&in_task(&root, 512.0), None), (100.0, 100.0));

    let configured = |root: &Root| used_and_taken(&read(root).memory, Some(512.0)).0;
    assert_eq!(configured(&root), 4096.0);
    root.link("proc/self/ns", "pid", "pid:[4026532201]");
    assert_eq!(configured(&root), 100.0);

    let container = host("0::/", &[OVERLAY]);
    process(&container, 1, 100, "0::/");
    assert_eq!(configured(&container), 100.0);
}

#[test]
fn the_memory_alone_is_that_of_a_whole_reading() {
    let root = on_zfs(&[V2], 3256);
    let stat = stat(&[("active_file", 300), ("slab_reclaimable", 50)]);
    let (limit, usage) = (bytes(512), bytes(500));
    root.write(
        "sys/fs/cgroup",
        &[
            ("memory.max", &limit),
            ("memory.current", &usage),
            ("memory.stat", &stat),
        ],
    );
    let mut host = Host::new(root.path(), None);
    let memory = host.read_memory(None, &mut Files::default()).unwrap();

    assert_eq!(used_and_taken(&memory, None), (500.0, 150.0));
    assert_eq!(memory, read(&root).memory);
}
