//! The name under which a job's sizes are kept.

use std::borrow::Cow;

use serde::Deserialize;

const CLOSURE: &str = r"Illuminate\Queue\CallQueuedClosure";
const ARTISAN: &str = r"Illuminate\Foundation\Console\QueuedCommand";

/// For a body that Laravel did not write.
const UNNAMED: &str = "(unnamed job)";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Payload<'a> {
    #[serde(borrow)]
    uuid: Option<Cow<'a, str>>,
    display_name: Option<String>,
    job: Option<String>,
    #[serde(deserialize_with = "command_name")]
    data: Option<String>,
}

pub struct Named {
    pub class: String,
    pub uuid: String,
}

/// Laravel's `displayName` is the app's class even for a listener, a mail or a notification, whose
/// `commandName` is only a wrapper. But an app may put ids in it, which would make every job unseen.
pub fn read(body: &[u8]) -> Named {
    let payload: Payload = serde_json::from_slice(body).unwrap_or_default();
    let display = payload.display_name.as_deref().unwrap_or_default();
    let command = payload.data.as_deref();
    let class = match command {
        Some(CLOSURE) => display.find("Closure (").map(|at| &display[at..]),
        Some(ARTISAN) => display.split_whitespace().next(),
        _ => Some(display).filter(|name| is_class(name, command)),
    };
    let handler = payload.job.as_deref().and_then(|job| job.split('@').next());
    Named {
        class: class.or(command).or(handler).unwrap_or(UNNAMED).to_owned(),
        uuid: payload.uuid.unwrap_or_default().into_owned(),
    }
}

/// By its spelling: asking PHP would run the app's autoloaders.
fn is_class(name: &str, command: Option<&str>) -> bool {
    let is_wrapped = command.is_some_and(|command| command.starts_with(r"Illuminate\"));
    let is_identifier = |part: &str| {
        part.starts_with(char::is_uppercase)
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    (is_wrapped || name.contains('\\')) && name.split('\\').all(is_identifier)
}

/// `data` is an object for a job class, and anything at all for a job that is named by a string.
fn command_name<'de, D: serde::Deserializer<'de>>(data: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Data {
        command_name: String,
    }
    let data = <&serde_json::value::RawValue>::deserialize(data)?.get();
    let object = Some(data).filter(|data| data.starts_with('{'));
    let data = object.and_then(|object| serde_json::from_str::<Data>(object).ok());
    Ok(data.map(|data| data.command_name))
}
