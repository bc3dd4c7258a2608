use proptest::prelude::*;

use super::setup::Setup;
use super::*;
use crate::screens::settings::calibration::Calibration;

const MIRROR_X: [f32; 6] = [-1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
const MIRROR_Y: [f32; 6] = [1.0, 0.0, 0.0, 0.0, -1.0, 1.0];

type Calibrating = Setup<Calibration>;

const DONE: Option<&str> = Some("Touch is calibrated");
const UNCHANGED: Option<&str> = Some("Nothing was changed");

fn target(setup: &mut Calibrating) -> Point {
    assert_eq!(setup.outcome, None);
    setup.call(|screen, cx| screen.target(cx))
}

/// The taps of this attempt, and the attempts that have failed.
fn progress(setup: &Calibrating) -> (usize, u32) {
    (setup.screen.taps.len(), setup.screen.failures)
}

/// Taps so many targets on a panel that turns the player's pixels into raw values this way.
fn answer(setup: &mut Calibrating, taps: u32, wiring: impl Fn(Point) -> (i32, i32)) {
    for _ in 0..taps {
        let raw = wiring(target(setup));
        setup.act(|rig| rig.tap(raw));
    }
}

fn calibrating(rig: Rig) -> Calibrating {
    Setup::open(rig, Calibration::default())
}

fn upside_down(at: Point) -> (i32, i32) {
    (319 - at.x, 239 - at.y)
}

#[test]
fn the_device_comes_before_the_configuration_and_that_before_udev() {
    let mut screen = resistive();
    screen.udev_matrix = Some(MIRROR_Y);
    let mut config = InputConfig::default();
    let rig = |config: &InputConfig| Rig::with(screen.clone(), config, Learned::default());
    assert_eq!(rig(&config).locate((10, 20)), Point::new(10, 219));
    config.pointercal = Some(Pointercal::parse("0 1 0 1 0 0 1").unwrap());
    assert_eq!(rig(&config).locate((10, 20)), Point::new(20, 10));
    config.matrix = Some(MIRROR_X);
    let mut rig = rig(&config);
    assert_eq!(rig.locate((10, 20)), Point::new(309, 20));
    let mut setup = calibrating(rig);
    answer(&mut setup, 5, upside_down);
    let mut rig = setup.rig;
    assert_near(rig.locate((10, 20)), Point::new(309, 219), 1);

    screen.name = "another".into();
    let mut other = rig.restarted(screen, &config);
    assert_eq!(other.locate((10, 20)), Point::new(309, 20));
}

#[test]
fn one_press_with_wild_samples_answers_one_cross() {
    let screen = device([BTN_TOUCH], &[(ABS_X, 0, 4095), (ABS_Y, 0, 4095)]);
    let wiring = |at: Point| (30 + (at.x - 48) * 2, 600 - (at.y - 36) * 2);
    let mut setup = calibrating(Rig::new(screen));
    assert_eq!(wiring(target(&mut setup)), (30, 600));
    setup.act(|rig| rig.touch(&[(0, 600, 0), (0, 0, 0), (30, 600, 0), (30, 600, 0)]));
    setup.act(Rig::lift);
    assert_eq!(progress(&setup), (1, 0));
    // The press breaks up and lands again.
    setup.act(|rig| rig.tap((33, 598)));
    assert_eq!(progress(&setup), (1, 0));
    answer(&mut setup, 4, wiring);
    assert_near(setup.rig.locate((30, 600)), Point::new(48, 36), 1);
}

#[test]
fn an_unconfirmed_calibration_changes_nothing() {
    let endings: [fn(&mut Rig); 2] = [|rig| rig.wait(20_000), |rig| rig.input.unplug(ID, rig.now)];
    for end in endings {
        let mut setup = calibrating(Rig::new(resistive()));
        answer(&mut setup, 4, upside_down);
        assert_eq!(progress(&setup), (4, 0));
        setup.act(end);
        assert_eq!(setup.outcome, UNCHANGED);
        setup.rig.input.plug(ID, resistive());
        assert_eq!(setup.rig.locate((10, 20)), Point::new(10, 20));
        assert_eq!(setup.rig.input.learned(), &Learned::default());
    }
}

#[test]
fn careless_taps_start_it_again_and_in_the_end_change_nothing() {
    let mut setup = calibrating(Rig::new(resistive()));
    answer(&mut setup, 4, upside_down);
    setup.act(|rig| rig.tap((250, 120)));
    assert_eq!(progress(&setup), (0, 1));
    answer(&mut setup, 3, upside_down);
    setup.act(|rig| rig.tap((160, 120)));
    assert_eq!(progress(&setup), (0, 2));
    // Along one line, as with a broken wire.
    answer(&mut setup, 4, |at| (at.x / 2 + at.y / 2, 100));
    assert_eq!(setup.outcome, UNCHANGED);
    assert_eq!(setup.rig.input.learned(), &Learned::default());
}

#[test]
fn the_long_press_that_starts_it_answers_no_cross() {
    let mut rig = Rig::new(resistive());
    rig.touch(&[(50, 60, 200)]);
    let mut setup = calibrating(rig);
    setup.act(|rig| rig.touch(&[(70, 60, 200)]));
    setup.act(Rig::lift);
    let cancelled = [(Phase::Down, 50, 60), (Phase::Cancel, 50, 60)];
    assert_eq!(setup.rig.steps(), cancelled);
    assert_eq!(progress(&setup), (0, 0));
}

#[test]
fn a_script_finger_can_answer_the_crosses_and_stores_nothing() {
    let mut setup = calibrating(Rig::new(resistive()));
    setup.rig.input.set_screen(PANEL, None, Rotation::Deg270);
    for _ in 0..5 {
        let at = target(&mut setup);
        setup.act(|rig| rig.input.point(Phase::Down, at, rig.now));
        setup.act(|rig| rig.input.point(Phase::Up, at, rig.now));
    }
    assert_eq!(setup.outcome, DONE);
    assert_eq!(setup.rig.events(), []);
    assert_eq!(setup.rig.input.learned(), &Learned::default());
}

#[test]
fn a_long_press_is_still_however_wrong_the_mapping() {
    for matrix in [
        MIRROR_X,
        [0.0; 6],
        [f32::NAN; 6],
        [40.0, 0.0, 0.0, 0.0, 40.0, -19.5],
        [3.0, 0.0, -1.0, 0.0, 3.0, -1.0],
        [f32::MAX, 0.0, f32::MIN, 0.0, 1.0, 0.0],
    ] {
        let matrix = Some(matrix);
        let config = InputConfig {
            matrix,
            ..InputConfig::default()
        };
        let mut rig = Rig::with(pitft(), &config, Learned::default());
        for step in 0..100 {
            rig.touch(&[(2030 + step * 7 % 40, 2030 + step * 11 % 40, 200)]);
        }
        rig.lift();
        let press = rig.stroke();
        assert!(
            press.still && press.alone && press.held == 1000,
            "{matrix:?}: {press:?}"
        );
        assert!((0..320).contains(&press.at.x) && (0..240).contains(&press.at.y));
    }
}

#[test]
fn swipes_work_once_a_wrongly_declared_range_is_calibrated() {
    for (declared, scale) in [(65535, 1), (320, 12)] {
        let axes = [(ABS_X, 0, declared), (ABS_Y, 0, declared)];
        let mut setup = calibrating(Rig::new(device([BTN_TOUCH], &axes)));
        answer(&mut setup, 5, |at| (at * scale).into());
        let mut rig = setup.rig;
        rig.touch(&[100, 170, 240].map(|x| (x * scale, 100 * scale, 0)));
        rig.lift();
        assert_eq!(rig.gesture(), Some(Gesture::Swipe(Button::Right)));
    }
}

#[test]
fn the_stored_form_stays_readable() {
    let stored = r#"{
        "calibrations": {"0000:0000:0000 made up":
            [[0, 3125000000, 0], [-2000000000, 0, 1000000000000]]},
        "buttons": {"0000:0000:0000 made up": [
            {"button": "b", "source": {"key": 304}},
            {"button": "up", "source": {"axis_high": 1}}]}}"#;
    let rig = |device| {
        Rig::with(
            device,
            &InputConfig::default(),
            serde_json::from_str(stored).unwrap(),
        )
    };
    assert_eq!(rig(resistive()).locate((250, 20)), Point::new(20, 120));
    let mut pad = rig(gamepad());
    pad.report(&[key(304, 1), abs(ABS_Y, 255)]);
    assert_eq!(pad.presses(), "b up");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A scale of 1 with the widest range is the panel that declares 0..65535 and sends pixels.
    #[test]
    fn any_wiring_is_solved_and_survives_a_restart_and_a_turn(
        (swap, mirror_x, mirror_y) in any::<(bool, bool, bool)>(),
        (scale_x, scale_y) in prop_oneof![Just((1, 1)), (1..12, 1..12)],
        (offset, declared) in (0..400, prop::sample::select(vec![255, 4095, 65535])),
        (before, after, x, y) in (0..4usize, 0..4usize, 1..319, 1..239),
    ) {
        let wiring = |on_panel: Point| {
            let x = offset + scale_x * if mirror_x { 319 - on_panel.x } else { on_panel.x };
            let y = offset + scale_y * if mirror_y { 239 - on_panel.y } else { on_panel.y };
            if swap { (y, x) } else { (x, y) }
        };
        let screen = device([BTN_TOUCH], &[(ABS_X, 0, declared), (ABS_Y, 0, declared)]);
        let mut setup = calibrating(Rig::new(screen.clone()));
        setup.rig.input.set_screen(PANEL, None, Rotation::ALL[before]);
        answer(&mut setup, 5, |seen| wiring(Rotation::ALL[before].to_panel(seen, PANEL)));
        prop_assert_eq!(setup.outcome, DONE);
        prop_assert_eq!(setup.rig.events(), []);

        let rotation = Rotation::ALL[after];
        let mut rig = setup.rig.restarted(screen, &InputConfig::default());
        rig.input.set_screen(PANEL, None, rotation);
        let on_panel = Point::new(x, y);
        assert_near(rig.locate(wiring(on_panel)), rotation.to_picture(on_panel, PANEL), 1);
    }
}
