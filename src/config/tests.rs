use std::fs;

use super::*;

const SHIPPED: &str = include_str!("../../rootfs-overlay/etc/fbarcade/config.toml");
const POINTERCAL: &str = "5000 0 -1000 0 7000 -2000 65536 320 240\n";

fn parse(text: &str) -> Config {
    Config::parse(text, Path::new("c.toml")).unwrap()
}

fn assert_same(one: &Config, other: &Config) {
    assert_eq!(format!("{one:?}"), format!("{other:?}"));
}

fn offered(config: &Config) -> Vec<String> {
    let names = |modes: &[&Mode]| modes.iter().map(|mode| mode.name).collect::<Vec<_>>();
    (config.kiosk.offered.iter())
        .map(|(game, modes)| format!("{}: {}", game.name, names(modes).join(" ")))
        .collect()
}

#[test]
fn the_shipped_file_changes_nothing_and_shows_every_key_with_a_valid_value() {
    assert_same(&parse(SHIPPED), &Config::default());
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pointercal"), POINTERCAL).unwrap();
    let text = SHIPPED.replace("\n#", "\n").replace("\"/etc/", "\"");
    let config = Config::parse(&text, &folder.path().join("config.toml")).unwrap();
    assert_eq!(config.input.buttons.len(), Button::ALL.len());
    for key in entries::SECTIONS.iter().flat_map(|section| section.1) {
        assert!(text.contains(&format!("\n{key} = ")), "{key}");
    }
}

#[test]
fn every_key_takes_effect() {
    let config = parse(
        r#"language = "zh"
        theme = "dark"
        color_blind = true
        sound = false
        display = { device = "ili9341", rotate = 270, brightness = 40 }
        touch = { matrix = [0, -1, 1, 1.5, 0, 0], pad = false }
        buttons = { a = ["KEY_LEFTCTRL", 0x130], start = 28 }
        [kiosk]
        title = "Bob's #1"
        games = ["tetris", "2048"]
        modes = ["zen", "classic"]
        boot_game = "2048"
        lock = ["up", "up", "b"]
        fresh_games = true
        attract_seconds = 1
        leave_game_seconds = 2
        dim_seconds = 0
        blank_seconds = "never""#,
    );
    assert_eq!(
        offered(&config),
        ["tetris: classic zen", "2048: 3x3 4x4 5x5 6x6 blitz"]
    );
    let expected = Config {
        language: Lang::CHINESE,
        dark_theme: true,
        color_blind: true,
        sound: false,
        device: Some("ili9341".into()),
        rotation: Rotation::Deg270,
        brightness: Some(40),
        pad: false,
        input: InputConfig {
            matrix: Some([0.0, -1.0, 1.0, 1.5, 0.0, 0.0]),
            buttons: [(Button::A, vec![29, 304]), (Button::Start, vec![28])].into(),
            ..InputConfig::default()
        },
        kiosk: Kiosk {
            title: Some("Bob's #1".into()),
            offered: config.kiosk.offered.clone(),
            boot_game: crate::games::find("2048").ok(),
            lock: vec![Button::Up, Button::Up, Button::B],
            fresh_games: true,
            attract_after: Some(1000),
            leave_game_after: Some(2000),
            dim_after: None,
            blank_after: None,
        },
    };
    assert_same(&config, &expected);
}

#[test]
fn letter_case_quotes_and_line_ends_do_not_matter() {
    let clean = "language = 'zh'\n[display]\nrotate = 90\n[buttons]\na = ['KEY_Z']\n\
        [kiosk]\ngames = ['2048']\nfresh_games = true\n";
    let typed = "Language = 'ZH '\r\n\r\n[DISPLAY]\r\nrotate = '90'\r\n[Buttons]\r\nA = 'key_z'\r\n\
        [kiosk]\r\ngames = [2048, '2048']\r\nfresh-games = 'True'";
    assert_same(&parse(typed), &parse(clean));
}

#[test]
fn a_screen_that_dims_late_blanks_later_still() {
    let blank_after = |text| parse(text).kiosk.blank_after;
    assert_eq!(blank_after("kiosk.dim_seconds = 3600"), Some(3_630_000));
    assert_eq!(blank_after("kiosk.dim_seconds = 60"), Some(630_000));
    assert_eq!(blank_after("kiosk.dim_seconds = 'never'"), Some(630_000));
}

