//! What happens in a quest, as data, and the words in which the log tells it.

use std::fmt;

use super::cast::Cast;
use super::encounter::Loot;
use super::hero::{Hero, Potion, Spell, WEAPONS};
use super::stats::{Fighter, Status};

/// `slot` is a monster's place in the fight, and `kind` its place in the cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestEvent {
    Began,
    Found(Loot),
    Healed {
        health: u32,
    },
    Ambushed {
        count: usize,
        kind: usize,
    },
    /// A kind is met for the first time.
    Introduced {
        kind: usize,
    },
    GuardianWoke {
        kind: usize,
    },
    Struck {
        slot: usize,
        kind: usize,
        damage: u32,
    },
    Shot {
        shooter: Fighter,
        bounces: u32,
    },
    Blasted {
        slot: usize,
        kind: usize,
        spell: Spell,
        damage: u32,
        bounces: u32,
        status: Option<Status>,
    },
    Backfired {
        spell: Spell,
        damage: u32,
    },
    Fizzled,
    Drank {
        potion: Potion,
        gained: u32,
    },
    Refused(QuestRefusal),
    Advanced {
        slot: usize,
    },
    Burned {
        slot: usize,
        kind: usize,
        damage: u32,
    },
    Reeled {
        slot: usize,
        kind: usize,
    },
    /// `bounces` is `None` for a blow.
    Hurt {
        slot: usize,
        kind: usize,
        damage: u32,
        bounces: Option<u32>,
        drained: u32,
    },
    Slain {
        slot: usize,
        kind: usize,
    },
    Victory {
        experience: u32,
    },
    LevelledUp {
        level: u32,
    },
    Died,
}

/// Why an action was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestRefusal {
    OutOfReach,
    Wall,
    Occupied,
    NoEscape,
    NoMana(Spell),
    Unknown(Spell),
    NoPotion(Potion),
    NoNeed(Potion),
}

impl QuestEvent {
    /// Drinks, if the player can.
    pub(super) fn of_drinking(hero: &mut Hero, potion: Potion) -> Result<QuestEvent, QuestRefusal> {
        match hero.drink(potion) {
            Some(gained) => Ok(QuestEvent::Drank { potion, gained }),
            None if hero.potions[potion as usize] == 0 => Err(QuestRefusal::NoPotion(potion)),
            None => Err(QuestRefusal::NoNeed(potion)),
        }
    }

    /// Whether the log has a line for it.
    pub fn is_told(self) -> bool {
        !matches!(self, QuestEvent::Shot { .. } | QuestEvent::Advanced { .. })
    }

    pub fn told(self, cast: &Cast) -> impl fmt::Display {
        fmt::from_fn(move |f| self.tell(cast, f))
    }

