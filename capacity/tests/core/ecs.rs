//! What an ECS task's limits leave for this container.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use capacity::host::ecs::{Endpoint, Overlap, Task, TaskLimits};
use serde_json::{Value, json};

/// A task of 4,096 MB, whose containers each have a name, a state and a limit.
fn task(containers: &[(&str, &str, u32)]) -> Value {
    let containers = containers.iter().map(|(id, status, mb)| {
        json!({"DockerId": id, "KnownStatus": status, "Limits": {"CPU": 2, "Memory": mb}})
    });
    json!({"Limits": {"CPU": 0.5, "Memory": 4096}, "Containers": Value::from_iter(containers)})
}

fn limits(reply: &Value) -> TaskLimits {
    let task = Task::parse(reply.to_string().as_bytes()).unwrap();
    task.limits(|| Some("app".to_owned()))
}

/// Gives each reply to one request, on loopback, and returns its address.
fn serve(replies: Vec<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let uri = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (body, stream) in replies.into_iter().zip(listener.incoming().flatten()) {
            let request = BufReader::new(&stream).lines().map_while(Result::ok);
            request.take_while(|line| !line.is_empty()).for_each(drop);
            let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}", body.len());
            write!(&stream, "{head}\r\n\r\n{body}").unwrap();
        }
    });
    uri
}

#[test]
fn memory_is_the_tasks_less_what_the_other_living_containers_declare() {
    let reply = task(&[
        ("app", "RUNNING", 3072),
        ("proxy", "RUNNING", 256),
        ("agent", "PENDING", 128),
        ("logs", "RUNNING", 0),
        ("migrations", "STOPPED", 1024),
    ]);

    assert_eq!(limits(&reply).memory_mb, Some(3712.0));
}

#[test]
fn declared_limits_that_would_leave_nothing_are_not_taken_off() {
    let reply = task(&[("app", "RUNNING", 0), ("proxy", "RUNNING", 4096)]);

    assert_eq!(limits(&reply).memory_mb, Some(4096.0));
}

#[test]
fn hard_limits_that_overlap_ours_are_reported_and_not_taken_off() {
    for (own_mb, other_mb) in [
        (4096, 3840),
        (4096, 2048),
        (3072, 2048),
        (1024, 4096),
        (0, 3840),
    ] {
        let limits = limits(&task(&[
            ("app", "RUNNING", own_mb),
            ("web", "RUNNING", other_mb),
        ]));
        let overlap = Overlap {
            task_mb: 4096.0,
            others_mb: other_mb.into(),
        };

        assert_eq!(
            (limits.memory_mb, limits.overlap),
            (Some(4096.0), Some(overlap))
        );
    }
}

#[test]
fn limits_that_add_up_and_those_of_sidecars_are_taken_off() {
    for (own_mb, other_mb) in [(256, 3840), (2048, 2048), (0, 3072), (4096, 256)] {
        let limits = limits(&task(&[
            ("app", "RUNNING", own_mb),
            ("web", "RUNNING", other_mb),
        ]));

        assert_eq!(
            (limits.memory_mb, limits.overlap),
            (Some(f64::from(4096 - other_mb)), None)
        );
    }
}

#[test]
fn only_the_tasks_own_limits_cap_anything() {
    let mut reply = task(&[("app", "RUNNING", 512)]);
    assert_eq!(limits(&reply).vcpus, Some(0.5));

    for unset in [Value::Null, json!({}), json!({"CPU": 0, "Memory": -1})] {
        reply["Limits"] = unset;
        assert_eq!(limits(&reply), TaskLimits::default());
    }
}

#[test]
fn a_reply_that_is_not_a_task_is_refused() {
    for reply in ["", "{}", "\"Unable to get task\"", "{\"Limits\":{\"Mem"] {
        assert!(Task::parse(reply.as_bytes()).is_err(), "{reply}");
    }
}

#[test]
fn our_own_limit_is_taken_off_only_until_the_endpoint_says_which_container_we_are() {
    let reply = task(&[("app", "RUNNING", 3072), ("proxy", "RUNNING", 256)]).to_string();
    let own = json!({"DockerId": "app"}).to_string();
    let changed = task(&[]).to_string();
    let replies = [&reply, "garbled", "garbled", &reply, &own, &changed];
    let mut endpoint = Endpoint::new(&serve(replies.map(String::from).into())).unwrap();

    let hourly = [0.0, 1.0, 2.0, 3.0].map(|hour| endpoint.limits(hour * 3600.0)?.memory_mb);
    assert_eq!(hourly, [768.0, 768.0, 3840.0, 3840.0].map(Some));
}
