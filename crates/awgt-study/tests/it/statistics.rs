//! The expected values are from scipy 1.17, and for Holm's correction from statsmodels.

use awgt_study::stats::{difference, holm, mann_whitney, mean};
use proptest::prelude::*;

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

fn reals(values: impl IntoIterator<Item = u32>) -> Vec<f64> {
    values.into_iter().map(f64::from).collect()
}

#[test]
fn small_samples_get_the_exact_p_value_with_or_without_ties() {
    // `mannwhitneyu(a, b, method=PermutationMethod(n_resamples=inf))`
    for (a, b, u, p) in [
        (vec![6, 7, 8, 9, 10], vec![1, 2, 3, 4, 5], 25.0, 0.007_936_507_936_507_936),
        (vec![19, 22, 16, 29, 24], vec![20, 11, 17, 12], 17.0, 0.111_111_111_111_111_1),
        (vec![3, 3, 4, 5, 5, 7], vec![2, 3, 3, 3, 5], 23.0, 0.199_134_199_134_199_14),
        (vec![1, 1, 1], vec![1, 1, 2, 2, 2, 2, 9], 3.0, 0.166_666_666_666_666_66),
        (vec![4, 4, 4], vec![4, 4, 4], 4.5, 1.0),
        // These two with `method="exact"`.
        (vec![1], vec![2], 0.0, 1.0),
        (
            (0..50).step_by(2).collect(),
            (11..60).step_by(2).collect(),
            190.0,
            0.016_982_216_353_507_56,
        ),
    ] {
        let test = mann_whitney(&reals(a), &reals(b)).unwrap();
        assert_near(test.u, u, 0.0);
        assert_near(test.p, p, 1e-12);
    }
}

#[test]
fn large_samples_get_the_normal_approximation() {
    // `mannwhitneyu(a, b, method="asymptotic")`
    let (a, b) = (reals((0..40).map(|i| i * 7 % 23)), reals((0..35).map(|i| i * 5 % 19 + 4)));
    let test = mann_whitney(&a, &b).unwrap();
    assert_near(test.u, 590.5, 0.0);
    assert_near(test.p, 0.246_542_662_499_085_4, 1e-9);
    assert_eq!(test.magnitude(), "small");
    assert_near(mann_whitney(&[1.0; 40], &[1.0; 40]).unwrap().p, 1.0, 0.0);
}

#[test]
fn holm_raises_each_p_value_by_its_rank() {
    // `multipletests(p, method="holm")`
    let corrected = holm(&[0.01, 0.04, 0.03, 0.005, 0.6, 0.7]);
    for (actual, expected) in corrected.into_iter().zip([0.05, 0.12, 0.12, 0.03, 1.0, 1.0]) {
        assert_near(actual, expected, 1e-12);
    }
}

#[test]
fn intervals_agree_with_a_million_resamples_to_a_fortieth_of_their_width() {
    // `bootstrap(samples, statistic, method="percentile", n_resamples=10**6)`
    let (a, b) = (reals([12, 15, 9, 22, 31, 14, 18, 11, 40, 16]), reals([8, 10, 7, 13, 9, 12, 15]));
    for (estimate, observed, low, high) in
        [(mean(&a), 18.8, 13.7, 25.0), (difference(&a, &b), 18.8 - 74.0 / 7.0, 2.7, 14.743)]
    {
        let (estimate, tolerance) = (estimate.unwrap(), (high - low) / 40.0);
        assert_near(estimate.mean, observed, 1e-12);
        assert_near(estimate.low, low, tolerance);
        assert_near(estimate.high, high, tolerance);
    }
}

#[test]
fn an_empty_sample_has_no_statistics() {
    assert_eq!((mean(&[]), difference(&[1.0], &[])), (None, None));
    assert_eq!(mann_whitney(&[], &[1.0]), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_effect_is_the_share_of_pairs_won_and_p_has_no_side(
        a in prop::collection::vec(0..6_u32, 1..9),
        b in prop::collection::vec(0..6_u32, 1..9),
    ) {
        let score = |x: &u32, y: &u32| f64::from(u8::from(x > y) + u8::from(x >= y)) / 2.0;
        let scores: Vec<_> = a.iter().flat_map(|x| b.iter().map(|y| score(x, y))).collect();
        let (a, b) = (reals(a), reals(b));
        let test = mann_whitney(&a, &b).unwrap();
        assert_near(test.a12, mean(&scores).unwrap().mean, 1e-12);
        assert_near(test.p, mann_whitney(&b, &a).unwrap().p, 1e-12);
    }
}
