//! Checks the files that a command line names, before any work: an output must not replace an
//! input, nor bear the name of another format.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use files::is_standard_stream;

use crate::output;

const INPUTS: [&str; 4] = ["maze", "cast", "theme", "compare"];

struct Output {
    command: &'static str,
    flag: &'static str,
    /// `export` has none, as it follows the name that it is given.
    format: Option<&'static str>,
}

const OUTPUTS: [Output; 5] = [
    Output { command: "generate", flag: "output", format: Some("json") },
    Output { command: "export", flag: "output", format: None },
    Output { command: "render", flag: "output", format: Some("png") },
    Output { command: "autoplay", flag: "record", format: Some("json") },
    Output { command: "profile", flag: "plot", format: Some("svg") },
];
/// Endings that promise a format. Any other, such as `.maze`, is the user's own affair.
const FORMATS: [&str; 11] = ["json", "toml", "csv", "svg", "png", "jpg", "jpeg", "gif", "pdf", "obj", "mtl"];

#[derive(Debug, thiserror::Error)]
pub enum PathError {
    #[error("{path} is read by --{input}, and --{output} would replace it; choose another name")]
    ReplacesInput { path: PathBuf, input: &'static str, output: &'static str },
    #[error("{command} writes only {}: end {path} in .{format}; `export` writes maps", format.to_uppercase())]
    OtherFormat { command: &'static str, path: PathBuf, format: &'static str },
    #[error("--{0} and --{1} cannot both use stdout; give --{0} a file")]
    SharedStdout(&'static str, &'static str),
    #[error("a PNG is not written to a terminal; redirect it, or name a file")]
    PictureOnTerminal,
}

pub fn check(matches: &ArgMatches) -> Result<(), PathError> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let Some(Output { command, flag: output, format }) = OUTPUTS.into_iter().find(|it| it.command == name)
    else {
        return Ok(());
    };
    let given = |flag| matches.try_get_raw(flag).ok()??.next();
    let Some(path) = given(output).map(Path::new) else { return Ok(()) };
    let is_set = |flag: &&str| matches!(matches.try_get_one(flag), Ok(Some(true)));
    // A link is printed in place of the file.
    if is_set(&"link") {
        return Ok(());
    }
    if is_standard_stream(path) {
        if let Some(report) = ["json", "csv"].into_iter().find(is_set) {
            return Err(PathError::SharedStdout(output, report));
        }
        let asked = given("format").and_then(|name| name.to_str()).or(format);
        if asked.is_some_and(|name| name.eq_ignore_ascii_case("png")) && io::stdout().is_terminal() {
            return Err(PathError::PictureOnTerminal);
        }
        output::leave_stdout_to_a_file();
        return Ok(());
    }
    // `generate` writes a maze over itself to tidy it.
    let inputs = INPUTS.into_iter().filter(|_| command != "generate");
    for input in inputs {
        if given(input).is_some_and(|read| is_same_file(Path::new(read), path)) {
            return Err(PathError::ReplacesInput { path: path.to_owned(), input, output });
        }
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match format {
        Some(format) if ending != format && FORMATS.contains(&&*ending) => {
            Err(PathError::OtherFormat { command, path: path.to_owned(), format })
        }
        _ => Ok(()),
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file()
        && fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
