//! The WebAssembly module's interface. The npm package in `web/package` is its other side.

#[allow(unsafe_code)]
mod bridge;
mod package;
