//! Which folder the state is kept in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use nix::errno::Errno;
use nix::unistd::{AccessFlags, User, access};

const SERVICE_FOLDER: &str = "/var/lib/fbarcade";
const UNIT: &str = "systemd/system/fbarcade.service";
const UNIT_FOLDERS: [&str; 4] = ["/etc", "/usr/local/lib", "/usr/lib", "/lib"];

/// The state folder of `run`: `--state-dir`, else `$STATE_DIRECTORY`, else the XDG state folder.
pub fn own_folder(flag: Option<&Path>) -> anyhow::Result<PathBuf> {
    choose(flag, None, &|name| std::env::var_os(name))
}

/// The state folder that `import` and `doctor` act on.
pub struct ManagedFolder {
    pub path: PathBuf,
    /// Whether it is the installed kiosk's.
    pub is_services: bool,
}

impl ManagedFolder {
    /// The file in which `install` lists its changes.
    pub const INSTALL_RECORD: &str = "/etc/fbarcade/installed.json";
    /// `install` makes this folder where `/var` is in memory. If it exists, it is the kiosk's.
    pub const SPARE: &str = "/etc/fbarcade/state";

    /// The installed kiosk's folder, on the system whose files are below `root`.
    pub fn of_service(root: &Path) -> PathBuf {
        let [spare, usual] = [Self::SPARE, SERVICE_FOLDER].map(|it| root.join(&it[1..]));
        if spare.is_dir() { spare } else { usual }
    }

    /// Like `own_folder`, but an installed service's folder comes before the XDG one.
    pub fn find(flag: Option<&Path>) -> anyhow::Result<ManagedFolder> {
        let has_unit = |base| Path::new(base).join(UNIT).is_file();
        let is_installed =
            UNIT_FOLDERS.into_iter().any(has_unit) || Path::new(Self::INSTALL_RECORD).exists();
        let service = is_installed.then(|| Self::of_service(Path::new("/")));
        let path = choose(flag, service.as_deref(), &|name| std::env::var_os(name))?;
        let is_services = service.as_ref() == Some(&path);
        Ok(ManagedFolder { path, is_services })
    }

    /// Checks that this process may write in the folder, or create it. The error gives the fix.
    pub fn check_writable(&self) -> anyhow::Result<()> {
        let folder = self.path.display();
        let rights = AccessFlags::R_OK | AccessFlags::W_OK | AccessFlags::X_OK;
        // The nearest folder that exists decides.
        let mut outcomes = self.path.ancestors().map(|path| access(path, rights));
        match outcomes.find(|outcome| *outcome != Err(Errno::ENOENT)) {
            None | Some(Ok(())) => Ok(()),
            Some(Err(Errno::EACCES)) => {
                bail!("writing in {folder} needs sudo, or a login as root")
            }
            Some(Err(errno)) => bail!(
                "cannot write in {folder}: {}; choose another --state-dir",
                errno.desc()
            ),
        }
    }
}

fn choose(
    flag: Option<&Path>,
    service: Option<&Path>,
    env: &dyn Fn(&str) -> Option<OsString>,
) -> anyhow::Result<PathBuf> {
    // The XDG specification says to ignore an empty or relative value.
    let absolute = |name| env(name).map(PathBuf::from).filter(|it| it.is_absolute());
    // systemd joins several folders with colons.
    let from_systemd = || std::env::split_paths(&env("STATE_DIRECTORY")?).next();
    let home =
        || absolute("HOME").or_else(|| Some(User::from_uid(nix::unistd::geteuid()).ok()??.dir));
    let xdg = || absolute("XDG_STATE_HOME").or_else(|| Some(home()?.join(".local/state")));
    flag.map(Path::to_owned)
        .or_else(|| from_systemd().filter(|path| !path.as_os_str().is_empty()))
        .or_else(|| service.map(Path::to_owned))
        .or_else(|| Some(xdg()?.join("fbarcade")))
        .context("there is no home folder to save in: name a folder with --state-dir")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(flag: Option<&str>, service: Option<&str>, env: &[(&str, &str)]) -> PathBuf {
        let env = |name: &str| Some(env.iter().find(|(key, _)| *key == name)?.1.into());
        choose(flag.map(Path::new), service.map(Path::new), &env).unwrap()
    }

    #[test]
    fn the_flag_beats_systemd_which_beats_the_service_which_beats_xdg() {
        let env = [
            ("STATE_DIRECTORY", "/unit:/second"),
            ("XDG_STATE_HOME", "/xdg"),
            ("HOME", "/home/pi"),
        ];
        let service = Some("/service");
        assert_eq!(chosen(Some("here"), service, &env), Path::new("here"));
        assert_eq!(chosen(None, service, &env), Path::new("/unit"));
        assert_eq!(chosen(None, service, &env[1..]), Path::new("/service"));
        assert_eq!(chosen(None, None, &env[1..]), Path::new("/xdg/fbarcade"));
    }

    #[test]
    fn empty_and_relative_variables_are_ignored() {
        let env = [
            ("STATE_DIRECTORY", ""),
            ("XDG_STATE_HOME", "state"),
            ("HOME", "/home/pi"),
        ];
        let expected = Path::new("/home/pi/.local/state/fbarcade");
        assert_eq!(chosen(None, None, &env), expected);
    }
}
