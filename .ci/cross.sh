# Shared by .ci/windows and .ci/arm, which need Debian and micromamba.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
tools=${EVERYHAND_TOOLS:-$checkout/target/platforms}
pip=$checkout/.venv/bin/pip
python_version=3.12
# conda-forge has Arm's standard library for only some releases of Rust.
rust_version=1.94.0

debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# Makes the environment $1, unless it is there.
conda_forge() {
    [ -d "$tools/$1" ] || micromamba create --quiet --yes --prefix "$tools/$1" -c conda-forge "${@:2}"
}

# Puts packages in the folder $1, for the platforms and with the names that follow.
install_into() {
    "$pip" install --quiet --upgrade --no-compile --only-binary :all: \
        --python-version "$python_version" --target "$@"
}

make install .venv/.group-test
conda_forge rust {rust,rust-src,rust-std-aarch64-unknown-linux-gnu}="$rust_version"
export PATH=$tools/rust/bin:$PATH
export CARGO_TARGET_DIR=$tools/build
