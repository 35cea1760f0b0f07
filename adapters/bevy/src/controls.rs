//! The component that makes an entity a player.

use crate::{DefaultMap, Devices, Lobby, frame::Players};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use keyloom::map::Analog;
use keyloom::script::Replay;
use keyloom::{
    ActionEvent, Button, ButtonState, Device, Event, Map, Mapper, Profiles, Reader, Time,
};
use std::mem;
use std::ops::{Deref, DerefMut};

/// One player's input. The default hears every device.
///
/// Like Bevy's `Time`, it answers for the schedule that asks: the frame in `Update`, and the tick
/// in `FixedUpdate`. Each of the two sees every press and all motion exactly once.
///
/// It dereferences to the player's [`Mapper`], for contexts, typing, rumble, prompts and recording.
/// That has no actions until the component is on an entity.
#[derive(Component, Debug)]
#[component(on_insert = start)]
pub struct Controls {
    pub(crate) mapper: Mapper,
    pub(crate) source: Source,
    profiles: Profiles,
    tick: Reader,
    in_tick: bool,
    /// Of the [`DefaultMap`] that it has; 0 for none yet.
    revision: u32,
}

/// Where a player's input comes from.
#[derive(Debug)]
pub(crate) enum Source {
    EveryDevice,
    Seat(usize),
    /// With the time at which it began. Its mapper is the player's, and is lent back for each step.
    Replay(Box<Replay>, Time),
}

impl Default for Controls {
    fn default() -> Controls {
        Controls {
            mapper: Mapper::new(Map::new()),
            source: Source::EveryDevice,
            profiles: Profiles::new(Map::new()),
            tick: Reader::default(),
            in_tick: false,
            revision: 0,
        }
    }
}

impl Controls {
    /// A player who hears only the devices of this seat of the [`Lobby`], from 0.
    ///
    /// A seat feeds one entity at a time.
    pub fn at_seat(seat: usize) -> Controls {
        Controls { source: Source::Seat(seat), ..Controls::default() }
    }

    /// A player who hears no device, and does what a recording says from the moment of spawning.
    ///
    /// Make the replay with a copy of the [`DefaultMap`], so that the game's handles fit it.
    pub fn replaying(mut replay: Replay) -> Controls {
        let mapper = replay.mapper_mut().clone();
        let source = Source::Replay(Box::new(replay), Time::ZERO);
        Controls { mapper, source, ..Controls::default() }
    }

    /// Whether this is a replay that has lines left to play.
    pub fn is_replaying(&self) -> bool {
        matches!(&self.source, Source::Replay(replay, _) if !replay.is_finished())
    }

    /// With the player's own bindings. The [`DefaultMap`] replaces the profiles' defaults.
    #[must_use]
    pub fn with_profiles(mut self, profiles: Profiles) -> Controls {
        self.edit_profiles(|own| *own = profiles);
        self
    }

    /// The player's seat, if they have one.
    pub fn seat(&self) -> Option<usize> {
        if let Source::Seat(seat) = self.source { Some(seat) } else { None }
    }

    /// What this frame or tick sees, to pass to code that knows nothing of Bevy.
    #[inline]
    pub fn current(&self) -> &Reader {
        if self.in_tick { &self.tick } else { self.mapper.frame() }
    }

