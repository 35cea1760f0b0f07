//! egui's painter, in the room's own pixels.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, pos2};
use keyloom::Vec2;
use keyloom_adventure::Rect;

use crate::garden::SCREEN;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// Where the room's picture lies in the window.
#[derive(Clone, Copy)]
pub struct View {
    origin: Pos2,
    scale: f32,
    pixels_per_point: f32,
}

impl View {
    /// The largest picture that fits, in the middle.
    pub fn fit(window: egui::Rect, pixels_per_point: f32) -> Self {
        let size = egui::vec2(SCREEN.max.x, SCREEN.max.y);
        let scale = (window.size() / size).min_elem().max(0.5);
        Self { origin: window.center() - size * scale / 2.0, scale, pixels_per_point }
    }

    pub fn to_room(self, pixel: Vec2) -> Vec2 {
        let point = (pos2(pixel.x, pixel.y) / self.pixels_per_point - self.origin) / self.scale;
        Vec2::new(point.x, point.y)
    }

    fn to_window(self, point: impl Into<Vec2>) -> Pos2 {
        let point = point.into() * self.scale;
        pos2(self.origin.x + point.x, self.origin.y + point.y)
    }

    fn rect(self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.to_window(rect.min), self.to_window(rect.max))
    }
}

#[derive(Clone)]
pub struct Canvas {
    painter: Painter,
    view: View,
}

impl Canvas {
    pub fn new(painter: &Painter, view: View) -> Self {
        Self { painter: painter.with_clip_rect(view.rect(SCREEN)), view }
    }

    /// A canvas whose origin is at a point of this one, for drawing a figure.
    pub fn at(&self, origin: impl Into<Vec2>, zoom: f32) -> Self {
        let view = View {
            origin: self.view.to_window(origin),
            scale: self.view.scale * zoom,
            ..self.view
        };
        Self { painter: self.painter.clone(), view }
    }

    pub fn rect(&self, rect: Rect, radius: f32, color: Color32) {
        self.painter.rect_filled(self.view.rect(rect), radius * self.view.scale, color);
    }

    /// A rectangle that shades from its top to its bottom.
    pub fn fade(&self, rect: Rect, top: Color32, bottom: Color32) {
        let mut mesh = Mesh::default();
        for (corner, color) in rect.corners().into_iter().zip([top, top, bottom, bottom]) {
            mesh.colored_vertex(self.view.to_window(corner), color);
        }
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(0, 2, 3);
        self.painter.add(mesh);
    }

    pub fn disc(&self, centre: impl Into<Vec2>, radius: f32, color: Color32) {
        self.oval(centre, radius, radius, color);
    }

    pub fn oval(&self, centre: impl Into<Vec2>, across: f32, down: f32, color: Color32) {
        let radii = egui::vec2(across, down) * self.view.scale;
        self.painter.add(Shape::ellipse_filled(self.view.to_window(centre), radii, color));
    }

    /// Light that falls off from a point.
    pub fn glow(&self, centre: (f32, f32), radius: f32, color: Color32) {
        for ring in 1..=12 {
            self.disc(centre, radius * ring as f32 / 12.0, color.gamma_multiply(0.025));
        }
    }

    pub fn convex(&self, points: &[(f32, f32)], color: Color32) {
        let points = points.iter().map(|&point| self.view.to_window(point)).collect();
        self.painter.add(Shape::convex_polygon(points, color, Stroke::NONE));
    }

    pub fn line(&self, points: impl IntoIterator<Item: Into<Vec2>>, width: f32, color: Color32) {
        let points = points.into_iter().map(|point| self.view.to_window(point)).collect();
        self.painter.line(points, Stroke::new(width * self.view.scale, color));
    }

    pub fn text(&self, at: impl Into<Vec2>, align: Align2, text: &str, size: f32, color: Color32) {
        self.painter.text(self.view.to_window(at), align, text, self.font(size), color);
    }

    /// Text that wraps to fit a rectangle, in its middle.
    pub fn paragraph(&self, rect: Rect, text: &str, size: f32, color: Color32) {
        let rect = self.view.rect(rect);
        let galley = self.painter.layout(text.to_owned(), self.font(size), color, rect.width());
        self.painter.galley(rect.center() - galley.size() / 2.0, galley, color);
    }

    fn font(&self, size: f32) -> FontId {
        FontId::proportional(size * self.view.scale)
    }
}
