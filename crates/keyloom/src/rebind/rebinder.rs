//! The state of a Controls screen.

use super::draft::{Draft, Plan};
use super::edit::{Changes, Edit, changes};
use super::history::History;
use super::marks::Marks;
use super::neighbours::{Neighbours, has};
use super::rows::{finds, rows};
use super::{Answer, Capture, CaptureOptions, Captured, Outcome, Place, Question, Row};
use crate::binding::Source;
use crate::conflict::Conflict;
use crate::map::{Kind, Slot, Value};
use crate::profile::{Layer, Profile};
use crate::{
    ActionId, Binding, Class, Device, Error, Layout, Map, Mapper, Plane, Profiles, Result, Seats,
};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};

/// The state of a Controls screen: a draft of one player's profiles, and the edits on it.
///
/// ```
/// use keyloom::rebind::{Answer, Place};
/// use keyloom::{Class, Event, Key, Profiles, Rebinder, Time};
///
/// keyloom::actions! { struct Game { jump: Button = ["Space"], duck: Button = ["C"] } }
/// let (mut input, game) = Game::mapper();
/// let mut profiles = Profiles::new(input.map().clone());
///
/// let mut screen = Rebinder::new(&profiles, &input);
/// let (slot, _) = screen.bindings(game.jump, Class::Keyboard).next().unwrap();
/// screen.listen(&mut input, Place::Binding(slot))?;
///
/// // Each frame:
/// input.push(Time::ZERO, Event::down(Key::C));
/// input.update(Time::ZERO);
/// screen.update(&mut input)?;
///
/// if screen.question().is_some() {
///     screen.answer(Answer::Swap)?;
/// }
/// screen.apply(&mut profiles, &mut input)?;
/// assert_eq!(input.map()[game.duck].bindings[0].to_string(), "Space");
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// An edit that is refused gives the reason and changes nothing. No id or slot makes it panic.
#[derive(Clone, Debug)]
pub struct Rebinder {
    draft: Draft,
    neighbours: Neighbours,
    /// The layers as last applied.
    applied: [Profile; 3],
    history: History,
    search: String,
    rows: Vec<Row>,
    marks: Marks,
    /// The mapper's prompt version when the layout was last read.
    version: Option<u64>,
    capture_options: CaptureOptions,
    capture: Option<(Place, Capture)>,
    question: Option<(Question, Plans)>,
}

/// What each answer would do, or why it would be refused.
type Plans = [(Answer, Result<Plan>); 3];

/// What there is to show. None of it is worked out anew, so ask every frame.
impl Rebinder {
    /// A draft of these profiles, for the player of this mapper, on [`Layer::Player`].
    pub fn new(profiles: &Profiles, mapper: &Mapper) -> Rebinder {
        let draft = Draft::new(profiles.clone(), mapper.layout());
        let mut rebinder = Rebinder {
            applied: Layer::ALL.map(|layer| draft.profiles[layer].clone()),
            draft,
            neighbours: Neighbours::default(),
            history: History::default(),
            search: String::new(),
            rows: Vec::new(),
            marks: Marks::new(),
            version: None,
            capture_options: CaptureOptions::default(),
            capture: None,
            question: None,
        };
        rebinder.set_layer(Layer::Player);
        rebinder
    }

    /// The same for one of several players. It refuses the keys of those who share their keyboard.
    ///
    /// # Panics
    /// If there is no such seat.
    pub fn for_seat(profiles: &Profiles, seats: &Seats, player: usize) -> Rebinder {
        let shares = |seat: usize| seats.devices(seat).contains(&Device::KEYBOARD);
        let others = seats.players().filter(|&(s, _)| s != player && shares(s) && shares(player));
        Rebinder::new(profiles, &seats[player]).beside(player, others)
    }

    /// As [`Rebinder::for_seat`], for a host that keeps the mappers itself: the `others`, each with
    /// their seat, share the keyboard of this `player`.
    #[must_use]
    pub fn beside<'a>(
        self,
        player: usize,
        others: impl IntoIterator<Item = (usize, &'a Mapper)>,
    ) -> Rebinder {
        Rebinder { neighbours: Neighbours::of(player, self.profiles().defaults(), others), ..self }
    }

    /// The actions to list, by context and group.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Whether a [search](Rebinder::set_search) for these words would find a row whose titles and
    /// controls are in the player's language. A translated screen filters its rows with this.
    pub fn matches(&self, row: &Row, words: &str, translate: impl Fn(&str) -> String) -> bool {
        finds(&self.draft, row, words, &translate)
    }

