//! What the player can do in a quest, and its number in a command.

use maze::lattice::Side;

use super::hero::{Potion, Spell};
use crate::Action;

/// An attack and a bolt go the way that the player faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestAction {
    Attack,
    EndTurn,
    Step(Side),
    Drink(Potion),
    Cast(Spell),
}

/// Recordings hold places in this list, so it may only grow at its end.
const NUMBERED: [QuestAction; 11] = [
    QuestAction::Attack,
    QuestAction::EndTurn,
    QuestAction::Step(Side::ALL[0]),
    QuestAction::Step(Side::ALL[1]),
    QuestAction::Step(Side::ALL[2]),
    QuestAction::Drink(Potion::Health),
    QuestAction::Drink(Potion::Mana),
    QuestAction::Cast(Spell::Spark),
    QuestAction::Cast(Spell::Fire),
    QuestAction::Cast(Spell::Frost),
    QuestAction::Cast(Spell::Thunder),
];

impl QuestAction {
    pub fn of(action: Action) -> Option<QuestAction> {
        NUMBERED.get(usize::from(action.0.checked_sub(Action::FIRST_OF_THE_QUEST.0)?)).copied()
    }
}

impl From<QuestAction> for Action {
    fn from(action: QuestAction) -> Action {
        let place = NUMBERED.iter().position(|&known| known == action).expect("every action is numbered");
        Action(Action::FIRST_OF_THE_QUEST.0 + place as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_keep_their_released_numbers() {
        let released = [
            (2, QuestAction::Attack),
            (7, QuestAction::Drink(Potion::Health)),
            (12, QuestAction::Cast(Spell::Thunder)),
        ];
        for (number, action) in released {
            assert_eq!(
                (Action::from(action), QuestAction::of(Action(number))),
                (Action(number), Some(action))
            );
        }
        assert_eq!([Action::NONE, Action::HINT, Action(Action::COUNT)].map(QuestAction::of), [None; 3]);
    }
}
