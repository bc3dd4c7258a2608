//! Finds the files of SDL controller mappings.

use std::ffi::OsString;
use std::path::Path;

use crate::files::{may_exist, read_text_lossy};
use crate::input::MappingFile;

pub const DEFAULT_DATABASE: &str = "/etc/fbarcade/gamecontrollerdb.txt";
const LINES_VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";
const FILE_VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG_FILE";
const DATABASE_LIMIT: u64 = 4 << 20;

pub fn read_database(path: &Path) -> anyhow::Result<MappingFile> {
    // A controller's name in another encoding does no harm.
    let text = read_text_lossy(path, DATABASE_LIMIT)?;
    MappingFile::parse(&text, &path.display().to_string())
}

/// The mappings that SDL's environment variables give, and then those of the default file.
///
/// The variables may have been set for other programs, so an error is only logged.
pub fn system_mappings(
    variable: impl Fn(&'static str) -> Option<OsString>,
    default_file: Option<&Path>,
) -> Vec<MappingFile> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    let parse = |lines: OsString| MappingFile::parse(&lines.to_string_lossy(), LINES_VARIABLE);
    let found = [
        variable(LINES_VARIABLE).map(parse),
        variable(FILE_VARIABLE).map(|path| read_database(path.as_ref())),
        default_file.filter(|it| may_exist(it)).map(read_database),
    ];
    let log = |error: &anyhow::Error| log::warn!("{error:#}; these mappings are not used");
    let found = found.into_iter().flatten();
    found.filter_map(|it| it.inspect_err(log).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sdls_variables_come_before_the_default_file_and_a_bad_one_is_left_out() {
        const LINE: &str = "03000000341200007856000001000000,Pad,a:b0";
        let folder = tempfile::tempdir().unwrap();
        let [named, default] = ["named", "default"].map(|name| folder.path().join(name));
        let origins = |lines: &str| {
            let variable = |name| {
                Some(if name == LINES_VARIABLE {
                    lines.into()
                } else {
                    named.clone().into()
                })
            };
            Vec::from_iter(
                system_mappings(variable, Some(&default))
                    .into_iter()
                    .map(|it| it.origin),
            )
        };
        assert_eq!(origins("nonsense"), [""; 0]);
        for path in [&named, &default] {
            std::fs::write(path, LINE).unwrap();
        }
        let files = [&named, &default].map(|path| path.to_str().unwrap());
        assert_eq!(origins(LINE), [LINES_VARIABLE, files[0], files[1]]);
        assert_eq!(origins(""), files);
    }
}
