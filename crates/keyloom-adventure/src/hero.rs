use keyloom::Vec2;

use crate::Direction;

/// Where the player's character stands, and the path that he has yet to walk.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    /// Pixels walked each cycle. The default is 3.
    pub speed: f32,
    position: Vec2,
    facing: Direction,
    path: Vec<Vec2>,
    reached: usize,
}

impl Hero {
    /// A hero who stands still and faces the player.
    pub const fn new(position: Vec2) -> Self {
        Self { speed: 3.0, position, facing: Direction::Down, path: Vec::new(), reached: 0 }
    }

    /// Where his feet are.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// The points that he has yet to reach, in order.
    pub fn path(&self) -> &[Vec2] {
        &self.path[self.reached..]
    }

    /// The way he is going, or [`Direction::Stop`].
    pub fn heading(&self) -> Direction {
        // A hair's step, such as the one off an edge, must not spin him round.
        let mut legs = self.path().iter().map(|&point| point - self.position);
        let leg = legs.clone().find(|leg| leg.length() > 0.1).or(legs.next());
        leg.map_or(Direction::Stop, Direction::of)
    }

    /// The way he is going or last went, for choosing his picture.
    pub const fn facing(&self) -> Direction {
        self.facing
    }

    /// Turns him without moving him. [`Direction::Stop`] leaves him as he is.
    pub fn face(&mut self, direction: Direction) {
        if direction != Direction::Stop {
            self.facing = direction;
        }
    }

    /// Sets him walking through these points, as [`Floor::path`](crate::Floor::path) gives them.
    pub fn follow(&mut self, path: Vec<Vec2>) {
        (self.path, self.reached) = (path, 0);
        self.face(self.heading());
    }

    /// Stops him where he is.
    pub fn stop(&mut self) {
        self.reached = self.path.len();
    }

    /// Stops him and puts him somewhere else.
    pub fn place(&mut self, position: Vec2) {
        self.stop();
        self.position = position;
    }

    /// Moves him along his path. [`Stage::cycle`](crate::Stage::cycle) calls this with his speed.
    pub fn advance(&mut self, mut distance: f32) {
        while let Some(&next) = self.path().first()
            && distance > 0.0
        {
            let leg = next - self.position;
            let length = leg.length();
            if distance < length {
                self.position += leg * (distance / length);
                return;
            }
            distance -= length;
            self.position = next;
            self.reached += 1;
            self.face(self.heading());
        }
    }
}