    /// Whether the button is down.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.current().pressed(button)
    }

    /// Whether the button started in this frame or tick, even if it is up again.
    #[inline]
    pub fn just_pressed(&self, button: Button) -> bool {
        self.current().just_pressed(button)
    }

    /// Whether the player let go of the button in this frame or tick. A cancel is not that.
    #[inline]
    pub fn just_released(&self, button: Button) -> bool {
        self.current().just_released(button)
    }

    /// All that this frame or tick knows about the button.
    pub fn button(&self, button: Button) -> ButtonState {
        self.current().button(button)
    }

    /// An axis's `f32`, a vector's `Vec2`, or how far a motion went in this frame or tick.
    #[inline]
    pub fn value<A: Analog<Value: ToBevy>>(&self, action: A) -> <A::Value as ToBevy>::Bevy {
        self.current().value(action).to_bevy()
    }

    /// The player's own bindings.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// Changes, saves or reloads the player's profiles, and applies them. Warnings are logged.
    ///
    /// Rebind here, not with [`Mapper::bind`], for the change to outlast a reload of the map.
    pub fn edit_profiles<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> T) -> T {
        // The edit may put in other profiles altogether, with defaults of their own.
        let defaults = self.profiles.defaults().clone();
        let outcome = edit(&mut self.profiles);
        if self.revision != 0 {
            self.adopt(defaults);
        }
        outcome
    }

    /// The mapper and the profiles at once, as a rebinding screen needs them.
    pub fn parts_mut(&mut self) -> (&mut Mapper, &mut Profiles) {
        (&mut self.mapper, &mut self.profiles)
    }

    /// The mapper, unless it is a replay's, whose clock and pads are not the game's.
    #[inline]
    pub(crate) fn live(&self) -> Option<&Mapper> {
        (!matches!(self.source, Source::Replay(..))).then_some(&self.mapper)
    }

    pub(crate) fn pull(&mut self, now: Time) -> Option<ActionEvent> {
        self.step(now, Mapper::next_event, Replay::next_event)
    }

    #[inline]
    pub(crate) fn end_frame(&mut self, now: Time) {
        self.step(now, Mapper::update, Replay::update);
    }

    fn step<T>(
        &mut self,
        now: Time,
        live: impl FnOnce(&mut Mapper, Time) -> T,
        recorded: impl FnOnce(&mut Replay, Time) -> T,
    ) -> T {
        let Source::Replay(replay, began) = &mut self.source else {
            return live(&mut self.mapper, now);
        };
        mem::swap(replay.mapper_mut(), &mut self.mapper);
        let outcome = recorded(replay, now - *began);
        mem::swap(replay.mapper_mut(), &mut self.mapper);
        outcome
    }

    #[inline]
    pub(crate) fn follow(&mut self, defaults: &DefaultMap) {
        if self.revision != defaults.revision {
            self.revision = defaults.revision;
            self.adopt(Map::clone(defaults));
        }
    }

    fn adopt(&mut self, map: Map) {
        match self.profiles.set_defaults(map).and_then(|()| self.profiles.apply(&mut self.mapper)) {
            Ok(warnings) => warnings.iter().for_each(|warning| log::warn!("{warning}")),
            Err(error) => log::error!("{error}"),
        }
    }
}

impl Deref for Controls {
    type Target = Mapper;

    fn deref(&self) -> &Mapper {
        &self.mapper
    }
}

impl DerefMut for Controls {
    fn deref_mut(&mut self) -> &mut Mapper {
        &mut self.mapper
    }
}

/// A value of Keyloom's as Bevy has it.
pub trait ToBevy {
    /// `f32` or Bevy's `Vec2`.
    type Bevy;

    /// Converts it.
    fn to_bevy(self) -> Self::Bevy;
}

impl ToBevy for f32 {
    type Bevy = f32;

    #[inline]
    fn to_bevy(self) -> f32 {
        self
    }
}

impl ToBevy for keyloom::Vec2 {
    type Bevy = bevy_math::Vec2;

    #[inline]
    fn to_bevy(self) -> bevy_math::Vec2 {
        bevy_math::Vec2::new(self.x, self.y)
    }
}

/// Gives a new player the map, and the devices as they are now: a stick or W that is already held
/// moves them at once, and a held button fires nothing.
fn start(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(controls @ Controls { revision: 0, .. }) = world.get(entity) else { return };
    let seat = controls.seat();
    let (Some(devices), Some(defaults)) =
        (world.get_resource::<Devices>(), world.get_resource::<DefaultMap>())
    else {
        return log::error!("`Controls` was spawned in an app that has no `KeyloomPlugin`");
    };
    let (mut mapper, map) = (devices.mapper(), Map::clone(defaults));
    let revision = defaults.revision;
    if let Some(seat) = seat {
        let lobby = world.get_resource::<Lobby>();
        keep_only(&mut mapper, lobby.map_or(&[], |lobby| lobby.devices(seat)));
        mapper.update(mapper.now());
        // The press that joined must not reach an action with `resume`.
        mapper.withhold_held();
    }
    // This fixes the ids, since the profiles may have come with defaults in another order.
    mapper.set_map(map.clone()).expect("a mapper with no actions takes any map");
    let Some(mut controls) = world.get_mut::<Controls>(entity) else { return };
    match &mut controls.source {
        Source::Replay(_, began) => *began = mapper.now(),
        _ => controls.mapper = mapper,
    }
    controls.revision = revision;
    controls.adopt(map);
    controls.tick = controls.mapper.reader();
}

/// Unplugs every other device from a mapper.
pub(crate) fn keep_only(mapper: &mut Mapper, kept: &[Device]) {
    let pads = mapper.pads().iter().map(|&(pad, _)| pad);
    let others: Vec<_> = pads.chain([Device::KEYBOARD]).filter(|d| !kept.contains(d)).collect();
    others.into_iter().for_each(|device| mapper.push(mapper.now(), Event::unplug(device)));
}

/// A system that begins a tick, or ends the frame's ticks.
pub(crate) fn ticking(on: bool) -> impl FnMut(Players) {
    move |players| {
        for player in players {
            let Controls { mapper, tick, in_tick, .. } = player.into_inner();
            if on {
                tick.update(mapper);
            }
            *in_tick = on;
        }
    }
}
