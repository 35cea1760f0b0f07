//! The Controls screens that are open.

use crate::boundary::{Fault, Result};
use crate::players::Players;
use keyloom::conflict::Conflict;
use keyloom::{Dir, Error, Mapper, Rebinder};
use std::collections::BTreeMap;

/// By player.
#[derive(Debug, Default)]
pub(crate) struct Screens(pub BTreeMap<u32, Screen>);

#[derive(Debug)]
pub(crate) struct Screen {
    pub rebinder: Rebinder,
    /// Why the last capture came to nothing. No call is under way then to say so.
    pub refusal: Option<Error>,
    pub revision: u32,
    /// What else the revision follows: the player's prompts, and the step of a capture.
    seen: (u64, Option<Dir>),
}

impl Screens {
    pub fn get(&mut self, player: u32) -> Result<&mut Screen> {
        self.0.get_mut(&player).ok_or_else(|| Fault::bad_id("open screen for player", player))
    }

    /// The players whose screens wait for a press.
    pub fn listening(&self) -> impl Iterator<Item = u32> {
        self.0.iter().filter(|(_, it)| it.rebinder.listening().is_some()).map(|(&player, _)| player)
    }

    /// Works the captures.
    pub fn update(&mut self, players: &mut Players) {
        for (&player, screen) in &mut self.0 {
            if let Ok(mapper) = players.get_mut(player) {
                screen.update(mapper);
            }
        }
    }
}

impl Screen {
    pub fn new(rebinder: Rebinder, mapper: &Mapper) -> Screen {
        Screen { rebinder, refusal: None, revision: 0, seen: (mapper.prompt_version(), None) }
    }

    /// The rebinder, for a call that may change it.
    pub fn edit(&mut self) -> &mut Rebinder {
        (self.refusal, self.revision) = (None, self.revision.wrapping_add(1));
        &mut self.rebinder
    }

    fn update(&mut self, mapper: &mut Mapper) {
        let outcome = self.rebinder.update(mapper);
        let step = self.rebinder.listening().and_then(|(_, capture)| capture.step());
        let seen = (mapper.prompt_version(), step);
        if std::mem::replace(&mut self.seen, seen) != seen || outcome != Ok(None) {
            self.revision = self.revision.wrapping_add(1);
        }
        if let Err(refusal) = outcome {
            self.refusal = Some(refusal);
        }
    }

    /// The labels of the other actions in these conflicts.
    pub fn rivals(rebinder: &Rebinder, conflicts: &[Conflict]) -> String {
        let mut labels: Vec<_> = conflicts
            .iter()
            .map(|conflict| rebinder.map()[conflict.other.action].title())
            .collect();
        labels.dedup();
        labels.join(", ")
    }
}
