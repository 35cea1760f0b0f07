use keyloom::Vec2;

/// Stop, or one of eight ways across the screen, numbered clockwise from up as in AGI and SCI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    /// No direction: keypad 5, or a centred joystick.
    #[default]
    Stop,
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Direction {
    /// All nine, each at the index of its number.
    pub const ALL: [Self; 9] = [
        Self::Stop,
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// 0 for stop, and 1 to 8 clockwise from up.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The direction with this number, if it is 0 to 8.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// One step on the screen, where y grows downwards. A diagonal takes the full step on both axes.
    pub const fn step(self) -> Vec2 {
        const X: [f32; 9] = [0.0, 0.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, -1.0];
        const Y: [f32; 9] = [0.0, -1.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0, -1.0];
        Vec2::new(X[self as usize], Y[self as usize])
    }

    /// The direction nearest to a movement on the screen.
    pub fn of(movement: Vec2) -> Self {
        // tan 22.5°, which gives each direction an equal sector.
        const SECTOR: f32 = std::f32::consts::SQRT_2 - 1.0;
        let sign = |a: f32, b: f32| if a.abs() > b.abs() * SECTOR { a.signum() } else { 0.0 };
        let step = Vec2::new(sign(movement.x, movement.y), sign(movement.y, movement.x));
        Self::ALL.into_iter().find(|direction| direction.step() == step).unwrap_or_default()
    }
}
