//! The user's files in a browser: mazes in its storage, maps as downloads, and dropped files.

use super::page::{self, LocalStorage};
use crate::app::workshop::{LibraryErrand, LibraryReply, MapFormat};
use crate::app::{Dropped, Input};
use crate::canvas::Frame;
use crate::maze;
use crate::storage::{Shelf, decode_text, parse_dropped};

const FOLDER: &str = "mazes/";

pub fn run(errand: LibraryErrand) -> Result<Input, String> {
    let key = |name: &str| format!("{FOLDER}{name}");
    Ok(match errand {
        LibraryErrand::List => {
            let mut names: Vec<_> = LocalStorage
                .names()
                .iter()
                .filter_map(|key| Some(key.strip_prefix(FOLDER)?.to_owned()))
                .collect();
            names.sort_by_key(|name| name.to_lowercase());
            Input::Library(LibraryReply::Listed(names))
        }
        LibraryErrand::Open(name) => {
            let text = LocalStorage.read(&key(&name))?.unwrap_or_default();
            let maze = maze::format::parse(&text).map_err(|error| format!("{name}: {error}"))?;
            Input::Dropped(Dropped::Maze { name, maze })
        }
        LibraryErrand::Save { name, replace: false, .. } if LocalStorage.read(&key(&name))?.is_some() => {
            Input::Library(LibraryReply::NameTaken(name))
        }
        LibraryErrand::Save { name, maze, .. } => {
            let text = maze::format::to_text(&maze);
            page::download(&format!("{name}.json"), text.as_bytes());
            LocalStorage
                .write(&key(&name), &text)
                .map_err(|cause| format!("{name} is only downloaded: {cause}"))?;
            let place = format!("{name} in this browser, and as a download");
            Input::Library(LibraryReply::Saved { name, maze, place })
        }
        LibraryErrand::Export(export) => {
            let name = format!("{}.{}", export.name, export.format.extension());
            export.with_sheet(|sheet| match export.format {
                MapFormat::Png => download_png(&name, &sheet.to_frame()),
                MapFormat::Svg => Ok(download(&name, sheet.to_svg().as_bytes())),
            })?
        }
    })
}

pub fn download_png(name: &str, frame: &Frame) -> Result<Input, String> {
    Ok(download(name, &frame.to_png().map_err(|error| format!("{name}: {error}"))?))
}

fn download(name: &str, bytes: &[u8]) -> Input {
    page::download(name, bytes);
    Input::Notice(format!("Downloading {name}"))
}

/// Reads a dropped theme, maze or replay.
pub fn open_dropped(name: &str, bytes: &[u8]) -> Result<Input, String> {
    decode_text(bytes.to_vec())
        .and_then(|text| parse_dropped(name, &text))
        .map_err(|cause| format!("{name}: {cause}"))
}
