//! `rookling completions` and `rookling man`, both made from the command line's own definition.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

/// Prints the completion script for a shell.
pub fn completions(mut program: Command, shell: Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut program, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Prints one page, with a section for each subcommand.
pub fn man_page(program: Command) -> anyhow::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, out) = (Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH DESCRIPTION\n{}", program.get_after_help().unwrap_or_default())?;
    page.render_options_section(out)?;
    program.get_subcommands().try_for_each(|subcommand| section(subcommand, out))
}

/// What would be a subcommand's own page, with its headings one level down.
fn section(subcommand: &Command, out: &mut impl Write) -> anyhow::Result<()> {
    let (page, mut roff) = (Man::new(subcommand.clone()), Vec::new());
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    let heading = subcommand.get_bin_name().unwrap_or_default().to_uppercase();
    Ok(write!(out, ".SH {heading}\n{}", String::from_utf8(roff)?.replace("\n.SH ", "\n.SS "))?)
}
