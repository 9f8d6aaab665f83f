//! `mcproof completions` and `mcproof manual`.

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

use super::output::write;

pub fn completions(shell: clap_complete::Shell, mut command: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "mcproof", &mut script);
    write("-".as_ref(), str::from_utf8(&script)?)
}

/// One page, with a section for each verb.
pub fn manual(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_extra_section(&mut page)?;
    for verb in command.get_subcommands() {
        let mut section = Vec::new();
        let man = Man::new(verb.clone());
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8(section)?.replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS ");
        page.extend(format!(".SH \"mcproof {}\"\n{section}", verb.get_name()).bytes());
    }
    write("-".as_ref(), str::from_utf8(&page)?)
}
