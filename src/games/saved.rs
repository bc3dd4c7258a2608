//! Saves that a later release wrote.

use std::fmt;

use serde_json::Value;

/// The error of `GameDef::restore` for a save with a higher version. That save is not damaged.
#[derive(Debug)]
pub struct LaterRelease {
    version: u64,
}

impl LaterRelease {
    /// Fails if the save has a `version` above `latest`.
    pub fn check(save: &Value, latest: u64) -> Result<(), LaterRelease> {
        match save["version"].as_u64() {
            Some(version) if version > latest => Err(LaterRelease { version }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for LaterRelease {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "a later release wrote it: its version is {}",
            self.version
        )
    }
}

impl std::error::Error for LaterRelease {}

/// The fields of a save that this release does not read. They are written back unchanged.
#[derive(Default)]
pub struct UnknownFields(Vec<(JsonPointer, String, Value)>);

type JsonPointer = String;

impl UnknownFields {
    /// `rewritten` is what this release saves for the game that it read from `stored`.
    pub fn find(stored: &Value, rewritten: &Value) -> UnknownFields {
        let mut fields = UnknownFields::default();
        fields.collect("", stored, rewritten);
        fields
    }

    pub fn add_to(&self, mut save: Value) -> Value {
        for (parent, key, value) in &self.0 {
            if let Some(Value::Object(object)) = save.pointer_mut(parent) {
                object.entry(key).or_insert_with(|| value.clone());
            }
        }
        save
    }

    fn collect(&mut self, path: &str, stored: &Value, rewritten: &Value) {
        match (stored, rewritten) {
            (Value::Object(stored), Value::Object(rewritten)) => {
                for (key, value) in stored {
                    match rewritten.get(key) {
                        Some(known) => self.collect(&format!("{path}/{key}"), value, known),
                        None => self.0.push((path.into(), key.clone(), value.clone())),
                    }
                }
            }
            (Value::Array(stored), Value::Array(rewritten)) => {
                for (index, (value, known)) in stored.iter().zip(rewritten).enumerate() {
                    self.collect(&format!("{path}/{index}"), value, known);
                }
            }
            _ => {}
        }
    }
}
