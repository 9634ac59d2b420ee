//! A harness that needs no browser, and a folder to study in.

use std::cell::RefCell;
use std::path::PathBuf;

use awgt_dom::{Action, CodeUnit, Step, UnitKind};
use awgt_run::{
    CoverageRecord, Ending, Failure, FailureKind, Recorder, Settings, Status, StepRecord,
};
use awgt_study::{Harness, Job, Outcome, Plan, Redo, Results, Study, StudyError, Yardstick};
use awgt_testkit::SimulatedApp;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;
use toml::Value;

/// The message of the failure on each page of [`Lab`]'s app.
pub(crate) const HOSTILE: &str = "=1+1 <script>alert(1)</script>";

type Hook = Box<dyn Fn(&Job, &CancellationToken) -> Result<(), String>>;

/// Its app has pages 1, 2, 3 and so on, each with a state, two statements of which one runs, and on
/// pages 1 and 9 a failure. `wide` opens pages 1 to 3 + seed, one a second; `narrow` 1 and 9.
pub(crate) struct Lab {
    folder: TempDir,
    pub jobs: RefCell<Vec<Job>>,
    pub last_words: RefCell<Vec<String>>,
    /// Called at the start of each run.
    pub hook: Hook,
    stop: RefCell<CancellationToken>,
}

impl Lab {
    pub(crate) fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            jobs: RefCell::default(),
            last_words: RefCell::default(),
            hook: Box::new(|_, _| Ok(())),
            stop: RefCell::default(),
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn plan(&self, text: &str) -> Result<Plan, StudyError> {
        Plan::parse(text, &self.path("plan.toml"), self)
    }

    pub(crate) async fn study(&self, plan: &str) -> Results {
        self.try_study(plan, Redo::default()).await.unwrap()
    }

    /// Afterwards, `jobs` are those of this call.
    pub(crate) async fn try_study(&self, plan: &str, redo: Redo) -> Result<Results, StudyError> {
        let (plan, stop) = (self.plan(plan)?, CancellationToken::new());
        self.jobs.take();
        self.stop.replace(stop.clone());
        let mut study = Study::open(&plan, &self.path("out"), redo)?;
        let note = |_: &str, outcome: &Outcome| {
            if let Outcome::Spoiled { last_words, .. } = outcome {
                self.last_words.borrow_mut().extend(last_words.clone());
            }
        };
        study.run(self, &stop, note).await?;
        study.finish()
    }

    /// As in `wide 1`.
    pub(crate) fn runs(&self) -> Vec<String> {
        self.jobs.borrow().iter().map(|job| format!("{} {}", job.strategy, job.seed)).collect()
    }
}

impl Harness for Lab {
    fn flag_names(&self) -> Vec<String> {
        ["user", "header", "coverage-url"].map(String::from).into()
    }

    fn default_abstraction(&self) -> String {
        "usual".into()
    }

    fn check_flag(&self, name: &str, value: &Value) -> Result<(), String> {
        match (name, value.as_str()) {
            ("strategy", Some("wide" | "narrow")) => Ok(()),
            ("strategy", _) => Err("choose from wide, narrow".into()),
            _ => Ok(()),
        }
    }

    fn check(&self, job: &Job) -> Result<(), String> {
        if job.abstraction == "unfit" { Err("it does not fit".into()) } else { Ok(()) }
    }

    async fn explore(&self, job: &Job, yardstick: Yardstick) -> Result<(), String> {
        self.jobs.borrow_mut().push(job.clone());
        (self.hook)(job, &self.stop.borrow())?;
        let last = 3 + u32::try_from(job.seed).unwrap();
        let pages = if job.strategy == "wide" { (1..=last).collect() } else { vec![1, 9] };
        let mut recorder =
            Recorder::create(&job.out, Settings::new(SimulatedApp::url("/"))).unwrap();
        for (second, page) in (1..).zip(pages) {
            open(page, second * 1000, &mut recorder);
            let html = format!("{}text", "<section>".repeat(page as usize));
            let url = SimulatedApp::url(&format!("/page{page}"));
            yardstick.see(&awgt_testkit::outline(url.as_str(), &html), recorder.progress());
        }
        recorder.finish(Ending::Exhausted).unwrap();
        Ok(())
    }
}

fn open(page: u32, at_ms: u64, recorder: &mut Recorder) {
    let url = SimulatedApp::url(&format!("/page{page}"));
    let steps: Vec<Step> = vec![Action::Open { url: url.clone() }.into()];
    let step = serde_json::json!({
        "at_ms": at_ms, "steps": steps, "url": url, "page": url.path(), "state": 0,
    });
    recorder.step(serde_json::from_value::<StepRecord>(step).unwrap()).unwrap();

    let unit = |line| CodeUnit { line, column: 1, kind: UnitKind::Statement, arm: 0 };
    let in_file = |units| [(format!("page{page}.js"), units)].into();
    let (found, ran) = (in_file(vec![unit(1), unit(2)]), in_file(vec![unit(1)]));
    recorder.coverage(CoverageRecord { at_ms, found, ran, ..CoverageRecord::default() }).unwrap();

    let failure = Failure {
        id: format!("f{page}"),
        kind: FailureKind::Exception,
        message: HOSTILE.into(),
        url,
        steps,
        stack: Vec::new(),
        response: None,
        screenshot: None,
        status: if page == 2 { Status::Flaky } else { Status::Confirmed },
    };
    if matches!(page, 1 | 2 | 9) {
        recorder.failure(failure).unwrap();
    }
}

/// A plan for both strategies on an app that needs no server, with these lines at its top.
pub(crate) fn plan_with(top: &str) -> String {
    format!("strategies = ['wide', 'narrow']\n{top}\n[apps.shop]\ndemo = true\n")
}
