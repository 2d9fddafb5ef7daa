//! The backend protocol for Rust: give [`serve`] a function that makes the keys.

mod call;
pub mod npy;

pub use call::{Call, Key};

use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::os::fd::AsFd;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const PROTOCOL: u64 = 1;

const UNOPTIMISED: bool =
    cfg!(debug_assertions) || matches!(env!("ASSAY_OPT_LEVEL").as_bytes(), b"0");

/// Why a request has no answer. `?` turns any standard error into [`Failure::Error`].
#[derive(Debug)]
pub enum Failure {
    /// Work that this backend does not do; the variant is skipped.
    Declined(String),
    Error(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Failure>;

/// Answers the `run` requests; it owns the keys.
pub type Runner = Box<dyn FnMut(&mut Call) -> Result<()>>;

/// Fails the request with this reason unless the condition holds.
pub fn require(condition: bool, reason: impl FnOnce() -> String) -> Result<()> {
    if condition { Ok(()) } else { Err(Failure::Error(reason())) }
}

/// Answers requests until the input ends. `build` names the library version and the compiler.
pub fn serve(build: &str, setup: impl FnMut(&mut Call) -> Result<Runner>) -> io::Result<()> {
    let replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A stray print must not reach the harness.
    // SAFETY: dup2 takes two descriptors and touches no memory.
    if unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } < 0 {
        return Err(io::Error::last_os_error());
    }
    converse(io::stdin().lock(), replies, build, setup)
}

fn converse(
    requests: impl BufRead,
    mut replies: impl Write,
    build: &str,
    mut setup: impl FnMut(&mut Call) -> Result<Runner>,
) -> io::Result<()> {
    let mut runner = None;
    for line in requests.lines() {
        let line = line?;
        let outcome = catch_unwind(AssertUnwindSafe(|| answer(&line, &mut setup, &mut runner)));
        let mut reply = match outcome {
            Ok(Ok(reply)) => reply,
            Ok(Err(Failure::Declined(reason))) => json!({"status": "declined", "reason": reason}),
            Ok(Err(Failure::Error(reason))) => json!({"status": "error", "reason": reason}),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                json!({"status": "error", "reason": format!("panic: {text}")})
            }
        };
        reply["protocol"] = PROTOCOL.into();
        reply["build"] = build.into();
        reply["unoptimised"] = UNOPTIMISED.into();
        replies.write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(())
}

fn answer(
    line: &str,
    setup: &mut impl FnMut(&mut Call) -> Result<Runner>,
    runner: &mut Option<Runner>,
) -> Result<Value> {
    let request: Value = serde_json::from_str(line)?;
    let version = &request["protocol"];
    require(*version == PROTOCOL, || format!("protocol version {version} is unknown"))?;
    let mut call: Call = serde_json::from_value(request)?;
    match (call.op.as_str(), runner.as_mut()) {
        ("setup", _) => *runner = Some(setup(&mut call)?),
        ("run", Some(run)) => run(&mut call)?,
        ("run", None) => return Err(Failure::Error("the first request must be a set-up".into())),
        (op, _) => return Err(Failure::Error(format!("op '{op}' is unknown"))),
    }
    let mut reply = serde_json::to_value(call.reply)?;
    reply["status"] = "ok".into();
    Ok(reply)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETUP: &str = r#"{"protocol": 1, "op": "setup", "params": {"scale": 3}}"#;

    fn step(name: &str) -> String {
        json!({"protocol": 1, "op": "run", "step": name, "args": {"x": 5}}).to_string()
    }

    fn talk(requests: &[&str]) -> Vec<Value> {
        let mut replies = Vec::new();
        let setup = |call: &mut Call| -> Result<Runner> {
            let scale: f64 = call.param("scale")?;
            Ok(Box::new(move |call| match call.step.as_str() {
                "decline" => Err(Failure::Declined("not here".into())),
                "panic" => panic!("boom"),
                name => {
                    let x: f64 = call.arg(name)?;
                    let y = call.timed("evaluate", || scale * x);
                    call.metric("y", y);
                    Ok(())
                }
            }))
        };
        converse(requests.join("\n").as_bytes(), &mut replies, "test", setup).unwrap();
        let text = String::from_utf8(replies).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[test]
    fn a_run_uses_the_state_of_its_set_up() {
        let reply = &talk(&[SETUP, &step("x")])[1];
        assert_eq!(reply["status"], "ok");
        assert_eq!(reply["metrics"]["y"], 15.0);
        assert!(reply["stages"]["evaluate"]["cpu"].is_f64());
    }

    #[test]
    fn every_fault_gets_a_reply_that_names_it() {
        let newer = r#"{"protocol": 2, "op": "setup"}"#;
        let (early, steps) = (step("x"), ["decline", "panic", "z"].map(step));
        let replies = talk(&[newer, &early, SETUP, &steps[0], &steps[1], &steps[2], &early]);
        let reasons = [
            "protocol version 2 is unknown",
            "the first request must be a set-up",
            "",
            "not here",
            "panic: boom",
            "args.z: invalid type: null, expected f64",
            "",
        ];
        let given: Vec<_> = replies.iter().map(|r| r["reason"].as_str().unwrap_or("")).collect();
        assert_eq!(given, reasons);
        assert_eq!(replies[3]["status"], "declined");
    }
}
