"""make bench, or make bench ARGS="taps crowd" for some of it."""

import asyncio
import inspect
import sys

import pytest

from app.server.master import raise_open_file_limit
from tests.bench.bystander import bystander
from tests.bench.disk import disk
from tests.bench.first_load import first_load
from tests.bench.returning import blip, restart
from tests.bench.scenarios import crowd, history, languages, polls, postgresql, soak, taps

ALL = (taps, languages, polls, bystander, disk, crowd, blip, restart, history, soak, postgresql, first_load)
SCENARIOS = {each.__name__: each for each in ALL}

if unknown := set(sys.argv[1:]) - set(SCENARIOS):
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(SCENARIOS)}.")
raise_open_file_limit()
for name in sys.argv[1:] or SCENARIOS:
    scenario = SCENARIOS[name]
    print(f"{name}: {scenario.__doc__}", flush=True)
    try:
        asyncio.run(scenario()) if inspect.iscoroutinefunction(scenario) else scenario()
    except pytest.skip.Exception as missing:
        print(f"  skipped: {missing}")
