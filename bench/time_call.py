"""Makes the call that stands for a command line, whose options are all --NAME=VALUE, and prints its seconds."""

import sys
import time

import brownout

command, *words = sys.argv[1:]
files = [word for word in words if not word.startswith("--")]
settings = (word[2:].partition("=") for word in words if word.startswith("--"))
options = {name.replace("-", "_"): int(value) if value.isdigit() else value for name, _, value in settings}
function = getattr(brownout, command)

start = time.perf_counter()
result = function(*files, **options)
print(time.perf_counter() - start)
sys.exit(result.exit_status if isinstance(result, brownout.Result) else 0)
