"""nbsim doctor"""

import json
from dataclasses import asdict

import click

from nbsim.cli.flags import json_flag
from nbsim.crypto.liboqs import Diagnosis, diagnose
from nbsim.emulation.hosts import what_is_missing
from nbsim.report.terminal import print_lines
from nbsim.study.engine import engine_build, engine_version, library_versions

_BUILDS = {
    "pure": "pure Python. The compiled build gives the same results in half the time: "
    "HATCH_BUILD_HOOKS_ENABLE=true pip install .",
    "compiled": "compiled, with mypyc. It gives the same results as pure Python.",
}


@click.command("doctor")
@json_flag
def command(as_json: bool) -> None:
    """Say which liboqs was found or what its build lacks, and whether `emulate` can work.

    It also says whether the engine is pure Python or compiled. Nothing is built.
    """
    diagnosis, missing = diagnose(), what_is_missing()
    versions = {"nbsim": engine_version()} | library_versions()
    if as_json:
        emulation = {"ready": not missing, "missing": missing}
        more = {"emulation": emulation, "build": engine_build(), "versions": versions}
        click.echo(json.dumps(asdict(diagnosis) | more, indent=2))
    else:
        print_lines(_lines(diagnosis, missing, versions))


def _lines(diagnosis: Diagnosis, missing: str | None, versions: dict[str, str]) -> list[str]:
    emulation = f"not ready: {missing}" if missing else "ready: namespaces and TUN devices work."
    build = _BUILDS[engine_build()]
    lines = [diagnosis.summary, f"Emulation is {emulation}", f"The engine is {build}", ""]
    if diagnosis.library:
        lines += [f"Library: {diagnosis.library}, with {len(diagnosis.algorithms)} algorithms"]
    if diagnosis.recorded_only:
        lines += [f"Recorded sizes only: {', '.join(diagnosis.recorded_only)}"]
    return [
        *lines,
        *(f"Passed over: {reason}" for reason in diagnosis.passed_over),
        f"Cache: {diagnosis.cache_folder}",
        "For building liboqs:",
        *(f"  {tool}: {place or 'missing'}" for tool, place in diagnosis.tools.items()),
        f"Versions: {', '.join(f'{name} {version}' for name, version in versions.items())}",
    ]
