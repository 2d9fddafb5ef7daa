use crate::npy::{self, Element};
use crate::{Failure, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// One request, and the reply that is being put together.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Call {
    pub(crate) op: String,
    pub workload: String,
    pub role: String,
    pub variants: Vec<String>,
    pub threads: usize,
    pub params: Value,
    pub variant: String,
    pub step: String,
    pub args: Value,
    inputs: BTreeMap<String, PathBuf>,
    #[serde(skip)]
    pub(crate) reply: Reply,
}

/// The parameters really used, from which the harness gives its security verdict.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Key {
    Rlwe {
        label: String,
        ring_degree: usize,
        modulus_bits: f64,
        /// `ternary`, `gaussian`, or `sparse` with a `hamming_weight`.
        secret: String,
        hamming_weight: Option<usize>,
        error_stddev: f64,
    },
    Claimed {
        label: String,
        claim: String,
    },
    Symmetric {
        label: String,
        key_bits: usize,
    },
}

#[derive(Default, Serialize)]
pub(crate) struct Reply {
    stages: BTreeMap<String, Seconds>,
    metrics: BTreeMap<String, f64>,
    outputs: BTreeMap<String, PathBuf>,
    details: BTreeMap<String, Value>,
    keys: Vec<Key>,
}

#[derive(Default, Serialize)]
struct Seconds {
    cpu: f64,
    wall: f64,
}

impl Call {
    pub fn param<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        field(&self.params, "params", name)
    }

    pub fn arg<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        field(&self.args, "args", name)
    }

    pub fn file(&self, name: &str) -> Result<&Path> {
        let path = self.inputs.get(name).map(PathBuf::as_path);
        path.ok_or_else(|| Failure::Error(format!("the request has no input '{name}'")))
    }

    /// The elements of an input array, in C order.
    pub fn array<T: Element>(&self, name: &str) -> Result<Vec<T>> {
        Ok(self.shaped_array(name)?.0)
    }

    pub fn shaped_array<T: Element>(&self, name: &str) -> Result<(Vec<T>, Vec<usize>)> {
        let array = File::open(self.file(name)?).and_then(|file| npy::read(BufReader::new(file)));
        array.map_err(|error| Failure::Error(format!("input '{name}': {error}")))
    }

    /// Where to write the output `name`.
    pub fn output_file(&mut self, name: &str, suffix: &str) -> PathBuf {
        let path = PathBuf::from(format!("out-{name}{suffix}"));
        self.reply.outputs.insert(name.into(), path.clone());
        path
    }

    pub fn output<T: Element>(&mut self, name: &str, values: &[T]) -> Result<()> {
        self.shaped_output(name, values, &[values.len()])
    }

    pub fn shaped_output<T: Element>(
        &mut self,
        name: &str,
        values: &[T],
        shape: &[usize],
    ) -> Result<()> {
        Ok(std::fs::write(self.output_file(name, ".npy"), npy::encode(values, shape))?)
    }

    pub fn metric(&mut self, name: &str, value: f64) {
        self.reply.metrics.insert(name.into(), value);
    }

    pub fn detail(&mut self, name: &str, value: impl Into<Value>) {
        self.reply.details.insert(name.into(), value.into());
    }

    pub fn key(&mut self, key: Key) {
        self.reply.keys.push(key);
    }

    /// Does the work, and adds its wall time and the CPU time of all threads to `stage`.
    pub fn timed<T>(&mut self, stage: &str, work: impl FnOnce() -> T) -> T {
        let (wall, cpu) = (Instant::now(), cpu_seconds());
        let result = work();
        let (cpu, wall) = (cpu_seconds() - cpu, wall.elapsed().as_secs_f64());
        let spent = self.reply.stages.entry(stage.into()).or_default();
        spent.cpu += cpu;
        spent.wall += wall;
        result
    }
}

fn field<T: DeserializeOwned>(object: &Value, place: &str, name: &str) -> Result<T> {
    T::deserialize(&object[name])
        .map_err(|error| Failure::Error(format!("{place}.{name}: {error}")))
}

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid timespec for the length of the call.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}
