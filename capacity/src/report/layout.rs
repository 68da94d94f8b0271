//! Lines and tables that fit 80 columns. Symfony draws them.

use serde::Serialize;

use super::findings::printable;

pub const WIDTH: usize = 80;

/// The styles that Symfony's console has built in.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Plain,
    Info,
    Comment,
    Error,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Block {
    Line {
        spans: Vec<(Style, String)>,
    },
    Table {
        headers: Vec<&'static str>,
        rows: Vec<Vec<String>>,
    },
}

impl Block {
    pub fn blank() -> Self {
        Self::Line { spans: Vec::new() }
    }

    /// `text` is wrapped, and indented to the end of `label`.
    pub fn paragraph(style: Style, label: &str, text: &str) -> impl Iterator<Item = Self> + use<> {
        let indent = (Style::Plain, " ".repeat(label.len()));
        let mut label = Some((style, label.to_owned()));
        let lines = wrap(text, WIDTH - indent.1.len() - 1).into_iter();
        lines.map(move |line| Self::Line {
            spans: vec![
                label.take().unwrap_or(indent.clone()),
                (Style::Plain, format!(" {line}")),
            ],
        })
    }

    /// The first column holds names, which lose their beginning if they are too long.
    pub fn of_names<const N: usize>(headers: [&'static str; N], rows: Vec<[String; N]>) -> Self {
        let column = |at: usize| {
            let cells = rows.iter().map(|row| width(&row[at]));
            cells.fold(headers[at].len(), usize::max)
        };
        let room = WIDTH.saturating_sub(borders(N) + (1..N).map(column).sum::<usize>());
        let fitted = rows.into_iter().map(|mut row| {
            row[0] = ending(&printable(&row[0]), room);
            row.to_vec()
        });
        Self::Table {
            headers: headers.to_vec(),
            rows: fitted.collect(),
        }
    }

    /// Labels, and values that are wrapped.
    pub fn of_facts(facts: Vec<(String, String)>) -> Self {
        let labels = facts.iter().map(|(label, _)| label.len());
        let room = WIDTH - borders(2) - labels.max().unwrap_or(0);
        let row = |(label, value): (_, String)| vec![label, wrap(&value, room).join("\n")];
        Self::Table {
            headers: Vec::new(),
            rows: facts.into_iter().map(row).collect(),
        }
    }
}

fn borders(columns: usize) -> usize {
    3 * columns + 1
}

/// Never less than a terminal gives it.
fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> usize {
    if c < '\u{1100}' { 1 } else { 2 }
}

fn ending(text: &str, room: usize) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
    let tail = tails.find(|tail| width(tail) + 3 <= room);
    format!("...{}", tail.unwrap_or_default())
}

fn wrap(text: &str, room: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in printable(text).split(' ') {
        if !line.is_empty() && width(&line) + 1 + width(word) > room {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            if width(&line) + char_width(c) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push(c);
        }
    }
    lines.push(line);
    lines
}
