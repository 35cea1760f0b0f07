//! The results as an SVG bar chart, on a logarithmic scale.

use keyloom_bench::duration;

/// A workload's name, and each contender's name and nanoseconds a frame.
pub type Results = (&'static str, Vec<(&'static str, f64)>);

const LEFT: f64 = 180.0;
const DECADE: f64 = 68.0;
const ROW: usize = 18;

pub fn svg(results: &[Results]) -> String {
    let x = |nanoseconds: f64| LEFT + (nanoseconds.max(10.0).log10() - 1.0) * DECADE;
    let (mut bars, mut y) = (String::new(), 28);
    for (workload, times) in results {
        y += ROW;
        bars += &format!("<text x='8' y='{y}' font-weight='bold'>{workload}</text>\n");
        for &(name, time) in times {
            y += ROW;
            let colour = if name.starts_with("Keyloom") { "#128f7e" } else { "#a3a9b5" };
            let (top, end, label) = (y - 11, x(time), duration(time));
            bars += &format!(
                "<text x='{}' y='{y}' text-anchor='end'>{name}</text>\
                 <rect x='{LEFT}' y='{top}' width='{:.1}' height='13' fill='{colour}'/>\
                 <text x='{:.1}' y='{y}'>{label}</text>\n",
                LEFT - 8.0,
                end - LEFT,
                end + 6.0,
            );
        }
        y += ROW / 2;
    }
    let marks = ["10 ns", "100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"];
    let grid = (0..).zip(marks).map(|(decade, mark)| {
        let x = LEFT + f64::from(decade) * DECADE;
        format!("<path d='M{x} 26V{y}' stroke='#e3e5ea'/><text x='{x}' y='18' text-anchor='middle'>{mark}</text>\n")
    });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{}' font-family='sans-serif' font-size='12'>\n\
         <title>Time for one frame, on a logarithmic scale</title>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}{bars}</svg>\n",
        y + 8,
        grid.collect::<String>(),
    )
}
