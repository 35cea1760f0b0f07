//! Every place on a device that an action could be put, and how comfortable each is.

use super::needs::{Manner, Need};
use super::words::Line;
use crate::hardware::{Hardware, Part};
use keyloom::binding::{Source, Trigger};
use keyloom::map::Kind;
use keyloom::{Binding, Control, Dir, PadButton, Plane};
use std::collections::BTreeSet;

/// One, two or four controls, pressed in one way.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    /// A pair is negative then positive, and four are up, left, down and right.
    pub controls: Vec<Control>,
    pub shift: Option<Control>,
    pub trigger: Trigger,
    /// For one direction of something that steers.
    dir: Option<Dir>,
    /// For two.
    line: Option<Line>,
    /// The effort of pressing it, and of steering with it.
    effort: i64,
    steering: i64,
    pub roles: Vec<String>,
    pub system: bool,
    /// The finger that moves the player has to leave the stick for it.
    stops_moving: bool,
}

/// Devices with at most this many buttons offer any two of them as a pair.
const FEW: usize = 12;

/// The spots of a device, under each of the `shifts` and under none. Those on a `wanted` button cost a little more.
pub(super) fn on(
    hardware: &Hardware,
    shifts: &[(Control, i64)],
    wanted: &BTreeSet<Control>,
) -> Vec<Spot> {
    let finger = |control| hardware.part_of(control).and_then(|part| part.finger.as_ref());
    let mut spots = Vec::new();
    for (mut spot, apart) in plain(hardware) {
        spot.effort += 5 * i64::from(spot.controls.iter().any(|control| wanted.contains(control)));
        let planes = || spot.controls.iter().filter_map(|control| control.plane());
        let switches = planes().all(|plane| !plane.is_stick() && !plane.is_relative());
        if switches && !apart && spot.controls.len() < 4 {
            let triggers = [Trigger::Tap(None), Trigger::Hold(None)];
            spots.extend(triggers.map(|trigger| Spot { trigger, ..spot.clone() }));
        }
        for &(shift, extra) in shifts.iter().filter(|_| !apart) {
            let reachable = |&control: &Control| {
                control != shift
                    && !matches!(control, Control::Key(key) if key.modifier().is_some())
                    && !matches!(control, Control::Modifier(_))
                    && (finger(shift).is_none() || finger(shift) != finger(control))
            };
            if spot.controls.iter().all(reachable) {
                let (effort, steering) = (spot.effort + extra, spot.steering + extra);
                spots.push(Spot { shift: Some(shift), effort, steering, ..spot.clone() });
            }
        }
        spots.push(spot);
    }
    // Of spots that cost the same, the plainest comes first.
    spots.sort_by_key(|spot| (spot.trigger, spot.shift));
    spots
}

