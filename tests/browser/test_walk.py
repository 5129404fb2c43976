"""The random walk. `--walk-steps` makes it longer, in laps that each have a room and a seed of their own."""

from tests.browser.walk.walker import Walk

LAP = 250


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(-(-metafunc.config.getoption("--walk-steps") // LAP)))


def test_a_random_walk_finds_no_fault(party, seed, record_property):
    walk = Walk(party, seed)
    walk.run(LAP)
    record_property("covered", dict(walk.covered))
    assert walk.covered["/start"]
