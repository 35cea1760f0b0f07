use crate::keyloom;

#[test]
fn an_imported_map_plays_whatever_the_file_is_called() {
    let godot = r#"[input]
        fire={"events": [Object(InputEventKey,"physical_keycode":70), Object(InputEventMIDI)]}"#;
    let unity = r#"{"maps": [{"name": "game", "actions": [{"name": "fire"}], "bindings": [
        {"action": "fire", "path": "<Keyboard>/f"}, {"action": "fire", "path": "<Pen>/tip"}]}]}"#;
    let scummvm = "[sky]\nkeymap_game_fire=f HANGUP";
    let orxonox = "keyF = fire\nKeyUnassigned = fire";
    for (text, lost) in [
        (godot, "InputEventMIDI"),
        (unity, "<Pen>/tip"),
        (scummvm, "HANGUP"),
        (orxonox, "KeyUnassigned"),
    ] {
        let import = keyloom(&["import", "file.txt"], &[("file.txt", text.as_bytes())]);
        assert_eq!(
            (import.status, import.stderr.lines().count()),
            (Some(0), 1),
            "{}",
            import.stderr
        );
        assert!(import.stderr.starts_with("note: ") && import.stderr.contains(lost));
        let files = [("map.toml", import.stdout.as_bytes()), ("script", b"5 down F")];
        assert_eq!(keyloom(&["run", "map.toml", "script"], &files).stdout, "5 game.fire start\n");
    }
}

#[test]
fn another_kind_of_file_is_refused() {
    let map = b"[context.game.actions]\njump = \"Space\"\n";
    let import = keyloom(&["import", "map.toml"], &[("map.toml", map)]);
    assert_eq!((import.status, import.stdout.as_str()), (Some(1), ""));
    assert!(import.stderr.starts_with("error: map.toml: this is not Godot's"), "{}", import.stderr);
}
