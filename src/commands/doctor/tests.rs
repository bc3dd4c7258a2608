//! Boards made of files in a temporary folder, with drivers that answer from a table.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;

use serde_json::json;

use super::machine::Kernel;
use super::*;
use crate::commands::rivals::tests::start;
use crate::config::Config;
use crate::gfx::{Panel, Size};
use crate::input::{Axis, DeviceInfo, Learned, MappingFile};
use crate::platform::linux::display::choice::Candidate;
use crate::platform::linux::display::fbdev::geometry::Mode;
use crate::platform::linux::fake_root::FakeRoot;

struct Board {
    tree: FakeRoot,
    config: Config,
    screens: BTreeMap<PathBuf, Mode>,
    inputs: BTreeMap<PathBuf, (DeviceInfo, bool)>,
    has_aplay: bool,
    is_full: bool,
    may_wait: bool,
    sleeps: Cell<u32>,
}

impl Kernel for Board {
    fn screen(&self, path: &Path) -> anyhow::Result<Mode> {
        Ok(self.screens[path].clone())
    }

    fn connector(&self, screen: &Candidate, wanted: Option<Size>) -> anyhow::Result<Panel> {
        let offered = screen.modes(self.tree.root());
        let size = wanted.filter(|it| offered.contains(&format!("{}x{}", it.width, it.height)));
        let Size { width, height } = size.unwrap_or(Size::new(1920, 1080));
        Ok(Mode::plain(width, height, 32).geometry()?.panel)
    }

    fn input(&self, path: &Path) -> io::Result<(DeviceInfo, bool)> {
        self.inputs
            .get(path)
            .cloned()
            .ok_or(io::ErrorKind::PermissionDenied.into())
    }

    fn sleep(&self, _: std::time::Duration) {
        self.sleeps.set(self.sleeps.get() + 1);
    }

    fn has_aplay(&self) -> bool {
        self.has_aplay
    }

    fn is_full(&self, _folder: &Path) -> bool {
        self.is_full
    }
}

