//! Which keys there are, and which of them a file gives.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::item::{Checked, Item, Mistake, quoted};

/// Each section's keys, those above the first section first. No key is in two sections.
#[rustfmt::skip]
pub const SECTIONS: [(&str, &[&str]); 5] = [
    ("", &["language", "theme", "color_blind", "sound"]),
    ("display", &["device", "rotate", "brightness"]),
    ("touch", &["matrix", "pointercal", "pad"]),
    ("buttons", &["left", "right", "up", "down", "a", "b", "x", "y", "start", "select"]),
    ("kiosk", &[
        "title", "games", "modes", "boot_game", "lock", "fresh_games",
        "attract_seconds", "leave_game_seconds", "dim_seconds", "blank_seconds",
    ]),
];

/// The values that the file gives, by key.
pub struct Entries<'a>(BTreeMap<&'static str, Item<'a>>);

impl<'a> Entries<'a> {
    pub fn of(file: &'a DeTable) -> Checked<Self> {
        let mut entries = Entries(BTreeMap::new());
        entries.gather(file, SECTIONS[0])?;
        Ok(entries)
    }

    fn gather(&mut self, table: &'a DeTable, section: (&str, &[&'static str])) -> Checked<()> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| key.span().start);
        for (written, value) in entries {
            let at = written.span().start;
            let mistake = |message| Err(Mistake { at, message });
            let name = written.get_ref().to_ascii_lowercase().replace('-', "_");
            let inner = (SECTIONS[1..].iter()).find(|it| section.0.is_empty() && it.0 == name);
            let key = section.1.iter().find(|&&key| key == name);
            match (key, inner, value.get_ref()) {
                (Some(&key), ..) => {
                    if self.0.insert(key, Item { key, value }).is_some() {
                        return mistake(format!("{key} is set twice: keep one"));
                    }
                }
                (_, Some(&inner), DeValue::Table(table)) => self.gather(table, inner)?,
                (_, Some(_), _) => return mistake(format!("{name} is a section: write [{name}]")),
                (_, _, value) => return mistake(misplaced(&name, section, value.is_table())),
            }
        }
        Ok(())
    }

    pub fn item(&self, key: &str) -> Option<Item<'a>> {
        self.0.get(key).copied()
    }

    pub fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(Item<'a>) -> Checked<T>,
    ) -> Checked<Option<T>> {
        self.item(key).map(read).transpose()
    }

    /// Leaves the default in `place` unless the key is given.
    pub fn set<T>(
        &self,
        key: &str,
        place: &mut T,
        read: fn(Item<'a>) -> Checked<T>,
    ) -> Checked<()> {
        if let Some(value) = self.get(key, read)? {
            *place = value;
        }
        Ok(())
    }

    pub fn list(&self, key: &str) -> Vec<Item<'a>> {
        self.item(key).map_or(Vec::new(), Item::list)
    }
}

/// Why `name` cannot stand in that section.
fn misplaced(name: &str, (section, keys): (&str, &[&str]), is_table: bool) -> String {
    let shown = quoted(name);
    match SECTIONS.iter().find(|(_, keys)| keys.contains(&name)) {
        _ if is_table && section.is_empty() => {
            let sections = SECTIONS.map(|(section, _)| section)[1..].join(", ");
            format!("there is no section {shown}: choose from {sections}")
        }
        Some(("", _)) => format!("{name} belongs at the top, above every section"),
        Some((home, _)) => format!("{name} belongs under [{home}]"),
        None => format!("there is no key {shown}: choose from {}", keys.join(", ")),
    }
}
