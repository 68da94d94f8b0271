//! A queue worker's use of memory, CPU and time, without PHP's start-up cost under emulation.
//!
//! `stand-in queue:work CONNECTION --queue=NAME --OPTION=VALUE...` runs jobs until it is killed.
//! `stand-in hold --mb=N --seconds=N` holds memory for a while, and `stand-in spin` uses a core.

use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const PAGE_BYTES: usize = 4096;
const BOOT_STEPS: u32 = 4;

fn main() {
    match env::args().nth(1).as_deref() {
        Some("queue:work") => work(),
        Some("hold") => hold(number("mb"), number("seconds")),
        Some("spin") => burn(f64::INFINITY),
        other => panic!("unknown command {other:?}"),
    }
}

fn work() {
    let _footprint: Vec<Vec<u8>> = (0..BOOT_STEPS)
        .map(|_| {
            sleep(number("boot-seconds") / f64::from(BOOT_STEPS));
            resident(number("worker-mb") / f64::from(BOOT_STEPS))
        })
        .collect();
    let mut log = fs::File::options()
        .append(true)
        .open(option("log"))
        .expect("the job log exists");
    let mut random = number("seed") as u64;

    loop {
        let (started, cpu_before) = (Instant::now(), cpu_seconds());
        run_job(next_pace(&mut random));
        // What laravel-queue-metrics records: the worker alone, once the job is over.
        let cores = (cpu_seconds() - cpu_before) / started.elapsed().as_secs_f64();
        let line = format!(
            "{{\"queue\":\"{}\",\"cores\":{cores},\"mb\":{}}}\n",
            option("queue"),
            resident_mb()
        );
        log.write_all(line.as_bytes()).expect("the job is logged");
    }
}

/// The job's length includes its work, so a slow machine changes the job count little.
fn run_job(pace: f64) {
    let started = Instant::now();
    burn(number("cpu-seconds") * pace);
    sleep(number("lead-seconds") * pace);

    let peak_seconds = number("peak-seconds") * pace;
    if number("spike-mb") > 0.0 {
        hold(number("spike-mb"), peak_seconds);
    }
    if number("child-mb") > 0.0 {
        let status = Command::new(env::current_exe().expect("own path"))
            .arg("hold")
            .arg(format!("--mb={}", number("child-mb")))
            .arg(format!("--seconds={peak_seconds}"))
            .status()
            .expect("the child starts");
        if !status.success() {
            std::process::exit(1);
        }
    }
    sleep(number("job-seconds") * pace - started.elapsed().as_secs_f64());
}

/// A seeded factor from 0.75 to 1.25, so that workers drift apart as real ones do.
fn next_pace(state: &mut u64) -> f64 {
    *state = state.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    *state ^= *state >> 32;
    0.75 + (*state % 1001) as f64 / 2000.0
}

fn hold(mb: f64, seconds: f64) {
    let started = Instant::now();
    let _memory = resident(mb);
    sleep(seconds - started.elapsed().as_secs_f64());
}

fn resident(mb: f64) -> Vec<u8> {
    let mut memory = vec![0; (mb * 1024.0 * 1024.0) as usize];
    for byte in memory.iter_mut().step_by(PAGE_BYTES) {
        *byte = 1;
    }
    black_box(memory)
}

fn burn(seconds: f64) {
    let until = cpu_seconds() + seconds;
    while cpu_seconds() < until {
        black_box((0..100_000_u64).map(black_box).sum::<u64>());
    }
}

fn sleep(seconds: f64) {
    thread::sleep(Duration::from_secs_f64(seconds.max(0.0)));
}

fn cpu_seconds() -> f64 {
    field("/proc/self/schedstat", 0) / 1e9
}

fn resident_mb() -> f64 {
    field("/proc/self/statm", 1) * PAGE_BYTES as f64 / 1024.0 / 1024.0
}

fn field(path: &str, index: usize) -> f64 {
    fs::read_to_string(path)
        .ok()
        .and_then(|text| text.split_whitespace().nth(index)?.parse().ok())
        .unwrap_or_else(|| panic!("cannot read field {index} of {path}"))
}

fn option(name: &str) -> String {
    let prefix = format!("--{name}=");
    env::args()
        .find_map(|argument| argument.strip_prefix(&prefix).map(String::from))
        .unwrap_or_else(|| panic!("--{name} is missing"))
}

fn number(name: &str) -> f64 {
    option(name)
        .parse()
        .unwrap_or_else(|_| panic!("--{name} is not a number"))
}
