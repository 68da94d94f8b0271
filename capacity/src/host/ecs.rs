//! The limits of an Amazon ECS task, which no file shows inside a container on cgroup v2.

use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::reading::Cores;

pub const VARIABLE: &str = "ECS_CONTAINER_METADATA_URI_V4";

const BUDGET: Duration = Duration::from_millis(1800);
const MAX_REPLY_BYTES: u64 = 1 << 20;
/// The share of a task that parts a sidecar from a main container.
const SIDECAR_SHARE: f64 = 0.25;
const FIRST_RETRY_SECONDS: f64 = 10.0;
const LAST_RETRY_SECONDS: f64 = 300.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TaskLimits {
    /// The task's limit, less those that its other containers declare, unless they overlap ours.
    pub memory_mb: Option<f64>,
    pub vcpus: Option<f64>,
    pub overlap: Option<Overlap>,
}

/// The other containers' hard limits were too large to take off, so their use is not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub task_mb: f64,
    pub others_mb: f64,
}

impl TaskLimits {
    pub fn cores(&self) -> Option<Cores> {
        let source = VARIABLE.into();
        self.vcpus.map(|count| Cores { count, source })
    }
}

/// The metadata endpoint: asked until it answers in full, and then never again.
#[derive(Clone, Debug)]
pub struct Endpoint {
    uri: String,
    limits: Option<TaskLimits>,
    failure: Option<String>,
    retry_at: f64,
    pause: f64,
}

impl Endpoint {
    pub fn new(uri: &str) -> Option<Self> {
        let uri = uri.trim().trim_end_matches('/');
        (!uri.is_empty()).then(|| Self {
            uri: uri.to_owned(),
            limits: None,
            failure: None,
            retry_at: f64::NEG_INFINITY,
            pause: FIRST_RETRY_SECONDS,
        })
    }

    pub fn limits(&mut self, now: f64) -> Option<TaskLimits> {
        if now >= self.retry_at {
            self.retry_at = now + self.pause;
            self.pause = (self.pause * 2.0).min(LAST_RETRY_SECONDS);
            match self.ask() {
                Ok((limits, complete)) => {
                    (self.limits, self.failure) = (Some(limits), None);
                    if complete {
                        self.retry_at = f64::INFINITY;
                    }
                }
                Err(failure) => self.failure = self.limits.is_none().then_some(failure),
            }
        }
        self.limits
    }

    pub fn overlap(&self) -> Option<Overlap> {
        self.limits?.overlap
    }

    /// Why there are no limits yet.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Until we know which container is ours, its limit is taken off too: an incomplete answer.
    fn ask(&self) -> Result<(TaskLimits, bool), String> {
        let deadline = Instant::now() + BUDGET;
        let task = Task::parse(&get(&format!("{}/task", self.uri), deadline)?)?;
        let mut complete = true;
        let limits = task.limits(|| {
            let reply = get(&self.uri, deadline).unwrap_or_default();
            let own: Option<Container> = serde_json::from_slice(&reply).ok();
            complete = own.is_some();
            own?.docker_id
        });
        Ok((limits, complete))
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Task {
    limits: Option<Declared>,
    containers: Option<Vec<Container>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Container {
    docker_id: Option<String>,
    known_status: Option<String>,
    limits: Option<Declared>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
struct Declared {
    /// vCPUs for a task. For a container it is a weight, and caps nothing.
    #[serde(rename = "CPU")]
    cpu: Option<f64>,
    #[serde(rename = "Memory")]
    memory_mb: Option<f64>,
}

impl Task {
    pub fn parse(reply: &[u8]) -> Result<Self, String> {
        let task: Self = serde_json::from_slice(reply).map_err(|error| error.to_string())?;
        if task.limits.is_none() && task.containers.is_none() {
            return Err("the reply does not describe a task".to_owned());
        }
        Ok(task)
    }

    /// `own_id` costs a request, so it is called only when a container declares a limit.
    pub fn limits(&self, own_id: impl FnOnce() -> Option<String>) -> TaskLimits {
        let task = self.limits.unwrap_or_default();
        let mut limits = TaskLimits {
            vcpus: positive(task.cpu),
            ..TaskLimits::default()
        };
        let Some(task_mb) = positive(task.memory_mb) else {
            return limits;
        };
        let declared: Vec<(&Container, f64)> = (self.containers.iter().flatten())
            .filter(|container| container.known_status.as_deref() != Some("STOPPED"))
            .filter_map(|container| Some((container, positive(container.limits?.memory_mb)?)))
            .collect();
        let own_id = (!declared.is_empty()).then(own_id).flatten();
        let (ours, others): (Vec<_>, Vec<_>) = (declared.into_iter())
            .partition(|(container, _)| own_id.is_some() && container.docker_id == own_id);
        let others_mb: f64 = others.iter().map(|(_, mb)| mb).sum();

        // Only reservations must add up. Hard limits that leave us less than we need are
        // ceilings and not shares, though a sidecar's is small enough to set aside anyway.
        let sidecar_mb = task_mb * SIDECAR_SHARE;
        let needed_mb = match (ours.first(), &own_id) {
            (Some(&(_, own_mb)), _) => own_mb.min(task_mb - sidecar_mb),
            (None, Some(_)) => sidecar_mb,
            (None, None) => 0.0,
        };
        let left_mb = positive(Some(task_mb - others_mb)).filter(|&mb| mb >= needed_mb);
        limits.memory_mb = Some(left_mb.unwrap_or(task_mb));
        limits.overlap =
            (left_mb.is_none() && own_id.is_some()).then_some(Overlap { task_mb, others_mb });
        limits
    }
}

fn positive(value: Option<f64>) -> Option<f64> {
    value.filter(|&value| value > 0.0)
}

/// Each phase has a share of the time: with one overall timeout, ureq would start a thread.
fn get(url: &str, deadline: Instant) -> Result<Vec<u8>, String> {
    let left = deadline.saturating_duration_since(Instant::now());
    let share = |part| Some(left.mul_f64(part));
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .timeout_connect(share(0.15))
        .timeout_send_request(share(0.05))
        .timeout_recv_response(share(0.6))
        .timeout_recv_body(share(0.2))
        .build()
        .into();
    let reply = agent.get(url).call().and_then(|mut reply| {
        reply
            .body_mut()
            .with_config()
            .limit(MAX_REPLY_BYTES)
            .read_to_vec()
    });
    reply.map_err(|error| error.to_string())
}
