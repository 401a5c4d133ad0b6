import concurrent.futures
import ctypes
import html
import inspect
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pandas
import pytest
from conftest import ROOT

import brownout
from brownout import _native

BUG = "examples/step_counter_bug.c"
BEACON = "examples/beacon.c --input sense=410,395,880 --output transmit --until transmit:10"
BEACON_OPTIONS = {"input": {"sense": [410, 395, 880]}, "output": "transmit", "until": "transmit:10"}


def test_every_command_is_a_function_that_lists_its_options():
    for command in _native.commands():
        assert command in brownout.__all__
    assert "flip_bits" in inspect.signature(brownout.sweep).parameters
    assert "flip_bits: Flip so many" in brownout.sweep.__doc__


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (f"run {BUG} --fail-at 31,60 --print-state", {"fail_at": [31, 60], "print_state": True}),
        (f"run {BUG} -O2 -DA=1 -DB", {"optimize": 2, "define": {"A": 1, "B": None}, "stats": False}),
        (f"sweep {BUG} --prune off --failures 1", {"prune": False, "failures": numpy.int64(1), "seed": None}),
        (f"sweep {BUG} --faults register --sample 100", {"faults": "register", "sample": 1e2}),
        (f"sweep {BEACON}", BEACON_OPTIONS),
        (f"check {BUG} --nvm globals,stack", {"nvm": ("globals", "stack")}),
        (f"simulate {BUG} --supply 200uW --capacitor 22uF", {"supply": "200uW", "capacitor": 22e-6}),
        (
            f"compare {BUG} --supply 1mW --capacitor 10uF,47uF --strategy dino,hibernus",
            {"supply": "1mW", "capacitor": numpy.array([10e-6, 47e-6]), "strategy": ["dino", "hibernus"]},
        ),
        (f"difftest {BUG} --rounds 1", {"rounds": 1}),
    ],
)
def test_a_function_gives_what_the_program_gives(command_line, words, options):
    command, file = words.split()[:2]
    result = getattr(brownout, command)(Path(file), **options)
    assert (result.exit_status, result.data) == command_line(words)


def test_shards_merge_and_replay():
    for index in (1, 2):
        brownout.sweep(BUG, faults="register", shard=f"{index}/2", out=f"shard{index}")
    merged = brownout.merge(Path().glob("shard*"), csv="all.csv")
    assert merged.data == brownout.sweep(BUG, faults="register").data
    assert pandas.read_csv("all.csv")["ending"].nunique() == len(merged.results)
    wrong = next(row for row in merged if "output" in row)
    assert merged.replay(wrong).stdout == wrong["output"]["actual"]


def test_the_shards_of_a_comparison_merge():
    options = {"supply": "1mW", "capacitor": ["10uF", "47uF"], "strategy": "dino,hibernus"}
    for index in (1, 2):
        Path(f"{index}.json").write_text(
            json.dumps(brownout.compare(BUG, shard=f"{index}/2", **options).data)
        )
    merged = brownout.merge("1.json", "2.json")
    assert merged.data == brownout.compare(BUG, **options).data
    assert merged.to_pandas().pivot(
        index="strategy", columns="capacitor_f", values="energy_j.consumed"
    ).shape == (2, 2)


def test_the_manuals_examples_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(examples), {})  # noqa: S102
    assert "5 steps" in capsys.readouterr().out


def test_keywords_override_a_config_file():
    Path("brownout.toml").write_text(f'files = ["{BUG}"]\n[sweep]\nsample = 5\n')
    assert brownout.sweep(config="brownout.toml").points == 5
    assert brownout.sweep(config="brownout.toml", sample=7).points == 7


def test_emit_returns_or_writes_the_program():
    text = brownout.emit(BUG)
    assert brownout.emit(BUG, output_file="out.ll") == ""
    assert Path("out.ll").read_text() == text
    assert brownout.run("out.ll").stdout == "4 steps\n"


def test_results_are_tables():
    result = brownout.sweep(BUG)
    assert result.found_bug
    assert pandas.DataFrame(result)["points"].sum() == result.points == result["points"]
    assert result.to_pandas("by_line")["wrong"].sum() == result.outcomes["wrong"]
    assert list(brownout.check(BUG).to_pandas()["first.line"]) == [18]
    assert list(brownout.run(BUG).to_pandas()["stdout"]) == ["4 steps\n"]
    with pytest.raises(AttributeError, match="did you mean 'outcomes'"):
        _ = result.outcome


@pytest.mark.parametrize("command", ["sweep", "check"])
def test_a_result_does_not_depend_on_what_becomes_of_its_files(write, monkeypatch, command):
    Path("board.toml").write_bytes((ROOT / "devices/msp430fr5969.toml").read_bytes())
    file = write("NVM int n; int main(void) { checkpoint(); return ++n; }")
    result = getattr(brownout, command)(file, device="board.toml")
    write("int main(void) { return 9; }")
    assert "++n" in result.text
    assert "return 9" not in result.html
    assert result.replay(list(result)[-1]).exit_code == 2
    monkeypatch.chdir(ROOT)
    assert result.replay(list(result)[-1]).exit_code == 2