/// The plain spots, and whether each is a pair of buttons that are far apart.
fn plain(hardware: &Hardware) -> Vec<(Spot, bool)> {
    let steering = hardware.steering();
    let main = steering.iter().filter(|part| !part.is_makeshift()).min_by_key(|part| part.effort);
    let button = |control: Control| {
        let part = hardware.part_of(control);
        let own = part.filter(|part| part.source == Source::One(control));
        let within = steering.iter().filter(|part| !part.is_makeshift()).find_map(|part| {
            let at = part.source.directions(Kind::Vector).iter().position(|&c| c == Some(control));
            Some((Dir::ALL[at?], part.effort))
        });
        let effort = match (own, control.plane()) {
            (_, Some(plane)) if plane.is_stick() => 24,
            (Some(own), _) => own.effort,
            (None, _) => 4 + part.map_or(0, |part| part.effort),
        };
        let finger = part.and_then(|part| part.finger.as_ref());
        Spot {
            controls: vec![control],
            shift: None,
            trigger: Trigger::Press,
            dir: within.map(|(dir, _)| dir),
            line: None,
            effort,
            steering: within.map_or(Part::MAKESHIFT + effort, |(_, effort)| effort),
            roles: own.map(|own| own.roles.clone()).unwrap_or_default(),
            system: part.is_some_and(|part| part.system),
            stops_moving: main.is_some_and(|main| {
                // A thumb can click the stick that it is pushing.
                let clicks = matches!(
                    (main.source.plane(), control),
                    (Some(Plane::LeftStick), Control::Pad(PadButton::LeftThumb))
                        | (Some(Plane::RightStick), Control::Pad(PadButton::RightThumb))
                );
                main.source.controls().any(|own| own == control)
                    || finger.is_some() && finger == main.finger.as_ref() && !clicks
            }),
        }
    };
    let several = |controls: &[Control]| {
        let each: Vec<Spot> = controls.iter().copied().map(button).collect();
        let effort = each.iter().map(|spot| spot.effort).sum::<i64>() / each.len() as i64;
        Spot {
            controls: controls.into(),
            dir: None,
            effort,
            steering: Part::MAKESHIFT + effort,
            roles: each.iter().flat_map(|spot| spot.roles.clone()).collect(),
            system: each.iter().any(|spot| spot.system),
            ..each[0].clone()
        }
    };

    let mut controls = Vec::new();
    for control in hardware.parts.iter().flat_map(|part| part.source.controls()) {
        let drifts = matches!(control.plane(), Some(Plane::Mouse | Plane::Gyro));
        // Few wheels tilt.
        let tilts = matches!(control, Control::Half(Plane::Wheel, Dir::Left | Dir::Right));
        if !drifts && !tilts && !controls.contains(&control) {
            controls.push(control);
        }
    }
    let mut spots: Vec<_> = controls.iter().map(|&control| (button(control), false)).collect();
    for Part { source, effort, roles, .. } in &steering {
        let [up, left, down, right] = source.directions(Kind::Vector);
        let sets: [(&[_], _); 3] = [
            (&[up, left, down, right], None),
            (&[left, right], Some(Line::Across)),
            (&[down, up], Some(Line::Upright)),
        ];
        for (set, line) in sets {
            let Some(set) = set.iter().copied().collect::<Option<Vec<_>>>() else { continue };
            if source.plane() != Some(Plane::Wheel) || line != Some(Line::Across) {
                let (steering, roles) = (*effort, roles.clone());
                spots.push((Spot { line, steering, roles, ..several(&set) }, false));
            }
        }
    }
    spots.extend(hardware.neighbours().iter().map(|pair| (several(pair), false)));
    controls.retain(|control| control.plane().is_none());
    for (n, &second) in controls.iter().enumerate() {
        let reach = if controls.len() <= FEW { 0 } else { n.saturating_sub(1) };
        for &first in &controls[reach..n] {
            let known = |(spot, _): &(Spot, bool)| {
                spot.controls == [first, second] || spot.controls == [second, first]
            };
            if !spots.iter().any(known) {
                let spot = several(&[first, second]);
                let (effort, steering) = (spot.effort + 8, spot.steering + 8);
                spots.push((Spot { effort, steering, ..spot }, true));
            }
        }
    }
    spots
}

/// What a tap costs an action, which then starts late and cannot be kept down.
pub(super) fn tap_rate(manner: &Manner) -> Option<i64> {
    let held = match manner.held {
        _ if manner.kind != Kind::Button || manner.steers => return None,
        Need::Stated => return None,
        Need::Likely => 70,
        _ => 0,
    };
    Some(held.max([6, 10, 70, 330][manner.quick as usize]))
}

fn hold_rate(manner: &Manner) -> Option<i64> {
    let waits = manner.kind == Kind::Button && !manner.steers && manner.quick < Need::Likely;
    waits.then_some([40, 42, 60, 250][manner.held as usize])
}

