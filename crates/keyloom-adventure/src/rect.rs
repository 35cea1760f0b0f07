use keyloom::Vec2;

/// An upright rectangle on the screen. It includes its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with these edges.
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.clamp(point) == point
    }

    /// The corners, clockwise from the top left.
    pub const fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    // Not `f32::clamp`, which panics on the inside-out bounds of a minimised window.
    pub(crate) fn clamp(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }
}
