//! How a bot fights. It knows only what the screen shows, and never the next roll.

use maze::Maze;
use maze::lattice::heading_of;

use super::action::QuestAction;
use super::fight::Fight;
use super::hero::{Hero, Potion, Spell};
use super::monster::Monster;
use super::stats::{BURN_DAMAGE, Fighter, Status};

/// What a point of mana is worth, in points of damage.
const MANA_WORTH: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// It weighs blows against bolts, direct and bounced, and drinks in time.
    Sensible,
    /// It walks up and attacks, and nothing else.
    AttackOnly,
}

impl Tactics {
    /// An action, and the heading at which to take it if that matters.
    pub fn choose(self, maze: &Maze, fight: &Fight, hero: &Hero) -> (QuestAction, Option<f64>) {
        let facing = |monster: &Monster| Some(heading_of(monster.cell.centre() - fight.hero_cell.centre()));
        let within_reach = fight.living().filter(|(_, monster)| fight.is_beside_hero(maze, monster.cell));
        let mut blows = within_reach.map(|(_, monster)| {
            let damage = monster.harm_from_blow(hero.melee_dice().mean() as u32);
            (worth(monster, damage, None), (QuestAction::Attack, facing(monster)))
        });
        if self == Tactics::AttackOnly {
            return blows.next().map_or_else(|| close_in(maze, fight), |(_, blow)| blow);
        }
        if let Some(potion) = potion_needed(fight, hero) {
            return (QuestAction::Drink(potion), None);
        }
        let bolts = fight.battlefield(maze).shots(fight.hero_cell).flat_map(|shot| {
            Spell::ALL.into_iter().filter(|&spell| hero.can_cast(spell)).filter_map(move |spell| {
                let Fighter::Monster(slot) = shot.victim else { return None };
                let monster = &fight.monsters[slot];
                let damage = monster.harm_from_bolt(hero.spell_dice(spell).mean() as u32, shot.bounces);
                let worth = worth(monster, damage, spell.status()) - MANA_WORTH * f64::from(spell.cost());
                Some((worth, (QuestAction::Cast(spell), Some(shot.heading))))
            })
        });
        match blows.chain(bolts).filter(|option| option.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, best)) => best,
            // Those that must walk up can be left to, which gives the first blow and some mana.
            None if fight.living().all(|(_, monster)| !monster.traits.ranged) => (QuestAction::EndTurn, None),
            None => close_in(maze, fight),
        }
    }

    /// The potion to drink between fights, if any.
    pub fn rest(self, hero: &Hero) -> Option<Potion> {
        let needed = hero.health.missing() >= hero.potency(Potion::Health) && hero.can_drink(Potion::Health);
        (self == Tactics::Sensible && needed).then_some(Potion::Health)
    }
}

/// Damage done, plus damage that the monster will now never do.
fn worth(monster: &Monster, damage: u32, status: Option<Status>) -> f64 {
    let threat = monster.damage.mean();
    let Some(left) = monster.health.now.checked_sub(damage).filter(|&left| left > 0) else {
        return f64::from(monster.health.now) + 2.0 * threat;
    };
    let lasting = match status.filter(|&status| !monster.resists(status) && !monster.is(status)) {
        Some(Status::Burning) if !monster.is(Status::Frozen) => f64::from(left.min(2 * BURN_DAMAGE)),
        Some(Status::Frozen) if !monster.is(Status::Burning) => 0.8 * threat,
        Some(Status::Stunned) => threat,
        _ => 0.0,
    };
    f64::from(damage) * (1.0 + threat / f64::from(monster.health.now)) + lasting
}

fn potion_needed(fight: &Fight, hero: &Hero) -> Option<Potion> {
    let worst: u32 = fight.living().map(|(_, monster)| monster.damage.most()).sum();
    let to_go: u32 = fight.living().map(|(_, monster)| monster.health.now).sum();
    let wounded = hero.health.now <= worst && hero.health.missing() >= hero.potency(Potion::Health) * 2 / 3;
    let spent = hero.mana.now < 3 && f64::from(to_go) > 4.0 * hero.melee_dice().mean();
    Potion::ALL.into_iter().find(|&potion| [wounded, spent][potion as usize] && hero.can_drink(potion))
}

fn close_in(maze: &Maze, fight: &Fight) -> (QuestAction, Option<f64>) {
    let ways = fight.living().map(|(_, monster)| fight.arena.seen_from(maze, monster.cell, |_| true));
    let next = ways
        .min_by_key(|way| way.steps(fight.hero_cell))
        .and_then(|way| way.towards_origin(maze, fight.hero_cell));
    let side = next.and_then(|next| fight.hero_cell.side_towards(next));
    match side.filter(|&side| fight.step_through(maze, side).is_ok()) {
        Some(side) => (QuestAction::Step(side), Some(heading_of(-fight.hero_cell.inward_normal(side)))),
        None => (QuestAction::EndTurn, None),
    }
}
