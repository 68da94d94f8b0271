//! How many workers may be at their peak at one moment.

/// The accepted chance that the pool rises past the reserve within the length of one peak.
/// With peaks of a few seconds, that is about once in a month of unbroken backlog.
const RISK: f64 = 2e-6;

/// Standard deviations in the upper bound on a share.
const CONFIDENCE: f64 = 2.0;

/// Chances this far below the likeliest count cannot move the answer.
const NEGLIGIBLE: f64 = 1e-18;

/// The Wilson upper bound on a share that was seen in `samples`.
pub fn upper_bound(share: f64, samples: f64) -> f64 {
    if samples <= 0.0 {
        return 1.0;
    }
    let z2 = CONFIDENCE * CONFIDENCE / samples;
    let spread = (z2 * (share * (1.0 - share) + z2 / 4.0)).sqrt();
    ((share + z2 / 2.0 + spread) / (1.0 + z2)).min(1.0)
}

/// The count to reserve for, when each of `workers` is at its peak `share` of the time.
///
/// The pool goes from k - 1 to k as often as one of those k finishes, so each count's chance is
/// weighted by the count: a large pool has more occasions to be unlucky.
pub fn together(workers: usize, share: f64) -> usize {
    if share >= 1.0 {
        return workers;
    }
    let odds = share / (1.0 - share);
    let step_up = |count: usize| odds * (workers - count) as f64 / (count + 1) as f64;
    let likeliest = (((workers + 1) as f64 * share) as usize).min(workers);

    let mut total = 1.0;
    let (mut count, mut weight) = (likeliest, 1.0);
    while count > 0 && weight > NEGLIGIBLE {
        count -= 1;
        weight /= step_up(count);
        total += weight;
    }
    (count, weight) = (likeliest, 1.0);
    while count < workers && weight > NEGLIGIBLE {
        weight *= step_up(count);
        count += 1;
        total += weight;
    }
    while count > likeliest && weight / total * count as f64 <= RISK {
        count -= 1;
        weight /= step_up(count);
    }
    count
}
