//! A stored map of games or of modes, which may also hold those of a later release.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

pub trait Named {
    /// Whether this release has a game or a mode of that name.
    fn is_known(name: &str) -> bool;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ByName<T> {
    #[serde(flatten)]
    pub known: BTreeMap<String, T>,
    /// These may have any shape, so they are never checked and are written back as they are.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl<'de, T: Deserialize<'de> + Named + Default> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ByNameVisitor(PhantomData))
    }
}

struct ByNameVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + Named + Default> Visitor<'de> for ByNameVisitor<T> {
    type Value = ByName<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ByName<T>, A::Error> {
        let mut all = ByName::default();
        while let Some(name) = map.next_key::<String>()? {
            if T::is_known(&name) {
                all.known.insert(name, map.next_value()?);
            } else {
                all.unknown.insert(name, map.next_value()?);
            }
        }
        Ok(all)
    }
}
