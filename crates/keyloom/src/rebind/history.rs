//! The edits that can be undone.

use super::draft::Draft;
use crate::map::Value;
use crate::profile::{Layer, Profile};
use crate::{ActionId, Result};
use alloc::{collections::VecDeque, string::String};

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// Each layer as it was before an edit.
    steps: VecDeque<(Layer, Profile)>,
    /// The setting that was changed last, so that one drag of a slider is one step to undo.
    sliding: Option<(Option<ActionId>, String)>,
}

impl History {
    /// How many edits can be undone.
    const MOST: usize = 100;

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn pop(&mut self) -> Option<(Layer, Profile)> {
        self.steps.pop_back()
    }

    /// Keeps the draft's profile as it was, unless it is the same now.
    pub fn remember(&mut self, draft: &Draft, old: Profile) -> bool {
        let changed = old != *draft.profile();
        if changed {
            self.steps.drain(..(self.steps.len() + 1).saturating_sub(History::MOST));
            self.steps.push_back((draft.layer, old));
        }
        changed
    }

    /// Changes a setting, in the same step as the last change if that was to the same number.
    pub fn slide(
        &mut self,
        draft: &mut Draft,
        (action, key): (Option<ActionId>, &str),
        value: Value,
        set: impl FnOnce(&mut Draft, &Value) -> Result<()>,
    ) -> Result<()> {
        let sliding = (!matches!(value, Value::Flag(_))).then(|| (action, key.into()));
        let old = (sliding.is_none() || sliding != self.sliding).then(|| draft.profile().clone());
        set(draft, &value)?;
        if old.is_some_and(|old| self.remember(draft, old)) {
            self.sliding = sliding;
        }
        Ok(())
    }

    /// Makes the next change of a setting a step of its own.
    pub fn end_slide(&mut self) {
        self.sliding = None;
    }
}
