//! Handlers that are offered an event in turn. Nothing here is particular to adventure games.

use std::fmt;

/// Something that may claim an event `E`, with the game's state `G` lent to it for the call.
///
/// Every `FnMut(&mut G, &E) -> bool` is a handler, and so is a [`Chain`].
pub trait Handler<G, E> {
    /// Returns true to claim the event, which keeps it from the handlers after this one.
    fn handle(&mut self, game: &mut G, event: &E) -> bool;

    /// Offers each event to `script` first, and to this handler only if the script passes.
    fn with_script(mut self, mut script: impl Handler<G, E>) -> impl Handler<G, E>
    where
        Self: Sized,
    {
        move |game: &mut G, event: &E| script.handle(game, event) || self.handle(game, event)
    }

    /// Passes on events of a kind without seeing them.
    ///
    /// Order matters: `hero.declining(kind).with_script(script)` still shows them to the script,
    /// and `hero.with_script(script).declining(kind)` does not.
    fn declining(mut self, kind: impl Fn(&E) -> bool) -> impl Handler<G, E>
    where
        Self: Sized,
    {
        move |game: &mut G, event: &E| !kind(event) && self.handle(game, event)
    }
}

impl<G, E, F: FnMut(&mut G, &E) -> bool> Handler<G, E> for F {
    fn handle(&mut self, game: &mut G, event: &E) -> bool {
        self(game, event)
    }
}

/// Names a handler within the [`Chain`] that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandlerId(u64);

/// Handlers in order. Besides the game's state, they may borrow anything that lives for `'a`.
pub struct Chain<'a, G, E> {
    handlers: Vec<(HandlerId, Box<dyn Handler<G, E> + 'a>)>,
    added: u64,
}

impl<'a, G, E> Chain<'a, G, E> {
    /// A chain that claims nothing.
    pub const fn new() -> Self {
        Self { handlers: Vec::new(), added: 0 }
    }

    /// Adds a handler after the others.
    pub fn push(&mut self, handler: impl Handler<G, E> + 'a) -> HandlerId {
        self.insert(self.handlers.len(), Box::new(handler))
    }

    /// Adds a handler before the others, as for a dialog that opens over the rest.
    pub fn push_front(&mut self, handler: impl Handler<G, E> + 'a) -> HandlerId {
        self.insert(0, Box::new(handler))
    }

    /// Takes a handler out. Returns false if it was already gone.
    pub fn remove(&mut self, id: HandlerId) -> bool {
        self.handlers.extract_if(.., |(other, _)| *other == id).count() > 0
    }

    /// Takes every handler out, as on leaving a room.
    pub fn clear(&mut self) {
        self.handlers.clear();
    }

    /// Offers the event to each handler until one claims it, and says which did.
    pub fn offer(&mut self, game: &mut G, event: &E) -> Option<HandlerId> {
        self.handlers
            .iter_mut()
            .find_map(|(id, handler)| handler.handle(game, event).then_some(*id))
    }

    fn insert(&mut self, index: usize, handler: Box<dyn Handler<G, E> + 'a>) -> HandlerId {
        self.added += 1;
        self.handlers.insert(index, (HandlerId(self.added), handler));
        HandlerId(self.added)
    }
}

impl<G, E> Handler<G, E> for Chain<'_, G, E> {
    fn handle(&mut self, game: &mut G, event: &E) -> bool {
        self.offer(game, event).is_some()
    }
}

impl<G, E> Default for Chain<'_, G, E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G, E> fmt::Debug for Chain<'_, G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.handlers.iter().map(|(id, _)| id)).finish()
    }
}
