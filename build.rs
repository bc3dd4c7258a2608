//! Takes SDL's controller mappings for Linux from its source. No code of SDL is compiled.

use std::path::Path;
use std::{env, fs};

fn main() {
    let header = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick/SDL_gamepad_db.h");
    let header = fs::read_to_string(header).expect("SDL's list of mappings has moved");
    let linux = header
        .lines()
        .skip_while(|line| !(line.starts_with("#if") && line.contains("SDL_JOYSTICK_LINUX")))
        .take_while(|line| !line.starts_with("#endif"));
    // Each mapping is one C string.
    let mappings: Vec<_> = linux.filter_map(|line| line.split('"').nth(1)).collect();
    let out = Path::new(&env::var_os("OUT_DIR").unwrap()).join("sdl-mappings.txt");
    fs::write(out, mappings.join("\n")).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
