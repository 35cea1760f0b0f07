//! Generates `include/keyloom.h`, and compares it with the one that is committed.

use cbindgen::{Builder, Config, DocumentationStyle, Language, Layout, Style};
use std::{env, fs, path::Path};

/// The modules with a part of the interface, in the order that the header teaches them.
const SECTIONS: &[&str] = &[
    "basics",
    "maps",
    "controls",
    "events",
    "actions",
    "contexts",
    "seats",
    "profiles",
    "prompts",
    "rebinding",
    "rumble",
    "fitting",
    "frames",
    "recording",
];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// One module's opening comment and declarations. cbindgen alone would sort them by kind.
fn section(module: &str) -> String {
    let path = format!("src/{module}.rs");
    let mut config = Config {
        language: Language::C,
        style: Style::Type,
        no_includes: true,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };
    config.function.args = Layout::Horizontal;
    config.export.rename.insert("Text".into(), "const char *".into());
    let mut declarations = Vec::new();
    // cbindgen leaves out the types that no function in the same module uses.
    let source = read(&path);
    let names = source.split_whitespace().filter(|word| word.starts_with("keyloom_"));
    config.export.include = names.map(String::from).collect();
    Builder::new()
        .with_config(config)
        .with_src(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path))
        .generate()
        .unwrap()
        .write(&mut declarations);

    let mut comment = source.lines().map_while(|line| line.strip_prefix("//!"));
    let mut text = format!("\n// {:=<97}\n", format!("=={} ", comment.next().unwrap()));
    text.extend(comment.map(|line| format!("//{line}\n")));
    text.push('\n');
    let declarations = String::from_utf8(declarations).unwrap().replace("char * ", "char *");
    text.extend(declarations.trim().split("\n\n").map(item));
    text.trim_end().replace("\n\n\n", "\n\n") + "\n"
}

/// One declaration under its comment, laid out to be read.
fn item(text: &str) -> String {
    // C has no `unsafe`, so what rustdoc must be told of it stays out.
    let text = &match text.split_once("//\n// # Safety\n") {
        Some((before, after)) => format!("{before}{}", after.rsplit('\n').next().unwrap()),
        None => text.into(),
    };
    let (comment, last) = text.trim().rsplit_once('\n').unwrap();
    if let Some((name, value)) = last.strip_prefix("#define ").and_then(|rest| rest.split_once(' '))
    {
        let number: u32 = value.parse().unwrap();
        let value = if number >= 0x200 && name != "KEYLOOM_VERSION" {
            format!("{number:#x}")
        } else {
            value.into()
        };
        return format!("{comment}\n#define {name} {value}u\n");
    }
    let Some((name, arguments)) = last.split_once('(') else { return format!("\n{text}\n\n") };
    let mut lines = vec![format!("{name}(")];
    for argument in arguments.split_inclusive(", ") {
        if lines.last().unwrap().len() + argument.trim_end().len() > 100 {
            lines.push(" ".repeat(name.len() + 1));
        }
        lines.last_mut().unwrap().push_str(argument);
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
    format!("\n{comment}\n{}\n\n", lines.join("\n"))
}

#[test]
fn the_committed_header_is_the_generated_one() {
    let sections: String = SECTIONS.iter().copied().map(section).collect();
    let end = "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
    let header = read("src/preface.h") + &sections + end;
    if env::var_os("KEYLOOM_WRITE_HEADER").is_some() {
        fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/include/keyloom.h"), &header).unwrap();
    }
    assert!(
        read("include/keyloom.h") == header,
        "keyloom.h is stale: run `KEYLOOM_WRITE_HEADER=1 cargo test -p keyloom-c`"
    );
}