fn chmod(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

impl Board {
    fn bare() -> Board {
        let tree = FakeRoot::new();
        for command in ["sudo", "apt", "fbarcade", "fbset", "udevadm", "usermod"] {
            tree.file(&format!("usr/bin/{command}"), "");
        }
        // The service owns none of the files, and is in none of their groups.
        tree.file(
            "etc/passwd",
            "fbarcade:x:4294967288:4294967288::/:/bin/false",
        );
        Board {
            tree,
            may_wait: true,
            sleeps: Cell::new(0),
            config: Config::default(),
            screens: BTreeMap::new(),
            inputs: BTreeMap::new(),
            has_aplay: true,
            is_full: false,
        }
    }

    /// An unplugged HDMI on fb0, and a PiTFT on fb1 with its touchscreen on event0.
    fn pi() -> Board {
        let mut board = Board::bare();
        let hdmi = board.tree.screen(0, "vc4drmfb", "platform", "vc4-drm");
        board.tree.connector(0, "HDMI-A-1", "disconnected");
        let panel = board.tree.screen(1, "fb_ili9340", "spi", "fb_ili9340");
        for (path, mode) in [(hdmi, (1024, 768, 32)), (panel, (320, 240, 16))] {
            chmod(&path, 0o666);
            board
                .screens
                .insert(path, Mode::plain(mode.0, mode.1, mode.2));
        }
        let axis = Axis {
            max: 4095,
            ..Axis::default()
        };
        board.plug(DeviceInfo {
            name: "stmpe-ts".into(),
            keys: [330].into(),
            axes: [(0, axis), (1, axis)].into(),
            ..DeviceInfo::default()
        });
        board
    }

    fn plug(&mut self, device: DeviceInfo) {
        let name = format!("event{}", self.inputs.len());
        let path = self.tree.file(&format!("dev/input/{name}"), "");
        self.tree
            .file(&format!("sys/class/input/{name}/device/name"), &device.name);
        chmod(&path, 0o666);
        self.inputs.insert(path, (device, false));
    }

    fn at(&self, path: &str) -> PathBuf {
        self.tree.root().canonicalize().unwrap().join(path)
    }

    fn mount(&self, table: &str) {
        let table = table.replace("ROOT/", self.at("").to_str().unwrap());
        self.tree.file("proc/self/mounts", &table);
    }

    fn examine(&self) -> Report {
        let machine = Machine {
            root: self.tree.root(),
            kernel: self,
            account: Account::of_service(self.tree.root(), "fbarcade").unwrap(),
            kiosk_running: systemd::kiosk_is_running(self.tree.root()),
            may_wait: self.may_wait,
            config: &self.config,
            learned: &Learned::default(),
            folder: &self.at("var/my saves"),
        };
        examine(&machine)
    }

    #[track_caller]
    fn has_only(&self, problem: &str, fix: &str, fatal: bool) {
        let report = self.examine();
        let [found] = &report.problems[..] else {
            panic!("{report}");
        };
        assert!(found.problem.contains(problem), "{report}");
        assert!(found.fix.contains(fix), "{report}");
        assert_eq!((found.fatal, report.can_run), (fatal, !fatal), "{report}");
    }
}

#[test]
fn a_working_board_gets_its_devices_listed_with_their_uses() {
    let mut board = Board::pi();
    chmod(&board.tree.backlight("panel", 1, 1), 0o666);
    board.plug(DeviceInfo {
        name: "lid\x1b[2J".into(),
        ..DeviceInfo::default()
    });
    let report = board.examine();
    let (touch, lid) = (&report.inputs[0].reason, &report.inputs[1].reason);
    assert!(touch.contains("touchscreen") && lid.contains("Left alone"));
    let expected = format!(
        "\
Screens
  /dev/fb1  fb_ili9340, driver fb_ili9340, 320×240 rgb565, stride 640, backlight on or off
      Used: an SPI panel comes before any monitor.
  /dev/fb0  vc4drmfb, driver vc4-drm, 1024×768 xrgb8888, stride 4096
      Not used: /dev/fb1 comes first.

Input devices
  /dev/input/event0  stmpe-ts
      {touch}
  /dev/input/event1  lid?[2J
      {lid}

Sound cards
  none

Problems
  none

State folder: /var/my saves
Judged for user fbarcade, the service's, which is stopped.
fbarcade can run here.
"
    );
    let root = board.tree.root().to_str().unwrap();
    assert_eq!(report.to_string().replace(root, ""), expected);
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(json["screens"][0]["stride"], json!(640));
    assert_eq!(json["inputs"][0]["touchscreen"], json!(true));
    assert!(!board.at("var").exists());
}

#[test]
fn a_bare_board_cannot_run() {
    let report = Board::bare().examine();
    let fatal: Vec<_> = report.problems.iter().filter(|it| it.fatal).collect();
    assert!(!report.can_run);
    assert!(fatal[0].problem.contains("no framebuffer"));
    assert!(
        fatal[1]
            .problem
            .contains("no touchscreen, keyboard or buttons")
    );
}

#[test]
fn the_configuration_picks_the_screen_or_the_choices_are_listed() {
    let mut board = Board::pi();
    board.config.device = Some("vc4-drm".into());
    let screens = board.examine().screens;
    assert!(screens[0].used && screens[0].path.ends_with("fb0"));
    assert_eq!(
        screens[1].reason,
        "Not used: the configuration names another."
    );
    board.config.device = Some("ili9341".into());
    board.has_only("no framebuffer \"ili9341\"", "fb1 (fb_ili9340)", false);
}

#[test]
fn an_absent_named_screen_is_fatal_only_if_no_other_is_free() {
    let mut board = Board::pi();
    board.config.device = Some("ili9341".into());
    let stand_in = |board: &Board| {
        let used = board.examine().screens.into_iter().find(|it| it.used);
        used.filter(|it| it.reason.contains("stands in"))
            .unwrap()
            .name
    };
    assert_eq!(stand_in(&board), "fb_ili9340");
    start(&board.tree, 70, 1, "/opt/demo");
    board.tree.link("proc/70/fd/3", "dev/fb1");
    assert_eq!(stand_in(&board), "vc4drmfb");
    board
        .tree
        .file("sys/class/graphics/fb0/virtual_size", "128,64");
    board.has_only("no framebuffer \"ili9341\"", "fb1 (fb_ili9340)", true);
}

#[test]
fn a_television_is_reported_with_the_size_that_it_will_be_given() {
    let mut board = Board::pi();
    fs::remove_file(board.at("dev/fb1")).unwrap();
    board.tree.connector(0, "HDMI-A-1", "connected");
    chmod(&board.tree.card(0), 0o666);
    let modes = "sys/class/drm/card0/card0-HDMI-A-1/modes";
    board.tree.file(modes, "3840x2160\n1920x1080\n1280x720");
    for (size, configured, ending) in [
        ((1920, 1080), None, "can be drawn on."),
        ((3840, 2160), Some((3840, 2160)), "can be drawn on."),
        ((3840, 2160), None, "to 1920×1080, through DRM."),
        ((3840, 2160), Some((1280, 720)), "to 1280×720, through DRM."),
    ] {
        *board.screens.values_mut().next().unwrap() = Mode::plain(size.0, size.1, 32);
        board.config.mode = configured.map(Size::from);
        let report = board.examine();
        assert!(report.screens[0].reason.ends_with(ending), "{report}");
        assert!(report.problems.is_empty(), "{report}");
    }
    board.config.mode = Some(Size::new(800, 480));
    board.has_only("mode 800x480", "3840x2160, 1920x1080, 1280x720", false);
}

#[test]
fn a_card_is_listed_when_it_is_used_and_a_mode_that_is_not_used_is_reported() {
    let mut board = Board::pi();
    chmod(&board.tree.card(0), 0o666);
    assert_eq!(board.examine().screens.len(), 2);
    board.config.mode = Some(Size::new(1280, 720));
    board.has_only("mode 1280x720", "its driver cannot set modes", false);
    board.config.device = Some("HDMI-A-1".into());
    let modes = "sys/class/drm/card0/card0-HDMI-A-1/modes";
    board.tree.file(modes, "1920x1080\n1920x1080\n640x480\n");
    board.has_only("mode 1280x720", "choose from 1920x1080, 640x480", false);
    let screens = board.examine().screens;
    assert!(screens[0].used && screens[0].path.ends_with("dri/card0"));
    assert_eq!((screens[0].name.as_str(), screens.len()), ("HDMI-A-1", 3));
}

#[test]
fn an_unsupported_format_is_fatal_only_without_another_screen() {
    let mut board = Board::pi();
    let panel = board.screens.values_mut().last().unwrap();
    (panel.bits, panel.visual) = (8, 3);
    board.has_only("8-bit palette", "fb1 -depth 16", false);
    fs::remove_file(board.at("dev/fb0")).unwrap();
    board.has_only("8-bit palette", "fb1 -depth 16", true);
}

#[test]
fn permissions_are_those_of_the_services_user_and_groups() {
    let board = Board::pi();
    let touch = board.at("dev/input/event0");
    // Root's group is never offered, so as root the test needs another.
    _ = std::os::unix::fs::chown(&touch, None, Some(4242));
    let gid = touch.metadata().unwrap().gid();
    let grouped = |line: &str| {
        board
            .tree
            .file("etc/group", &line.replace("GID", &gid.to_string()))
    };
    chmod(&touch, 0o660);
    for line in ["input:x:GID:", "input:x:GID", "gpio:x:GID:pi,fbarcade"] {
        grouped(line);
        assert!(board.examine().problems.is_empty(), "{line}");
    }
    grouped("gpio:x:GID:pi");
    board.has_only("for user fbarcade", "sudo usermod -aG gpio fbarcade", true);
    assert_eq!(board.examine().inputs[0].name, "stmpe-ts");
    grouped("input:x:GID:");
    chmod(&touch, 0o600);
    board.has_only("for user fbarcade", r#"GROUP="input", MODE="0660""#, true);
}

#[test]
fn the_same_trouble_on_many_devices_is_one_problem() {
    let board = Board::pi();
    for screen in board.screens.keys() {
        chmod(screen, 0o600);
    }
    board.has_only("no permission", r#"SUBSYSTEM=="graphics""#, true);
    assert_eq!(board.examine().problems[0].paths.len(), 2);
}

#[test]
fn what_only_the_service_can_open_needs_sudo() {
    let mut board = Board::pi();
    board.inputs.clear();
    board.has_only("only root can look", "sudo fbarcade doctor", true);
    assert!(board.examine().to_string().contains("Only root can tell"));
}

#[test]
fn a_grab_is_a_problem_unless_it_is_the_kiosks() {
    let mut board = Board::pi();
    board.inputs.values_mut().for_each(|input| input.1 = true);
    board.has_only("another program has grabbed it", "as root", false);
    start(&board.tree, 70, 1, "/opt/demo");
    board.tree.link("proc/70/fd/3", "dev/input/event0");
    board.has_only("another program has grabbed it", "/opt/demo", false);
    let members = "sys/fs/cgroup/system.slice/fbarcade.service/cgroup.procs";
    board.tree.file(members, "0");
    assert!(board.examine().problems.is_empty());
}

#[test]
fn a_backlight_that_cannot_be_set_is_reported() {
    let board = Board::pi();
    chmod(&board.tree.backlight("panel", 9, 255), 0o644);
    board.has_only("backlight", "sudo chgrp video", false);
}

#[test]
fn saves_that_would_not_last_are_reported() {
    let board = Board::pi();
    chmod(
        board.tree.file("var/my saves/x", "").parent().unwrap(),
        0o777,
    );
    let overlay = "overlay / overlay rw,lowerdir=/ro,upperdir=/rw/upper 0 0";
    let read_only = "/dev/root / squashfs ro 0 0";
    for (table, problem) in [
        (format!("{read_only}\ntmpfs ROOT/var tmpfs rw 0 0"), "tmpfs"),
        (format!("tmpfs /rw tmpfs rw 0 0\n{overlay}"), "tmpfs"),
        (overlay.to_owned(), "may not survive"),
        (format!("rootfs / rootfs rw 0 0\n{read_only}"), "read-only"),
    ] {
        board.mount(&table);
        board.has_only(problem, "var/my saves'  #", false);
    }
    for table in [
        format!("/dev/sda2 /rw ext4 rw 0 0\n{overlay}"),
        format!("{read_only}\n/dev/sda2 ROOT/var/my\\040saves ext4 rw,errors=remount-ro 0 0"),
        "/dev/root / ext4 rw 0 0\ntmpfs ROOT/va tmpfs rw 0 0".to_owned(),
    ] {
        board.mount(&table);
        assert!(board.examine().problems.is_empty(), "{table}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let mut board = Board::pi();
    board.is_full = true;
    board.has_only("disk is full", "df -h", false);
    let folder = board.tree.file("var/my saves", "");
    board.has_only("a file is in its way", "my saves.old'", false);
    fs::remove_file(&folder).unwrap();
    fs::create_dir(&folder).unwrap();
    chmod(&folder, 0o755);
    board.has_only("fbarcade cannot write", "chown fbarcade: '", false);
}

#[test]
fn stuck_inputs_and_the_origins_of_mappings_are_named() {
    let mut board = Board::pi();
    let line = "03000000341200007856000001000000,Own Pad,a:b1,b:b0,";
    board.config.input.mappings = vec![MappingFile::parse(line, "pads.txt").unwrap()];
    let hat = Axis {
        min: -1,
        max: 1,
        value: -1,
        ..Axis::default()
    };
    let unmoved = Axis {
        max: 255,
        ..Axis::default()
    };
    board.plug(DeviceInfo {
        bus: 3,
        vendor: 0x1234,
        product: 0x5678,
        keys: [304, 305, 315].into(),
        keys_down: [304].into(),
        axes: [(0, unmoved), (16, hat)].into(),
        ..DeviceInfo::default()
    });
    board.has_only("b (BTN_SOUTH), left (ABS_HAT0X-)", "wiring", false);
    let text = board.examine().to_string();
    let origins = "Mapped by \"Own Pad\" in pads.txt, then the built-in table of standard keys.";
    assert!(
        text.contains(origins) && text.contains("1 in pads.txt"),
        "{text}"
    );

    let mut board = Board::pi();
    board
        .inputs
        .values_mut()
        .for_each(|(touchscreen, _)| touchscreen.keys_down = [330].into());
    board.has_only("stuck, and so ignored: a touch", "clean", false);
}

#[test]
fn a_save_partition_that_is_missing_or_under_the_overlay_is_reported() {
    let board = Board::pi();
    let folder = board.tree.file("var/my saves/x", "");
    chmod(folder.parent().unwrap(), 0o777);
    let point = format!("{}var/my\\040saves", board.at("").display());
    let line = format!("LABEL=fbarcade\t{point}/  ext4  nofail 0 2");
    board.tree.file("etc/fstab", &format!(" # {line}\n#{line}"));
    assert!(board.examine().problems.is_empty());
    board.tree.file("etc/fstab", &line);
    board.has_only("partition is not mounted", "sudo mount", false);
    board.mount(&format!("/dev/sda3 {point} ext4 rw 0 0"));
    assert!(board.examine().problems.is_empty());

    board.mount(&format!(
        "tmpfs /rw tmpfs rw 0 0\noverlay {point} overlay rw,upperdir=/rw/saves 0 0"
    ));
    board.tree.file("proc/cmdline", "overlayroot=tmpfs quiet");
    board.has_only("will not survive", "tmpfs:recurse=0", false);
    board
        .tree
        .file("proc/cmdline", "overlayroot=tmpfs:recurse=0");
    board.has_only("will not survive", "mount --bind", false);
}

#[test]
fn the_sound_card_is_named_with_what_it_needs() {
    let mut board = Board::pi();
    chmod(
        &board.tree.sound_card(0, "vc4hdmi", "platform", "0p"),
        0o666,
    );
    let usb = board.tree.sound_card(1, "Device", "usb", "0p");
    chmod(&usb, 0o600);
    board.has_only(
        "no permission",
        r#"SUBSYSTEM=="sound", GROUP="audio""#,
        false,
    );
    chmod(&usb, 0o666);
    let expected = "Sound cards
  plughw:CARD=Device,DEV=0  Device (USB)
      Used for effects and music.
  sysdefault:CARD=vc4hdmi  vc4hdmi (HDMI)
      Used if those above it cannot play.";
    assert!(board.examine().to_string().contains(expected));
    board.has_aplay = false;
    board.has_only("no sound without aplay", "alsa-utils", false);
}

#[test]
fn a_configured_sound_card_must_be_there() {
    let mut board = Board::pi();
    chmod(&board.tree.sound_card(1, "Device", "usb", "0p"), 0o666);
    for device in [
        "default",
        "hw:CARD=1",
        "hw:1",
        "plughw:Device,0",
        "file:x",
        "plughw:DEV=0,CARD=Device",
    ] {
        board.config.audio.device = Some(device.into());
        let report = board.examine();
        assert!(report.sound_cards[0].used && report.problems.is_empty());
    }
    for device in [
        "plughw:CARD=Headphones",
        "hw:CARD=0,DEV=0",
        "hw:2",
        "plughw:0,1",
        "sysdefault:Headphones",
    ] {
        board.config.audio.device = Some(device.into());
        board.has_only("sound card is not there", "under [audio]", false);
        assert!(board.examine().sound_cards.iter().all(|it| !it.used));
    }
}

#[test]
fn mistakes_in_a_tolerated_configuration_are_problems() {
    let mut board = Board::pi();
    board.config = Config::parse("them = 'dark'", "fbarcade.toml".as_ref());
    board.has_only("fbarcade.toml", "correct it", false);
}

#[test]
fn a_program_on_the_kiosks_screen_is_named_but_the_kiosk_is_not() {
    let mut board = Board::pi();
    start(
        &board.tree,
        70,
        1,
        "/usr/bin/fbarcade run --state-dir=saves",
    );
    board.tree.file("proc/70/environ", "FBARCADE_SERVICE=1\0");
    board.tree.link("proc/70/cwd", "usr");
    board.tree.link("proc/70/fd/3", "dev/fb1");
    board.inputs.values_mut().for_each(|input| input.1 = true);
    start(&board.tree, 80, 1, "/opt/ui/systemui");
    board.tree.link("proc/80/fd/3", "dev/fb0");
    let report = board.examine();
    assert!(
        report.kiosk_running && report.problems.is_empty(),
        "{report}"
    );
    let kiosk = Process::kiosk(board.tree.root()).unwrap();
    assert_eq!(folder_of(&kiosk), Some(board.at("usr/saves")));

    let mapping = format!(
        "b6f00000-b6f80000 rw-s 0 00:06 9   {}",
        board.at("dev/fb1").display()
    );
    board.tree.file("proc/80/maps", &mapping);
    board.has_only("/opt/ui/systemui (process 80)", "fbarcade install", false);
}

#[test]
fn only_commands_that_the_board_has_are_advised() {
    let mut board = Board::pi();
    fs::remove_dir_all(board.at("usr/bin")).unwrap();
    board.has_aplay = false;
    chmod(&board.tree.sound_card(0, "codec", "platform", "0p"), 0o600);
    chmod(&board.at("dev/input/event0"), 0o600);
    board
        .screens
        .values_mut()
        .for_each(|it| (it.bits, it.visual) = (8, 3));
    let partition = format!(
        "/dev/sda3 {}var/my\\040saves ext4 rw",
        board.at("").display()
    );
    board.tree.file("etc/fstab", &partition);
    let report = board.examine();
    assert!(report.problems.len() >= 4, "{report}");
    let text = report.to_string();
    for lacking in ["sudo", "apt ", "fbset", "udevadm", "usermod", "systemctl"] {
        assert!(!text.contains(lacking), "{text}");
    }
    assert!(text.contains("&& fbarcade service restart"), "{text}");
}

#[test]
fn one_wait_serves_all_devices_and_the_kiosk_does_not_wait_at_all() {
    let mut board = Board::pi();
    for _ in 0..3 {
        board.plug(DeviceInfo {
            keys: [304, 305].into(),
            keys_down: [304].into(),
            ..DeviceInfo::default()
        });
    }
    assert_eq!(board.examine().problems[0].paths.len(), 3);
    assert_eq!(board.sleeps.take(), 1);
    board.may_wait = false;
    let report = board.examine();
    assert_eq!((board.sleeps.take(), report.problems.len()), (0, 0));
    assert!(
        report.inputs[1]
            .reason
            .ends_with("Down at this moment: a (BTN_SOUTH)."),
        "{report}"
    );
}
