"""A quicker start for the grader's runner, most of whose time goes on imports.

Run as a script, this imports all that once, and then forks a runner for each line that it reads.
The tests of limits, crashes and broken tools use the real start.
"""

import gc
import json
import os
import runpy
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from hypothesis import given, strategies

from minilearn.homework import diagnosis, grader, runner


class Servers(ExitStack):
    """One server for each runner that is at work at the same time. They end when this closes."""

    def __init__(self):
        super().__init__()
        self.idle = []

    @contextmanager
    def forking(self, examples=runner.EXAMPLES):
        """Within this, the grader's runners are forked, and draw this many examples."""

        def run(command, cwd, env, **_):
            try:
                server = self.idle.pop()
            except IndexError:
                server = self.start(cwd, env)
            print(json.dumps([examples, *map(str, command[2:])]), file=server.stdin, flush=True)
            assert server.stdout.readline() == "done\n"
            self.idle.append(server)

        if sys.platform != "linux":  # where a fork is unsafe, or impossible
            yield
            return
        with patch.object(grader, "subprocess", wraps=subprocess, run=run) as module:
            module.TimeoutExpired = subprocess.TimeoutExpired
            yield

    def start(self, cwd, env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command, env = [sys.executable, __file__], env | {"PYTHONPATH": str(cwd)}
        return self.enter_context(subprocess.Popen(command, cwd=cwd, env=env, **pipes))


def be_a_runner(examples, *arguments):
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.argv, set_rules = list(arguments), diagnosis.set_rules
    diagnosis.set_rules = lambda _: set_rules(examples)
    runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    diagnosis.set_rules(examples=5)
    given(strategies.integers())(lambda _: None)()  # Hypothesis loads much at its first use
    gc.freeze()  # so that no fork spends time on looking through it
    for line in sys.stdin:
        if os.fork() == 0:
            try:
                be_a_runner(*json.loads(line))
            finally:
                os._exit(0)
        os.wait()
        print("done", flush=True)