def test_mistakes_with_a_result_are_explained():
    result = brownout.sweep(BUG)
    assert len(result) == len(result.results)
    assert brownout.check("examples/step_counter_fixed.c"), "a result with no rows is still true"
    with pytest.raises(KeyError, match="did you mean 'by_line'"):
        result.to_pandas("byline")
    with pytest.raises(brownout.Error, match="take one of result.results"):
        result.replay(result.by_line[0])


def test_a_result_keeps_its_fields_when_the_file_is_gone(write):
    file = write("NVM int n; int main(void) { checkpoint(); return ++n; }")
    result = brownout.check(file)
    Path(file).unlink()
    assert [finding["variable"] for finding in result] == ["n"]
    assert "return ++n;" in result.text


def test_a_pickled_result_is_whole():
    result = brownout.sweep(BUG)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.data, str(copy), copy._repr_html_()) == (result.data, str(result), result._repr_html_())
    assert copy.replay(copy.results[-1]).stdout == "5 steps\n"


def test_output_stays_text_in_a_notebook(write):
    file = write('NVM int n; int main(void) { checkpoint(); printf("\\"><script>alert(%d)", ++n); }')
    for result in (brownout.run(file), brownout.sweep(file)):
        assert "<script>" not in result._repr_html_()
        assert "alert(1)" in html.unescape(result._repr_html_())


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"falures": 2}, TypeError, "no option 'falures'; did you mean 'failures'"),
        ({"prune": "no"}, TypeError, "prune takes True or False"),
        ({"failures": True}, TypeError, "failures takes"),
        ({"target": ["msp430"]}, TypeError, "target takes"),
        ({"shards": 2}, TypeError, "needs a client"),
        ({"failures": 1.5}, brownout.Error, "not a whole number"),
        ({"faults": "registers"}, brownout.Error, "did you mean 'register'"),
        ({"until": "mian"}, brownout.Error, "did you mean 'main'"),
        ({"target": ""}, brownout.Error, "empty value"),
        ({"define": "A\0B"}, brownout.Error, "zero byte"),
        ({"clang": "no-such-clang"}, brownout.Error, "no such program on PATH"),
    ],
)
def test_bad_options_are_exceptions(options, kind, message):
    with pytest.raises(kind, match=message):
        brownout.sweep(BUG, **options)


def test_bad_programs_are_exceptions(write):
    with pytest.raises(brownout.Error, match="program.c:3"):
        brownout.run(write("int main(void) {"))
    with pytest.raises(brownout.Error, match="caf\ufffd.c: No such file"):
        brownout.run("caf\udce9.c")
    trapping = write("int main(void) { return *(volatile int*)0; }")
    assert brownout.run(trapping).status == "trapped"
    with pytest.raises(brownout.Error, match="no verdict"):
        brownout.sweep(trapping)


def test_a_result_outlives_a_file_that_cannot_be_written():
    Path("taken").mkdir()
    with pytest.raises(brownout.Error, match="cannot write") as caught:
        brownout.sweep(BUG, csv="taken")
    assert caught.value.result.found_bug


def test_the_compilers_warnings_are_shown(write, capsys):
    brownout.run(write("#warning mind the gap\nint main(void) {}"))
    assert "mind the gap" in capsys.readouterr().err


def test_threads_can_link_and_compile_at_once(write):
    files = [write("int f(void); int main(void) { return f(); }"), write("int f(void) { return N; }", "f.c")]
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        codes = pool.map(lambda n: brownout.run(files, define={"N": n}, engine="jit").exit_code, range(8))
    assert list(codes) == list(range(8))


def test_the_module_keeps_its_llvm_to_itself():
    module = ctypes.CDLL(_native.__file__)
    assert hasattr(module, "PyInit__native")
    assert not hasattr(module, "_ZN4llvm11LLVMContextC1Ev")
    # The one that clang uses stands in for numba's. Two that saw each other would abort.
    clang = (Path(_native.__file__).parents[2] / "bin" / "clang-22").resolve()
    other = next((clang.parents[1] / "lib").glob("libLLVM*.so*"))
    script = f"""import ctypes
ctypes.CDLL({str(other)!r}, ctypes.RTLD_GLOBAL).LLVMContextCreate()
import brownout
print(brownout.run({BUG!r}, engine="jit").stdout, end="")"""
    assert run_python("-c", script).stdout == "4 steps\n"


def test_the_module_is_also_the_program():
    finished = run_python("-m", "brownout", "sweep", BUG)
    assert (finished.returncode, finished.stdout) == (1, brownout.sweep(BUG).text)


def run_python(*arguments):
    environment = {"PYTHONPATH": str(Path(_native.__file__).parents[1])}
    return subprocess.run(
        [sys.executable, "-B", *arguments], env=environment, capture_output=True, text=True, check=False
    )
