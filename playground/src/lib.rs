//! The window that the playground and the other examples share: winit, OpenGL, egui, and
//! Keyloom's adapters for the keyboard, the mouse and pads.
//!
//! ```no_run
//! use keyloom::adapter::Sink;
//! use keyloom::{Mapper, Time};
//! use keyloom_playground::{App, Pads};
//!
//! struct Game(Mapper);
//!
//! impl App for Game {
//!     fn sink(&mut self) -> &mut dyn Sink {
//!         &mut self.0
//!     }
//!
//!     fn frame(&mut self, ui: &mut egui::Ui, _: &mut Pads) {
//!         self.0.update(Time::now());
//!         ui.label(format!("{} controls are down", self.0.held_controls().count()));
//!     }
//! }
//!
//! keyloom_playground::run("Game", [640.0, 480.0], Game(Mapper::new(Default::default())))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod screen;
pub mod theme;

use keyloom::adapter::Sink;
use screen::Screen;
use std::error::Error;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

// Here, because its example needs the adapters as well as the dialog.
#[cfg(doctest)]
#[doc = include_str!("../../docs/dialog.md")]
struct DialogGuide;

/// The pad back end, or `None` where it could not start.
pub type Pads = Option<keyloom_gilrs::Adapter>;

/// A program in the window.
pub trait App {
    /// Where devices' events go. Pointer positions are in pixels: divide them by egui's
    /// `pixels_per_point`.
    fn sink(&mut self) -> &mut dyn Sink;

    /// Runs and draws one frame, after every event so far has gone to the sink. To end the
    /// program, send egui's `ViewportCommand::Close`.
    fn frame(&mut self, ui: &mut egui::Ui, pads: &mut Pads);

    /// Whether a click or a turn of the wheel is now for a panel, and must fire no action.
    fn panel_has_mouse(&self) -> bool {
        false
    }
}

/// Opens a window of `size` points, and runs `app` in it until it is closed.
///
/// # Errors
/// If there is no display, or it has no OpenGL.
pub fn run(title: &str, size: [f32; 2], app: impl App) -> Result<(), Box<dyn Error>> {
    let pads = keyloom_gilrs::Adapter::new();
    let mut shell =
        Shell {
            app,
            keys: keyloom_winit::Adapter::new(),
            pads: pads.inspect_err(|error| eprintln!("warning: pads are off: {error}")).ok(),
            attributes: Window::default_attributes()
                .with_title(title)
                .with_inner_size(LogicalSize::<f32>::from(size)),
            screen: None,
            next_frame: Instant::now(),
            result: Ok(()),
        };
    EventLoop::new()?.run_app(&mut shell)?;
    shell.result
}

struct Shell<A> {
    app: A,
    keys: keyloom_winit::Adapter,
    pads: Pads,
    attributes: WindowAttributes,
    screen: Option<Screen>,
    next_frame: Instant,
    result: Result<(), Box<dyn Error>>,
}

impl<A: App> ApplicationHandler for Shell<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match Screen::open(event_loop, self.attributes.clone()) {
            Ok(screen) => {
                self.keys.set_scale_factor(screen.window.scale_factor());
                self.screen = Some(screen);
            }
            Err(error) => self.result = Err(error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        screen.window_event(&event);
        // Keys are never withheld: while the player types, `Mapper::set_typing` sorts them.
        let taken =
            self.app.panel_has_mouse() && !matches!(event, WindowEvent::KeyboardInput { .. });
        self.keys.window_event_after_ui(self.app.sink(), &event, taken);

        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let start = Instant::now();
                if let Some(pads) = &mut self.pads {
                    pads.poll(self.app.sink());
                }
                match screen.draw(|ui| self.app.frame(ui, &mut self.pads)) {
                    Ok(true) => {}
                    Ok(false) => event_loop.exit(),
                    Err(error) => self.result = Err(error),
                }
                self.next_frame = start + period(screen.is_software, start.elapsed());
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.keys.device_event(self.app.sink(), &event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(screen), Ok(())) = (&self.screen, &self.result) else { return event_loop.exit() };
        if Instant::now() < self.next_frame {
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
        } else {
            event_loop.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

/// How long after one frame begins the next may. With no graphics card the processor draws, and
/// then it rests for twice as long as it worked.
fn period(is_software: bool, took: Duration) -> Duration {
    match is_software {
        true => (took * 3).clamp(Duration::from_millis(33), Duration::from_millis(250)),
        false => Duration::from_millis(4),
    }
}
