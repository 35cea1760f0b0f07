//! Prints what a map makes of the keyboard, mouse and pads, as SDL reports them.
//!
//!     cargo run -p keyloom-sdl3 --example sdl3_actions -- MAP.toml
//!
//! While the pointer is in the window's top 40 pixels, a pretend toolbar takes all input.

use keyloom::{Map, Mapper, Time};
use sdl3::event::{Event, WindowEvent};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = Mapper::new(Map::load(std::env::args().nth(1).ok_or("name a map file")?)?);
    let sdl = sdl3::init()?;
    let _window = sdl.video()?.window("Keyloom", 800, 600).build()?;
    let mut pump = sdl.event_pump()?;
    let mut adapter = keyloom_sdl3::Adapter::new(&sdl)?;
    let mut over_toolbar = false;
    loop {
        for event in pump.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::MouseMotion { y, .. } => over_toolbar = y < 40.0,
                Event::Window { win_event: WindowEvent::FocusGained, .. } => println!("focus true"),
                Event::Window { win_event: WindowEvent::FocusLost, .. } => println!("focus false"),
                _ => {}
            }
            adapter.event_after_ui(&mut input, &event, over_toolbar);
        }
        adapter.update(&mut input);
        while let Some(event) = input.next_event(Time::now()) {
            println!("{} {}", input.map().name(event.action), event.change);
        }
        sdl3::timer::delay(16);
    }
}
