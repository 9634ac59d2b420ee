//! `awgt forms`.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use awgt_browser::{Browser, Rules, Tab};
use awgt_forms::{Advisor, FormSurvey, SurveyOptions, survey};
use futures::{StreamExt, stream};
use url::{Origin, Url};

use super::{Invocation, Verdict};
use crate::app::{self, App};
use crate::cli::{self, FormsFlags, Page};
use crate::llm;
use crate::terminal::{self, FormsReport};

/// Files share nothing, so they are read side by side. An app's pages are taken in turn.
const TABS_FOR_FILES: usize = 3;

pub(crate) async fn forms(flags: FormsFlags, invocation: &Invocation) -> Result<Verdict> {
    let interrupts = &invocation.interrupts;
    let model = flags.llm.client()?.map(Arc::new);
    let browser = interrupts.unless_stopped(app::open_browser(&flags.browser)).await?;
    let seed = cli::seed(flags.seed);
    let advisor = model.clone().map(|model| model as Arc<dyn Advisor>);
    let surveyor =
        Surveyor { browser: &browser, flags: &flags, seed, advisor, idle: RefCell::default() };
    let verdict = interrupts.unless_stopped(surveyor.print_all(invocation)).await;
    drop(surveyor);
    browser.close().await;
    llm::note_usage(model.as_deref(), matches!(verdict, Ok(Verdict::Clean)));
    verdict
}

struct Surveyor<'a> {
    browser: &'a Browser,
    flags: &'a FormsFlags,
    seed: u64,
    advisor: Option<Arc<dyn Advisor>>,
    /// Tabs that are ready for another page of their origin. Files have none.
    idle: RefCell<Vec<(Option<Origin>, Tab)>>,
}

impl Surveyor<'_> {
    /// Prints each page's result as soon as those before it are out.
    async fn print_all(&self, invocation: &Invocation) -> Result<Verdict> {
        let pages = self.flags.pages.iter().zip(1..);
        let pages: Vec<_> = pages.map(|(text, position)| Page::read(text, position)).collect();
        let tabs = if pages.iter().any(Page::is_on_server) { 1 } else { TABS_FOR_FILES };
        let mut reports = stream::iter(pages).map(|page| self.report(page)).buffered(tabs);

        let mut verdict = Verdict::Clean;
        while let Some(report) = reports.next().await {
            if let Err(cause) = &report.forms {
                terminal::error(&anyhow::anyhow!("{}: {cause}", report.page));
                verdict = Verdict::CouldNotTell;
            }
            terminal::one_of_results(invocation.format, &report, &report.json())?;
        }
        Ok(verdict)
    }

    async fn report(&self, Page { name, url }: Page) -> FormsReport {
        let forms = match url {
            Ok(url) => self.survey(url).await,
            Err(error) => Err(error),
        };
        let forms = forms.map_err(|error| terminal::causes(error.as_ref()));
        FormsReport { page: name, seed: self.seed, may_submit: self.may_submit(), forms }
    }

    async fn survey(&self, url: Url) -> Result<Vec<FormSurvey>> {
        let app = url.has_host().then(|| App::at(url.clone(), &self.flags.browser)).transpose()?;
        let origin = app.as_ref().map(|_| url.origin());
        let mut tab = match (self.idle_tab(origin.as_ref()), &app) {
            (Some(tab), _) => tab,
            (None, Some(app)) => app.enter(self.browser).await?.tab,
            (None, None) => self.offline_tab(&url).await?,
        };
        tab.set_hidden_fields(true);

        let options = SurveyOptions {
            submit: self.may_submit(),
            seed: self.seed,
            values: self.flags.values.by_field(),
            advisor: self.advisor.clone(),
            ..SurveyOptions::default()
        };
        let url = app.map_or(url, |app| app.settings.url);
        let forms = survey(&mut tab, &url, options).await;
        let forms = forms.map_err(|error| app::without_query(&error, &url))?;
        self.idle.borrow_mut().push((origin, tab));
        Ok(forms)
    }

    fn idle_tab(&self, origin: Option<&Origin>) -> Option<Tab> {
        let mut idle = self.idle.borrow_mut();
        let index = idle.iter().position(|(own, _)| own.as_ref() == origin)?;
        Some(idle.swap_remove(index).1)
    }

    /// A saved page still names its site, which must hear nothing of this.
    async fn offline_tab(&self, file: &Url) -> Result<Tab> {
        let rules = Rules {
            offline: true,
            allow_writes: self.may_submit(),
            allow_origins: self.flags.browser.allow_origin.clone(),
            ..Rules::new(file.clone())
        };
        Ok(self.browser.open_tab(rules).await?)
    }

    fn may_submit(&self) -> bool {
        self.flags.browser.allow_writes == Some(true)
    }
}
