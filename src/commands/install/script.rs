//! Finds the commands in a shell script, well enough to tell which programs it starts.
//!
//! It works on bytes, because vendors' scripts have comments in many encodings.

use std::collections::BTreeMap;
use std::path::Path;

use crate::platform::fs::file_name;
use crate::platform::service::processes::is_interpreter;

/// Words that may stand before a command.
const KEYWORDS: [&str; 11] = [
    "!", "{", "do", "elif", "else", "exec", "export", "if", "then", "until", "while",
];
/// Commands that start a program which is named among their arguments, as interpreters do.
const LAUNCHERS: &str = ". busybox chrt env nice nohup openvt procd_set_param service_start \
                         setsid source start-stop-daemon su sudo taskset";

/// A simple command, without its quotes, and with the variables that the script sets filled in.
#[derive(Debug)]
pub struct Command {
    /// Where its first word begins.
    pub offset: usize,
    pub words: Vec<String>,
    is_in_background: bool,
}

impl Command {
    /// Whether the script goes on while what it starts keeps running.
    pub fn is_daemon(&self) -> bool {
        self.is_in_background
            || self.words[0].ends_with("start-stop-daemon")
            || self.words[0] == "procd_set_param"
    }

    /// The words that may name a program that it starts.
    pub fn started(&self) -> Vec<&str> {
        let first = self.words[0].as_str();
        let name = Some(file_name(Path::new(first))).filter(|it| !it.is_empty());
        let name = name.unwrap_or(first);
        if !is_interpreter(name) && !LAUNCHERS.split(' ').any(|it| it == name) {
            return vec![first];
        }
        // As in `su -c "demo &"`, one argument may be a whole command.
        let parts = self
            .words
            .iter()
            .flat_map(|it| it.split([' ', ';', '&', '=']));
        parts.filter(|it| !it.is_empty()).collect()
    }
}

pub fn commands(script: &[u8]) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    let mut variables = BTreeMap::new();
    let mut current: Option<Command> = None;
    // How many subshells are open, and how many commands came before this line's.
    let (mut depth, mut before_line) = (0, 0);
    let mut at = 0;
    while let Some(&byte) = script.get(at) {
        let rest = &script[at..];
        let mut length = 1;
        match byte {
            b' ' | b'\t' | b'\r' => {}
            b'\\' if rest.starts_with(b"\\\n") => length = 2,
            b'#' => length = rest.iter().take_while(|&&it| it != b'\n').count(),
            b'\n' | b';' => {
                commands.extend(current.take());
                before_line = commands.len();
            }
            b'&' if rest.starts_with(b"&>") => {}
            b'&' if rest.starts_with(b"&&") => {
                commands.extend(current.take());
                length = 2;
            }
            b'|' => commands.extend(current.take()),
            b'&' => {
                commands.extend(current.take());
                // After a subshell, which may be redirected, this finds its last command.
                let is_program = |it: &&mut Command| {
                    !it.words[0].trim_start_matches(['1', '2']).starts_with('>')
                };
                if let Some(command) = commands.iter_mut().rfind(is_program) {
                    command.is_in_background = true;
                }
            }
            // A word before a bracket is a function's name.
            b'(' => (current, depth) = (None, depth + 1),
            b')' if depth > 0 => {
                commands.extend(current.take());
                depth -= 1;
            }
            // What came before was a pattern of `case`.
            b')' => {
                current = None;
                commands.truncate(before_line);
            }
            _ => {
                length = word_length(rest);
                let text = String::from_utf8_lossy(&rest[..length]).replace(['"', '\''], "");
                let word = expand(&text, &variables);
                match (&mut current, word.split_once('=')) {
                    (Some(command), _) => command.words.push(word),
                    (None, Some((name, value))) if name.chars().all(is_in_name) => {
                        variables.insert(name.to_owned(), value.to_owned());
                    }
                    (None, _) if KEYWORDS.contains(&word.as_str()) => {}
                    (None, _) => {
                        // A variable may hold a command with its arguments.
                        let is_computed = word.contains("$(") || word.contains('`');
                        let words = word.split(|it| it == ' ' && !is_computed);
                        let words = words.map(String::from).collect();
                        current = Some(Command {
                            offset: at,
                            words,
                            is_in_background: false,
                        });
                    }
                }
            }
        }
        at += length;
    }
    commands.extend(current);
    commands
}

/// A quote ends with its line, so that a stray one in a here-document spoils only that line.
fn word_length(text: &[u8]) -> usize {
    let mut closers = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match (byte, closers.last().copied()) {
            (b'\n', _) => break,
            (_, Some(closer)) if byte == closer => _ = closers.pop(),
            (_, Some(b'\'')) => {}
            (b'\\', _) => at += 1,
            (b'(', _) if text[..at].ends_with(b"$") => closers.push(b')'),
            (b'&', _) if text[..at].ends_with(b">") => {}
            (_, Some(b'"')) => {}
            (b'"' | b'\'' | b'`', _) => closers.push(byte),
            (_, None) if b" \t\r;&|()".contains(&byte) => break,
            _ => {}
        }
        at += 1;
    }
    at.clamp(1, text.len())
}

fn is_in_name(char: char) -> bool {
    char.is_ascii_alphanumeric() || char == '_'
}

/// A variable that is not known stays as it is written.
fn expand(word: &str, variables: &BTreeMap<String, String>) -> String {
    let mut parts = word.split('$');
    let mut expanded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let braced = part.strip_prefix('{').and_then(|it| it.split_once('}'));
        let bare = part.split_at(part.find(|it| !is_in_name(it)).unwrap_or(part.len()));
        let (name, rest) = braced.unwrap_or(bare);
        // The limit keeps a variable that is made of itself from doubling without end.
        match variables.get(name).filter(|value| value.len() < 4096) {
            Some(value) => expanded.extend([value, rest]),
            None => expanded.extend(["$", part]),
        }
    }
    expanded
}