    /// The bindings, options and assists as edited: those of this layer and the ones under it.
    pub fn map(&self) -> &Map {
        &self.draft.map
    }

    /// The player's keyboard and pad, for [`Layout::prompt`].
    pub fn layout(&self) -> &Layout {
        &self.draft.layout
    }

    /// The layer that is being edited.
    pub fn layer(&self) -> Layer {
        self.draft.layer
    }

    /// The profiles as edited.
    pub fn profiles(&self) -> &Profiles {
        &self.draft.profiles
    }

    /// An action's bindings on one class of device.
    pub fn bindings(
        &self,
        action: impl Into<ActionId>,
        class: Class,
    ) -> impl Iterator<Item = (Slot, &Binding)> {
        let known = Some(action.into()).filter(|&id| self.map().get(id).is_some());
        let slots = known.into_iter().flat_map(|id| self.map().slots_of(id));
        slots.filter(move |(_, binding)| binding.class() == class)
    }

    /// A binding's conflicts, but for those that the game's own defaults have.
    pub fn conflicts(&self, slot: Slot) -> &[Conflict] {
        self.marks.get(&slot).map_or(&[], Vec::as_slice)
    }

    /// Another player on [a shared keyboard](Rebinder::for_seat) whom a binding's keys work too, as
    /// can come of a reset, a fit or an edited file.
    pub fn shared_with(&self, slot: Slot) -> Option<usize> {
        let binding = self.map().get(slot.action)?.bindings.get(slot.index)?;
        self.neighbours.sharing(&self.draft, slot.action, binding).next().map(|(_, player)| player)
    }

    /// Whether this layer changes an action's bindings or options.
    pub fn is_changed(&self, action: impl Into<ActionId>) -> bool {
        let id = action.into();
        self.map().get(id).zip(self.draft.base.get(id)).is_some_and(|(now, base)| {
            let differs = |class| now.bindings_on(class).ne(base.bindings_on(class));
            now.options != base.options || differs(Class::Keyboard) || differs(Class::Pad)
        })
    }

    /// Whether a higher layer binds the action on this class, so that this layer's bindings for
    /// it do not reach this game.
    pub fn is_overridden(&self, action: impl Into<ActionId>, class: Class) -> bool {
        self.draft.is_overridden(action.into(), class)
    }

    /// Whether there is anything to apply. It compares every entry of the profiles.
    pub fn is_dirty(&self) -> bool {
        Layer::ALL.iter().zip(&self.applied).any(|(&layer, old)| self.profiles()[layer] != *old)
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// The capture that is under way, and where its binding will go.
    pub fn listening(&self) -> Option<(Place, &Capture)> {
        self.capture.as_ref().map(|(place, capture)| (*place, capture))
    }

    /// The conflict that waits for an [`answer`](Rebinder::answer). Any other edit drops it.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().map(|(question, _)| question)
    }
}

/// What the player does.
impl Rebinder {
    /// Goes over to editing another layer. [`Layer::Global`] lists the actions that have a role.
    pub fn set_layer(&mut self, layer: Layer) {
        self.draft.layer = layer;
        self.refresh();
        self.rows = rows(&self.draft, &self.search);
    }

    /// Lists only the rows that hold each of these words: in their title, context, group or
    /// controls. An edit does not take a row out of the list.
    pub fn set_search(&mut self, words: &str) {
        if self.search != words {
            self.search = words.into();
            self.rows = rows(&self.draft, words);
        }
    }

    /// How captures end and what they take. Their kind and class come from their place.
    pub fn capture_options_mut(&mut self) -> &mut CaptureOptions {
        &mut self.capture_options
    }

    /// Starts to capture a binding for this place; [`Rebinder::update`] goes on from there.
    ///
    /// A cancel control that is one of the action's defaults can be taken, so that Pause can have
    /// `Esc` back.
    ///
    /// # Errors
    /// If there is no such place in this layer.
    pub fn listen(&mut self, mapper: &mut Mapper, place: Place) -> Result<()> {
        self.draft.own_target(place.action())?;
        let (action, old) = place.find(self.map())?;
        let mut options = self.capture_options.clone();
        let part = matches!(place, Place::Part(..));
        let single = part || old.is_some_and(|old| matches!(old.source, Source::One(_)));
        options.kind = if single { Kind::Button } else { action.kind };
        options.chords &= !part;
        options.class = match place {
            Place::New(_, class) => Some(class),
            _ => old.map(Binding::class),
        };
        let defaults = &self.profiles().defaults()[place.action()].bindings;
        for control in defaults.iter().flat_map(|binding| binding.source.controls()) {
            options.cancel.retain(|&cancel| !self.layout().overlap(cancel, control));
            options.sweeps |= matches!(control.plane(), Some(Plane::Mouse | Plane::Gyro));
        }
        self.cancel(mapper);
        self.capture = Some((place, Capture::start(mapper, options)));
        Ok(())
    }

