//! A link holds a whole maze, survives being mailed, and says what is wrong with it.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{Event, Options, Parser};

use game::house::ROOMS;
use maze::format::link::{Challenge, LinkError, is_link, read, write};
use maze::format::parse;
use maze::{Maze, MazeOptions, generate};

use super::varied_options;

const LINK: &str = include_str!("../fixtures/link-v1.txt");
const LINK_2: &str = include_str!("../fixtures/link-v2.txt");

fn sample() -> Maze {
    parse(include_str!("../fixtures/maze-v2.json")).unwrap()
}

#[test]
fn each_version_keeps_its_meaning() {
    for link in [LINK, LINK_2] {
        assert_eq!(read(link), Ok(Challenge { maze: sample(), hundredths: Some(8350) }));
    }
}

#[test]
fn writing_then_reading_is_the_identity() {
    let carved = varied_options(60).map(|options| generate(&options).unwrap());
    for maze in carved.chain(ROOMS.iter().map(|room| room.maze())) {
        assert_eq!(read(&write(&maze, None).unwrap()), Ok(Challenge { maze, hundredths: None }));
    }
}

#[test]
fn five_hundred_cells_take_under_a_thousand_characters() {
    for (seed, mirrors) in (0..).zip([1.0, 0.5, 0.0]) {
        let maze = generate(&MazeOptions { mirrors, keys: 5, ..MazeOptions::sized(25, 20, seed) }).unwrap();
        assert!(write(&maze, Some(12_345)).unwrap().len() < 1000);
    }
    assert!(ROOMS.iter().all(|room| write(&room.maze(), None).unwrap().len() < 1000));
}

/// What a reader copies from a message, once a chat program has set it with smart punctuation.
fn rendered(markdown: &str) -> String {
    let words = Parser::new_ext(markdown, Options::all()).map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        Event::SoftBreak => "\n".to_owned(),
        _ => String::new(),
    });
    words.collect()
}

fn percent_encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

fn quoted_in_mail(text: &str, quote: &str) -> String {
    let lines =
        text.as_bytes().chunks(70).map(|line| format!("{quote}{}\r\n", str::from_utf8(line).unwrap()));
    format!("On Monday, Ann wrote:\r\n{}\r\nI did it", lines.collect::<String>())
}

/// The ways in which a link may arrive that change only what surrounds its letters, or spell its signs.
fn deliveries(link: &str) -> Vec<String> {
    let address = format!("https://example.org/play/?from=chat{link}");
    vec![
        address.clone(),
        format!("({link})."),
        format!("{link} a"),
        format!("{link} go"),
        format!("{link} try"),
        format!("try my #maze, #maze2026 {address} #maze"),
        format!("[{}…]({address})", &address[..60]),
        link.replace('_', "\\_").replace('-', "\\-").replace('#', "\\#"),
        link.replace('=', "%3D"),
        percent_encoded(&address),
        format!("https://example.org/scan?url={}&data=05", percent_encoded(&percent_encoded(&address))),
        quoted_in_mail(&address, ""),
        quoted_in_mail(&address, "> "),
        quoted_in_mail(&percent_encoded(&address), "> > "),
    ]
}

#[test]
fn a_link_of_either_version_opens_as_chat_and_mail_deliver_it() {
    for link in [LINK.trim(), LINK_2.trim()] {
        for text in deliveries(link) {
            assert!(is_link(&text), "{text}");
            assert_eq!(read(&text), read(link), "{text}");
        }
    }
}

#[test]
fn no_program_changes_a_new_link() {
    for (options, hundredths) in varied_options(200).zip(1..) {
        let link = write(&generate(&options).unwrap(), Some(hundredths)).unwrap();
        assert_eq!(percent_encoded(&link[1..]), link[1..]);
        let address = format!("https://example.org/{link}");
        for form in ["{}", "_{}_", "**{}**", "<{}>", "> {}", "~~no~~ {}..."] {
            assert!(rendered(&form.replace("{}", &address)).contains(&address), "{form}: {link}");
        }
        assert_eq!(read(&rendered(&quoted_in_mail(&address, "> "))), read(&link), "{link}");
    }
}

#[test]
fn a_released_link_opens_without_the_underscore_that_markdown_drops() {
    let link = include_str!("../fixtures/link-v1-underscore.txt").trim();
    assert!(link.ends_with('_') && read(link).is_ok());
    assert_eq!(read(link.trim_end_matches('_')), read(link));
}

#[test]
fn every_cut_and_every_changed_letter_is_noticed() {
    for link in [LINK.trim(), LINK_2.trim()] {
        for length in "#maze".len()..link.len() {
            assert_eq!(read(&link[..length]), Err(LinkError::Cut), "{length}");
        }
        for at in link.find("eN").unwrap()..link.len() {
            let other = if &link[at..=at] == "A" { "g" } else { "A" };
            let changed = read(&format!("{}{other}{}", &link[..at], &link[at + 1..]));
            // A change to the padding between zlib's parts does no harm.
            let is_noticed = matches!(changed, Err(LinkError::Cut | LinkError::Damaged));
            assert!(is_noticed || changed == read(link), "{at}");
        }
    }
}

#[test]
fn other_links_are_refused_for_what_they_are() {
    assert_eq!(read("https://example.org/#top"), Err(LinkError::NoMaze));
    assert_eq!(read(&LINK.replace("#maze1", "#maze3")), Err(LinkError::OtherVersion(3)));
    assert_eq!(read("a #maze for you"), Err(LinkError::NoMaze));
    assert_eq!(read(&format!("#maze 1 of 2: {}", &LINK_2[..200])), Err(LinkError::Cut));
    assert_eq!(read(&format!("#maze1={}", "A".repeat(20_000))), Err(LinkError::TooLarge));
    assert_eq!(write(&Maze::closed(201, 100, |_| true), None), Err(LinkError::TooLarge));
}
