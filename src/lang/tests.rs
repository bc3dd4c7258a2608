use std::collections::BTreeSet;

use fluent_bundle::FluentResource;

use super::catalogue::keys;
use super::*;

/// Every key that the shipped code names.
fn keys_in_the_code() -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (_, source) in crate::architecture::sources() {
        let uses = source.split("Phrase(\"").skip(1);
        found.extend(uses.map(|rest| rest.split('"').next().unwrap().to_owned()));
    }
    found
}

#[test]
fn each_catalogue_has_exactly_the_keys_that_the_code_uses() {
    let used = keys_in_the_code();
    for lang in Lang::built_in() {
        let keys = keys(&FluentResource::try_new(lang.0.text.into()).unwrap());
        let defined: BTreeSet<_> = keys.iter().cloned().collect();
        let missing: Vec<_> = used.difference(&defined).collect();
        let unused: Vec<_> = defined.difference(&used).collect();
        assert!(missing.is_empty(), "{lang:?} lacks {missing:?}");
        assert!(unused.is_empty(), "{lang:?} has unused keys: {unused:?}");
        assert_eq!(keys.len(), defined.len(), "{lang:?} repeats a key");
    }
}

#[test]
fn a_translation_keeps_the_number_of_its_message() {
    for key in keys_in_the_code() {
        let has_number = |lang: Lang| lang.catalogue().texts[&key].contains("$value");
        assert_eq!(
            has_number(Lang::chinese()),
            has_number(Lang::english()),
            "{key}"
        );
    }
}

#[test]
fn messages_are_translated_with_their_numbers() {
    let time = Phrase("milliseconds");
    assert_eq!(Lang::english().translate_with(time, 167), "167 ms");
    assert_eq!(Lang::chinese().translate(Phrase("ok")), "确定");
    assert_eq!(
        Lang::chinese().translate(Phrase("no-such-key")),
        "no-such-key"
    );
}

#[test]
fn a_built_in_catalogue_gives_the_same_texts_as_its_file_would() {
    for lang in Lang::built_in() {
        let english = Lang::english().catalogue();
        let (file, _) = Catalogue::checked(lang.code(), lang.0.text, english).unwrap();
        for key in file.texts.keys() {
            let text = |it: &Catalogue| it.format(key, Some(7), &mut Vec::new());
            assert_eq!(
                text(lang.catalogue()),
                text(&file),
                "keep {key} on one line"
            );
        }
    }
}

#[test]
fn the_built_in_font_has_every_character_of_the_catalogues() {
    for lang in Lang::built_in() {
        for char in lang
            .catalogue()
            .texts
            .values()
            .flat_map(|text| text.chars())
        {
            assert!(
                crate::gfx::has_built_in_glyph(char),
                "{char}: run scripts/subset-font"
            );
        }
    }
}

fn german(text: &str) -> anyhow::Result<Lang> {
    Lang::parse(text, Path::new("de.ftl"))
}

#[test]
fn a_catalogue_file_falls_back_to_english_and_has_its_own_plurals() {
    let text =
        "ok = Gut\r\nold-key = x\r\nnumber = { $value ->\n [one] eins\n *[other] { $value }\n}";
    let lang = german(text).unwrap();
    let texts = ["ok", "cancel", "language-name"].map(|key| lang.translate(Phrase(key)));
    assert_eq!(texts, ["Gut", "Cancel", "de"]);
    assert_eq!(
        [1, 2].map(|it| lang.translate_with(Phrase("number"), it)),
        ["eins", "2"]
    );
    assert_eq!(lang.translate_with(Phrase("milliseconds"), 5), "5 ms");
}

#[test]
fn a_copy_of_a_built_in_catalogue_passes_the_checks() {
    for lang in Lang::built_in() {
        let copy = german(lang.0.text).unwrap();
        assert_eq!(copy.catalogue().texts.len(), lang.catalogue().texts.len());
    }
}

#[test]
fn a_bad_catalogue_is_refused_with_its_line() {
    #[rustfmt::skip]
    let cases = [
        ("ok Gut", "this is not `key = text`"),
        ("ok = { Gut\n\non = An", "this is not `key = text`"),
        ("ok =", "this is not `key = text`"),
        ("  ok = Gut", "remove the indent"),
        ("ok = Gut\ron = An", "carriage return"),
        ("ok = { $value }", "ok has something in { }"),
        ("number = { $Wert }", "number has something in { }"),
        ("ok = { ok }", "ok has something in { }"),
        ("ok = { 99999999999999999999999 ->\n [one] a\n *[other] b\n}", "15 digits"),
        (&format!("ok = {}", "a".repeat(501)), "500 characters"),
        (&format!("ok = {}", "{".repeat(100_000)), "1000 brackets"),
    ];
    for (line, cause) in cases {
        let error = german(&format!("cancel = Abbrechen\n{line}"))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("de.ftl, line 2: ") && error.contains(cause),
            "{error}"
        );
    }
    // The deepest nesting that is allowed fits on the stack.
    let deep = format!("ok = {}\"a\"{}", "{".repeat(1000), "}".repeat(1000));
    assert_eq!(german(&deep).unwrap().translate(Phrase("ok")), "a");
}