    /// Follows the player's devices, and tells when a capture has ended. Call it after each
    /// [`Mapper::update`].
    ///
    /// # Errors
    /// If what was captured is refused, as by [`Rebinder::bind`].
    pub fn update(&mut self, mapper: &mut Mapper) -> Result<Option<Outcome>> {
        let version = Some(mapper.prompt_version());
        if self.question.is_none() && core::mem::replace(&mut self.version, version) != version {
            let layout = mapper.layout();
            if layout != self.draft.layout {
                self.draft.layout = layout;
                self.refresh();
            }
        }
        let Some((place, capture)) = &mut self.capture else { return Ok(None) };
        let (place, Some(end)) = (*place, capture.update(mapper)) else { return Ok(None) };
        self.capture = None;
        match end {
            Captured::Binding(binding) => self.bind(place, binding).map(Some),
            Captured::Cancelled | Captured::TimedOut => Ok(Some(Outcome::Cancelled)),
        }
    }

    /// Ends the capture or drops the question, if there is one.
    pub fn cancel(&mut self, mapper: &mut Mapper) {
        self.question = None;
        if let Some((_, mut capture)) = self.capture.take() {
            capture.cancel(mapper);
        }
    }

    /// Puts a binding in a place, or asks what to do about its conflicts.
    ///
    /// One with no options takes those of the binding that it replaces, such as `hold` or `scale`.
    /// A tap, hold or double that shared the old button moves along.
    ///
    /// # Errors
    /// If it does not suit the action, would leave a `required` action out of reach, or is
    /// [another player's](Rebinder::for_seat).
    pub fn bind(&mut self, place: Place, binding: Binding) -> Result<Outcome> {
        let (draft, target) = (&self.draft, self.draft.own_target(place.action())?);
        let edit = Edit::new(&draft.map, &draft.layout, place, binding)?;
        let is_new = |&(key, _): &_| !has(&draft.map[place.action()].bindings, key, &draft.layout);
        let taken = self.neighbours.sharing(draft, place.action(), &edit.new).find(is_new);
        if let Some((key, player)) = taken {
            let name = draft.layout.piece(key).text;
            return Err(Error::new(format!("player {} uses {name}", player + 1)));
        }
        let conflicts = edit.conflicts(|action, binding, conflict| {
            draft.is_meant(action, binding, conflict)
                || draft.target(conflict.other.action).as_ref() == Some(&target)
        });
        let plan = |answer| draft.plan(draft.profile().clone(), &edit.changes(&conflicts, answer)?);
        if conflicts.is_empty() {
            let plan = plan(Answer::Share)?;
            self.commit(plan);
            return Ok(Outcome::Bound);
        }
        let plans = [Answer::Swap, Answer::Replace, Answer::Share].map(|a| (a, plan(a)));
        if let [(_, Err(_)), (_, Err(reason)), (_, Err(_))] = plans {
            return Err(reason);
        }
        let answers = plans.iter().filter(|(_, plan)| plan.is_ok()).map(|(a, _)| *a).collect();
        let question = Question { place, binding: edit.new, conflicts, answers };
        self.question = Some((question, plans));
        Ok(Outcome::Asked)
    }

    /// Settles the [`question`](Rebinder::question).
    ///
    /// # Errors
    /// If there is none, or this is not among its answers; the question then stays.
    pub fn answer(&mut self, answer: Answer) -> Result<()> {
        let mut plans = self.question.iter().flat_map(|(_, plans)| plans);
        let found = plans.find(|(other, _)| *other == answer);
        let (_, plan) = found.ok_or_else(|| Error::new("there is no question to answer"))?;
        let plan = plan.clone()?;
        self.commit(plan);
        Ok(())
    }

    /// Takes a binding away.
    ///
    /// # Errors
    /// If there is none, or that would leave a `required` action out of reach.
    pub fn remove(&mut self, slot: Slot) -> Result<()> {
        self.draft.own_target(slot.action)?;
        Place::Binding(slot).find(self.map())?;
        let changes = changes(self.map(), BTreeMap::new(), &[slot]);
        self.change(self.draft.profile().clone(), &changes)
    }

