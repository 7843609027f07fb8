# Functions that the build scripts share.

fail() {
  echo "error: $1" >&2
  exit 1
}

need() {
  command -v "$1" > /dev/null || fail "$1 is missing. $2"
}

# Usage: cargo_for TARGET PANIC_RUNTIME COMMAND [OPTION...]
# If the target's standard library is not installed, this builds it from Rust's source.
cargo_for() {
  local triple=$1 panic_runtime=$2 command=$3
  shift 3
  if [ -d "$(rustc --print target-libdir --target "$triple")" ]; then
    cargo "$command" --locked --target "$triple" "$@"
  elif [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]; then
    RUSTC_BOOTSTRAP=1 cargo "$command" --locked --target "$triple" -Zbuild-std="std,$panic_runtime" "$@"
  else
    fail "Rust's library for $triple is missing. Install it: rustup target add $triple"
  fi
}