    fn tell(self, cast: &Cast, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |kind: usize| &cast.kinds()[kind].name;
        match self {
            QuestEvent::Shot { .. } | QuestEvent::Advanced { .. } => Ok(()),
            QuestEvent::Began => f.write_str("The door closes behind you and becomes one more mirror."),
            QuestEvent::Found(loot) => tell_loot(loot, f),
            QuestEvent::Healed { health } => {
                write!(f, "The key is warm in your hand. You regain {health} health.")
            }
            QuestEvent::Ambushed { count: 1, kind } => {
                write!(f, "The glass ripples, and the {} steps out.", name(kind))
            }
            QuestEvent::Ambushed { count, .. } => {
                let count = if count == 2 { "Two" } else { "Three" };
                write!(f, "The glass ripples. {count} of the shapes in it are not you.")
            }
            QuestEvent::Introduced { kind } => write!(f, "{}: {}", name(kind), cast.kinds()[kind].lore),
            QuestEvent::GuardianWoke { kind } => {
                write!(f, "The {} wakes, and stands between you and the gate.", name(kind))
            }
            QuestEvent::Struck { kind, damage, .. } => {
                write!(f, "You strike the {} for {damage}.", name(kind))
            }
            QuestEvent::Blasted { kind, spell, damage, bounces, status, .. } => {
                write!(
                    f,
                    "Your {} {}hits the {} for {damage}.",
                    spell.name(),
                    by_way_of(bounces),
                    name(kind)
                )?;
                status.map_or(Ok(()), |status| write!(f, " It is {}.", status.name()))
            }
            QuestEvent::Backfired { spell, damage } => {
                write!(f, "That was your own reflection. Your {} hits you for {damage}.", spell.name())
            }
            QuestEvent::Fizzled => f.write_str("The bolt finds nobody and dies in sparks."),
            QuestEvent::Drank { potion, gained } => {
                write!(f, "You drink, and regain {gained} {}.", potion.name())
            }
            QuestEvent::Refused(refusal) => tell_refusal(refusal, f),
            QuestEvent::Burned { kind, damage, .. } => write!(f, "The {} burns for {damage}.", name(kind)),
            QuestEvent::Reeled { kind, .. } => write!(f, "The {} reels and loses its turn.", name(kind)),
            QuestEvent::Hurt { kind, damage, bounces, drained, .. } => {
                match bounces {
                    Some(bounces) => {
                        write!(f, "The {}'s bolt {}hits you for {damage}.", name(kind), by_way_of(bounces))?
                    }
                    None => write!(f, "The {} {} you for {damage}.", name(kind), cast.kinds()[kind].verb)?,
                }
                if drained > 0 { write!(f, " It regains {drained}.") } else { Ok(()) }
            }
            QuestEvent::Slain { kind, .. } => write!(f, "The {} shatters.", name(kind)),
            QuestEvent::Victory { experience } => {
                write!(f, "The mirrors settle. You gain {experience} experience.")
            }
            QuestEvent::LevelledUp { level } => {
                write!(f, "You reach level {level}: more health, mana and damage.")
            }
            QuestEvent::Died => f.write_str("Your lantern rolls away across the floor."),
        }
    }
}

fn by_way_of(bounces: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| match bounces {
        0 => Ok(()),
        1 => f.write_str("glances off a mirror and "),
        _ => write!(f, "rings off {bounces} mirrors and "),
    })
}

fn tell_loot(loot: Loot, f: &mut fmt::Formatter) -> fmt::Result {
    match loot {
        Loot::Potion(Potion::Health) => f.write_str("You find a health potion, red as a pomegranate."),
        Loot::Potion(Potion::Mana) => f.write_str("You find a mana potion that hums in its flask."),
        Loot::Weapon(weapon) => {
            write!(f, "You find the {} ({}) and take it up.", WEAPONS[weapon].name, WEAPONS[weapon].dice)
        }
        Loot::Heartglass => {
            write!(f, "You find a bead of heartglass: {} more health, for good.", Loot::HEARTGLASS_HEALTH)
        }
        Loot::Moonglass => f.write_str("You find a sliver of moonglass: 1 more mana, for good."),
        Loot::Thread => f.write_str("You find a reel of silver thread, good for one more hint."),
        Loot::Spell(spell) => {
            let effect = match spell.status() {
                None => "it is cheap and quick",
                Some(Status::Burning) => "its victim burns for three turns",
                Some(Status::Frozen) => "its victim stands still and hits half as hard",
                Some(Status::Stunned) => "its victim loses a turn",
            };
            write!(f, "You find a page of mirror writing and learn {}: {effect}.", spell.name())
        }
    }
}

fn tell_refusal(refusal: QuestRefusal, f: &mut fmt::Formatter) -> fmt::Result {
    match refusal {
        QuestRefusal::OutOfReach => {
            f.write_str("Nothing is within reach. Cast a bolt, step closer or end the turn.")
        }
        QuestRefusal::Wall => f.write_str("That way is a wall."),
        QuestRefusal::Occupied => f.write_str("Something stands in the way."),
        QuestRefusal::NoEscape => f.write_str("The mirrors turn you back until the fight is over."),
        QuestRefusal::NoMana(spell) => write!(f, "{} needs {} mana.", spell.name(), spell.cost()),
        QuestRefusal::Unknown(spell) => write!(f, "You have not learnt {} yet.", spell.name()),
        QuestRefusal::NoPotion(potion) => write!(f, "You have no {} potion.", potion.name()),
        QuestRefusal::NoNeed(potion) => write!(f, "Your {} is full.", potion.name()),
    }
}
