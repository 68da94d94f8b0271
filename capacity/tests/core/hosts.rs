//! Kinds of host that are easy to misread.

use std::path::Path;

use capacity::host::Host;
use capacity::host::files::Files;
use capacity::host::layout::Layout;
use capacity::reading::{CgroupIds, CpuSample, Reading};

use crate::root::Root;

pub const V1: &str = "/ /sys/fs/cgroup rw - cgroup cgroup rw,memory";
pub const V2: &str = "/ /sys/fs/cgroup rw - cgroup2 cgroup2 rw";
const LXCFS: &str = "/proc/stat /proc/stat rw - fuse.lxcfs lxcfs rw";
const CPU_APART: [&str; 2] = [
    "/ /cgroup/cpu rw - cgroup cgroup rw,cpu",
    "/ /cgroup/cpuacct rw - cgroup cgroup rw,cpuacct",
];
const HALF_A_CORE: [(&str, &str); 3] = [
    ("cpu.cfs_quota_us", "50000"),
    ("cpu.cfs_period_us", "100000"),
    ("cpu.stat", "throttled_time 2000000000"),
];

/// 8 GB and four CPUs. Each mount is a line of `mountinfo` from its root on.
pub fn host(cgroup: &str, mounts: &[&str]) -> Root {
    let root = Root::new();
    let mountinfo: Vec<String> = mounts.iter().map(|it| format!("2 1 0:2 {it}")).collect();
    let cpus: String = (0..4).map(|id| format!("cpu{id} 10 0 0 90\n")).collect();
    root.write(
        "proc",
        &[
            ("meminfo", "MemTotal: 8388608 kB\nMemAvailable: 4194304 kB"),
            ("stat", &format!("cpu  40 0 0 360\n{cpus}intr 0")),
        ],
    );
    root.write(
        "proc/self",
        &[("cgroup", cgroup), ("mountinfo", &mountinfo.join("\n"))],
    );
    root.write("sys/devices/system/cpu", &[("online", "0-3")]);
    root
}

pub fn read(root: &Root) -> Reading {
    read_again(&mut Host::new(root.path(), None))
}

fn read_again(host: &mut Host) -> Reading {
    host.read(None, &mut Files::default()).unwrap()
}

fn limits_and_usage(root: &Root) -> Vec<(f64, f64)> {
    let limits = read(root).memory.cgroups;
    limits.iter().map(|it| (it.limit_mb, it.used_mb)).collect()
}

fn quota_sample(used: f64) -> Option<CpuSample> {
    Some(CpuSample::Quota {
        used,
        throttled: 2.0,
        waiting: 0.0,
        cpus: 4.0,
    })
}

pub fn bytes(mb: u64) -> String {
    (mb << 20).to_string()
}

#[test]
fn a_mount_of_the_whole_tree_that_cannot_be_entered_gives_way_to_the_containers_own() {
    let root = host(
        "0::/docker/app",
        &[
            "/docker/app /sys/fs/cgroup rw - cgroup2 cgroup2 rw",
            "/ /rootfs/sys/fs/cgroup rw - cgroup2 cgroup2 rw",
        ],
    );
    root.write(
        "sys/fs/cgroup",
        &[("memory.max", &bytes(512)), ("memory.current", &bytes(100))],
    );

    assert_eq!(limits_and_usage(&root), [(512.0, 100.0)]);
}

#[test]
fn a_mount_never_leads_out_of_the_root() {
    for (top, point) in [("/", "/../elsewhere"), ("", "/sys/fs/cgroup")] {
        let mountinfo = format!("2 1 0:2 {top} {point} rw - cgroup2 cgroup2 rw\n");
        let (root, mut files) = (Path::new("/host"), Files::default());
        let layout = Layout::new(root, b"0::/queue\n", mountinfo.as_bytes(), &mut files);

        assert!(layout.memory.levels.is_empty(), "{layout:?}");
    }
}

#[test]
fn a_cgroup_is_found_whatever_bytes_its_name_holds() {
    for name in ["café".as_bytes(), b"caf\xe9"] {
        let cgroup = [b"0::/", name, b"/", name, b"\n"].concat();
        let mountinfo = [b"2 1 0:2 /", name, b" /cg rw - cgroup2 cgroup2 rw\n"].concat();
        let layout = Layout::new(Path::new("/"), &cgroup, &mountinfo, &mut Files::default());

        let own = layout.memory.levels[0].as_os_str();
        assert_eq!(own.as_encoded_bytes(), [b"/cg/", name].concat());
    }
}

#[test]
fn a_hidden_v1_limit_is_paired_with_the_whole_container_and_not_with_one_service_in_it() {
    let root = host(
        "4:memory:/task/app/queue.service",
        &["/task/app /cgroup rw - cgroup cgroup rw,memory"],
    );
    let stat = format!("hierarchical_memory_limit {}", bytes(2048));
    for (folder, used_mb) in [("cgroup", 1500), ("cgroup/queue.service", 300)] {
        let usage = ("memory.usage_in_bytes", &*bytes(used_mb));
        root.write(folder, &[usage, ("memory.stat", &stat)]);
    }
    assert_eq!(limits_and_usage(&root), [(2048.0, 1500.0)]);

    let unlimited = "hierarchical_memory_limit 9223372036854771712";
    root.write("cgroup", &[("memory.stat", unlimited)]);
    assert_eq!(limits_and_usage(&root), [(2048.0, 300.0)]);
}

#[test]
fn the_kills_of_a_slice_do_not_stand_in_for_a_counter_that_cannot_be_read() {
    let root = host("0::/slice/queue", &[V2]);
    root.write("sys/fs/cgroup/slice", &[("memory.events", "oom_kill 9")]);
    root.write(
        "sys/fs/cgroup/slice/queue",
        &[("memory.events", ""), ("memory.current", &bytes(100))],
    );

    assert_eq!(read(&root).oom_kills, None);
}

