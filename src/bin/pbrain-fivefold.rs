//! The engine. Piskvork talks through pipes only to programs whose names begin with `pbrain-`.

fn main() -> std::process::ExitCode {
    fivefold::run_engine()
}
