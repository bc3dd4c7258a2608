use super::setup::Setup;
use super::*;
use crate::screens::Screen;
use crate::screens::settings::wizard::Wizard;

const DONE: Option<&str> = Some("The buttons are ready");

impl Setup<Wizard> {
    fn press(&mut self, codes: impl IntoIterator<Item = u16>) {
        codes
            .into_iter()
            .for_each(|code| self.act(|rig| rig.press(code)));
    }

    /// The button that is asked for, and whether it is optional.
    fn asking(&self) -> (Button, bool) {
        assert_eq!(self.outcome, None);
        (self.screen.asking().unwrap(), self.screen.is_optional())
    }
}

fn mapping(device: DeviceInfo, codes: impl IntoIterator<Item = u16>) -> Setup<Wizard> {
    let mut setup = Setup::open(Rig::new(device), Wizard::new(None));
    setup.press(codes);
    setup
}

#[test]
fn a_key_that_means_nothing_offers_it_only_on_a_device_that_cannot_play() {
    let mut rig = Rig::new(unknown_keys());
    rig.press(256);
    assert_eq!(
        rig.events(),
        [InputEvent::OfferWizard(Controller::Device(ID))]
    );
    for (playable, code) in [(keyboard(), K::KEY_F2), (gamepad(), K::BTN_THUMBL)] {
        let mut rig = Rig::new(playable);
        rig.press(code.0);
        assert_eq!(rig.events(), []);
    }
}

#[test]
fn what_it_learns_is_stored_for_that_device_alone() {
    let Setup {
        mut rig, outcome, ..
    } = mapping(unknown_keys(), (256..=265).rev());
    assert_eq!((outcome, rig.events()), (DONE, vec![]));
    assert_eq!(rig.input.controls().buttons, Button::ALL.into());

    let mut again = rig.restarted(unknown_keys(), &InputConfig::default());
    (256..=265).for_each(|code| again.press(code));
    assert_eq!(again.presses(), "select start y x b a down up right left");
    let other = DeviceInfo {
        product: 7,
        ..unknown_keys()
    };
    assert!(Role::of(&other, &InputConfig::default(), rig.input.learned()).keys_to_learn > 0);
}

#[test]
fn a_taken_key_skips_any_button_but_left_and_right() {
    let mut setup = mapping(unknown_keys(), [256, 256]);
    assert_eq!(setup.asking(), (Button::Right, false));
    setup.press(257..=261);
    assert_eq!(setup.asking(), (Button::X, true));
    setup.press([261, 261, 262, 256]);
    assert_eq!(setup.outcome, DONE);
    setup.press([261, 262, 263]);
    assert_eq!(setup.rig.presses(), "b start");
}

#[test]
fn it_ends_when_the_keys_run_out_or_the_player_stops_after_six() {
    assert_eq!(mapping(device(256..=261, &[]), 256..=261).outcome, DONE);
    let mut setup = mapping(unknown_keys(), 256..=261);
    setup.act(|rig| rig.wait(15_000));
    assert_eq!(setup.outcome, DONE);
    assert_eq!(setup.rig.input.controls().buttons, Button::ESSENTIAL.into());
}

#[test]
fn a_timeout_or_unplugging_keeps_the_old_map() {
    let endings: [fn(&mut Rig); 2] = [|rig| rig.wait(15_000), |rig| rig.input.unplug(ID, rig.now)];
    for end in endings {
        let mut setup = mapping(gamepad(), [304, 305]);
        setup.act(end);
        assert_eq!(setup.outcome, Some("Nothing was changed"));
        setup.rig.input.plug(ID, gamepad());
        setup.press([304]);
        assert_eq!(setup.rig.presses(), "a");
        assert_eq!(setup.rig.input.learned(), &Learned::default());
    }
}

#[test]
fn it_binds_sticks_hats_and_triggers() {
    let mut setup = mapping(gamepad(), []);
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
    setup.act(play);
    // A push at an angle closes two switches.
    setup.act(|rig| rig.report(&[abs(ABS_X, 255), abs(ABS_HAT0Y, 1)]));
    assert_eq!(setup.asking(), (Button::X, true));
    setup.act(|rig| rig.wait(15_000));
    setup.act(play);
    assert_eq!(setup.rig.presses(), "left right up down a");
}

#[test]
fn a_key_held_as_it_starts_is_released_and_power_still_works() {
    let mut rig = Rig::new(keyboard());
    rig.report(&[key(K::KEY_Z.0, 1)]);
    let mut setup = Setup::open(rig, Wizard::new(None));
    setup.act(|rig| rig.push(key(K::KEY_Z.0, 2), key(K::KEY_Z.0, 0)));
    assert_eq!(setup.rig.edges(), [(Button::A, true), (Button::A, false)]);
    setup.press([K::KEY_POWER.0]);
    assert_eq!(setup.rig.events(), [InputEvent::Power { built_in: false }]);
    assert_eq!(setup.asking(), (Button::Left, false));
}

#[test]
fn other_devices_play_on_meanwhile() {
    let mut rig = Rig::new(gamepad());
    rig.input.plug(DeviceId(2), unknown_keys());
    let mut setup = Setup::open(rig, Wizard::new(Some(Controller::Device(DeviceId(2)))));
    setup.press([305]);
    assert_eq!(setup.rig.presses(), "b");
    assert_eq!(setup.asking(), (Button::Left, false));
}

#[test]
fn two_devices_of_one_name_keep_their_own_maps() {
    let mut rig = mapping(device(256..=259, &[]), 256..=259).rig;
    rig.input.plug(ID, device(260..=263, &[]));
    let mut setup = Setup::open(rig, Wizard::new(None));
    setup.press(260..=263);
    let mut first = setup
        .rig
        .restarted(device(256..=259, &[]), &InputConfig::default());
    first.press(257);
    assert_eq!(first.presses(), "right");
}
