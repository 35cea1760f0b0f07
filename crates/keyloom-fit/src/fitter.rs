//! Asking for a fit, and turning the cheapest layout into bindings.

use crate::problem::{Item, Line, Origin, Problem, Spot, Tie, one_line};
use crate::solve::{Board, solve};
use crate::{Fit, Hardware, Place, Placement, Reason};
use keyloom::binding::{Source, Trigger};
use keyloom::map::{Action, Kind};
use keyloom::profile::Profile;
use keyloom::{Binding, Layout, Map, Plane};

/// Fits a game to a device, with nothing to keep but the game's defaults.
///
/// ```
/// use keyloom::{Button, Map};
/// use keyloom_fit::{Hardware, fit};
///
/// let mut map = Map::new();
/// let jump: Button = map.add("game.jump", ["Space"])?;
/// let fit = fit(&map, &Hardware::builtin("four-button")?);
/// assert_eq!(fit.bindings(jump), ["Pad.South".parse()?]);
/// # Ok::<(), keyloom::Error>(())
/// ```
pub fn fit(map: &Map, hardware: &Hardware) -> Fit {
    Fitter::new(map, hardware).run()
}

/// A fit that keeps a player's bindings, or follows an earlier one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fitter<'a> {
    pub(crate) map: &'a Map,
    pub(crate) hardware: &'a Hardware,
    pub(crate) layout: Layout,
    pub(crate) player: Profile,
    pub(crate) previous: Profile,
}

impl<'a> Fitter<'a> {
    /// Starts from a game's defaults, with no profile applied.
    pub fn new(map: &'a Map, hardware: &'a Hardware) -> Fitter<'a> {
        let (player, previous) = Default::default();
        Fitter { map, hardware, layout: Layout::default(), player, previous }
    }

    /// Adds one of the player's profiles; later ones win. Its bindings for actions are kept, and
    /// those for roles are followed, wherever the device has their controls.
    pub fn player(mut self, profile: &Profile) -> Fitter<'a> {
        self.player.merge(profile);
        self
    }

    /// Gives the profile of an earlier fit, from which as few actions as possible then move.
    pub fn previous(mut self, profile: &Profile) -> Fitter<'a> {
        self.previous = profile.clone();
        self
    }

    /// Says which keys `'z'` and its like are, and which button `Pad.Confirm` is.
    pub fn layout(mut self, layout: &Layout) -> Fitter<'a> {
        self.layout = layout.clone();
        self
    }

    /// Fits the game. The same question always gets the same answer.
    pub fn run(&self) -> Fit {
        let problem = Problem::new(self);
        self.read(solve(&problem))
    }

    pub(crate) fn read(&self, mut board: Board) -> Fit {
        let Board { problem, scheme, cost, .. } = board;
        let spot_of = |board: &Board, n: usize| match board.chosen[n]?.origin {
            Origin::Spot(spot) => Some(&problem.spots[spot]),
            _ => None,
        };
        let mut placements = Vec::new();
        for (n, item) in problem.items.iter().enumerate() {
            let (mut bindings, reason) = match board.chosen[n].map(|choice| choice.origin) {
                Some(Origin::Wish(wish)) => {
                    (item.wishes[wish].bindings.clone(), item.wishes[wish].reason)
                }
                Some(Origin::Spot(spot)) => {
                    let spot = &problem.spots[spot];
                    (self.bindings(item, spot), reason(&board, n, spot))
                }
                _ => (vec![Vec::new(); item.members.len()], Reason::NoRoom),
            };
            // The game's other defaults stay too, wherever nothing else needs their controls.
            let others = item.wishes.iter().filter(|wish| wish.whole && wish.reason == reason);
            for wish in others.filter(|_| reason == Reason::Default) {
                if board.is_free(n, wish.choice) {
                    board.block(n, wish.choice, 1);
                    bindings
                        .iter_mut()
                        .zip(&wish.bindings)
                        .for_each(|(all, w)| all.extend(w.clone()));
                }
            }
            for (&action, bindings) in item.members.iter().zip(bindings) {
                let place = match bindings.is_empty() {
                    false => Place::Bound(bindings),
                    true if self.map[action].combo.is_some() || self.map[action].is_retired() => {
                        continue;
                    }
                    true if item.listed && scheme.menu => Place::Menu,
                    true => Place::Unplaced,
                };
                let unbound = item.wishes.is_empty() && item.regret > 0 && reason == Reason::NoRoom;
                let reason = if unbound { Reason::Unbound } else { reason };
                placements.push(Placement { action, place, reason });
            }
        }
        placements.sort_by_key(|placement| placement.action);

        let listed = placements.iter().any(|placement| placement.place == Place::Menu);
        let opener = spot_of(&board, problem.opener()).filter(|_| listed);
        let menu = opener.map(|spot| spot.binding(spot.source()));
        Fit::new(self, placements, menu, cost)
    }

    /// The bindings of an item's members on a spot.
    fn bindings(&self, item: &Item, spot: &Spot) -> Vec<Vec<Binding>> {
        match item.members[..] {
            [only] => {
                let action = &self.map[only];
                let source = match spot.source() {
                    Source::Pair([down, up]) if action.kind != Kind::Axis => match one_line(action)
                    {
                        Some(Line::Upright) => Source::Quad([up, None, down, None]),
                        _ => Source::Quad([None, down, None, up]),
                    },
                    source => source,
                };
                vec![vec![scaled(spot.binding(source), action)]]
            }
            _ => spot.controls.iter().map(|&c| vec![spot.binding(c.into())]).collect(),
        }
    }
}