#[test]
fn a_mask_is_not_matched_against_the_cpus_that_lxcfs_renumbered() {
    let root = host("0::/", &[V2, LXCFS]);
    let whole_container = Some(CpuSample::Ticks {
        busy: 40,
        total: 400,
    });
    for (mask, cores) in [("2,5,8,11", 4.0), ("8,11", 2.0)] {
        let status = format!("Cpus_allowed_list:\t{mask}");
        root.write("proc/self", &[("status", &status)]);

        let reading = read(&root);
        assert_eq!((reading.cores.count, reading.cpu), (cores, whole_container));
    }
}

#[test]
fn a_v1_quota_is_not_charged_with_the_cpu_time_of_the_whole_node() {
    let root = host("3:cpu:/queue\n2:cpuacct:/", &CPU_APART);
    root.write("cgroup/cpu/queue", &HALF_A_CORE);
    root.write("cgroup/cpuacct", &[("cpuacct.usage", "900000000000")]);

    assert_eq!(read(&root).cpu, quota_sample(0.0));
}

#[test]
fn a_v1_quota_finds_its_usage_at_another_depth_of_the_accounting_tree() {
    let root = host("3:cpu:/apps/queue\n2:cpuacct:/apps", &CPU_APART);
    root.write("cgroup/cpu/apps", &HALF_A_CORE);
    root.write("cgroup/cpuacct", &[("cpuacct.usage", "900000000000")]);
    root.write("cgroup/cpuacct/apps", &[("cpuacct.usage", "7000000000")]);

    assert_eq!(read(&root).cpu, quota_sample(7.0));
}

#[test]
fn spare_tasks_are_the_least_of_any_level() {
    let v1 = "/ /sys/fs/cgroup rw - cgroup cgroup rw,pids";
    for (cgroup, mount) in [("0::/slice/queue", V2), ("7:pids:/slice/queue", v1)] {
        let root = host(cgroup, &[mount]);
        let set = |level: &str, max, current| {
            let files = [("pids.max", max), ("pids.current", current)];
            root.write(&format!("sys/fs/cgroup/{level}"), &files);
        };
        set("slice", "max", "990");
        set("slice/queue", "max", "10");
        let mut host = Host::new(root.path(), None);
        let mut spare = || Some(read_again(&mut host).spare_tasks?.count);
        assert_eq!(spare(), None);

        set("slice/queue", "100", "10");
        assert_eq!(spare(), Some(90));
        set("slice", "1000", "990");
        assert_eq!(spare(), Some(10));
        set("slice", "900", "990");
        assert_eq!(spare(), Some(0));
    }
}

#[test]
fn the_machine_counts_our_kills_only_where_nothing_narrower_holds_us() {
    let kills = |root: &Root| {
        root.write("proc", &[("vmstat", "oom_kill 3")]);
        let (mut host, mut files) = (Host::new(root.path(), None), Files::default());
        assert_eq!(host.machine_oom_kills(&mut files), Some(3));
        assert_eq!(host.oom_kills(&mut files), read(root).oom_kills);
        host.oom_kills(&mut files)
    };
    assert_eq!(kills(&host("0::/", &[V2])), Some(3));
    assert_eq!(kills(&host("0::/no/controller", &[V2])), Some(3));
    assert_eq!(kills(&host("", &[])), Some(3));
    assert_eq!(
        kills(&host("0::/", &["/ / rw - overlay overlay rw", V2])),
        None
    );

    let root = host("0::/", &["/ / rw - overlay overlay rw", V2]);
    root.link("proc/self/ns", "pid", "pid:[4026531836]");
    assert_eq!(kills(&root), Some(3));
    root.write("sys/fs/cgroup", &[("memory.max", &bytes(512))]);
    assert_eq!(kills(&root), None);
    root.write("sys/fs/cgroup", &[("memory.events", "oom_kill 1")]);
    assert_eq!(kills(&root), Some(1));
}

#[test]
fn cgroup_ids_are_shared_by_those_who_share_the_cgroup_or_its_limit() {
    let root = host("0::/", &[V2]);
    let ids = |cgroup: &str| {
        root.write("proc/self", &[("cgroup", cgroup)]);
        Host::new(root.path(), None).cgroup_ids(&mut Files::default())
    };
    assert_eq!(ids("0::/"), CgroupIds::default());

    for level in ["pod", "pod/a", "pod/b"] {
        root.write(
            &format!("sys/fs/cgroup/{level}"),
            &[("memory.current", "0")],
        );
    }
    root.write("sys/fs/cgroup/pod/a/no-controller", &[]);
    assert_eq!(ids("0::/pod/a").limiting, 0);

    root.write("sys/fs/cgroup/pod", &[("memory.max", &bytes(512))]);
    let (pod, a, b) = (ids("0::/pod"), ids("0::/pod/a"), ids("0::/pod/b"));
    assert_eq!((a.limiting, b.limiting), (pod.own, pod.own));
    assert_ne!(a.own, b.own);
    assert_eq!(ids("0::/pod/a/no-controller"), a);

    // The old folder lives on under another name, so that its inode is not used again.
    let pod = root.path().join("sys/fs/cgroup/pod");
    std::fs::rename(pod.join("a"), pod.join("c")).unwrap();
    root.write("sys/fs/cgroup/pod/a", &[("memory.current", "0")]);
    assert_eq!(ids("0::/pod/c"), a);
    assert_ne!(ids("0::/pod/a").own, a.own);
}
