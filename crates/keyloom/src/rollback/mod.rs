//! For netcode: one player's input for one tick, small enough to send, and its reader.

mod packer;
mod reader;

pub use packer::FramePacker;
pub use reader::FrameReader;

use crate::combo::Combos;
use crate::map::{Kind, Options};
use crate::{ActionId, ContextId, Error, Map, Result, Vec2};
use alloc::{format, vec::Vec};
use core::array;

/// One player's input for one tick, in 16 bytes.
///
/// It counts each button's edges, and does not flag them. So a tap shorter than a tick is kept, and
/// a frame that is repeated means that nothing changed, which is the best prediction there is.
/// The default is the frame of a player who has done nothing yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// Four bits a button: its presses and releases so far, modulo 16. Odd is down.
    edges: [u8; 8],
    /// A bit a button: it is up because it was cancelled.
    cancelled: [u8; 2],
    /// From −127 to 127.
    axes: [i8; Frame::AXES],
    /// For each vector, the last direction that came and went within a tick: its sector, or 8 for
    /// neutral, under four bits that count such directions.
    detours: [u8; Frame::AXES / 2],
}

impl Frame {
    /// The most buttons that it holds. Combos need none.
    pub const BUTTONS: usize = 16;
    /// The most axes that it holds. A vector needs two.
    pub const AXES: usize = 4;

    /// The frame as bytes, which are the same on every platform.
    pub fn to_bytes(self) -> [u8; 16] {
        let mut bytes = [0; 16];
        let axes = self.axes.map(i8::cast_unsigned);
        let all = [&self.edges[..], &self.cancelled, &axes, &self.detours].into_iter().flatten();
        bytes.iter_mut().zip(all).for_each(|(to, from)| *to = *from);
        bytes
    }

    /// The frame that these bytes stand for. Any bytes are one, so a peer can send nothing harmful.
    pub fn from_bytes(bytes: [u8; 16]) -> Frame {
        Frame {
            edges: array::from_fn(|n| bytes[n]),
            cancelled: [bytes[8], bytes[9]],
            axes: array::from_fn(|n| bytes[10 + n].cast_signed()),
            detours: [bytes[14], bytes[15]],
        }
    }

    #[inline]
    fn edges(&self, button: usize) -> u8 {
        self.edges[button / 2] >> (button % 2 * 4) & 15
    }

    fn is_cancelled(&self, button: usize) -> bool {
        self.cancelled[button / 8] >> (button % 8) & 1 == 1
    }

    #[inline]
    fn value(&self, lane: Lane) -> Vec2 {
        let axis = |n: u8| (f32::from(self.axes[usize::from(n)]) / 127.0).max(-1.0);
        Vec2::new(axis(lane.axis), if lane.is_vector { axis(lane.axis + 1) } else { 0.0 })
    }

    #[inline]
    fn set_value(&mut self, lane: Lane, value: Vec2) {
        let coarse = |v: f32| (v.clamp(-1.0, 1.0) * 127.0 + 0.5f32.copysign(v)) as i8;
        self.axes[usize::from(lane.axis)] = coarse(value.x);
        if lane.is_vector {
            self.axes[usize::from(lane.axis) + 1] = coarse(value.y);
        }
    }
}

/// Where an axis or vector is in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Lane {
    action: ActionId,
    axis: u8,
    is_vector: bool,
}

impl Lane {
    /// Which vector it is. No two begin in one half of the axes.
    fn stick(self) -> usize {
        usize::from(self.axis / 2)
    }
}

/// How one context's actions go into [`Frame`]s, and its combos. It never changes.
///
/// Every peer must build it from the same map: the game's own, with no profile applied. Players'
/// bindings and options take effect before a frame is packed, so those may differ freely.
///
/// ```
/// use keyloom::rollback::{FrameFormat, FramePacker, FrameReader};
/// use keyloom::{Event, Key, Time};
///
/// keyloom::actions! { struct Fight {
///     punch: Button = ["J"],
///     flurry: Button (combo = "punch, punch"),
/// }}
/// let (mut input, fight) = Fight::mapper();
/// let format = FrameFormat::new(input.map(), fight)?;
/// let mut packer = FramePacker::new(&format, &input);
/// let mut player: FrameReader = FrameReader::new(&format)?;
///
/// // Two taps within one tick.
/// for event in [Event::down(Key::J), Event::up(Key::J)].repeat(2) {
///     input.push(Time::ZERO, event);
/// }
/// input.update(Time::ZERO);
/// let frame = packer.pack(&input);
///
/// player.advance(&format, frame, Time::from_millis(16));
/// assert!(player.just_pressed(fight.flurry));
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FrameFormat {
    buttons: Vec<ActionId>,
    lanes: Vec<Lane>,
    combos: Combos,
}

impl FrameFormat {
    /// The format for every action of `context`.
    ///
    /// # Errors
    /// If the context has more buttons or axes than a frame holds, a motion, or a combo with
    /// bindings, a `cooldown`, `toggle` or `turbo` of its own.
    pub fn new(map: &Map, context: impl Into<ContextId>) -> Result<FrameFormat> {
        let context = context.into();
        let (mut buttons, mut lanes, mut axes) = (Vec::new(), Vec::new(), 0);
        for (id, action) in map.actions().filter(|&(id, _)| map.context_of(id) == context) {
            let Options { toggle, cooldown, turbo, .. } = action.options;
            let cause = match action.kind {
                Kind::Motion => "is a motion: send the angle that it leads to beside the frame",
                Kind::Button if action.combo.is_none() => {
                    buttons.push(id);
                    if buttons.len() <= Frame::BUTTONS { continue } else { "is a 17th button" }
                }
                Kind::Button if toggle || cooldown.or(turbo).is_some() => {
                    "is a combo with a `cooldown`, `toggle` or `turbo`: keep that in the simulation"
                }
                Kind::Button if action.bindings.is_empty() => continue,
                Kind::Button => "is a combo with bindings: give those to a button of their own",
                kind => {
                    let is_vector = kind == Kind::Vector;
                    lanes.push(Lane { action: id, axis: axes, is_vector });
                    axes += 1 + u8::from(is_vector);
                    if usize::from(axes) <= Frame::AXES { continue } else { "needs a fifth axis" }
                }
            };
            return Err(Error::new(format!(
                "a frame cannot hold `{}`, which {cause}",
                map.name(id)
            )));
        }
        let combos = Combos::of(map).remove(&context).unwrap_or_default();
        Ok(FrameFormat { buttons, lanes, combos })
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/rollback.md")]
struct Manual;
