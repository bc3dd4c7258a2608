use std::process::ExitCode;

use super::Common;

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {}

pub fn run(_args: &Args, _common: &Common) -> anyhow::Result<ExitCode> {
    todo!()
}
