//! Lenient parsers for the kernel's text. An odd line loses its own figure and no other.

use crate::reading::BYTES_PER_MB;

/// The lines that reach their newline. A file cut short ends in half a number.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        line
    })
}

pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

pub fn number(word: &[u8]) -> Option<u64> {
    let digits = str::from_utf8(word.trim_ascii()).ok()?;
    digits.parse().ok()
}

/// The rest of each line that begins with `key`, newline included if it has one.
fn after<'a>(text: &'a [u8], key: &'a str) -> impl Iterator<Item = &'a [u8]> {
    let key = key.as_bytes();
    memchr::memchr_iter(key[0], text)
        .filter(move |&at| at == 0 || text[at - 1] == b'\n')
        .filter_map(move |at| text[at..].strip_prefix(key))
        .filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))
        .map(|rest| memchr::memchr(b'\n', rest).map_or(rest, |end| &rest[..=end]))
}

/// The value on the line `key value`.
pub fn text<'a>(text: &'a [u8], key: &'a str) -> Option<&'a [u8]> {
    after(text, key).find_map(|rest| rest.strip_suffix(b"\n").map(<[u8]>::trim_ascii))
}

/// The number on the line `key 123`.
pub fn count(file: &[u8], key: &str) -> Option<u64> {
    number(text(file, key)?)
}

/// The line `key 123`, in bytes, as MB.
pub fn bytes_as_mb(file: &[u8], key: &str) -> Option<f64> {
    Some(count(file, key)? as f64 / BYTES_PER_MB)
}

/// The line `Key: 123 kB`, as MB.
pub fn kb_as_mb(file: &[u8], key: &str) -> Option<f64> {
    let kb = after(file, key).find_map(|rest| {
        let digits = rest.trim_ascii().strip_suffix(b"kB")?;
        number(digits).filter(|_| digits.last().is_some_and(u8::is_ascii_whitespace))
    })?;
    Some(kb as f64 / 1024.0)
}

/// A file that holds one number.
pub fn single(file: &[u8]) -> Option<u64> {
    number(lines(file).next()?)
}

/// A file that holds a count of bytes, as MB. Whole pages show that it was not cut short.
pub fn single_mb(file: &[u8]) -> Option<f64> {
    let bytes = single(file).or_else(|| number(file).filter(|bytes| bytes % 4096 == 0))?;
    Some(bytes as f64 / BYTES_PER_MB)
}
