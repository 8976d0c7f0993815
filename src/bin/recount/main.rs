//! The `recount` command: checks and renders the book, and takes a reader's own numbers.

mod chart;
mod check;
mod cli;
mod html;
mod markup;
mod maths;
mod problems;
mod project;
mod quiet;
mod raised;
mod run;
mod scaffold;
mod settings;
mod shared;
mod site;
mod source;
mod staging;
#[cfg(test)]
mod tests;
mod update;

fn main() -> std::process::ExitCode {
    cli::main()
}
