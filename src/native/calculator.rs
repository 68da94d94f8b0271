//! The state behind `CapacityCalculator`.

use capacity::host::{Host, process::name};
use capacity::sizing::calculator::{self, Request};
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::process::{self, LastCalculation};
use super::settings::Settings;
use super::values::{self, Array, Bytes};
use super::{details, faked};

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Calculator", flags = ClassFlags::Final)]
#[derive(Clone)]
pub struct Calculator {
    core: calculator::Calculator,
    host: Option<Host>,
}

#[php_impl]
impl Calculator {
    pub fn __construct() -> Self {
        Self {
            core: calculator::Calculator::default(),
            host: None,
        }
    }

    pub fn is_stale(&self) -> bool {
        self.core.is_stale(process::now())
    }

    pub fn invalidate(&mut self) {
        self.core.invalidate();
        process::with(|process| process.monitor.begin_cycle());
    }

    /// Reads the host, or takes `metrics` for it. Says whether that gave a reading.
    pub fn begin_refresh(
        &mut self,
        settings: Settings,
        manager: bool,
        metered: bool,
        metrics: Option<&ZendHashTable>,
    ) -> bool {
        let faked = metrics.map(faked::reading);
        process::with(|process| {
            process.monitor.set_metered(metered);
            process.with_context(&settings, manager, |monitor, context| {
                let reading = faked.unwrap_or_else(|| {
                    self.host.take_if(|host| host.root() != monitor.root());
                    let host = self
                        .host
                        .get_or_insert_with(|| Host::new(monitor.root(), None));
                    monitor.read(context.now, host, manager)
                });
                monitor.refresh(context, &mut self.core, reading);
            });
        });
        self.core.reading().is_some()
    }

    pub fn oom_kills(&self) -> Option<i64> {
        self.core.reading()?.oom_kills
    }

    /// Takes the two columns of the caller's settling list.
    pub fn finish_refresh(&mut self, pids: &ZendHashTable, resident: &ZendHashTable) {
        let held = values::items(pids).zip(values::items(resident));
        let held = held.filter_map(|(pid, mb)| values::pid(pid).zip(values::number(mb)));
        self.core.finish_refresh(process::now(), held);
    }

    pub fn review_is_due(&self) -> bool {
        process::with(|process| process.monitor.review_is_due(process::now()))
    }

    pub fn review(&self, settings: Settings, minimums: &ZendHashTable) {
        let minimums = values::minimums(minimums);
        process::with(|process| {
            process.with_context(&settings, true, |monitor, context| {
                monitor.review(context, self.core.reading(), &minimums);
            });
        });
    }

    /// The three counts, the limiting factor and the details.
    #[expect(
        clippy::too_many_arguments,
        reason = "an array in their place would cost a tenth of the call"
    )]
    pub fn calculate(
        &self,
        settings: Settings,
        manager: bool,
        current: i64,
        host: i64,
        estimate: &ZendHashTable,
        workload: Option<Bytes>,
        settling: Option<&ZendHashTable>,
        ceiling: Option<i64>,
        until: Option<&str>,
    ) -> PhpResult<Array> {
        let workload = workload.map(|workload| name(&workload));
        let settling: Option<Vec<_>> =
            settling.map(|pids| values::items(pids).map(values::pid).collect());
        let request = Request {
            host_workers: host,
            workload: workload.as_deref(),
            settling: settling.as_deref(),
            oom_ceiling: ceiling,
            manager,
            ..Request::new(
                current,
                values::estimate(estimate).ok_or("not an estimate")?,
            )
        };
        let capacity = process::with(|process| {
            process.last = LastCalculation {
                cpu_percent: self.core.cpu_percent(),
                oom_ceiling: ceiling,
                manager,
            };
            process.with_context(&settings, manager, |monitor, context| {
                monitor.calculate(context, &self.core, request)
            })
        });
        Ok(capacity.map_or_else(details::fallback, |capacity| {
            details::result(&capacity, until)
        })?)
    }

    /// The result for a host that cannot be read.
    pub fn fallback() -> PhpResult<Array> {
        Ok(details::fallback()?)
    }
}
