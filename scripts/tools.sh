# shellcheck shell=bash
# Installs tools for the other scripts, which source this file. Each function does nothing when
# its tools are already there. Downloads go to a cache that all checkouts share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/keyloom
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

die() {
    echo "error: $*" >&2
    exit 1
}

apt_as_root() {
    local run=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    if ((EUID != 0)); then run=(sudo "${run[@]}"); fi
    "${run[@]}" "$@" >&2
}

# need_debian PACKAGE...
need_debian() {
    if ! command -v apt-get >/dev/null; then
        echo "note: no apt here; going on as if your system's match for these is installed: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]})); then
        echo "Installing ${missing[*]}" >&2
        apt_as_root update
        apt_as_root install -y --no-install-recommends "${missing[@]}"
    fi
}

# cached NAME COMMAND...: has COMMAND fill "$cache/NAME", unless the same command already has.
cached() {
    local dir=$cache/$1
    shift
    mkdir -p "$cache"
    (
        flock 9
        [[ -f $dir/.made-by && $(<"$dir/.made-by") == "$*" ]] && exit
        rm -rf "$dir"
        "$@" >&2 && echo "$*" >"$dir/.made-by"
    ) 9>"$dir.lock"
}

# need_conda NAME PACKAGE...: installs conda-forge packages in "$cache/NAME".
need_conda() {
    local PATH=$PATH:$cache/micromamba/env/bin
    command -v micromamba >/dev/null || cached micromamba fetch_micromamba
    cached "$1" conda_create "$@"
}

conda_create() {
    echo "Installing ${*:2} in $cache/$1"
    micromamba create -q -y -p "$cache/$1" --override-channels -c conda-forge "${@:2}"
}

# Debian does not package micromamba. PyPI has the conda project's own installer library, which
# fetches it from conda-forge and checks its hash.
fetch_micromamba() {
    local dir=$cache/micromamba
    echo "Installing micromamba in $dir"
    need_debian python3-venv &&
        python3 -m venv "$dir/venv" &&
        "$dir/venv/bin/pip" install -q --disable-pip-version-check 'py-rattler==0.30.*' &&
        "$dir/venv/bin/python" - "$dir/env" <<'PYTHON'
import asyncio, sys, rattler

async def main() -> None:
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["micromamba"], virtual_packages=system)
    await rattler.install(packages, sys.argv[1], show_progress=False)

asyncio.run(main())
PYTHON
}

# What winit, OpenGL and gilrs need to build and to open a window.
need_desktop() {
    need_debian gcc libc6-dev pkg-config libudev-dev libxkbcommon-x11-0 libxcursor1 libxi6 \
        libx11-xcb1 libgl1 libegl1 libgl1-mesa-dri
}

# What the keyloom-rigs crate runs.
need_xvfb() {
    need_debian xvfb xdotool x11-xkb-utils x11-utils imagemagick
}

# Puts SDL3 within reach of pkg-config, the linker and the loader. Debian 12 has only SDL2.
use_sdl3() {
    # A path that grew with each call would make cargo build the system crates again.
    [[ ${PKG_CONFIG_PATH:-} != "$cache/sdl3-links"* ]] || return 0
    need_debian pkg-config
    need_conda sdl3 sdl3
    # Only SDL and what it links are exposed: the X11, udev and C++ libraries that come with it
    # would hide the system's from every other test.
    cached sdl3-links link_sdl3
    export PKG_CONFIG_PATH=$cache/sdl3-links${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export LD_LIBRARY_PATH=$cache/sdl3-links${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

link_sdl3() {
    mkdir "$cache/sdl3-links" &&
        ln -s "$cache"/sdl3/lib/{libSDL3.so.0,libiconv.so.2,pkgconfig/sdl3.pc} "$cache/sdl3-links"
}

# Makes `cargo` a Rust that has the standard library's source and its builds for WebAssembly,
# Windows and macOS. It builds in target/cross, so as not to spoil the usual compiler's work.
# conda-forge is behind the Rust that the project asks for, so callers pass --ignore-rust-version.
use_cross_rust() {
    need_conda rust rust=1.96.0 rust-src=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 \
        rust-std-x86_64-pc-windows-msvc=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
    export PATH=$cache/rust/bin:$PATH
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}/cross
}
