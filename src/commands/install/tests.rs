//! Plans that are made and written on boards made of files. The board tests run the real command.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use proptest::prelude::*;

use super::*;
use crate::commands::rivals::tests::start;
use crate::platform::fs::entries;
use crate::platform::linux::fake_root::FakeRoot;

const OFF: &str = "/usr/libexec/fbarcade/turned-off ";
const INITS: [Init; 4] = [Init::Systemd, Init::BusyBox, Init::SysV, Init::Procd];

/// A board whose demo, `/opt/ui/demo`, is process 70 and has the screen.
struct Board(FakeRoot);

impl Board {
    fn new() -> Board {
        let tree = FakeRoot::new();
        tree.screen(0, "mxs-lcdif", "platform", "mxsfb");
        tree.file(
            "etc/inittab",
            "::sysinit:/etc/init.d/rcS\nttyS0::respawn:/sbin/getty ttyS0",
        );
        tree.file(
            "etc/passwd",
            "root:x:0:0::/:/bin/sh\nsshd:x:999:998::/:/bin/false",
        );
        tree.file("etc/group", "root:x:0:\nvideo:x:44:\nsshd:x:998:");
        tree.file("usr/bin/env", "");
        start(&tree, 70, 1, "/opt/ui/demo");
        tree.link("proc/70/fd/3", "dev/fb0");
        Board(tree)
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.root().join(path)
    }

    fn read(&self, path: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.at(path)).unwrap()).into()
    }

    fn plan(&self, init: Init, program: &str) -> anyhow::Result<Plan> {
        let root = self.0.root();
        let rivals = rivals::holding(root, &rivals::screen_nodes(root, None));
        make_plan(root, init, program.into(), &rivals)
    }

    fn install(&self, init: Init) -> Plan {
        let plan = self.plan(init, "program").unwrap();
        plan.write().unwrap();
        plan
    }

    /// An install whose power is cut after so many steps.
    fn install_first(&self, init: Init, steps: usize) {
        let mut plan = self.plan(init, "program").unwrap();
        plan.steps.truncate(steps);
        plan.write().unwrap();
    }

    fn uninstall(&self) {
        let root = self.0.root();
        Record::load(root).unwrap().unwrap().undo(root).unwrap();
    }

    /// Every path with its mode and its bytes, but for the folder that is meant to stay.
    fn files(&self) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
        let (mut waiting, mut files) = (vec![self.at("")], BTreeMap::new());
        while let Some(path) = waiting.pop() {
            let about = path.symlink_metadata().unwrap();
            if about.is_dir() {
                waiting.extend(entries(&path).filter(|it| !it.ends_with("etc/fbarcade")));
            }
            let bytes = about.is_file().then(|| fs::read(&path).unwrap());
            files.insert(path, (about.mode(), bytes.unwrap_or_default()));
        }
        files
    }
}

#[test]
fn only_the_demos_own_command_is_turned_off_however_it_is_written() {
    // ^ marks where the stand-in belongs.
    for script in [
        "dropbear; ^/opt/ui/demo >/dev/null 2>&1 &\nexit 0",
        "if [ -x /opt/ui/demo ]; then\n\t^/opt/ui/demo &\nfi",
        "cd /opt/ui && QT=linuxfb ^./demo -qws &\r",
        "DIR=/opt/ui\nAPP=\"${DIR}/demo -x\"\nchmod +x $APP\n^$APP &",
        "^nohup nice -n 5 \\\n  /opt/ui/demo &",
        "^su -c 'cd /tmp; /opt/ui/demo &' user",
        "D=/opt/ui/demo\n^start-stop-daemon -S -b --exec=$D",
        "(while true; do ^demo; done) &",
        "exec ^\"$(dirname \"$0\")/demo\"",
        "demo() { ^/opt/ui/demo; }\ncase $1 in\ndemo | ui) killall demo ;;\nstart) ^demo ;;\nesac",
        "# /opt/ui/demo &\necho demo \"; demo\"\n/opt/other/demo &",
        "cat <<END\nit's here\nEND\n^/opt/ui/demo",
        "sh -c 'dropbear; /opt/ui/demo'",
        // The shell would refuse this one with the stand-in in it.
        "case $1 in\n(demo) : ;;\nesac",
    ] {
        let board = Board::new();
        board.0.file("etc/rc.local", &script.replace('^', ""));
        let summary = board.install(Init::SysV).summary.join("\n");
        assert_eq!(
            board.read("etc/rc.local").replace(OFF, "^"),
            format!("{script}\n")
        );
        assert_eq!(
            summary.contains("/etc/rc.local"),
            script.contains('^'),
            "{summary}"
        );
        assert!(summary.contains("/opt/ui/demo, which has the screen"));
    }
}

