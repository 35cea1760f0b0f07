//! A layout as a picture.

mod keyboard;
mod pad;
mod svg;

use crate::Hardware;
use crate::hardware::sides;
use keyloom::binding::{Source, Trigger};
use keyloom::{Binding, Class, ContextId, Control, Dir, Layout, Map, Plane};
use std::collections::BTreeMap;
use svg::{LINE, MARGIN, Svg, WIDTH};

/// What a label points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    Plane(Plane),
    Button(Control),
}

/// One action, with how its control must be pressed.
#[derive(Clone, Debug, PartialEq)]
struct Label {
    /// Empty for a plain press.
    how: String,
    text: String,
}

type Labels = BTreeMap<Anchor, Vec<Label>>;

/// Draws a map's bindings on a device as an SVG, with each action labelled.
///
/// Contexts that can be visible together share a picture. `menu` is what opens the pop-up menu of
/// a [`Fit`](crate::Fit); the buttons that have no control are then listed as its entries.
pub fn chart(map: &Map, hardware: &Hardware, menu: Option<&Binding>, layout: &Layout) -> String {
    let map = &hardware.restrict(map, layout);
    let mut svg = Svg::default();
    svg.down(44.0);
    svg.text(MARGIN, 0.0, "title", hardware.name());
    for contexts in panels(map) {
        let actions = map
            .actions()
            .filter(|&(id, action)| contexts.contains(&map.context_of(id)) && !action.is_retired());
        let (mut labels, mut listed, mut missing) = (Labels::new(), Vec::new(), Vec::new());
        for (_, action) in actions {
            let title = action.title();
            action.bindings.iter().for_each(|b| add(&mut labels, b, action.kind, &title, layout));
            if action.bindings.is_empty() && action.combo.is_none() {
                let in_menu = menu.is_some() && action.kind == keyloom::map::Kind::Button;
                if in_menu { &mut listed } else { &mut missing }.push(title);
            }
        }
        if let Some(menu) = menu.filter(|_| !listed.is_empty()) {
            add(&mut labels, menu, keyloom::map::Kind::Button, "Pop-up menu", layout);
        }
        labels.values_mut().for_each(|labels| labels.sort_by_key(|label| label.how.len()));

        let titles = Vec::from_iter(contexts.iter().map(|&context| map[context].title()));
        svg.down(16.0);
        svg.rule();
        svg.paragraph("heading", &titles);
        if hardware.classes().any(|class| class == Class::Pad) {
            pad::draw(&mut svg, hardware, &mut labels);
        }
        keyboard::draw(&mut svg, hardware, &mut labels, layout);
        cards(&mut svg, labels);
        for (heading, titles) in [("In the pop-up menu", listed), ("No control", missing)] {
            if !titles.is_empty() {
                svg.down(LINE + 10.0);
                svg.text(MARGIN, 0.0, "name", heading);
                svg.paragraph("label", &titles);
            }
        }
        svg.down(8.0);
    }
    svg.finish(hardware.name())
}

/// Sets of contexts that can all be visible together. One that starts inactive is drawn alone.
fn panels(map: &Map) -> Vec<Vec<ContextId>> {
    let used =
        std::collections::BTreeSet::from_iter(map.actions().map(|(id, _)| map.context_of(id)));
    let mut panels: Vec<Vec<ContextId>> = Vec::new();
    for id in used {
        let joins = |&other: &ContextId| {
            map[id].active && map[other].active && map.visible_together(id, other)
        };
        match panels.iter_mut().find(|panel| panel.iter().all(joins)) {
            Some(panel) => panel.push(id),
            None => panels.push(vec![id]),
        }
    }
    panels
}

fn add(
    labels: &mut Labels,
    binding: &Binding,
    kind: keyloom::map::Kind,
    title: &str,
    layout: &Layout,
) {
    let name = |&control: &Control| Anchor::Button(layout.resolve(control)).name();
    let mut how = Vec::from_iter(binding.modifiers.iter().map(|held| name(held) + " +"));
    how.extend(match binding.trigger {
        Trigger::Press => None,
        Trigger::Tap(_) => Some("tap".into()),
        Trigger::Hold(_) => Some("hold".into()),
        Trigger::Double(_) => Some("double".into()),
        Trigger::Release => Some("release".into()),
    });
    for &shift in
        binding.modifiers.iter().filter(|shift| !shift.is_key() && shift.plane().is_none())
    {
        let label = Label { how: "hold".into(), text: "to shift".into() };
        let own = labels.entry(Anchor::Button(layout.resolve(shift))).or_default();
        own.extend((!own.contains(&label)).then_some(label));
    }
    let mut put = |anchor, more: Option<String>, text: String| {
        let how = how.iter().cloned().chain(more).collect::<Vec<_>>().join(" ");
        labels.entry(anchor).or_default().push(Label { how, text });
    };
    let arrow = |dir: Dir| ["↑", "←", "↓", "→"][dir as usize];
    if let Some(plane) = binding.source.plane() {
        return put(Anchor::Plane(plane), None, title.into());
    }
    for control in binding.source.controls() {
        let (mut more, mut text) = (None, title.to_owned());
        match &binding.source {
            Source::One(_) => {}
            Source::All(all) => {
                let others =
                    Vec::from_iter(all.iter().filter(|&&other| other != control).map(name));
                more = Some(format!("with {}", others.join(", ")));
            }
            source => {
                let mut ways = Dir::ALL.into_iter().zip(source.directions(kind));
                let Some((dir, _)) = ways.find(|&(_, way)| way == Some(control)) else { continue };
                let sign = if dir == Dir::Left { "−" } else { "+" };
                text = format!(
                    "{title} {}",
                    if kind == keyloom::map::Kind::Axis { sign } else { arrow(dir) }
                );
            }
        }
        match layout.resolve(control) {
            Control::Half(plane, dir) => {
                put(Anchor::Plane(plane), Some(more.unwrap_or_default() + arrow(dir)), text);
            }
            real => put(Anchor::Button(sides(real).next().unwrap_or(real)), more, text),
        }
    }
}

impl Anchor {
    /// Its name in a binding, as words.
    fn name(self) -> String {
        let name = match self {
            Anchor::Plane(Plane::Dpad) => return "D-pad".into(),
            Anchor::Plane(plane) => plane.to_string(),
            Anchor::Button(control) => control.to_string(),
        };
        let mut words = String::new();
        for c in name.trim_start_matches("Pad.").chars().filter(|&c| c != '.') {
            let starts = c.is_uppercase() && !words.is_empty();
            words.extend(starts.then_some(' '));
            words.push(if starts { c.to_ascii_lowercase() } else { c });
        }
        words
    }
}

/// Lists, in columns, the labels that have no place in a picture.
fn cards(svg: &mut Svg, labels: Labels) {
    const COLUMNS: usize = 4;
    let width = (WIDTH - 2.0 * MARGIN) / COLUMNS as f32;
    let cards = Vec::from_iter(labels.into_iter().filter(|(_, labels)| !labels.is_empty()));
    for row in cards.chunks(COLUMNS) {
        svg.down(LINE + 10.0);
        for (column, (anchor, labels)) in row.iter().enumerate() {
            svg.callout(
                MARGIN + column as f32 * width,
                0.0,
                width - 12.0,
                false,
                &anchor.name(),
                labels,
            );
        }
        svg.down(LINE * row.iter().map(|(_, labels)| labels.len()).max().unwrap_or(0) as f32);
    }
}
