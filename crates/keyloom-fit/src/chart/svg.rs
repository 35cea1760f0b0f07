//! Writing an SVG from top to bottom.

use super::Label;

pub(super) const WIDTH: f32 = 1100.0;
pub(super) const MARGIN: f32 = 28.0;
pub(super) const LINE: f32 = 19.0;
/// About how wide a character of a label is.
const CHARACTER: f32 = 7.4;

const STYLE: &str = "text{font:14px system-ui,sans-serif;fill:#1c2330}\
    .title{font-size:22px;font-weight:700}.heading{font-size:16px;font-weight:700}\
    .name{font-size:12px;font-weight:700;fill:#5b6577}.how{fill:#a8480b}\
    .cap{font-size:11px;fill:#5b6577}.small{font-size:11px;text-anchor:middle}.end{text-anchor:end}\
    .body{fill:#eef0f4;stroke:#c3c9d4;stroke-width:2}.idle{fill:#fff;stroke:#c3c9d4}\
    .used{fill:#cfe0fb;stroke:#2f62b8;stroke-width:1.5}.lead{fill:none;stroke:#8b97ab}";

/// A picture in the making. Heights are given from a line that moves [down](Svg::down) the page.
#[derive(Default)]
pub(super) struct Svg {
    body: String,
    top: f32,
}

/// Makes any text safe as the content of an element.
fn escape(text: &str) -> String {
    let banned = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(banned, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Svg {
    pub fn down(&mut self, by: f32) {
        self.top += by;
    }

    pub fn rule(&mut self) {
        self.path("idle", &[(MARGIN, 0.0), (WIDTH - MARGIN, 0.0)]);
        self.down(8.0);
    }

    pub fn path(&mut self, class: &str, points: &[(f32, f32)]) {
        let points =
            String::from_iter(points.iter().map(|(x, y)| format!("{x:.0},{:.0} ", self.top + y)));
        self.body += &format!("<polyline class=\"{class}\" points=\"{}\"/>\n", points.trim_end());
    }

    /// A rounded box, by its centre. `tip` shows under the pointer.
    pub fn block(
        &mut self,
        class: &str,
        (x, y): (f32, f32),
        (w, h): (f32, f32),
        round: f32,
        tip: &str,
    ) {
        let (x, y) = (x - w / 2.0, self.top + y - h / 2.0);
        let tip =
            if tip.is_empty() { String::new() } else { format!("<title>{}</title>", escape(tip)) };
        self.body += &format!(
            "<rect class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\" width=\"{w:.0}\" height=\"{h:.0}\" \
             rx=\"{round}\">{tip}</rect>\n"
        );
    }

    pub fn text(&mut self, x: f32, y: f32, class: &str, text: &str) {
        self.markup(x, y, class, "", &escape(text));
    }

    fn markup(&mut self, x: f32, y: f32, class: &str, more: &str, content: &str) {
        let y = self.top + y;
        self.body +=
            &format!("<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\"{more}>{content}</text>\n");
    }

    /// Lines of items across the page, which it then moves below.
    pub fn paragraph(&mut self, class: &str, items: &[String]) {
        let character = if class == "heading" { 1.25 * CHARACTER } else { CHARACTER };
        let room = ((WIDTH - 2.0 * MARGIN) / character) as usize;
        for line in wrap(items.iter().map(String::as_str), "  ·  ", room) {
            self.down(LINE);
            self.text(MARGIN, 0.0, class, &line);
        }
    }

    /// A control's name with its labels below, which start at `x`, or else `end` there.
    pub fn callout(&mut self, x: f32, y: f32, room: f32, end: bool, name: &str, labels: &[Label]) {
        let side = if end { " end" } else { "" };
        self.text(x, y, &format!("name{side}"), name);
        for (n, Label { how, text }) in labels.iter().enumerate() {
            // A long label is squeezed, so that it stays whole.
            let wide = (how.chars().count() + text.chars().count()) as f32 * CHARACTER > room;
            let squeeze = format!(" textLength=\"{room:.0}\" lengthAdjust=\"spacingAndGlyphs\"");
            let how = match how.is_empty() {
                true => String::new(),
                false => format!("<tspan class=\"how\">{}</tspan> ", escape(how)),
            };
            let (y, more) = (y + LINE * (n + 1) as f32, if wide { &squeeze[..] } else { "" });
            self.markup(x, y, &format!("label{side}"), more, &(how + &escape(text)));
        }
    }

    pub fn finish(self, title: &str) -> String {
        let (height, title, body) = (self.top + MARGIN, escape(title), self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {WIDTH} {height:.0}\" role=\"img\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
        )
    }
}

/// Joins items into lines of about `room` characters.
pub(super) fn wrap<'a>(
    items: impl Iterator<Item = &'a str>,
    gap: &str,
    room: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if [line, gap, item].concat().chars().count() <= room => {
                line.extend([gap, item])
            }
            _ => lines.push(item.into()),
        }
    }
    lines
}
