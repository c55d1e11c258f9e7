//! Dice, written as at a table: `2d6+1` is two six-sided dice and one more.

use std::fmt;
use std::str::FromStr;

use maze::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    count: u32,
    sides: u32,
    bonus: u32,
}

impl Dice {
    pub const fn new(count: u32, sides: u32, bonus: u32) -> Dice {
        Dice { count, sides, bonus }
    }

    pub fn plus(self, more: u32) -> Dice {
        Dice { bonus: self.bonus + more, ..self }
    }

    pub fn roll(self, random: &mut Random) -> u32 {
        (0..self.count).map(|_| 1 + random.below(self.sides)).sum::<u32>() + self.bonus
    }

    pub fn least(self) -> u32 {
        self.count + self.bonus
    }

    pub fn most(self) -> u32 {
        self.count * self.sides + self.bonus
    }

    pub fn mean(self) -> f64 {
        f64::from(self.least() + self.most()) / 2.0
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Dice { count: 0, bonus, .. } => write!(f, "{bonus}"),
            Dice { count, sides, bonus: 0 } => write!(f, "{count}d{sides}"),
            Dice { count, sides, bonus } => write!(f, "{count}d{sides}+{bonus}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not dice such as \"2d6\", \"1d8+2\" or \"5\" (at most 99d100+999)")]
pub struct NotDice(String);

impl FromStr for Dice {
    type Err = NotDice;

    fn from_str(text: &str) -> Result<Dice, NotDice> {
        let number = |digits: &str, least, most| {
            digits.trim().parse::<u32>().ok().filter(|number| (least..=most).contains(number))
        };
        let read = || {
            let Some((count, rest)) = text.split_once(['d', 'D']) else {
                return Some(Dice::new(0, 0, number(text, 1, 999)?));
            };
            let (sides, bonus) = rest.split_once('+').unwrap_or((rest, "0"));
            let count = if count.trim().is_empty() { 1 } else { number(count, 1, 99)? };
            Some(Dice::new(count, number(sides, 1, 100)?, number(bonus, 0, 999)?))
        };
        read().ok_or_else(|| NotDice(text.to_owned()))
    }
}