#[test]
fn wrappers_are_followed_and_one_that_init_respawns_is_kept_waiting() {
    let board = Board::new();
    board.0.file("etc/profile", "cd /oem\n./launch.sh &");
    board.0.file("oem/launch.sh", "insmod touch.ko\ndemo &");
    board.0.file(
        "etc/inittab",
        "::respawn:/opt/keep\n::once:-/opt/ui/demo -x\n::askfirst:-/bin/sh",
    );
    board
        .0
        .file("opt/keep", "#!/bin/sh\nadbd &\nexec /opt/ui/demo");
    board.install(Init::BusyBox);
    assert_eq!(
        board.read("oem/launch.sh"),
        format!("insmod touch.ko\n{OFF}demo &\n")
    );
    assert!(
        board
            .read("opt/keep")
            .contains(&format!("&\nexec {OFF}--for-ever /opt"))
    );
    let expected = "::respawn:/opt/keep
#Turned off by fbarcade install: ::once:-/opt/ui/demo -x
::askfirst:-/bin/sh
::respawn:/usr/bin/fbarcade supervise
";
    assert_eq!(board.read("etc/inittab"), expected);
}

#[test]
fn a_service_that_draws_by_itself_is_turned_off_whole_unless_it_starts_a_way_in() {
    let board = Board::new();
    fs::remove_dir_all(board.at("proc/70")).unwrap();
    start(&board.0, 80, 1, "/bin/sh /etc/init.d/S99noise start");
    board.0.link("proc/80/fd/3", "dev/fb0");
    let painter = "while :; do cat /noise; done >/dev/fb0 &";
    for way_in in [
        "/usr/sbin/dropbear -R",
        "udhcpc",
        "start-stop-daemon -S -x /bin/adbd",
    ] {
        board.0.file(
            "etc/init.d/S99noise",
            &format!("#!/bin/sh\n{way_in}\n{painter}"),
        );
        let refusal = board.plan(Init::BusyBox, "").err().unwrap().to_string();
        assert!(refusal.contains("could lock you out"), "{refusal}");
    }
    board
        .0
        .file("etc/init.d/S99noise", &format!("#!/bin/sh\n{painter}"));
    assert_eq!(board.install(Init::Procd).services, ["S99noise"]);
    assert!(
        board
            .read("etc/init.d/S99noise")
            .starts_with("#!/bin/sh\nexit 0 #")
    );
}

#[test]
fn a_demo_that_the_builder_has_stopped_is_found_but_tools_are_left_alone() {
    let board = Board::new();
    fs::remove_dir_all(board.at("proc/70")).unwrap();
    start(&board.0, 80, 1, "/opt/hotplug");
    for program in [
        "opt/ui/demo",
        "IOT/iot",
        "opt/set-mode",
        "opt/hotplug",
        "usr/bin/psplash",
    ] {
        board.0.file(program, "\x7fELF\0/dev/fb0\0");
    }
    board.0.file("opt/logger", "\x7fELF\0");
    let script =
        "/opt/set-mode && psplash &\n/opt/logger & /opt/hotplug &\n^/opt/ui/demo >/dev/null 2>&1 &";
    board.0.file("etc/rc.local", &script.replace('^', ""));
    board.0.file("etc/profile", "cd /IOT\n./iot");
    let summary = board.install(Init::BusyBox).summary.concat();
    assert!(
        summary.contains("/IOT/iot, which would take the screen"),
        "{summary}"
    );
    assert_eq!(board.read("etc/rc.local").replace(OFF, "^").trim(), script);
    assert_eq!(board.read("etc/profile"), format!("cd /IOT\n{OFF}./iot\n"));
}

#[test]
fn a_second_demo_that_starts_late_is_found_but_a_tool_at_login_is_left_alone() {
    let board = Board::new();
    for program in ["opt/lv/late", "opt/lcd-on"] {
        board.0.file(program, "\x7fELF\0/dev/fb0\0");
    }
    let script = "^/opt/ui/demo &\n(/opt/lcd-on; cd /opt/lv && ^./late) >/dev/null 2>&1 &";
    board.0.file("etc/rc.local", &script.replace('^', ""));
    board.0.file("etc/profile", "/opt/lcd-on");
    board.install(Init::BusyBox);
    assert_eq!(board.read("etc/rc.local").replace(OFF, "^").trim(), script);
    assert_eq!(board.read("etc/profile"), "/opt/lcd-on\n");
}