    /// Gives an action the bindings and options of the layers under this one. Any conflict that
    /// this makes is then shown by [`Rebinder::conflicts`].
    ///
    /// # Errors
    /// If that would leave a `required` action out of reach.
    pub fn reset(&mut self, action: impl Into<ActionId>) -> Result<()> {
        let id = action.into();
        let profile = self.draft.without(&[self.draft.own_target(id)?].into(), None);
        let base = |class| ((id, class), self.draft.base[id].bindings_on(class).cloned().collect());
        self.change(profile, &[Class::Keyboard, Class::Pad].map(base).into())
    }

    /// Resets the bindings of every action on one class of device or, with `None`, all bindings
    /// and options. Assists stay, since the player may need them to get any further.
    pub fn reset_all(&mut self, class: Option<Class>) {
        let ids = self.map().actions().filter(|(_, action)| !action.retired);
        let targets: BTreeSet<_> = ids.filter_map(|(id, _)| self.draft.target(id)).collect();
        let profile = self.draft.without(&targets, class);
        self.commit(Plan { map: self.draft.resolve(&profile), profile });
    }

    /// Copies a profile's entries into this layer as one edit, as for a preset or a fitted layout.
    pub fn merge(&mut self, other: &Profile) {
        let mut profile = self.draft.profile().clone();
        profile.merge(other);
        self.commit(Plan { map: self.draft.resolve(&profile), profile });
    }

    /// Sets one of an action's [`Options`](crate::map::Options) by its name in a file.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it or the action.
    pub fn set_option(
        &mut self,
        action: impl Into<ActionId>,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<()> {
        let id = action.into();
        self.slide(Some(id), key, value.into(), |draft, value| draft.set_option(id, key, value))
    }

    /// Sets one of the [`Assists`](crate::map::Assists) by its name in a file.
    ///
    /// # Errors
    /// If there is no such assist, or the value does not suit it.
    pub fn set_assist(&mut self, key: &str, value: impl Into<Value>) -> Result<()> {
        self.slide(None, key, value.into(), |draft, value| {
            let mut assists = draft.map.assists();
            assists.set(key, value).and_then(|()| draft.set_assists(assists))
        })
    }

    /// Takes back the last edit, and shows its layer. False if there is none.
    pub fn undo(&mut self) -> bool {
        let Some((layer, profile)) = self.history.pop() else { return false };
        self.draft.profiles[layer] = profile;
        if layer == self.layer() {
            self.refresh()
        } else {
            self.set_layer(layer)
        }
        true
    }

    /// Puts the edits into `profiles`, gives the mapper the result, and saves if there are files.
    ///
    /// # Errors
    /// As for [`Profiles::apply`]; or if saving fails, when the edits are still in force.
    pub fn apply(&mut self, profiles: &mut Profiles, mapper: &mut Mapper) -> Result<()> {
        for (layer, applied) in Layer::ALL.into_iter().zip(&self.applied) {
            profiles[layer].carry(applied, &self.draft.profiles[layer]);
        }
        #[cfg(feature = "files")]
        let saved = profiles.save();
        #[cfg(not(feature = "files"))]
        let saved = Ok(());
        self.cancel(mapper);
        self.applied = Layer::ALL.map(|layer| profiles[layer].clone());
        self.draft.profiles = profiles.clone();
        self.discard(mapper);
        profiles.apply(mapper).and(saved)
    }

    /// Drops every edit since the last [`apply`](Rebinder::apply), and ends any capture.
    pub fn discard(&mut self, mapper: &mut Mapper) {
        self.cancel(mapper);
        for (layer, applied) in Layer::ALL.into_iter().zip(&self.applied) {
            self.draft.profiles[layer] = applied.clone();
        }
        self.history = History::default();
        self.set_layer(self.layer());
    }

    fn change(&mut self, profile: Profile, changes: &Changes) -> Result<()> {
        self.draft.plan(profile, changes).map(|plan| self.commit(plan))
    }

    fn commit(&mut self, Plan { profile, map }: Plan) {
        let old = core::mem::replace(&mut self.draft.profiles[self.draft.layer], profile);
        self.history.remember(&self.draft, old);
        self.draft.map = map;
        self.find_conflicts();
    }

    fn slide(
        &mut self,
        action: Option<ActionId>,
        key: &str,
        value: Value,
        set: impl FnOnce(&mut Draft, &Value) -> Result<()>,
    ) -> Result<()> {
        self.history.slide(&mut self.draft, (action, key), value, set)?;
        self.question = None;
        Ok(())
    }

    fn refresh(&mut self) {
        self.draft.refresh();
        self.find_conflicts();
    }

    fn find_conflicts(&mut self) {
        (self.question, self.marks) = (None, self.draft.marks());
        self.history.end_slide();
    }
}
