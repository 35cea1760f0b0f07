//! A window that egui draws in, through OpenGL. There is nothing about input here.

use crate::theme;
use egui_glow::{EguiGlow, glow, glow::HasContext};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::{error::Error, num::NonZeroU32, sync::Arc};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

/// The fields are dropped in this order, which OpenGL needs.
pub struct Screen {
    egui: EguiGlow,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
    /// The processor draws, not a graphics card.
    pub is_software: bool,
}

impl Screen {
    #[allow(unsafe_code)]
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<Screen, Box<dyn Error>> {
        let template = ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, template, |configs| {
                configs.min_by_key(GlConfig::num_samples).expect("glutin offers at least one")
            })?;
        let window = window.ok_or("the window could not be made")?;
        let display = config.display();
        let context = ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
        let surface = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface and the context, which is current on this thread
        // before any OpenGL call.
        let (surface, context, gl, renderer) = unsafe {
            let surface = display.create_window_surface(&config, &surface)?;
            let context = display.create_context(&config, &context)?.make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let renderer = gl.get_parameter_string(glow::RENDERER);
            (surface, context, gl, renderer)
        };
        // A display that cannot wait for its refresh still draws.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        let scale = Some(window.scale_factor() as f32);
        let egui = EguiGlow::new(event_loop, Arc::new(gl), None, scale, false);
        theme::apply(&egui.egui_ctx);
        Ok(Screen { egui, surface, context, window, is_software: renderer.contains("llvmpipe") })
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(_) = event {
            self.window.resize_surface(&self.surface, &self.context);
        }
        let _ = self.egui.on_window_event(&self.window, event);
    }

    /// Draws a frame, and says whether the window is to stay open.
    pub fn draw(&mut self, mut frame: impl FnMut(&mut egui::Ui)) -> Result<bool, Box<dyn Error>> {
        let mut open = true;
        self.egui.run(&self.window, |ui| {
            frame(ui);
            open = !ui.ctx().viewport(|it| it.commands.contains(&egui::ViewportCommand::Close));
        });
        let backdrop = theme::BACKDROP.to_normalized_gamma_f32();
        self.egui.painter.clear(self.window.inner_size().into(), backdrop);
        self.egui.paint(&self.window);
        self.surface.swap_buffers(&self.context)?;
        Ok(open)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}