#[test]
fn a_mistake_is_one_short_line_with_its_place_and_the_choices() {
    #[rustfmt::skip]
    let cases = [
        ("\nlanguage = 'de'", "language cannot be \"de\": choose from en, zh"),
        ("\nsound = 1", "sound cannot be \"1\": choose from true, false"),
        ("\nlanguage = en", "quoted"),
        ("\nlanguage = “en”", "U+201C is here"),
        ("\nlanguage =\u{a0}'en'", "U+00A0 is here"),
        ("\nlanguage\u{a0}= 'en'", "U+00A0 is here"),
        ("[kiosk]\ntitle = 'Cafe\u{301}'", "character 5 of the title is a loose accent"),
        ("\n[screen]", "no section \"screen\": choose from display, touch, buttons, kiosk"),
        ("\ndisplay = '/dev/fb1'", "display is a section: write [display]"),
        ("\nrotate = 90", "rotate belongs under [display]"),
        ("[touch]\nlanguage = 'zh'", "language belongs at the top"),
        ("[display]\nrotat = 90", "no key \"rotat\": choose from device, rotate, brightness"),
        ("[display]\nrotate = 45", "choose from 0, 90, 180, 270"),
        ("[display]\nbrightness = 0", "choose from 1 to 100"),
        ("[display]\nbrightness = 0.5", "choose from 1 to 100"),
        ("[display]\ndevice = []", "device cannot be a list"),
        ("sound = true\nSound = false", "sound is set twice"),
        ("[touch]\nmatrix = [1, 0, 0, 0, 1]", "has 5 numbers"),
        ("[touch]\nmatrix = [1, 0, nan, 0, 1, 0]", "write six numbers"),
        ("[touch]\nmatrix = [0, 0, 0, 0, 0, 0]", "on one line"),
        ("[touch]\nmatrix = [0.1, 0.3, 0, 0.3, 0.9, 0]", "on one line"),
        ("[touch]\npointercal = 'no/such'", "no/such does not exist"),
        ("[buttons]\nfire = 1", "choose from left, right, up, down, a, b, x, y, start, select"),
        ("buttons.a = [1,\n'KEY_CTRL']", "a cannot be \"KEY_CTRL\": use an evdev name"),
        ("[buttons]\na = 65565", "1 to 767"),
        ("buttons.a = 44\nbuttons.b = 'KEY_Z'", "b cannot be \"KEY_Z\": a has that key"),
        ("[kiosk]\ngames = ['pong']", "choose from 2048, tetris"),
        ("[kiosk]\ngames = []", "games is empty"),
        ("kiosk.games = 2048\nkiosk.modes = 'zen'", "choose from 3x3, 4x4, 5x5, 6x6"),
        ("kiosk.games = 2048\nkiosk.boot_game = 'tetris'", "choose from 2048"),
        ("[kiosk]\nlock = ['up', 'z']", "choose from left, right"),
        ("[kiosk]\ntitle = 'Hi 😀'", "lacks character 4 of the title (U+1F600)"),
        ("[kiosk]\ndim_seconds = -1", "choose from 1 to 604800, or \"never\""),
        ("[kiosk]\ndim_seconds = 99999999999999999999", "choose from 1 to 604800"),
    ];
    for (text, expected) in cases {
        let error = Config::parse(text, Path::new("c.toml")).unwrap_err();
        let message = format!("{error:#}");
        assert!(message.starts_with("c.toml, line 2: "), "{message}");
        assert!(message.contains(expected), "{message}");
        assert!(message.len() < 130 && !message.contains('\n'), "{message}");
    }
}

#[test]
fn a_named_pointercal_must_be_sound_and_beats_the_matrix_if_it_exists() {
    let folder = tempfile::tempdir().unwrap();
    let read = |text| Config::parse(text, &folder.path().join("config.toml"));
    let both = "[touch]\npointercal = 'cal'\nmatrix = [1, 0, 0, 0, 1, 0]";
    let used = |config: Config| {
        (
            config.input.matrix.is_some(),
            config.input.pointercal.is_some(),
        )
    };
    assert_eq!(used(read(both).unwrap()), (true, false));
    fs::write(folder.path().join("cal"), POINTERCAL).unwrap();
    assert_eq!(used(read(both).unwrap()), (false, true));
    for degenerate in ["", "1 0 0 0 1 0 0", "0 0 0 0 0 0 65536", "1 2 0 2 4 0 1"] {
        fs::write(folder.path().join("cal"), degenerate).unwrap();
        let message = read(both).unwrap_err().to_string();
        assert!(message.contains("line 2: ") && message.contains("/cal"));
    }
}

#[test]
fn the_systems_pointercal_is_taken_only_if_it_is_sound_and_nothing_else_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let system = folder.path().join("pointercal");
    let taken = |text| parse(text).or_pointercal(&system).input.pointercal;
    assert_eq!(taken(""), None);
    fs::write(&system, "rubbish").unwrap();
    assert_eq!(taken(""), None);
    fs::write(&system, POINTERCAL).unwrap();
    assert_eq!(taken(""), Some(Pointercal::parse(POINTERCAL).unwrap()));
    assert_eq!(taken("touch.matrix = [1, 0, 0, 0, 1, 0]"), None);
}
