use std::collections::BTreeSet;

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
    for lang in Lang::BUILT_IN {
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
            has_number(Lang::CHINESE),
            has_number(Lang::ENGLISH),
            "{key}"
        );
    }
}

#[test]
fn messages_are_translated_with_their_numbers() {
    let rank = Phrase("result-rank");
    assert_eq!(
        Lang::ENGLISH.translate_with(rank, 3),
        "No. 3 of the ten best"
    );
    assert_eq!(Lang::CHINESE.translate_with(rank, 3), "排行榜第 3 名");
    assert_eq!(
        Lang::CHINESE.translate(Phrase("no-such-key")),
        "no-such-key"
    );
}

#[test]
fn the_built_in_font_has_every_character_of_the_catalogues() {
    for lang in Lang::BUILT_IN {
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
