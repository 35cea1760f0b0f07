//! What fitting decided, and why.

use crate::{Fitter, Hardware};
use keyloom::profile::{Profile, Target};
use keyloom::{ActionId, Binding, Class, Error, Map, Result};
use std::{collections::BTreeSet, fmt};

/// A game fitted to a device.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    placements: Vec<Placement>,
    menu: Option<Binding>,
    profile: Profile,
    cost: i64,
    hardware: Hardware,
    stranded: BTreeSet<ActionId>,
}

/// Where one action went, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The action.
    pub action: ActionId,
    /// Where it went.
    pub place: Place,
    /// Why.
    pub reason: Reason,
}

/// How a fitted action is reached.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// By these bindings, of which there is at least one.
    Bound(Vec<Binding>),
    /// Through the [`Popup`](crate::Popup).
    Menu,
    /// Not at all. This befalls a button only on a device with nothing to press.
    Unplaced,
}

/// Why an action went where it did. It prints as a phrase for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The player bound it there.
    Own,
    /// The player's global profile puts its role there.
    Global,
    /// The previous fit put it there.
    Previous,
    /// The game's default is there.
    Default,
    /// The device prefers that control for its role.
    Role,
    /// Its role is there in another context.
    SameRole,
    /// It steers, and those are the best directions left.
    Directions,
    /// The rest of its group is beside it.
    Group,
    /// That was the best plain control left.
    Free,
    /// Plain controls ran out, so it needs the shift button.
    Shifted,
    /// It is a tap, since the button does something else when held.
    Tap,
    /// Controls ran out, and it can wait for a hold.
    Hold,
    /// The player or the previous fit left it with no control.
    Unbound,
    /// The controls that it could use are needed more by others.
    NoRoom,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::Own => "your own binding",
            Reason::Global => "from your global profile",
            Reason::Previous => "where it was before",
            Reason::Default => "the game's default",
            Reason::Role => "the usual control for it",
            Reason::SameRole => "the same as in another context",
            Reason::Directions => "the best directions left",
            Reason::Group => "beside the rest of its group",
            Reason::Free => "the best plain control left",
            Reason::Shifted => "shifted, as plain controls ran out",
            Reason::Tap => "a tap, as holding the button does something else",
            Reason::Hold => "a hold, as it can wait",
            Reason::Unbound => "left without a control, as before",
            Reason::NoRoom => "no control is left for it",
        })
    }
}

impl Fit {
    pub(crate) fn new(
        fitter: &Fitter,
        placements: Vec<Placement>,
        menu: Option<Binding>,
        cost: i64,
    ) -> Fit {
        let hardware = fitter.hardware.clone();
        let (profile, stranded) = Default::default();
        let mut fit = Fit { placements, menu, profile, cost, hardware, stranded };
        let required = fitter.map.required_actions();
        let roomless = fit.overflow().chain(fit.unplaced());
        fit.stranded = roomless.filter(|id| required.contains(id)).collect();
        for class in fitter.hardware.classes() {
            for (id, action) in fitter.map.actions().filter(|(_, action)| !action.is_retired()) {
                let mut bindings = fit.bindings(id).to_vec();
                bindings.retain(|binding| binding.class() == class);
                // No profile may unbind a required action, so its defaults stay.
                let bound = action.bindings_on(class).next().is_some();
                if bindings.is_empty() && bound && required.contains(&id) {
                    fit.stranded.extend((!is_out_of_the_way(fitter, id, class)).then_some(id));
                    continue;
                }
                if action.combo.is_none() || bound || !bindings.is_empty() {
                    fit.profile.bind(fitter.map.name(id), class, bindings);
                }
            }
        }
        fit
    }

    /// The `required` actions for which the device has no room. If there are any the game does not
    /// fit, and this layout only shows how near it came.
    pub fn stranded(&self) -> impl Iterator<Item = ActionId> {
        self.stranded.iter().copied()
    }

    /// Whether the game fits the device.
    ///
    /// # Errors
    /// If any action is [`stranded`](Fit::stranded). The message names them.
    pub fn verdict(&self, map: &Map) -> Result<()> {
        let names = Vec::from_iter(self.stranded().map(|id| format!("`{}`", map.name(id))));
        if names.is_empty() {
            return Ok(());
        }
        let (device, names) = (self.hardware.name(), names.join(", "));
        Err(Error::new(format!(
            "the game does not fit `{device}`, which has no room for the required {names}"
        )))
    }

