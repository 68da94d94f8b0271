//! The kernel's lists of CPUs, such as `0-3,8`.

use std::ops::RangeInclusive;

use super::keys;

/// The kernel supports 8,192.
const MAX_CPUS: u64 = 1 << 16;

/// Ranges in ascending order, none empty and none overlapping.
#[derive(Clone, Debug, PartialEq)]
pub struct CpuSet(Vec<RangeInclusive<u64>>);

impl CpuSet {
    pub fn parse(list: &[u8]) -> Option<Self> {
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for part in list.split(|&byte| byte == b',') {
            let mut ends = part.splitn(2, |&byte| byte == b'-').map(keys::number);
            let first = ends.next()??;
            let last = ends.next().unwrap_or(Some(first))?;
            let ascends = ranges.last().is_none_or(|before| *before.end() < first);
            if !ascends || last < first || last >= MAX_CPUS {
                return None;
            }
            ranges.push(first..=last);
        }
        Some(Self(ranges))
    }

    pub fn count(&self) -> usize {
        self.ids().count()
    }

    pub fn contains(&self, cpu: u64) -> bool {
        let next = self.0.partition_point(|range| *range.end() < cpu);
        self.0.get(next).is_some_and(|range| range.contains(&cpu))
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        self.ids().filter(|&cpu| other.contains(cpu)).count()
    }

    fn ids(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }
}
