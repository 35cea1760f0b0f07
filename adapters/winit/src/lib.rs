//! Keyboard and mouse from [winit], for [Keyloom](keyloom).
//!
//! Hand an [`Adapter`] every window and device event:
//!
//! ```
//! # use winit::{application::ApplicationHandler, event::*, event_loop::ActiveEventLoop, window::WindowId};
//! struct App {
//!     adapter: keyloom_winit::Adapter,
//!     input: keyloom::Mapper,
//! }
//!
//! impl ApplicationHandler for App {
//!     fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
//!         self.adapter.window_event(&mut self.input, &event);
//!     }
//!
//!     fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
//!         self.adapter.device_event(&mut self.input, &event);
//!     }
//! #   fn resumed(&mut self, _: &ActiveEventLoop) {}
//! }
//! ```
//!
//! Then call `input.update(Time::now())` once a frame. winit's events carry no time, so each gets
//! the [`Time::now`] of its arrival: their order is exact, and their times are as late as your
//! event loop is.

mod keyboard;

pub use winit;

use keyboard::{Keyboard, Stroke};
use keyloom::adapter::Sink;
use keyloom::{Event, MouseButton, Plane, Time};
use winit::event::{self, DeviceEvent, Ime, MouseScrollDelta, WindowEvent};

/// How far a touchpad scrolls, in logical pixels, to count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// Turns winit's events into Keyloom's. One serves all of a program's windows.
#[derive(Debug)]
pub struct Adapter {
    keyboard: Keyboard,
    scale_factor: f64,
}

impl Default for Adapter {
    fn default() -> Self {
        Self::new()
    }
}

impl Adapter {
    /// An adapter with no key held.
    pub fn new() -> Self {
        Self { keyboard: Keyboard::default(), scale_factor: 1.0 }
    }

    /// Tells it the window's first `scale_factor()`, so that a touchpad scrolls as far on a dense
    /// screen as on any other. It follows later changes by itself.
    pub fn set_scale_factor(&mut self, scale_factor: f64) {
        self.scale_factor = scale_factor;
    }

    /// Passes on keys and their text, mouse buttons, the wheel, focus, and the pointer in physical pixels.
    pub fn window_event(&mut self, sink: &mut (impl Sink + ?Sized), event: &WindowEvent) {
        self.window_event_after_ui(sink, event, false);
    }

    /// As [`window_event`](Self::window_event), for an event that your UI saw first.
    ///
    /// If the UI has `taken` it, a press or a turn of the wheel fires nothing. Releases, focus and
    /// the pointer always get through, so pass every event, taken or not.
    pub fn window_event_after_ui(
        &mut self,
        sink: &mut (impl Sink + ?Sized),
        event: &WindowEvent,
        taken: bool,
    ) {
        let send = &mut |event| sink.push(Time::now(), event);
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                if let Some(stroke) = Stroke::of(event, is_synthetic, taken) {
                    self.keyboard.stroke(stroke, send);
                    let typed = event.state.is_pressed() && !is_synthetic && !taken;
                    let text = event.text.iter().filter(|_| typed).flat_map(|text| text.chars());
                    text.filter(|c| !c.is_control()).map(Event::text).for_each(send);
                }
            }
            WindowEvent::Ime(Ime::Preedit(ref text, _)) => {
                self.keyboard.set_composing(!text.is_empty(), send);
            }
            WindowEvent::Ime(Ime::Commit(_) | Ime::Disabled) => {
                self.keyboard.set_composing(false, send);
            }
            WindowEvent::Focused(focused) => {
                if !focused {
                    self.keyboard.forget();
                }
                send(Event::focus(focused));
            }
            WindowEvent::MouseInput { state, button, .. } => match mouse_button(button) {
                Some(button) if !state.is_pressed() => send(Event::up(button)),
                Some(button) if taken => send(Event::withheld(button)),
                Some(button) => send(Event::down(button)),
                None => {}
            },
            WindowEvent::MouseWheel { delta, .. } if !taken => {
                let (left, up) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => (x, y),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        let notch = PIXELS_PER_NOTCH * self.scale_factor;
                        ((pixels.x / notch) as f32, (pixels.y / notch) as f32)
                    }
                };
                send(Event::moved(Plane::Wheel, -left, up));
            }
            WindowEvent::CursorMoved { position, .. } => {
                send(Event::pointer(position.x as f32, position.y as f32));
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.set_scale_factor(scale_factor);
            }
            _ => {}
        }
    }

    /// Passes on the mouse's raw motion, which goes on when the pointer is locked or at an edge.
    pub fn device_event(&mut self, sink: &mut (impl Sink + ?Sized), event: &DeviceEvent) {
        let send = &mut |event| sink.push(Time::now(), event);
        match *event {
            DeviceEvent::MouseMotion { delta: (x, y) } => {
                send(Event::moved(Plane::Mouse, x as f32, -y as f32));
            }
            DeviceEvent::Key(ref raw) if cfg!(windows) => {
                if let Some(key) = keyboard::key(raw.physical_key) {
                    self.keyboard.raw_key(key, raw.state.is_pressed(), send);
                }
            }
            _ => {}
        }
    }
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}
