//! A game's contexts and actions, with their bindings.

mod action;
mod handle;
mod settings;
#[cfg(feature = "toml")]
pub(crate) mod toml;

pub use action::{Action, Context, Kind};
pub use handle::{
    ActionId, ActionSet, Analog, Axis, Button, ContextId, Handle, Motion, Slot, Vector,
};
pub use settings::{Assists, Options, Repeat, Tuning, Value};

use crate::{Binding, Error, Result};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::Index;

/// A game's contexts and actions, with their bindings: plain data, and always valid.
///
/// Read one from TOML, declare one with [`actions!`](crate::actions), or build one at run time:
///
/// ```
/// use keyloom::{Button, Map};
///
/// let mut map = Map::new();
/// let jump: Button = map.add("game.jump", ["Space", "Pad.South"])?;
/// assert_eq!(map[jump].bindings[0].to_string(), "Space");
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// Names are found whatever their letter case. Indexing panics on an id from a larger map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    contexts: Vec<Context>,
    actions: Vec<Named>,
    /// From lower-case full names.
    by_name: BTreeMap<String, ActionId>,
    assists: Assists,
}

#[derive(Clone, Debug, PartialEq)]
struct Named {
    full_name: String,
    context: ContextId,
    action: Action,
}

impl Map {
    /// The most actions that a map may have.
    pub const MAX_ACTIONS: usize = 50_000;
    /// The most contexts that a map may have.
    pub const MAX_CONTEXTS: usize = 1024;
    /// The most bindings that one action may have.
    pub const MAX_BINDINGS: usize = 64;
    /// The most combos that a map may have.
    pub const MAX_COMBOS: usize = 1024;
    /// The most bytes in a name or role.
    pub(crate) const MAX_NAME: usize = 255;
    /// The size of the largest map or profile that is read.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A map with nothing in it.
    pub fn new() -> Map {
        Map::default()
    }

    /// Adds an action by its full name, and its context if that is new.
    ///
    /// # Errors
    /// If a binding does not parse, and as for [`Map::add_action`].
    pub fn add<H: Handle>(
        &mut self,
        full_name: &str,
        bindings: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<H> {
        let (context, name) = full_name.split_once('.').ok_or_else(|| {
            Error::new(format!("`{full_name}` needs a context, as in `game.{full_name}`"))
        })?;
        let mut action = Action::new(name, H::KIND);
        action.bindings =
            bindings.into_iter().map(|b| b.as_ref().parse()).collect::<Result<_>>()?;
        let context = match self.context_named(context) {
            Some(id) => id,
            None => self.add_context(Context::new(context))?,
        };
        self.add_action(context, action).map(H::from_id)
    }

    /// Adds a context.
    ///
    /// # Errors
    /// If its name is bad or taken, or the map is full.
    pub fn add_context(&mut self, context: Context) -> Result<ContextId> {
        let name = &context.name;
        check_name(name)?;
        if self.context_named(name).is_some() {
            return Err(Error::about(name, format!("there is already a context `{name}`")));
        }
        if self.contexts.len() == Map::MAX_CONTEXTS {
            return Err(Error::new(format!("a map holds at most {} contexts", Map::MAX_CONTEXTS)));
        }
        self.contexts.push(context);
        Ok(ContextId::new(self.contexts.len() - 1))
    }

    /// Adds an action to a context.
    ///
    /// # Errors
    /// If its name is bad or taken, a binding or setting does not suit it, or the map is full.
    pub fn add_action(&mut self, context: ContextId, mut action: Action) -> Result<ActionId> {
        check_name(&action.name)?;
        let within = self.contexts.get(context.index()).ok_or_else(foreign)?;
        let full_name = format!("{}.{}", within.name, action.name);
        if let Some(taken) = self.lookup(&full_name) {
            return Err(Error::new(format!("there is already an action `{}`", self.name(taken))));
        }
        if self.actions.len() == Map::MAX_ACTIONS {
            return Err(Error::new(format!("a map holds at most {} actions", Map::MAX_ACTIONS)));
        }
        self.check(context, &mut action, None)?;
        Ok(self.push(Named { full_name, context, action }))
    }

    fn push(&mut self, named: Named) -> ActionId {
        let id = ActionId::new(self.actions.len());
        self.by_name.insert(named.full_name.to_ascii_lowercase(), id);
        self.actions.push(named);
        id
    }

    pub(crate) fn check_bindings(count: usize) -> Result<()> {
        if count > Map::MAX_BINDINGS {
            return Err(Error::new(format!(
                "an action has at most {} bindings",
                Map::MAX_BINDINGS
            )));
        }
        Ok(())
    }

    pub(crate) fn check_combos(count: usize) -> Result<()> {
        if count > Map::MAX_COMBOS {
            return Err(Error::new(format!("a map holds at most {} combos", Map::MAX_COMBOS)));
        }
        Ok(())
    }

    /// Checks an action, new or in place of `old`, against its own rules and the rest of the map.
    fn check(&self, context: ContextId, action: &mut Action, old: Option<&Action>) -> Result<()> {
        action.tidy_and_check()?;
        crate::combo::check(self, context, action, old)?;
        action.with.iter().try_for_each(|name| self.find_from(context, name).map(drop))
    }

    /// Changes an action, all at once or not at all.
    ///
    /// # Errors
    /// Those of `change`; or if the result is not valid, or has another name or kind.
    pub fn edit(
        &mut self,
        id: impl Into<ActionId>,
        change: impl FnOnce(&mut Action) -> Result<()>,
    ) -> Result<()> {
        let index = id.into().index();
        let old = self.actions.get(index).ok_or_else(foreign)?;
        let mut action = old.action.clone();
        change(&mut action)?;
        if action.name != old.action.name || action.kind != old.action.kind {
            return Err(Error::new(format!("`{}` must keep its name and kind", old.full_name)));
        }
        self.check(old.context, &mut action, Some(&old.action))?;
        self.actions[index].action = action;
        Ok(())
    }

    /// Replaces an action's bindings.
    ///
    /// # Errors
    /// If one does not suit the action.
    pub fn bind(&mut self, id: impl Into<ActionId>, bindings: Vec<Binding>) -> Result<()> {
        self.edit(id, |action| {
            action.bindings = bindings;
            Ok(())
        })
    }

    /// Takes out one binding, which cannot make the action invalid.
    pub(crate) fn unbind(&mut self, slot: Slot) {
        self.actions[slot.action.index()].action.bindings.remove(slot.index);
    }

    /// The action with this id, unless the id is from a larger map.
    pub fn get(&self, id: impl Into<ActionId>) -> Option<&Action> {
        self.actions.get(id.into().index()).map(|named| &named.action)
    }

    /// Every action, in the order added.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = (ActionId, &Action)> + Clone {
        self.actions.iter().enumerate().map(|(n, named)| (ActionId::new(n), &named.action))
    }

