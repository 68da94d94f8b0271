//! Finds the folder of each cgroup controller, and of every visible ancestor.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Component, Path, PathBuf};

use procfs::process::MountInfo;
use procfs::{FromBufRead, ProcessCGroup, ProcessCGroups};

use super::files::Files;
use super::keys;

/// Kubernetes nests four deep, and about ten inside another container.
pub const MAX_DEPTH: usize = 64;

const CONTAINER_PATHS: [&str; 5] = ["docker", "kubepods", "/ecs", "containerd", "libpod"];

/// The kernel gives it a fixed inode, `PROC_PID_INIT_INO`.
const FIRST_PID_NAMESPACE: &str = "pid:[4026531836]";

/// A v1 controller, or `None` for v2, and a file that shows it to be there.
const LONE_FILES: [(Option<&str>, &str); 6] = [
    (Some("memory"), "memory.limit_in_bytes"),
    (Some("cpu"), "cpu.cfs_quota_us"),
    (Some("cpuacct"), "cpuacct.usage"),
    (Some("pids"), "pids.max"),
    (None, "memory.max"),
    (None, "cpu.max"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Version {
    V1,
    #[default]
    V2,
}

#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    pub version: Version,
    /// This process's cgroup first, then each ancestor up to the mount point.
    pub levels: Vec<PathBuf>,
    /// Its line of `/proc/<pid>/cgroup`. As a path, its ancestors are the lines of `levels`.
    pub line: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub memory: Hierarchy,
    pub cpu: Hierarchy,
    /// Where v1 counts CPU time, which need not be where it keeps the quota.
    pub cpuacct: Hierarchy,
    pub pids: Hierarchy,
    /// v2, which has pressure files even where the controllers are on v1.
    pub unified: Hierarchy,
    /// Not under lxcfs, where `/proc/meminfo` is already the container's own.
    pub in_container: bool,
    /// The machine has processes that we cannot see, as in a container of any kind.
    pub isolated: bool,
    /// lxcfs shows a guest its own memory in `/proc/meminfo`.
    pub meminfo_is_a_guests: bool,
    /// lxcfs numbers the CPUs that it shows from zero, whatever the affinity mask calls them.
    pub renumbers_cpus: bool,
}

#[derive(Debug)]
struct Mount {
    /// The cgroup that is at the mount point.
    top: PathBuf,
    point: PathBuf,
    /// None for v2.
    controllers: Option<Vec<String>>,
}

impl Mount {
    fn has(&self, controller: Option<&str>) -> bool {
        match (&self.controllers, controller) {
            (Some(names), Some(controller)) => names.iter().any(|name| name == controller),
            (names, controller) => names.is_none() && controller.is_none(),
        }
    }
}

impl Layout {
    /// From the text of `/proc/<pid>/cgroup` and of `/proc/self/mountinfo`.
    pub fn new(root: &Path, cgroup: &[u8], mountinfo: &[u8], files: &mut Files) -> Self {
        let groups: Vec<ProcessCGroup> = keys::lines(cgroup)
            .filter_map(|line| {
                ProcessCGroups::from_buf_read(as_text(line).as_bytes())
                    .ok()?
                    .0
                    .pop()
            })
            .collect();
        let table: Vec<MountInfo> = keys::lines(mountinfo)
            .filter_map(|line| MountInfo::from_line(&as_text(line)).ok())
            .collect();
        let mut mounts = cgroup_mounts(&table);
        if mounts.is_empty() {
            mounts = usual_mounts(&groups);
            add_lone_files(root, &mut mounts);
        }
        let in_container = in_container(&groups, &table);
        let meminfo_is_a_guests = type_at(&table, "/proc/meminfo").is_some();

        let mut find = |controller| locate(root, controller, &groups, &mounts, files);
        let unified = find(None).unwrap_or_default();
        let mut on_either = |name| find(Some(name)).unwrap_or_else(|| unified.clone());
        Self {
            memory: on_either("memory"),
            cpu: on_either("cpu"),
            cpuacct: on_either("cpuacct"),
            pids: on_either("pids"),
            in_container: !meminfo_is_a_guests && in_container,
            isolated: meminfo_is_a_guests || in_pid_namespace(root).unwrap_or(in_container),
            meminfo_is_a_guests,
            renumbers_cpus: type_at(&table, "/proc/stat").is_some_and(|it| it.starts_with("fuse")),
            unified,
        }
    }
}

/// A later mount on the same point hides an earlier one.
fn cgroup_mounts(table: &[MountInfo]) -> Vec<Mount> {
    let mut points = std::collections::HashSet::new();
    table
        .iter()
        .rev()
        .filter(|mount| matches!(mount.fs_type.as_str(), "cgroup" | "cgroup2"))
        .filter(|mount| points.insert(&mount.mount_point))
        .map(|mount| Mount {
            top: unescape(&mount.root),
            point: unescape(&mount.mount_point.to_string_lossy()),
            controllers: (mount.fs_type == "cgroup")
                .then(|| mount.super_options.keys().cloned().collect()),
        })
        .collect()
}

/// Where the hierarchies would be, for when the mount table does not say.
fn usual_mounts(groups: &[ProcessCGroup]) -> Vec<Mount> {
    let mount = |group: &ProcessCGroup| Mount {
        top: "/".into(),
        point: Path::new("/sys/fs/cgroup").join(group.controllers.join(",")),
        controllers: (group.hierarchy != 0).then(|| group.controllers.clone()),
    };
    groups.iter().map(mount).collect()
}

/// Some platforms, such as Heroku, mount no cgroup and put a plain file where the limit would be.
fn add_lone_files(root: &Path, mounts: &mut Vec<Mount>) {
    for (controller, file) in LONE_FILES {
        let point = Path::new("/sys/fs/cgroup").join(controller.unwrap_or_default());
        let known = |mount: &Mount| mount.point == point || mount.has(controller);
        let folder = root.join(point.strip_prefix("/").unwrap_or(&point));
        if !mounts.iter().any(known) && folder.join(file).is_file() {
            mounts.push(Mount {
                top: "/".into(),
                point,
                controllers: controller.map(|name| vec![name.to_owned()]),
            });
        }
    }
}

/// The v1 hierarchy of a controller, or the v2 hierarchy for `None`.
fn locate(
    root: &Path,
    controller: Option<&str>,
    groups: &[ProcessCGroup],
    mounts: &[Mount],
    files: &mut Files,
) -> Option<Hierarchy> {
    let group = groups.iter().find(|group| match controller {
        Some(controller) => group.controllers.iter().any(|name| name == controller),
        None => group.hierarchy == 0,
    });
    let path = group.map(|group| as_path(&group.pathname));
    let (point, below) = mounts
        .iter()
        .filter(|mount| mount.has(controller))
        .filter_map(|mount| {
            // With no line for this hierarchy, the mount point is the one cgroup we can name.
            let path = path.as_ref().unwrap_or(&mount.top);
            let point = mount.point.strip_prefix("/").ok()?;
            let below = path.strip_prefix(&mount.top).ok()?;
            let mut parts = point.components().chain(below.components());
            (parts.all(|part| matches!(part, Component::Normal(_))))
                .then(|| (root.join(point), below))
        })
        // The table also lists mounts that are covered, or closed to this user.
        .max_by_key(|(point, below)| (point.join(below).is_dir(), below.components().count()))?;

    if below.components().count() > MAX_DEPTH {
        files.refuse(format!("the cgroup is over {MAX_DEPTH} levels deep"));
        return None;
    }
    Some(Hierarchy {
        version: controller.map_or(Version::V2, |_| Version::V1),
        levels: below.ancestors().map(|level| point.join(level)).collect(),
        line: group.map(|group| {
            let controllers = group.controllers.join(",");
            as_path(&format!(
                "{}:{controllers}:{}",
                group.hierarchy, group.pathname
            ))
        }),
    })
}

/// mountinfo writes these four characters in octal, and `/proc/self/cgroup` does not.
fn unescape(path: &str) -> PathBuf {
    let path = path
        .replace("\\040", " ")
        .replace("\\011", "\t")
        .replace("\\012", "\n")
        .replace("\\134", "\\");
    as_path(&path)
}

/// procfs parses only UTF-8, and a path need not be. So each byte goes through it as a character.
fn as_text(line: &[u8]) -> String {
    line.iter().copied().map(char::from).collect()
}

fn as_path(text: &str) -> PathBuf {
    OsString::from_vec(text.chars().map(|byte| byte as u8).collect()).into()
}

fn in_container(groups: &[ProcessCGroup], table: &[MountInfo]) -> bool {
    let named = |group: &ProcessCGroup| CONTAINER_PATHS.iter().any(|n| group.pathname.contains(n));
    type_at(table, "/") == Some("overlay") || groups.iter().any(named)
}

/// A surer sign than an overlay root, which some virtual machines have too.
fn in_pid_namespace(root: &Path) -> Option<bool> {
    let namespace = root.join("proc/self/ns/pid").read_link().ok()?;
    Some(namespace != Path::new(FIRST_PID_NAMESPACE))
}

fn type_at<'a>(table: &'a [MountInfo], point: &str) -> Option<&'a str> {
    let mount = table.iter().rfind(|m| m.mount_point == Path::new(point));
    mount.map(|mount| mount.fs_type.as_str())
}
