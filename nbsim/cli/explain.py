"""nbsim explain"""

import os.path
from dataclasses import replace
from pathlib import Path

import click

from nbsim.api import to_stderr
from nbsim.cli.flags import Flags, as_path, scenario_flags
from nbsim.core.errors import InputError, Place
from nbsim.report.explain import report, sentences, tables
from nbsim.report.run_report import PAGE
from nbsim.report.terminal import print_lines, print_tables
from nbsim.scenario.scenario import Scenario, shipped_scenarios
from nbsim.study.explain.explanation import Explanation, explain
from nbsim.study.folder import default_folder, stored_manifest
from nbsim.study.manifest import MANIFEST, is_manifest
from nbsim.study.study import Study, restore

_PCAP_MAGIC = (b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4")


@click.command("explain")
@scenario_flags
@click.option("--device", metavar="WHICH", help="median (the default), slowest or a number.")
@click.option(
    "--point",
    multiple=True,
    metavar="WHICH",
    help="A case's name, a swept KEY=VALUE or a number from 0. Repeatable. Default: the first.",
)
@click.option("--run", type=click.IntRange(0), metavar="N", help="Counted from 0.")
@click.option("--pcap", metavar="FILE", callback=as_path, help="Write the packets, for Wireshark.")
def command(
    flags: Flags, device: str | None, point: tuple[str, ...], run: int | None, pcap: Path | None
) -> None:
    """Follow one device of SCENARIO: its messages, the carrier, and where time and bytes went.

    SCENARIO may also be a folder of results, or its manifest.json.

    Figures and a page go to --out, or else to a folder under results/. With --json, only what
    --out and --pcap ask for is written. One run is simulated, here: --jobs and --cluster are idle.
    """
    source = _source(flags)
    if flags.out:
        stored_manifest(flags.out, flags.overwrite)
    if pcap:
        _check_pcap(pcap, flags.overwrite)
    explanation = explain(source, to_stderr, point, run, device)
    out = flags.out or (None if flags.as_json else default_folder(explanation.manifest))
    if out:
        report.write_folder(explanation, out, flags.overwrite)
    if pcap:
        from nbsim.report.pcap import write_pcap

        story = explanation.story
        write_pcap(pcap, story.traced.events, story.group.handshake, story.group.exchange)
    if flags.as_json:
        click.echo(report.as_json(explanation), nl=False)
        return
    _show(explanation, has_chosen_point=bool(point))
    for what, path in (("Figures and a page", out and out / PAGE), ("Capture", pcap)):
        if path:
            click.echo(f"{what}: {path}")


def _source(flags: Flags) -> Scenario | Study:
    path = Path(flags.scenario)
    # The results of `study` may well lie in a folder of that name.
    if flags.scenario.casefold() not in shipped_scenarios() and os.path.isfile(path / MANIFEST):  # noqa: PTH113 (it never raises)
        path /= MANIFEST
    if is_manifest(path) and not (flags.assignments or flags.sizes):
        return restore(path, to_stderr)
    return replace(flags, scenario=str(path)).load()


def _check_pcap(path: Path, overwrite: bool) -> None:
    """The file may be a real capture of the user's, or no capture at all."""
    if path.is_file():
        with path.open("rb") as file:
            is_capture = file.read(4) in _PCAP_MAGIC
        if not (is_capture and overwrite):
            remedy = "Use --overwrite to replace it." if is_capture else "It is no pcap file."
            raise InputError(f"the file exists. {remedy}", place=Place(path))
    elif path.exists():
        raise InputError("this is no plain file, and is left as it is.", place=Place(path))


def _show(explanation: Explanation, has_chosen_point: bool) -> None:
    print_lines([sentences.subject(explanation)])
    if explanation.points > 1 and not has_chosen_point:
        hint = "--point picks one by a case's name, a KEY=VALUE or a number."
        print_lines([f"Of the {explanation.points:,} points, {hint}"])
    print_lines(["", *sentences.findings(explanation), ""])
    print_tables(tables.all_tables(explanation))
    if retry := explanation.retry:
        print_lines([sentences.subject(retry), "", *sentences.findings(retry), ""])
        print_tables(tables.all_tables(retry)[:2])
    print_lines(sentences.size_notes(explanation))
