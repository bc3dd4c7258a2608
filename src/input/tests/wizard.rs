use super::*;

fn asking(rig: &Rig) -> Option<(Button, bool)> {
    match rig.input.mapping()? {
        Mapping::Ask {
            button, optional, ..
        } => Some((button, optional)),
        _ => None,
    }
}

fn mapping(device: DeviceInfo, codes: impl IntoIterator<Item = u16>) -> Rig {
    let mut rig = Rig::new(device);
    rig.input.map_buttons(Some(ID), rig.now);
    codes.into_iter().for_each(|code| rig.press(code));
    rig
}

#[test]
fn a_key_that_means_nothing_offers_it_only_on_a_device_that_cannot_play() {
    let mut rig = Rig::new(unknown_keys());
    rig.press(256);
    assert_eq!(rig.events(), [InputEvent::OfferWizard(ID)]);
    for (playable, code) in [(keyboard(), K::KEY_Q), (gamepad(), K::BTN_THUMBL)] {
        let mut rig = Rig::new(playable);
        rig.press(code.0);
        assert_eq!(rig.events(), []);
    }
}

#[test]
fn what_it_learns_is_stored_for_that_device_alone() {
    let mut rig = mapping(unknown_keys(), (256..=265).rev());
    assert_eq!(
        (rig.input.mapping(), rig.events()),
        (Some(Mapping::Done), vec![])
    );
    assert_eq!(rig.input.controls().buttons, Button::ALL.into());

    let mut again = rig.restarted(unknown_keys(), &InputConfig::default());
    (256..=265).for_each(|code| again.press(code));
    assert_eq!(again.presses(), "select start y x b a down up right left");
    let other = DeviceInfo {
        product: 7,
        ..unknown_keys()
    };
    assert!(Role::of(&other, &InputConfig::default(), rig.input.learned()).needs_wizard);
}

#[test]
fn a_taken_key_skips_only_an_optional_button() {
    let mut rig = mapping(unknown_keys(), [256, 256]);
    assert_eq!(asking(&rig), Some((Button::Right, false)));
    (257..=261).for_each(|code| rig.press(code));
    assert_eq!(asking(&rig), Some((Button::X, true)));
    [261, 261, 262, 256]
        .into_iter()
        .for_each(|code| rig.press(code));
    assert_eq!(rig.input.mapping(), Some(Mapping::Done));
    [261, 262, 263].into_iter().for_each(|code| rig.press(code));
    assert_eq!(rig.presses(), "b start");
}

#[test]
fn it_ends_when_the_keys_run_out_or_the_player_stops_after_six() {
    let rig = mapping(device(256..=261, &[]), 256..=261);
    assert_eq!(rig.input.mapping(), Some(Mapping::Done));
    let mut rig = mapping(unknown_keys(), 256..=261);
    rig.wait(15_000);
    assert_eq!(rig.input.mapping(), Some(Mapping::Done));
    assert_eq!(rig.input.controls().buttons, Button::ESSENTIAL.into());
}

#[test]
fn a_timeout_or_unplugging_keeps_the_old_map() {
    let endings: [fn(&mut Rig); 2] = [
        |rig| rig.wait(15_000),
        |rig| drop(rig.input.plug(ID, gamepad())),
    ];
    for end in endings {
        let mut rig = mapping(gamepad(), [304, 305]);
        end(&mut rig);
        assert_eq!(rig.input.mapping(), Some(Mapping::Abandoned));
        rig.press(304);
        assert_eq!(
            (rig.presses().as_str(), rig.input.learned()),
            ("a", &Learned::default())
        );
    }
}

#[test]
fn it_binds_sticks_hats_and_triggers() {
    let mut rig = Rig::new(gamepad());
    rig.input.map_buttons(None, rig.now);
    let moves = [
        (ABS_Y, 255, 128),
        (ABS_Y, 0, 128),
        (ABS_HAT0X, -1, 0),
        (ABS_HAT0X, 1, 0),
        (ABS_Z, 255, 3),
    ];
    let play = |rig: &mut Rig| {
        for (code, pushed, rest) in moves {
            rig.push(abs(code, pushed), abs(code, rest));
        }
    };
    play(&mut rig);
    // Askew, a stick closes two switches.
    rig.report(&[abs(ABS_X, 255), abs(ABS_HAT0Y, 1)]);
    assert_eq!(asking(&rig), Some((Button::X, true)));
    rig.wait(15_000);
    play(&mut rig);
    assert_eq!(rig.presses(), "left right up down a");
}

#[test]
fn a_key_held_as_it_starts_is_released_and_power_still_works() {
    let mut rig = Rig::new(keyboard());
    rig.report(&[key(K::KEY_Z.0, 1)]);
    rig.input.map_buttons(None, rig.now);
    rig.push(key(K::KEY_Z.0, 2), key(K::KEY_Z.0, 0));
    assert_eq!(rig.edges(), [(Button::A, true), (Button::A, false)]);
    rig.press(K::KEY_POWER.0);
    assert_eq!(rig.events(), [InputEvent::Power]);
    assert_eq!(asking(&rig), Some((Button::Left, false)));
}

#[test]
fn other_devices_play_on_meanwhile() {
    let mut rig = Rig::new(gamepad());
    rig.input.plug(DeviceId(2), unknown_keys());
    rig.input.map_buttons(Some(DeviceId(2)), rig.now);
    rig.press(305);
    assert_eq!(
        (rig.presses().as_str(), asking(&rig)),
        ("b", Some((Button::Left, false)))
    );
}

#[test]
fn two_devices_of_one_name_keep_their_own_maps() {
    let mut rig = mapping(device(256..=259, &[]), 256..=259);
    rig.input.plug(ID, device(260..=263, &[]));
    rig.input.map_buttons(Some(ID), rig.now);
    (260..=263).for_each(|code| rig.press(code));
    let mut first = rig.restarted(device(256..=259, &[]), &InputConfig::default());
    first.press(257);
    assert_eq!(first.presses(), "right");
}
