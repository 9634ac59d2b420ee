//! Coverage for a caller that cannot wait: new blocks at once, and their sources from a thread.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use awgt_dom::{CodeRun, Script};

use crate::Gain;
use crate::blocks::Blocks;
use crate::mapper::Mapper;

/// Parsing recurses, and a bundle may chain thousands of operators.
const STACK_BYTES: usize = 256 << 20;

/// Measures the coverage of one run. Give it what any number of drivers report.
pub struct Meter {
    blocks: Blocks,
    jobs: Sender<Job>,
    results: Receiver<Vec<Gain>>,
    unfinished: usize,
}

enum Job {
    Read(Script),
    Map { at_ms: u64, run: CodeRun },
}

impl Meter {
    /// Starts its thread, which ends after the meter is dropped.
    pub fn start() -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (finished, results) = mpsc::channel();
        let thread = std::thread::Builder::new().name("coverage".into()).stack_size(STACK_BYTES);
        thread.spawn(move || {
            let mut mapper = Mapper::default();
            queue.iter().try_for_each(|job| finished.send(job.work(&mut mapper)))
        })?;
        Ok(Self { blocks: Blocks::default(), jobs, results, unfinished: 0 })
    }

    /// Notes what ran at some time, and returns how many blocks ran for the first time.
    pub fn add_run(&mut self, at_ms: u64, mut run: CodeRun) -> u32 {
        run.scripts.retain_mut(|script| {
            self.blocks.keep_new(script);
            !script.functions.is_empty()
        });
        let functions = run.scripts.iter().flat_map(|script| &script.functions);
        let new_blocks: usize = functions.map(|function| function.ran.len()).sum();
        if !run.scripts.is_empty() || !run.counters.is_empty() {
            self.queue(Job::Map { at_ms, run });
        }
        new_blocks.try_into().unwrap_or(u32::MAX)
    }

    /// Gives a script's text, before or after its runs.
    pub fn add_script(&mut self, script: Script) {
        self.queue(Job::Read(script));
    }

    /// What the thread has worked out since the last call. It does not wait.
    pub fn gains(&mut self) -> Vec<Gain> {
        let mut gains = Vec::new();
        while self.is_busy() {
            match self.results.try_recv() {
                Ok(result) => {
                    gains.extend(result);
                    self.unfinished -= 1;
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.unfinished = 0,
            }
        }
        gains
    }

    /// Whether [`gains`](Self::gains) has more to come.
    pub fn is_busy(&self) -> bool {
        self.unfinished > 0
    }

    fn queue(&mut self, job: Job) {
        self.unfinished += usize::from(self.jobs.send(job).is_ok());
    }
}

impl Job {
    fn work(self, mapper: &mut Mapper) -> Vec<Gain> {
        let mut gains = Vec::new();
        match self {
            Self::Read(script) => gains = mapper.add_script(&script),
            Self::Map { at_ms, run: CodeRun { scripts, counters } } => {
                gains.extend(scripts.into_iter().map(|run| mapper.add_run(at_ms, run)));
                gains.extend(counters.iter().map(|file| mapper.add_counters(at_ms, file)));
            }
        }
        gains.retain(|gain| !gain.found.is_empty() || !gain.ran.is_empty());
        gains
    }
}