fn reason(board: &Board, n: usize, spot: &Spot) -> Reason {
    let (problem, item) = (board.problem, &board.problem.items[n]);
    let kept = |wanted: &[Tie]| {
        item.ties.iter().any(|&(other, tie)| {
            let both = board.chosen[n].zip(board.chosen[other]);
            wanted.contains(&tie) && both.is_some_and(|(a, b)| problem.strain(tie, a, b) == 0)
        })
    };
    match spot.trigger {
        Trigger::Hold(_) => Reason::Hold,
        Trigger::Tap(_) => Reason::Tap,
        _ if kept(&[Tie::Role]) => Reason::SameRole,
        _ if spot.shift.is_some() => Reason::Shifted,
        _ if item.manner.steers => Reason::Directions,
        _ if item.members.len() > 1 || kept(&[Tie::Before, Tie::After]) => Reason::Group,
        _ if spot.suits(&item.manner) => Reason::Role,
        _ if kept(&[Tie::Alike]) => Reason::SameRole,
        _ => Reason::Free,
    }
}

/// Gives an analog binding the speed and sense that the game chose for its own.
fn scaled(mut binding: Binding, action: &Action) -> Binding {
    // A second at full tilt is worth this many counts, notches or degrees.
    let pace = |binding: &Binding| match binding.source.controls().find_map(|c| c.plane()) {
        _ if action.kind != Kind::Motion => 1.0,
        Some(Plane::Mouse) => 1000.0,
        Some(Plane::Wheel) => 8.0,
        Some(Plane::Gyro) => 125.0,
        _ => 1.0,
    };
    let unlike =
        |model: &&Binding| (pace(model) != pace(&binding), model.class() != binding.class());
    let models = action.bindings.iter().filter(|model| model.flick.is_none());
    let (scale, from) = match models.min_by_key(unlike) {
        Some(model) => (model.scale, pace(model)),
        // A motion with no binding is taken to count as a mouse does.
        None if action.kind == Kind::Motion => (None, 1000.0),
        None => return binding,
    };
    let one = keyloom::Vec2::new(1.0, 1.0);
    let [x, y] = <[f32; 2]>::from(scale.unwrap_or(one))
        .map(|each| (each * from / pace(&binding)).clamp(-1e6, 1e6));
    binding.scale =
        Some(keyloom::Vec2::new(x, y)).filter(|&scale| scale != one && scale.length() > 0.0);
    binding
}