#[test]
fn a_wrapped_demo_that_waits_for_a_screen_is_turned_off_and_stopped() {
    for (wrapper, stopped) in [
        ("/opt/lcd-on\nexec ^/opt/ui/demo", &[70][..]),
        ("while :; do ^/opt/ui/demo; sleep 1; done", &[70, 60]),
    ] {
        let board = Board::new();
        fs::remove_file(board.at("dev/fb0")).unwrap();
        fs::remove_dir_all(board.at("proc/70")).unwrap();
        start(&board.0, 60, 1, "/bin/sh /opt/run.sh");
        start(&board.0, 70, 60, "/opt/ui/demo");
        for program in ["opt/ui/demo", "opt/lcd-on"] {
            board.0.file(program, "\x7fELF\0/dev/fb0\0");
        }
        board.0.file("etc/rc.local", "/opt/run.sh &");
        board.0.file("opt/run.sh", &wrapper.replace('^', ""));
        let plan = board.install(Init::BusyBox);
        assert_eq!(board.read("opt/run.sh").replace(OFF, "^").trim(), wrapper);
        assert_eq!(
            Vec::from_iter(plan.processes.iter().map(|it| it.pid)),
            stopped
        );
    }
}

#[test]
fn a_unit_is_turned_off_unless_it_is_shared() {
    let board = Board::new();
    board.0.file("etc/rc.local", "/opt/ui/demo &");
    board
        .0
        .file("proc/70/cgroup", "0::/system.slice/rc-local.service");
    let plan = board.plan(Init::Systemd, "").unwrap();
    assert!(plan.services.is_empty() && plan.summary.concat().ends_with("/etc/rc.local"));

    let unit = "3:cpu:/\n1:name=systemd:/system.slice/qt.service";
    board.0.file("proc/70/cgroup", unit);
    assert_eq!(board.install(Init::Systemd).services, ["qt.service"]);
    assert!(
        board
            .read("etc/systemd/system/qt.service.d/fbarcade.conf")
            .contains("Condition")
    );
    assert!(
        board
            .read("etc/group")
            .ends_with("input:*:997:\naudio:*:996:\nfbarcade:*:995:\n")
    );
    assert!(board.read("etc/passwd").contains("\nfbarcade:*:994:995:"));

    start(&board.0, 71, 1, "/usr/bin/adbd");
    board.0.file("proc/71/cgroup", unit);
    let refusal = board.plan(Init::Systemd, "").err().unwrap().to_string();
    assert!(refusal.contains("also turn off adbd"), "{refusal}");
}

#[test]
fn after_a_cut_at_any_step_nothing_dangles_and_either_command_finishes() {
    for init in INITS {
        let board = Board::new();
        // A comment in GBK, no last line break, a mode of its own, and a link to it.
        let script = board.0.file("opt/start.sh", "");
        fs::write(&script, b"#!/bin/sh\n# \xc6\xf4\xb6\xaf\n/opt/ui/demo &").unwrap();
        fs::set_permissions(&script, fs::Permissions::from_mode(0o750)).unwrap();
        board.0.link("etc/init.d/S99demo", "opt/start.sh");
        fs::write(board.at("etc/inittab"), "::sysinit:/etc/init.d/rcS").unwrap();
        let before = board.files();
        board.install(init);
        let installed = board.files();
        for steps in 0.. {
            board.uninstall();
            assert!(board.files() == before, "{init:?}");
            board.install_first(init, steps);
            let cut = board.files();
            if board.read("opt/start.sh").contains(OFF) {
                assert!(cut == installed, "the demo is turned off last");
                break;
            }
            if board.read("etc/inittab").contains("supervise") {
                assert_eq!(board.read("usr/bin/fbarcade"), "program");
            }
            board.uninstall();
            assert!(board.files() == before, "{init:?} after {steps} steps");
            board.install_first(init, steps);
            board.install(init);
            assert!(board.files() == installed, "{init:?} after {steps} steps");
        }
    }
}

