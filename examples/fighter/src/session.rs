//! The game under ggrs, which asks for it to be saved, restored and advanced.

use crate::Result;
use crate::game::{Rules, World};
use ggrs::{
    GgrsEvent, GgrsRequest, InputStatus, Message, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use keyloom::rollback::Frame;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

/// How many ticks a peer may run ahead of the other's input.
pub const PREDICTION: usize = 8;

#[derive(Debug)]
pub struct Config;

impl ggrs::Config for Config {
    type Input = Frame;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = World;
    type Address = SocketAddr;
}

pub struct Game {
    pub rules: Rules,
    pub world: World,
    pub rollbacks: u32,
}

impl Game {
    pub fn new() -> Result<Game> {
        let rules = Rules::new()?;
        Ok(Game { world: World::new(&rules)?, rules, rollbacks: 0 })
    }

    pub fn obey(&mut self, request: GgrsRequest<Config>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.world), Some(self.world.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.world = cell.load().expect("ggrs loads only what it has saved");
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let frames = [0, 1].map(|player| match inputs[player] {
                    // The blank frame that ggrs gives here would read as a burst of taps.
                    (_, InputStatus::Disconnected) => self.world.fighters[player].input.frame(),
                    (frame, _) => frame,
                });
                self.world.advance(&self.rules, frames);
            }
        }
    }
}

/// This machine's end of a match.
pub struct Peer {
    pub session: P2PSession<Config>,
    pub player: usize,
    /// The last tick for which ggrs was given a frame, and that frame.
    given: Option<(i32, Frame)>,
    /// Ticks to sit out, so that a slower peer catches up.
    rest: u32,
}

impl Peer {
    pub fn new(player: usize, socket: UdpSocket, other: SocketAddr) -> Result<Peer> {
        socket.set_nonblocking(true)?;
        let session = SessionBuilder::new()
            .with_max_prediction_window(PREDICTION)
            .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: 30 })
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(Socket(socket))?;
        Ok(Peer { session, player, given: None, rest: 0 })
    }

    /// What the game must do for one tick. It may not advance, if the other peer is behind.
    pub fn tick(&mut self, frame: impl FnOnce() -> Frame) -> Result<Vec<GgrsRequest<Config>>> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.rest = skip_frames,
                GgrsEvent::Disconnected { addr } => return Err(format!("{addr} has left").into()),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the peers disagree about tick {frame}").into());
                }
                _ => {}
            }
        }
        if self.rest > 0 || self.session.current_state() != SessionState::Running {
            self.rest = self.rest.saturating_sub(1);
            return Ok(Vec::new());
        }
        // While it waits, ggrs keeps the first frame that it was given for a tick.
        let tick = self.session.current_frame();
        let given = self.given.filter(|given| given.0 == tick).unwrap_or_else(|| (tick, frame()));
        self.given = Some(given);
        self.session.add_local_input(self.player, given.1)?;
        Ok(self.session.advance_frame()?)
    }
}

/// ggrs's own socket always listens on every interface. This one listens where it was bound.
struct Socket(UdpSocket);

impl ggrs::NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        // ggrs sends again what is lost.
        let _ = postcard::to_vec(message).map(|bytes| self.0.send_to(&bytes, to));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, from)) = self.0.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}