    /// Every binding, with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, &Binding)> {
        self.actions().flat_map(|(action, _)| self.slots_of(action))
    }

    pub(crate) fn slots_of(&self, action: ActionId) -> impl Iterator<Item = (Slot, &Binding)> {
        let numbered = self[action].bindings.iter().enumerate();
        numbered.map(move |(index, binding)| (Slot { action, index }, binding))
    }

    /// Every context, in the order added.
    pub fn contexts(&self) -> impl ExactSizeIterator<Item = (ContextId, &Context)> + Clone {
        self.contexts.iter().enumerate().map(|(n, context)| (ContextId::new(n), context))
    }

    /// An action's full name, `context.action`. Panics on an id from a larger map.
    pub fn name(&self, id: impl Into<ActionId>) -> &str {
        &self.actions[id.into().index()].full_name
    }

    /// The context that an action is in. Panics on an id from a larger map.
    pub fn context_of(&self, id: impl Into<ActionId>) -> ContextId {
        self.actions[id.into().index()].context
    }

    /// The action with this full name, if there is one. Unlike [`Map::find`], a miss is cheap.
    pub fn lookup(&self, full_name: &str) -> Option<ActionId> {
        self.by_name.get(&full_name.to_ascii_lowercase()).copied()
    }

    /// The action with this full name.
    ///
    /// # Errors
    /// If there is none, with a suggestion.
    pub fn find(&self, full_name: &str) -> Result<ActionId> {
        self.lookup(full_name).ok_or_else(|| {
            let bare = self.actions.iter().find(|n| n.action.name.eq_ignore_ascii_case(full_name));
            match bare {
                Some(Named { full_name: meant, .. }) => Error::about(
                    full_name,
                    format!("unknown action `{full_name}`; did you mean `{meant}`?"),
                ),
                None => {
                    Error::unknown("action", full_name, self.actions.iter().map(|n| &n.full_name))
                }
            }
        })
    }

    /// The action that `name` means inside `context`: a full name, or a bare one of that context.
    ///
    /// # Errors
    /// If there is none, with a suggestion.
    pub fn find_from(&self, context: ContextId, name: &str) -> Result<ActionId> {
        if name.contains('.') {
            return self.find(name);
        }
        let within = self.contexts.get(context.index()).ok_or_else(foreign)?;
        self.lookup(&format!("{}.{name}", within.name)).ok_or_else(|| {
            let siblings = self.actions.iter().filter(|named| named.context == context);
            Error::unknown("action", name, siblings.map(|named| &named.action.name))
        })
    }

    /// A typed handle for the action with this full name.
    ///
    /// # Errors
    /// If there is none, or it is of another kind.
    pub fn handle<H: Handle>(&self, full_name: &str) -> Result<H> {
        let id = self.find(full_name)?;
        match self[id].kind {
            kind if kind == H::KIND => Ok(H::from_id(id)),
            kind => Err(Error::new(format!("`{full_name}` is of kind {kind}, not {}", H::KIND))),
        }
    }

    pub(crate) fn context_named(&self, name: &str) -> Option<ContextId> {
        self.contexts().find(|(_, c)| c.name.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    /// The context with this name.
    ///
    /// # Errors
    /// If there is none, with a suggestion.
    pub fn find_context(&self, name: &str) -> Result<ContextId> {
        let known = self.contexts.iter().map(|context| &context.name);
        self.context_named(name).ok_or_else(|| Error::unknown("context", name, known))
    }

    /// Adds a context that [`actions!`](crate::actions) declared, and gives its handles.
    ///
    /// # Errors
    /// If a binding or setting is bad, or the map has that context.
    pub fn declare<S: ActionSet>(&mut self) -> Result<S> {
        let mut map = self.clone();
        S::declare(&mut map)?;
        *self = map;
        self.handles()
    }

    /// The handles of a context that [`actions!`](crate::actions) declared, in a map from a file.
    ///
    /// # Errors
    /// If an action is missing or of another kind.
    pub fn handles<S: ActionSet>(&self) -> Result<S> {
        S::find(self)
    }

    /// The player's assists that apply to every action.
    pub fn assists(&self) -> Assists {
        self.assists
    }

    /// Sets the assists.
    ///
    /// # Errors
    /// If one is out of its range.
    pub fn set_assists(&mut self, assists: Assists) -> Result<()> {
        assists.check()?;
        self.assists = assists;
        Ok(())
    }

    /// This map, renumbered so that the ids of `old` keep their meaning.
    ///
    /// What `old` has and this map lacks stays, hidden and unbound.
    pub(crate) fn aligned_to(self, old: &Map) -> Result<Map> {
        let same = |(a, b): (&Named, &Named)| {
            (&a.full_name, a.context, a.action.kind) == (&b.full_name, b.context, b.action.kind)
        };
        if self.actions.len() >= old.actions.len()
            && self.contexts.len() >= old.contexts.len()
            && self.actions.iter().zip(&old.actions).all(same)
            && self.contexts.iter().zip(&old.contexts).all(|(a, b)| a.name == b.name)
        {
            return Ok(self);
        }
        let mut map = Map { assists: self.assists, ..old.clone() };
        // A context that is gone must not go on hiding the others.
        map.contexts.iter_mut().for_each(|context| context.modal = false);
        for Named { action, .. } in &mut map.actions {
            *action =
                Action { hidden: true, retired: true, ..Action::new(&action.name, action.kind) };
        }
        let mut contexts = Vec::new();
        for context in self.contexts {
            contexts.push(match map.context_named(&context.name) {
                Some(id) => {
                    map.contexts[id.index()] = context;
                    id
                }
                None => map.add_context(context)?,
            });
        }
        for mut named in self.actions {
            named.context = contexts[named.context.index()];
            match map.lookup(&named.full_name) {
                Some(id) if map[id].kind == named.action.kind => map.actions[id.index()] = named,
                Some(_) => {
                    let name = named.full_name;
                    return Err(Error::new(format!("`{name}` cannot change kind while in use")));
                }
                None if map.actions.len() == Map::MAX_ACTIONS => {
                    return Err(Error::new("the old and new maps together have too many actions"));
                }
                None => drop(map.push(named)),
            }
        }
        Ok(map)
    }
}

impl<A: Into<ActionId>> Index<A> for Map {
    type Output = Action;

    fn index(&self, id: A) -> &Action {
        &self.actions[id.into().index()].action
    }
}

impl Index<ContextId> for Map {
    type Output = Context;

    fn index(&self, id: ContextId) -> &Context {
        &self.contexts[id.index()]
    }
}

impl Index<Slot> for Map {
    type Output = Binding;

    fn index(&self, slot: Slot) -> &Binding {
        &self[slot.action].bindings[slot.index]
    }
}

fn foreign() -> Error {
    Error::new("the id is from another map")
}

fn check_name(name: &str) -> Result<()> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    if (1..=Map::MAX_NAME).contains(&name.len()) && name.bytes().all(plain) {
        return Ok(());
    }
    let most = Map::MAX_NAME;
    let rule = format!("use 1 to {most} of A-Z, a-z, 0-9, `_` and `-`; a `label` can be any text");
    Err(Error::about(name, format!("`{name}` is not a name: {rule}")))
}