#[test]
fn an_upgrade_changes_only_the_program_and_the_builders_edits_are_kept() {
    for init in INITS {
        let board = Board::new();
        board.0.file("etc/rc.local", "/opt/ui/demo &");
        board.install(init);
        board.0.file("etc/fbarcade/config.toml", "sound = false");
        board.0.file(
            "etc/rc.local",
            &format!("udhcpc\n{}", board.read("etc/rc.local")),
        );
        let mut expected = board.files();
        board.plan(init, "newer").unwrap().write().unwrap();
        expected.get_mut(&board.at("usr/bin/fbarcade")).unwrap().1 = "newer".into();
        assert!(board.files() == expected, "{init:?}");
        board.uninstall();
        assert_eq!(board.read("etc/rc.local"), "udhcpc\n/opt/ui/demo &\n\n");
        assert_eq!(board.read("etc/fbarcade/config.toml"), "sound = false\n");
    }
}

#[test]
fn the_record_of_version_0_2_is_undone() {
    let board = Board::new();
    let before = board.files();
    board.0.file("usr/libexec/fbarcade/turned-off", "");
    board
        .0
        .file("etc/inittab", &format!("{}ours", board.read("etc/inittab")));
    let record = r#"{"files": ["@usr/libexec/fbarcade/turned-off"],
        "folders": ["@usr/libexec", "@usr/libexec/fbarcade"],
        "insertions": [["@etc/inittab", "ours\n"]]}"#;
    let record = record.replace('@', board.at("").to_str().unwrap());
    board.0.file("etc/fbarcade/installed.json", &record);
    board.uninstall();
    assert!(board.files() == before);
}

#[test]
fn busybox_without_an_inittab_keeps_its_boot_script_and_its_shell() {
    let board = Board::new();
    fs::remove_file(board.at("etc/inittab")).unwrap();
    board.install(Init::BusyBox);
    assert!(
        board
            .read("etc/inittab")
            .starts_with("::sysinit:/etc/init.d/rcS\n::askfirst:")
    );
    board.uninstall();
    assert!(!board.at("etc/inittab").exists());
}

#[test]
fn saves_avoid_a_var_in_memory_and_a_root_in_memory_is_refused() {
    let board = Board::new();
    board.0.file("tmp/any", "");
    board.0.link("var", "tmp");
    let mount = |point: &str| {
        let table = format!(
            "/dev/root / ext4 rw\nnone {} tmpfs rw",
            board.at(point).display()
        );
        board.0.file("proc/self/mounts", &table)
    };
    mount("");
    let refusal = board.plan(Init::BusyBox, "").err().unwrap().to_string();
    assert!(refusal.contains("is in memory"), "{refusal}");
    mount("tmp");
    board.install(Init::Systemd);
    assert!(board.at("etc/fbarcade/state").is_dir());
    let drop_in = board.read("etc/systemd/system/fbarcade.service.d/state.conf");
    assert!(drop_in.contains("STATE_DIRECTORY=/etc/fbarcade/state"));
}

#[test]
fn the_debian_package_keeps_its_files() {
    let board = Board::new();
    fs::write(board.at("usr/bin/fbarcade"), "program").unwrap();
    board.0.file(
        "var/lib/dpkg/info/fbarcade.list",
        "/usr/bin\n/usr/bin/fbarcade",
    );
    let refusal = board
        .plan(Init::Systemd, "newer")
        .err()
        .unwrap()
        .to_string();
    assert!(refusal.contains("apt install"), "{refusal}");
    let before = board.files();
    board.install(Init::Systemd);
    assert!(board.files() == before);
}

#[test]
fn each_init_is_recognised() {
    let tree = FakeRoot::new();
    start(&tree, 1, 0, "/sbin/init");
    assert_eq!(Init::detect(tree.root()), None);
    for (file, text, init) in [
        ("etc/inittab", "id:5:initdefault:", Init::SysV),
        ("sbin/init", "\0BusyBox v1.20.2\0", Init::BusyBox),
        ("proc/1/comm", "procd", Init::Procd),
        ("run/systemd/system/any", "", Init::Systemd),
    ] {
        tree.file(file, text);
        assert_eq!(Init::detect(tree.root()), Some(init));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_commands_in_order_that_begin_at_a_word(text in "[a=$ \n;&|(){}'\"`#\\\\中]{0,60}") {
        let commands = script::commands(text.as_bytes());
        prop_assert!(commands.is_sorted_by(|a, b| a.offset < b.offset));
        for command in commands {
            prop_assert!(!b" \n;&|()#".contains(&text.as_bytes()[command.offset]));
            command.started();
        }
    }
}
