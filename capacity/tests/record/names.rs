use capacity::record::Name;
use capacity::worker::payload::read;
use serde_json::{Value, json};

const JOB: &str = r"App\Jobs\Import";
const UNNAMED: &str = "(unnamed job)";

fn class(display: impl Into<Value>, command: &str) -> String {
    let payload = json!({
        "displayName": display.into(),
        "job": r"Illuminate\Queue\CallQueuedHandler@call",
        "data": {"commandName": command, "command": "O:8:\"stdClass\":0:{}"},
    });
    read(payload.to_string().as_bytes()).class
}

#[test]
fn a_job_is_named_by_its_class() {
    for name in [JOB, "Import", r"app\jobs\import", r"App\Jobs\Übertrag"] {
        assert_eq!(class(name, name), name);
    }
}

#[test]
fn a_wrapper_gives_way_to_the_class_in_it() {
    for (inner, wrapper) in [
        (
            r"App\Listeners\Audit",
            r"Illuminate\Events\CallQueuedListener",
        ),
        (r"App\Mail\Invoice", r"Illuminate\Mail\SendQueuedMailable"),
        ("Invoice", r"Illuminate\Mail\SendQueuedMailable"),
        (
            r"App\Paid",
            r"Illuminate\Notifications\SendQueuedNotifications",
        ),
        (r"App\Actions\Export", r"Vendor\Actions\JobDecorator"),
    ] {
        assert_eq!(class(inner, wrapper), inner);
    }
}

#[test]
fn a_closure_is_named_by_its_place_and_a_command_without_its_arguments() {
    let closure = r"Illuminate\Queue\CallQueuedClosure";
    for display in ["Closure (web.php:12)", "user 42 - Closure (web.php:12)"] {
        assert_eq!(class(display, closure), "Closure (web.php:12)");
    }
    let artisan = r"Illuminate\Foundation\Console\QueuedCommand";
    for display in ["mail:send", "mail:send 42 --force"] {
        assert_eq!(class(display, artisan), "mail:send");
    }
    assert_eq!(class("", artisan), artisan);
}

#[test]
fn ids_in_a_display_name_do_not_make_new_classes() {
    for display in [
        json!("Import 42"),
        json!("Import42"),
        json!(r"App\Jobs\Import:42"),
        json!(r"App\Jobs\Import (user 42)"),
        json!(r"App\Jobs\Import\42"),
        json!(r"App\Jobs\Import_42"),
        json!(r"App\Jobs\Import42"),
        json!(r"App\Jobs\Import\ORD42"),
        json!(42),
        json!(null),
        json!(["a"]),
    ] {
        assert_eq!(class(display.clone(), JOB), JOB, "{display}");
    }
    let mail = r"Illuminate\Mail\SendQueuedMailable";
    assert_eq!(class("Invoice #42", mail), mail);
}

#[test]
fn a_string_job_is_named_by_its_handler_whatever_its_data() {
    for data in [
        json!(""),
        json!(null),
        json!(["a"]),
        json!({"commandName": 1}),
    ] {
        for display in [json!("Handler"), json!(null)] {
            let payload = json!({"displayName": display, "job": "Handler@fire", "data": data});
            assert_eq!(read(payload.to_string().as_bytes()).class, "Handler");
        }
    }
}

#[test]
fn junk_has_one_name() {
    let deep = format!(r#"{{"data":{}"#, "[".repeat(100_000));
    let bodies: [&[u8]; 8] = [
        b"",
        b"null",
        b"{}",
        br#"{"job":""}"#,
        br#"["a","App\\B","c"]"#,
        br#"{"displayName":"App\\Cut"#,
        b"\xff\x00",
        deep.as_bytes(),
    ];
    for body in bodies {
        assert_eq!(read(body).class, UNNAMED);
    }
}

#[test]
fn a_uuid_is_kept_if_it_is_text() {
    assert_eq!(read(br#"{"uuid":"a\/b"}"#).uuid, "a/b");
    let named = read(br#"{"uuid":7,"job":"Handler"}"#);
    assert_eq!((&*named.uuid, &*named.class), ("", "Handler"));
}

#[test]
fn a_long_name_is_cut_between_characters() {
    assert_eq!(Name::<4>::new("abcü").text(), "abc");
    assert_eq!(Name::<4>::new("abü").text(), "abü");
}