    /// The layout as an ordinary profile. If the game fits, it leaves no default that could clash.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The device that it is for.
    pub fn hardware(&self) -> &Hardware {
        &self.hardware
    }

    /// Where each action went, in the map's order. A combo is here only if it has a binding too.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// An action's bindings: none if it is in the menu or unplaced.
    pub fn bindings(&self, action: impl Into<ActionId>) -> &[Binding] {
        let found = self.placements.binary_search_by_key(&action.into(), |p| p.action);
        match found.map(|at| &self.placements[at].place) {
            Ok(Place::Bound(bindings)) => bindings,
            _ => &[],
        }
    }

    /// The buttons that are in the pop-up menu.
    pub fn overflow(&self) -> impl Iterator<Item = ActionId> {
        self.placements.iter().filter(|p| p.place == Place::Menu).map(|p| p.action)
    }

    /// The axes, vectors and motions that the device has no room for.
    pub fn unplaced(&self) -> impl Iterator<Item = ActionId> {
        self.placements.iter().filter(|p| p.place == Place::Unplaced).map(|p| p.action)
    }

    /// What opens the pop-up menu, unless that is empty.
    pub fn menu(&self) -> Option<&Binding> {
        self.menu.as_ref()
    }

    /// The cost that fitting minimised. It compares only fits of one game and one player.
    pub fn cost(&self) -> u64 {
        self.cost.unsigned_abs()
    }

    /// The profile as a file, with a comment that gives the reason for each entry.
    pub fn to_toml(&self, map: &Map) -> String {
        let plain = |text: &str| text.replace(char::is_control, " ");
        let mut text = format!("# Fitted to: {}\n", plain(self.hardware.name()));
        if let Some(menu) = &self.menu {
            text += &format!("# Opens the pop-up menu: {menu}\n");
        }
        text += "format = 1\n";
        let mut actions = Vec::from_iter(map.actions());
        actions.sort_by_key(|&(id, _)| map.context_of(id));
        for class in self.hardware.classes() {
            let (table, mut last) = (if class == Class::Pad { "pad" } else { "keyboard" }, None);
            for &(id, action) in &actions {
                let entry = self.profile.get(map.name(id), class);
                if entry.is_none() && action.bindings_on(class).next().is_none() {
                    continue;
                }
                let context = map.context_of(id);
                if last.replace(context) != Some(context) {
                    text += &format!("\n[{table}.{}]\n", map[context].name);
                }
                let found = self.placements.binary_search_by_key(&id, |p| p.action);
                let note = match found.map(|at| &self.placements[at]) {
                    Ok(Placement { place: Place::Menu, reason, .. }) => {
                        format!("in the menu: {reason}")
                    }
                    Ok(Placement { place: Place::Unplaced, reason, .. }) => {
                        format!("unplaced: {reason}")
                    }
                    Ok(Placement { reason, .. }) => reason.to_string(),
                    Err(_) => "reached by its combo".into(),
                };
                let Some(bindings) = entry else {
                    text += &format!(
                        "# {} is required, so it keeps its default; {note}\n",
                        action.name
                    );
                    continue;
                };
                let list = toml_edit::Array::from_iter(bindings.iter().map(Binding::to_string));
                text += &format!("{:<47} # {note}\n", format!("{} = {list}", action.name));
            }
        }
        text
    }
}

/// Whether an action has only its defaults on this class, and the device has no part of them.
fn is_out_of_the_way(fitter: &Fitter, id: ActionId, class: Class) -> bool {
    let Fitter { map, hardware, layout, player, previous } = fitter;
    let by_role = |profile: &Profile| {
        map[id].role.clone().is_some_and(|role| profile.get(Target::Role(role), class).is_some())
    };
    let mut controls = map[id].bindings_on(class).flat_map(|binding| binding.source.controls());
    player.get(map.name(id), class).is_none()
        && !by_role(player)
        && !by_role(previous)
        && controls.all(|control| !hardware.has(layout.resolve(control)))
}
