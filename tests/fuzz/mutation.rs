//! Damages a file in the ways that a disk, an editor or a careless hand might.

use std::ops::Range;

use maze::random::Random;

/// Numbers at the edges of the limits and of the types that hold them.
const NUMBERS: &str = "0 1 2 3 -1 -0 0.0 0.5 -0.5 0.001 1e-9 1e-40 1e-320 5 6 12 24 64 65 99 100 127 128 -128 255 256 \
    999 4096 4097 32767 -32768 65535 65536 2147483647 -2147483648 2147483648 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 1e30 1e39 1e308 -1e308 1e999 nan inf -inf 0x10 1_000";

const WORDS: [&str; 30] = [
    "null",
    "true",
    "false",
    "\"\"",
    "[]",
    "{}",
    "[[]]",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "=",
    ".",
    "\"",
    "'",
    "\"\"\"",
    "\\",
    "\\u0000",
    "\\ud800",
    "#",
    "\n",
    "\r",
    "\r\n",
    "\t",
    "\0",
    "\u{feff}",
    "é",
    "\u{1f5dd}",
];

pub fn mutate(bytes: &mut Vec<u8>, samples: &[Vec<u8>], random: &mut Random) {
    let at = random.below(bytes.len() as u32 + 1) as usize;
    let span = at..(at + (1 << random.below(8))).min(bytes.len());
    let donor = random.pick(samples).unwrap();
    let donor_at = random.below(donor.len() as u32) as usize;
    let is_number = |byte: u8| byte.is_ascii_digit() || byte == b'.' || byte == b'-';
    let is_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    let in_line = |byte: u8| byte != b'\n';
    let word = random.pick(&WORDS).unwrap().as_bytes();
    let (range, replacement): (_, Vec<u8>) = match random.below(20) {
        // Most keep the syntax whole, so as to reach the checks behind the parser.
        0..5 => {
            let numbers: Vec<&str> = NUMBERS.split_whitespace().collect();
            (token(bytes, at, is_number), random.pick(&numbers).unwrap().as_bytes().into())
        }
        5..7 => (token(bytes, at, is_number), random.below(10).to_string().into()),
        7..9 => (token(bytes, at, is_number), donor[token(donor, donor_at, is_number)].into()),
        9 => (token(bytes, at, is_word), donor[token(donor, donor_at, is_word)].into()),
        10 => (token(bytes, at, is_number), word.into()),
        11 => (token(bytes, at, in_line), Vec::new()),
        12 => (token(bytes, at, in_line), donor[token(donor, donor_at, in_line)].into()),
        13 => (at..at, word.into()),
        14 => (at..at, word.repeat(1 << random.below(12))),
        15 => (at..at, bytes[span].repeat(1 + random.below(3) as usize)),
        16 => (span, Vec::new()),
        17 => (at..bytes.len(), if random.chance(0.5) { Vec::new() } else { donor[donor_at..].into() }),
        18 => (at..span.end.min(at + 1), vec![random.next_u32() as u8]),
        _ => (0..bytes.len(), as_utf16(bytes)),
    };
    bytes.splice(range, replacement);
}

/// The first run of bytes of a kind that reaches `at` or lies beyond it.
fn token(bytes: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    let Some(inside) = (at..bytes.len()).find(|&index| belongs(bytes[index])) else { return at..at };
    let start = (0..inside).rfind(|&index| !belongs(bytes[index])).map_or(0, |index| index + 1);
    start..(inside..bytes.len()).find(|&index| !belongs(bytes[index])).unwrap_or(bytes.len())
}

fn as_utf16(bytes: &[u8]) -> Vec<u8> {
    format!("\u{feff}{}", String::from_utf8_lossy(bytes)).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
