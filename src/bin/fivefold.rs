//! The tools for players and engine authors.

fn main() -> std::process::ExitCode {
    fivefold::run_tools()
}
