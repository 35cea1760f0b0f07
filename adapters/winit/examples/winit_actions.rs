//! Opens a window, and prints the actions that the keyboard and mouse fire in a map.
//!
//!     cargo run -p keyloom-winit --example winit_actions -- MAP.toml
//!
//! The top 40 pixels stand for a toolbar, which takes all input while the pointer is over it.

use keyloom::{Map, Mapper, Time};
use keyloom_winit::Adapter;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    adapter: Adapter,
    input: Mapper,
    window: Option<Window>,
    over_toolbar: bool,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_title("Keyloom");
        self.window = Some(event_loop.create_window(attributes).expect("a window"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.over_toolbar = position.y < 40.0,
            WindowEvent::Focused(focused) => println!("focus {focused}"),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
        self.adapter.window_event_after_ui(&mut self.input, &event, self.over_toolbar);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.adapter.device_event(&mut self.input, &event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        while let Some(event) = self.input.next_event(Time::now()) {
            println!("{} {}", self.input.map().name(event.action), event.change);
        }
        // Sleep until more input comes, or a `hold` or the like is due.
        let wait = self.input.next_deadline().map(|due| (due - Time::now()).into());
        event_loop.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a map file")?;
    let input = Mapper::new(Map::load(path)?);
    let mut app = App { adapter: Adapter::new(), input, window: None, over_toolbar: false };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}
