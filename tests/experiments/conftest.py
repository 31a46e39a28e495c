import importlib
import runpy
from pathlib import Path

import pytest

EXPERIMENTS = Path(__file__).parents[2] / "experiments"
ONE_PROCESS = {
    "field",
    "fit_cells",
    "calibration",
    "stacks",
    "real_stacks",
    "benchmark_study",
    "benchmark_scale",
    "benchmark_emulation",
}


@pytest.fixture
def common(monkeypatch):
    monkeypatch.syspath_prepend(EXPERIMENTS)
    return importlib.import_module("common")


@pytest.fixture
def experiment(common, monkeypatch, tmp_path, capsys):
    """Runs a script's quick form in an empty folder, and returns its exit status and output."""
    monkeypatch.chdir(tmp_path)

    def run(name, *flags):
        script = str(EXPERIMENTS / f"{name}.py")
        jobs = [] if name in ONE_PROCESS else ["--jobs=1"]
        monkeypatch.setattr("sys.argv", [script, "--quick", *jobs, *map(str, flags)])
        with pytest.raises(SystemExit) as ending:
            runpy.run_path(script, run_name="__main__")
        if ending.value.code == 0 and "--only" not in flags:
            # A quick benchmark judges nothing, so it has no checks.
            assert set(common.regions.names(name)) <= {*common.made.tables, "checks"}
        return ending.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def misprint(common, monkeypatch):
    """Scales one column of the published figures, in the rows that have these values."""
    published = common.published

    def scale(column, factor, **values):
        def changed(name):
            rows = published(name)
            for row in rows:
                if values.items() <= row.items():
                    row[column] = f"{float(row[column]) * factor:.0f}"
            return rows

        monkeypatch.setattr(common, "published", changed)

    return scale
