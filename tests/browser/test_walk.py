"""The random walk. `--walk-steps` makes it longer, in laps that each have a room and a seed of their own."""

from tests.browser.walk.walker import Walk

LONGEST_LAP = 250


def pytest_generate_tests(metafunc):
    steps = metafunc.config.getoption("--walk-steps")
    lap = min(LONGEST_LAP, steps // 2)  # Laps begin with the two games in turn.
    metafunc.parametrize(("seed", "steps"), [(seed, lap) for seed in range(steps // lap)])


def test_a_random_walk_finds_no_fault(party, seed, steps, record_property):
    walk = Walk(party, seed)
    walk.run(steps)
    record_property("covered", dict(walk.covered))
    assert walk.truth.round, "Nothing was dealt"
