//! Real projects' files, from the folder that `KEYLOOM_CORPUS` names.

use std::{fs, path::PathBuf};

/// The files of one folder, each with the counts of actions and bindings in `SOURCES.tsv`.
fn files(folder: &str) -> Vec<(PathBuf, usize, usize)> {
    let root = PathBuf::from(std::env::var_os("KEYLOOM_CORPUS").expect("set KEYLOOM_CORPUS"));
    let sources = fs::read_to_string(root.join("SOURCES.tsv")).unwrap();
    let file = |row: &str| {
        let cells: Vec<_> = row.split('\t').collect();
        (root.join(cells[0]), cells[5].parse().unwrap(), cells[6].parse().unwrap())
    };
    let files: Vec<_> = sources.lines().filter(|row| row.starts_with(folder)).map(file).collect();
    assert!(!files.is_empty(), "no files under {folder}");
    files
}

#[test]
#[ignore = "needs KEYLOOM_CORPUS"]
fn corpus_files_import_with_their_counts() {
    for (path, actions, bindings) in ["godot/", "unity/"].into_iter().flat_map(files) {
        let import = keyloom_formats::import_file(&path).unwrap();
        crate::assert_loads(&import);
        let counts = (import.map.actions().len(), crate::accounted(&import));
        assert_eq!(counts, (actions, bindings), "{}", path.display());
    }
}
