"""What commands return. The fields are those of `--json`, which docs/options.md lists."""

import dataclasses
import functools
import html
import json
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from brownout import _native
from brownout._arguments import Request
from brownout._jobs import make_job, run_job
from brownout._program import Program
from brownout._recorded import parse_call
from brownout.errors import Error

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]


class Result:
    """A JSON field is both an attribute and an item. Iterating gives the rows of the main table."""

    _table: ClassVar[str | None] = None

    def __init__(self, outcome: _native.Outcome, request: Request, program: Program | None) -> None:
        self._outcome = outcome
        self.exit_status = outcome.status
        """What the program would have exited with."""
        # Reports quote the sources, so they are made before those can change.
        self.text = outcome.text()
        """What the program would have printed."""
        self.html = outcome.html()
        """The page that `--html` writes, if the command has one."""
        self._arguments = outcome.program_arguments()
        self._program = program
        self._callables: Request | None = dataclasses.replace(request, progress=None)
        if self._has_callables() and "brownout run " in self.text:
            self.text += (
                "\nA command line cannot name Python's functions, so replay with result.replay(row).\n"
            )

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """The whole JSON object. It can be far larger than the report, so it is made when first wanted."""
        fields: dict[str, Any] = json.loads(self._outcome.json() or "{}")
        return fields

    def __getitem__(self, name: str) -> Any:
        if name not in self.data:
            raise KeyError(self._lacks(name))
        return self.data[name]

    def __contains__(self, name: str) -> bool:
        return name in self.data

    if not TYPE_CHECKING:  # So that a checker knows only the fields that are declared.

        def __getattr__(self, name: str) -> Any:
            if name == "data" or name.startswith("_"):
                raise AttributeError(name)
            if name not in self.data:
                raise AttributeError(self._lacks(name))
            return self.data[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.data]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.data[self._table] if self._table else [self.data])

    def __len__(self) -> int:
        return len(self.data[self._table]) if self._table else 1

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        if self.html is None:
            return f"<pre>{html.escape(self.text)}</pre>"
        # The frame keeps the page's styles and scripts apart from the notebook's.
        return (
            '<iframe sandbox="allow-scripts allow-downloads" title="Brownout report" '
            f'style="width:100%;height:40em;border:0" srcdoc="{html.escape(self.html)}"></iframe>'
        )

    def __getstate__(self) -> dict[str, Any]:
        state = self.__dict__ | {"data": self.data}
        state.pop("_outcome", None)
        return state | {"_callables": None if self._has_callables() else Request([])}

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """The main table, or another such as "by_line". A nested field becomes a column like `first.line`."""
        import pandas

        return pandas.json_normalize(self[table] if table else list(self))

    def _lacks(self, name: str) -> str:
        return f"the result has no field {name!r}{_native.suggestion(str(name), list(self.data))}"

    def _has_callables(self) -> bool:
        return self._callables is None or bool(self._callables.inputs or self._callables.builtins)

    def _replay(self, row: Mapping[str, Any]) -> "RunResult":
        if self._callables is None:
            raise Error("a pickled result has lost its Python inputs and builtins, so it cannot replay")
        if "replay" not in row:
            raise Error(f"that row has no replay; take one of result.{self._table}")
        arguments = [b"run", *self._arguments, *map(os.fsencode, row["replay"])]
        request = dataclasses.replace(self._callables, arguments=arguments)
        if self._program is None:
            return execute(RunResult, request)
        with self._program.open(request) as (job, _):
            return execute(RunResult, request, job)


class RunResult(Result):
    status: str
    exit_code: int | None
    stdout: str
    stderr: str
    outputs: list[str]
    steps: int
    failures: int
    checkpoints: int
    nvm_bytes: int


class _Verdict(Result):
    golden: Row
    runs: int
    checkpoints: int
    nvm_bytes: int

    @property
    def found_bug(self) -> bool:
        return self.exit_status == 1

    def replay(self, row: Mapping[str, Any]) -> RunResult:
        """Runs the fault of one of the rows, on the program as it was then, with the same options and samples."""
        return self._replay(row)


class SweepResult(_Verdict):
    _table = "results"
    points: int
    outcomes: dict[str, int]
    results: list[Row]
    by_line: list[Row]
    by_function: list[Row]
    by_variable: list[Row]


class CheckResult(_Verdict):
    _table = "findings"
    findings: list[Row]
    inputs: list[Row]


class SimulateResult(Result):
    strategy: str
    capacitor_f: float
    status: str
    outcome: str | None
    time_s: float
    failures: int
    checkpoints: int
    energy_j: dict[str, float]
    golden: Row


class CompareResult(Result):
    _table = "rows"
    rows: list[Row]
    ranking: list[Row]
    refused: list[Row]


class DifftestResult(Result):
    agree: bool
    golden: Row
    mismatch: Row | None


R = TypeVar("R", bound=Result)


def _deliver_outputs(result: Result, request: Request) -> None:
    functions = {name: output.function for name, output in request.outputs.items() if output.function}
    if not functions:
        return
    for text in (result.data if "outputs" in result else result["golden"])["outputs"]:
        name, arguments = parse_call(text)
        if name in functions:
            functions[name](*arguments)


def execute(
    kind: type[R], request: Request, job: _native.Job | None = None, program: Program | None = None
) -> R:
    """Runs the request, or a job that stands for it, writes the files that it asks for, and calls its outputs."""
    job = job or make_job(request)
    outcome = run_job(job, request)
    command = request.arguments[0].decode()
    if program is None and issubclass(kind, _Verdict) and command != "merge":
        program = Program.seen_by(job, command)
    result = kind(outcome, request, program if issubclass(kind, _Verdict) else None)
    try:
        job.save(outcome)
    except Error as error:
        error.result = result
        raise
    _deliver_outputs(result, request)
    return result
