//! `pokets completions` and `pokets man`, both generated from the command line's definition.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use crate::terminal;

pub fn completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pokets", &mut script);
    Ok(terminal::copy(&script[..])?)
}

pub fn man() -> Outcome {
    Ok(terminal::copy(&page().map_err(Failure::new)?[..])?)
}

/// One page for the whole command, with a section for each subcommand.
fn page() -> io::Result<Vec<u8>> {
    let mut pokets = Cli::command().disable_help_subcommand(true);
    pokets.build();
    let (man, mut page) = (Man::new(pokets.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    summary("DESCRIPTION", &pokets).to_writer(&mut page)?;
    for command in pokets.get_subcommands() {
        let title = format!("POKETS {}", command.get_name().to_uppercase());
        summary(&title, command).to_writer(&mut page)?;
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(
            String::from_utf8_lossy(&sections)
                .replace(".SH ", ".SS ")
                .bytes(),
        );
    }
    Ok(page)
}

/// What the command does, then its examples line for line.
fn summary(title: &str, command: &clap::Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    roff.text([roman(format!(
        "{}.",
        command.get_about().unwrap_or_default()
    ))])
    .control("PP", [])
    .control("nf", []);
    for line in command
        .get_after_help()
        .unwrap_or_default()
        .to_string()
        .lines()
    {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
    roff
}
