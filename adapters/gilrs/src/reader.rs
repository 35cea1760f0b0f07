//! The thread that waits on gilrs.
//!
//! Reading as things happen, and not once a frame, does two jobs. Events get exact times on the
//! monotonic clock, where gilrs has only the wall clock. And on Linux gilrs takes just one arrival
//! or departure each time it wakes, so a pad plugged in with another during a long frame would
//! go unseen.

use crate::motors::Motors;
use crate::node::Node;
use crate::translate::Translator;
use crate::{Pad, Slot};
use gilrs::{EventType, GamepadId, Gilrs};
use keyloom::{Device, Event, Time};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::{io, thread, time::Duration};

/// With this many unread, the thread waits, and the system's own queue takes over.
const BACKLOG: usize = 8192;
/// How often the thread looks up when no pad stirs.
const IDLE: Duration = Duration::from_millis(250);

pub(crate) enum Message {
    Arrived(Slot),
    Left(Device),
    Event(Event),
    /// An event that lets go of a button.
    Release(Event),
}

pub(crate) struct Reader {
    messages: Receiver<(Time, Message)>,
    /// The thread ends once this is dropped.
    _alive: Arc<()>,
}

impl Reader {
    pub(crate) fn start(gilrs: Gilrs) -> io::Result<Reader> {
        let (sender, messages) = mpsc::sync_channel(BACKLOG);
        let alive = Arc::new(());
        let present: Vec<GamepadId> = gilrs.gamepads().map(|(id, _)| id).collect();
        let mut worker = Worker { gilrs, pads: Vec::new(), sender, alive: Arc::downgrade(&alive) };
        // Before the thread starts, so that the very first poll finds them.
        present.into_iter().for_each(|id| worker.arrive(id));
        thread::Builder::new().name("keyloom-gilrs".into()).spawn(move || worker.run())?;
        Ok(Reader { messages, _alive: alive })
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = (Time, Message)> {
        self.messages.try_iter()
    }
}

struct Open {
    id: GamepadId,
    node: Arc<Node>,
    translator: Translator,
}

struct Worker {
    gilrs: Gilrs,
    pads: Vec<Open>,
    sender: SyncSender<(Time, Message)>,
    alive: Weak<()>,
}

impl Worker {
    fn run(mut self) {
        while self.alive.strong_count() > 0 {
            if let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event_blocking(Some(IDLE))
            {
                match event {
                    EventType::Connected => self.arrive(id),
                    // Even this thread can be given two departures as one. What the second pad held
                    // must not stick, so see who is really still there.
                    EventType::Disconnected => self.leave(|pad| pad.id == id || pad.node.is_gone()),
                    _ => self.translate(id, event),
                }
            }
            for pad in &mut self.pads {
                if let Some(event) = pad.translator.settle(Time::now()) {
                    send(&self.sender, Message::Event(event.on(device(pad.id))));
                }
            }
        }
    }

    fn arrive(&mut self, id: GamepadId) {
        self.leave(|pad| pad.id == id || pad.node.is_gone());
        let gamepad = self.gilrs.gamepad(id);
        let node = Arc::new(Node::of(&gamepad));
        let translator = Translator::new(&gamepad);
        let info = translator.info(&gamepad, &node);
        let pad = Pad { device: device(id), name: gamepad.os_name().to_owned(), info };
        let motors = Motors::new(&mut self.gilrs, id);
        send(
            &self.sender,
            Message::Arrived(Slot { pad, node: node.clone(), motors, heard: false }),
        );
        self.pads.push(Open { id, node, translator });
    }

    fn leave(&mut self, left: impl FnMut(&mut Open) -> bool) {
        for pad in self.pads.extract_if(.., left) {
            send(&self.sender, Message::Left(device(pad.id)));
        }
    }

    fn translate(&mut self, id: GamepadId, event: EventType) {
        let is_release = matches!(event, EventType::ButtonChanged(_, 0.0, _));
        let message = if is_release { Message::Release } else { Message::Event };
        if let Some(pad) = self.pads.iter_mut().find(|pad| pad.id == id)
            && let Some(event) = pad.translator.translate(&self.gilrs.gamepad(id), &pad.node, event)
        {
            send(&self.sender, message(event.on(device(id))));
        }
    }
}

fn send(sender: &SyncSender<(Time, Message)>, message: Message) {
    // It fails only once the adapter is gone, and then the thread is about to end.
    let _ = sender.send((Time::now(), message));
}

fn device(id: GamepadId) -> Device {
    Device::pad(u16::try_from(usize::from(id) + 1).unwrap_or(u16::MAX))
}