impl Spot {
    /// What this spot costs for each unit of an action's weight, unless the action cannot use it.
    pub(super) fn rate(&self, manner: &Manner) -> Option<i64> {
        if self.controls.len() != manner.width {
            return None;
        }
        let plane = self.controls[0].plane();
        let press = match self.trigger {
            Trigger::Tap(_) => tap_rate(manner)?,
            Trigger::Hold(_) => hold_rate(manner)?,
            _ => 0,
        };
        let shift = match self.shift {
            None => 0,
            // The game must not see the press that opens the menu, and a plain binding would.
            Some(_) if manner.is("popup") => return None,
            Some(_) if plane == Some(Plane::Mouse) => 20,
            Some(_) if manner.is("move") => 400,
            Some(_) if manner.is("navigate") => 100,
            Some(_) if manner.quick == Need::Stated => 300,
            // A hand that keeps one button down can keep two.
            Some(_) if manner.held == Need::Stated && manner.quick < Need::Likely => 30,
            // Such as fire, which would keep the shift down for most of the game.
            Some(_) if manner.held == Need::Stated => 140,
            Some(_) => [20, 20, 45, 45][manner.quick.max(manner.held) as usize],
        };
        let odd = match plane {
            Some(Plane::Gyro) if manner.kind != Kind::Motion => return None,
            Some(Plane::Mouse) if !manner.steers => return None,
            Some(Plane::Wheel) if manner.kind == Kind::Motion => {
                200 * i64::from(manner.steers && !manner.is("scroll"))
            }
            Some(Plane::Wheel) if manner.kind != Kind::Button || manner.width == 4 => return None,
            Some(Plane::Wheel) if manner.held == Need::Stated || manner.is("popup") => 300,
            Some(Plane::Wheel) if manner.held == Need::Likely => 80,
            _ => 0,
        };
        Some(press + shift + odd + self.reach(manner)? + self.custom(manner))
    }

    /// The effort, and the cost of pointing the wrong way.
    fn reach(&self, manner: &Manner) -> Option<i64> {
        let upright = |line| line != Line::Across;
        let turned = manner.line.zip(self.line).is_some_and(|(wanted, line)| {
            wanted != Line::Amount && upright(wanted) != upright(line)
        });
        Some(match (manner.dir, self.dir) {
            (Some(wanted), Some(dir)) if wanted != dir => return None,
            // Only moving is worth four buttons.
            _ if manner.kind != Kind::Button
                && manner.width == 4
                && self.steering >= Part::MAKESHIFT
                && !manner.is("move") =>
            {
                400 + self.steering
            }
            _ if manner.steers => self.steering + 60 * i64::from(turned),
            _ if manner.kind != Kind::Button => self.effort.min(self.steering + 4),
            _ => self.effort + 6 * i64::from(turned),
        })
    }

    /// The cost of going against what players expect of the control.
    fn custom(&self, manner: &Manner) -> i64 {
        let urgent = manner.quick >= Need::Likely;
        let class = match (self.system, manner.system) {
            (true, false) if manner.steers => 30,
            (true, false) => 4 + 4 * i64::from(urgent),
            (false, true) => 4,
            _ => 0,
        };
        // A shifted control has no custom.
        let suits = self.shift.is_none() && self.suits(manner);
        let role = if suits { 0 } else { 1 + 3 * i64::from(!manner.roles.is_empty()) };
        let stop = if self.stops_moving && !manner.steers {
            [0, 0, 25, 70][manner.quick as usize]
        } else {
            0
        };
        class + role + stop
    }

    pub fn suits(&self, manner: &Manner) -> bool {
        self.roles.iter().any(|role| manner.is(role))
    }

    /// The binding that reads `source`, which is all or part of this spot.
    pub fn binding(&self, source: Source) -> Binding {
        let mut binding = Binding::from(source);
        binding.modifiers.extend(self.shift);
        binding.trigger = self.trigger;
        binding
    }

    /// All of its controls as one source.
    pub fn source(&self) -> Source {
        match self.controls[..] {
            [up, left, down, right] => Source::Quad([up, left, down, right].map(Some)),
            [negative, positive] => Source::Pair([Some(negative), Some(positive)]),
            _ => Source::One(self.controls[0]),
        }
    }
}
