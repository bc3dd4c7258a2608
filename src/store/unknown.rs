//! The fields of a save that a later release wrote and this one does not read.

use serde_json::Value;

/// Puts such fields back into each new save, wherever they stood. If there are any, it holds the
/// two arguments of `find`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnknownFields(Option<Box<(Value, Value)>>);

impl UnknownFields {
    /// `known` is what this release writes for the data that it read from `stored`.
    pub fn find(stored: Value, known: Value) -> UnknownFields {
        let mut completed = known.clone();
        put_back(&mut completed, &stored, &known);
        UnknownFields((completed != known).then(|| Box::new((stored, known))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn add_to(&self, mut save: Value) -> Value {
        if let Some((stored, known)) = self.0.as_deref() {
            put_back(&mut save, stored, known);
        }
        save
    }
}

fn put_back(save: &mut Value, stored: &Value, known: &Value) {
    match (save, stored, known) {
        (Value::Object(save), Value::Object(stored), Value::Object(known)) => {
            for (key, stored) in stored {
                match (save.get_mut(key), known.get(key)) {
                    (Some(save), Some(known)) => put_back(save, stored, known),
                    (None, None) => _ = save.insert(key.clone(), stored.clone()),
                    _ => {}
                }
            }
        }
        (Value::Array(save), Value::Array(stored), Value::Array(known)) => {
            for (index, (stored, known)) in stored.iter().zip(known).enumerate() {
                // A score moves within its table, so it is found by its serial number.
                let item = match known.get("serial") {
                    Some(serial) => save.iter_mut().find(|it| it["serial"] == *serial),
                    None => save.get_mut(index),
                };
                if let Some(item) = item {
                    put_back(item, stored, known);
                }
            }
        }
        _ => {}
    }
}
