//! The command line: arguments in, exit status out. Each subcommand has a file.

mod autoplay;
mod bench;
mod doctor;
mod import;
mod install;
mod replay;
mod rivals;
mod run;
mod saves;
mod scores;
mod service;
mod values;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::config::Config;
use crate::gfx::Rotation;
use crate::lang::Lang;
use crate::profile::Flags;
use crate::store::ManagedFolder;

/// 2048 and Tetris on a Linux framebuffer, by touch or buttons.
#[derive(Parser)]
#[command(name = "fbarcade", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Play: the launcher and the games (the default)
    Run(run::Args),
    /// Make this program the board's kiosk, now and at every boot
    Install(install::Args),
    /// Undo `install`, and keep the saves and the configuration
    Uninstall(install::Args),
    /// Start, stop or restart the installed kiosk
    Service(service::Args),
    /// Keep the kiosk running without systemd; `install` has init run this
    Supervise,
    /// Play a script on a framebuffer in memory and a virtual clock
    Replay(replay::Args),
    /// Take over the data.json of the Qt 2048 as the saved 4×4 game
    Import(import::Args),
    /// List the score tables, or remove entries from them
    Scores(scores::Args),
    /// List screens and input devices, and each problem with its fix
    Doctor(doctor::Args),
    /// Time the drawing on this machine
    Bench(bench::Args),
    /// Let the computer play, with no screen
    Autoplay(autoplay::Args),
}

/// The flags that every subcommand takes.
#[derive(clap::Args)]
struct Common {
    /// The configuration file [default: /etc/fbarcade/config.toml]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where games, scores and settings are kept
    #[arg(long, global = true, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// The language on the screen: en, zh, or the code of a catalogue beside the configuration
    #[arg(long, global = true, value_name = "CODE")]
    lang: Option<String>,
}

impl Common {
    /// Fails on any mistake in the file, or in `--lang`.
    fn config(&self) -> anyhow::Result<Config> {
        let config = Config::load(self.config.as_deref()).strict()?;
        self.lang(&config);
        Ok(config)
    }

    fn folder(&self) -> anyhow::Result<ManagedFolder> {
        ManagedFolder::find(self.state_dir.as_deref())
    }

    fn flags(&self, config: &Config, rotation: Option<Rotation>) -> Flags {
        let lang = self.lang(config);
        Flags { lang, rotation }
    }

    fn lang(&self, config: &Config) -> Option<Lang> {
        let code = self.lang.as_ref()?;
        match config.find_language(code) {
            Ok(lang) => Some(lang),
            // Its catalogue may be among the mistakes, and those do not stop the kiosk.
            Err(_) if !config.mistakes.is_empty() => None,
            Err(advice) => wrong_usage(format!("--lang cannot be {code:?}: {advice}")),
        }
    }
}

/// Prints a line. Unlike `println!`, it does not panic when the output has been closed.
fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Ends the program as a flag that cannot be parsed does.
fn wrong_usage(message: impl Display) -> ! {
    Cli::command()
        .error(clap::error::ErrorKind::ArgumentConflict, message)
        .exit()
}

/// Runs the `fbarcade` command with this process's arguments.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("FBARCADE_LOG", "info"))
        .format(|out, record| writeln!(out, "fbarcade: {}", record.args()))
        .init();
    let cli = Cli::parse();
    if cli.command.is_some() && cli.run != run::Args::default() {
        wrong_usage("a subcommand's own flags go after its name");
    }
    let command = cli.command.unwrap_or(Command::Run(cli.run));
    execute(command, &cli.common).unwrap_or_else(|error| {
        // Whoever closed our output, as `head` does, has all that they wanted.
        let cause = error.downcast_ref().map(io::Error::kind);
        if cause == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        log::error!("{error:#}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command, common: &Common) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(args) => return run::run(&args, common),
        Command::Doctor(args) => return doctor::run(&args, common),
        Command::Bench(args) => bench::run(&args, common)?,
        Command::Install(args) => install::install(&args, common)?,
        Command::Uninstall(args) => install::uninstall(&args)?,
        Command::Service(args) => service::run(&args)?,
        Command::Supervise => service::supervise(common)?,
        Command::Replay(args) => replay::run(&args, common)?,
        Command::Import(args) => import::run(&args, common)?,
        Command::Scores(args) => scores::run(&args, common)?,
        Command::Autoplay(args) => autoplay::run(&args, common)?,
    }
    Ok(ExitCode::SUCCESS)
}
