import re

from tests.support.server import REPOSITORY


def test_the_examples_for_testers_run_as_printed(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/testing.md").read_text(), re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        names = {}
        exec(example, names)
        [test] = [value for name, value in names.items() if name.startswith("test_")]
        test(*[tmp_path][: test.__code__.co_argcount])
