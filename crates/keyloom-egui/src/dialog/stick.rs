//! A live picture of a stick: where it is, its dead zone, and what the game would get.

use crate::paint::Colors;
use crate::words::{self, Words};
use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use keyloom::map::{Action, Context, Handle, Kind};
use keyloom::{Class, Event, Map, Mapper, Plane, Time, Vec2, Vector};

pub struct Stick<'a> {
    action: &'a Action,
    plane: Plane,
    pub dead_zone: f32,
}

impl Stick<'_> {
    /// The first stick that works an axis, a vector or a motion.
    pub fn of(action: &Action) -> Option<Stick<'_>> {
        let mut bindings = action.bindings_on(Class::Pad).filter(|_| action.kind != Kind::Button);
        bindings.find_map(|binding| {
            let plane = binding.source.controls().next()?.plane().filter(|it| it.is_stick())?;
            Some(Stick {
                action,
                plane,
                dead_zone: action.options.pad.deadzone.unwrap_or(binding.travel().0),
            })
        })
    }

    /// What the action would be with the stick at `at`, as a mapper of that one action has it.
    fn value(&self, at: Vec2) -> Option<Vec2> {
        let mut action = Action::new("preview", self.action.kind);
        (action.bindings, action.options) = (self.action.bindings.clone(), self.action.options);
        action.bindings.iter_mut().for_each(|binding| binding.modifiers.clear());
        let mut map = Map::new();
        let context = map.add_context(Context::new("preview")).ok()?;
        let id = map.add_action(context, action).ok()?;
        let mut input = Mapper::new(map);
        input.push(Time::ZERO, Event::set(self.plane, at.x, at.y));
        input.update(Time::ZERO);
        // A motion's speed has no full value to draw it against.
        (self.action.kind != Kind::Motion).then(|| input.value(Vector::from_id(id)))
    }

    pub fn show(&self, ui: &Ui, rect: Rect, input: &Mapper) {
        let (colors, words, painter) = (Colors::of(ui), Words::of(ui.ctx()), ui.painter());
        let at = input.position(self.plane);
        let (x, y) = (format!("{:.2}", at.x), format!("{:.2}", at.y));
        let caption = words.fill(words::STICK_AT, &[("x", &x), ("y", &y)]);
        let response = ui.interact(rect, ui.scope_id().with("stick"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));

        let (centre, radius) = (rect.center(), rect.size().min_elem() / 2.0 - 22.0);
        let place = |at: Vec2| centre + vec2(at.x, -at.y) / at.length().max(1.0) * radius;
        let faint = Stroke::new(1.0, colors.button);
        painter.circle(centre, radius, colors.well, Stroke::new(2.0, colors.button));
        painter.hline(centre.x - radius..=centre.x + radius, centre.y, faint);
        painter.vline(centre.x, centre.y - radius..=centre.y + radius, faint);
        let dead = colors.warning.gamma_multiply(0.2);
        painter.circle(centre, radius * self.dead_zone, dead, Stroke::new(1.0, colors.warning));
        if let Some(value) = self.value(at) {
            painter.line_segment([centre, place(value)], Stroke::new(3.0, colors.accent));
            painter.circle_filled(place(value), 6.0, colors.accent);
        }
        painter.circle_stroke(place(at), 8.0, Stroke::new(2.0, colors.strong));
        let under = centre + vec2(0.0, radius + 14.0);
        painter.text(under, Align2::CENTER_TOP, caption, FontId::proportional(12.0), colors.weak);
    }
}
