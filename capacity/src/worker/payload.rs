//! The name under which a job's sizes are kept.

use serde::Deserialize;
use serde_json::value::RawValue;

const CLOSURE: &str = r"Illuminate\Queue\CallQueuedClosure";
const ARTISAN: &str = r"Illuminate\Foundation\Console\QueuedCommand";

/// For a body that Laravel did not write.
const UNNAMED: &str = "(unnamed job)";

/// An app can put a value of any type in any of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Payload<'a> {
    #[serde(borrow)]
    uuid: Option<&'a RawValue>,
    display_name: Option<&'a RawValue>,
    job: Option<&'a RawValue>,
    data: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    #[serde(borrow)]
    command_name: Option<&'a RawValue>,
}

pub struct Named {
    pub class: String,
    pub uuid: String,
}

/// Laravel's `displayName` is the app's class even for a listener, a mail or a notification, whose
/// `commandName` is only a wrapper. But an app may put ids in it, which would make every job unseen.
pub fn read(body: &[u8]) -> Named {
    let payload: Payload = object(body);
    let data: Data = object(payload.data.map_or("", RawValue::get).as_bytes());
    let (command, job) = (text(data.command_name), text(payload.job));
    let display = &*text(payload.display_name).unwrap_or_default();
    let command = command.as_deref();
    let class = match command {
        Some(CLOSURE) => display.find("Closure (").map(|at| &display[at..]),
        Some(ARTISAN) => display.split_whitespace().next(),
        _ => Some(display).filter(|name| is_class(name, command)),
    };
    let handler = job.as_deref().and_then(|job| job.split('@').next());
    Named {
        class: class.or(command).or(handler).unwrap_or(UNNAMED).to_owned(),
        uuid: text(payload.uuid).unwrap_or_default(),
    }
}

/// By its spelling: asking PHP would run the app's autoloaders.
fn is_class(name: &str, command: Option<&str>) -> bool {
    let is_wrapped = command.is_some_and(|command| command.starts_with(r"Illuminate\"));
    let is_identifier = |part: &str| {
        part.starts_with(char::is_uppercase)
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let has_suffix = command.is_some_and(|command| name.starts_with(command));
    !has_suffix && (is_wrapped || name.contains('\\')) && name.split('\\').all(is_identifier)
}

/// Serde would also fill the fields from a list.
fn object<'a, T: Deserialize<'a> + Default>(json: &'a [u8]) -> T {
    let object = Some(json).filter(|json| json.trim_ascii_start().starts_with(b"{"));
    (object.and_then(|json| serde_json::from_slice(json).ok())).unwrap_or_default()
}

fn text(value: Option<&RawValue>) -> Option<String> {
    let text: String = serde_json::from_str(value?.get()).ok()?;
    Some(text).filter(|text| !text.is_empty())
}
