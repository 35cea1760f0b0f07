//! Compiles the C library's test of random calls.

fn main() {
    let source = "../bindings/c/tests/c/random.c";
    println!("cargo::rerun-if-changed={source}");
    cc::Build::new()
        .file(source)
        .include("../bindings/c/include")
        .define("FUZZING", None)
        .compile("random");
}
