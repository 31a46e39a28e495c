"""nbsim capacity"""

import click

from nbsim.cli.flags import Flags, scenario_flags
from nbsim.cli.run import carry_out
from nbsim.device.settings import MAX_DEVICES
from nbsim.study.capacity import DEFAULT_MOST_DEVICES, Question, prepare_capacity
from nbsim.study.folder import RESULTS
from nbsim.study.search import ANSWER_KEYS


@click.command("capacity")
@scenario_flags
@click.option(
    "--find",
    type=click.Choice([*ANSWER_KEYS], case_sensitive=False),
    default="devices",
    help="The most devices (the default); or, for the given count, the shortest spread of the "
    "starts, or of the reconnections after an outage.",
)
@click.option("--group", metavar="NAME", help="Vary this group alone, and keep the others.")
@click.option(
    "--most-devices",
    type=click.IntRange(1, MAX_DEVICES),
    default=DEFAULT_MOST_DEVICES,
    metavar="N",
    help=f"Where the search stops. By default, {DEFAULT_MOST_DEVICES:,}.",
)
def command(flags: Flags, find: str, group: str | None, most_devices: int) -> None:
    """Find the most devices that meet SCENARIO's deadline, for each of its points.

    Several groups grow in proportion, and those in the background stay as they are. An
    interrupted search goes on where it stopped.
    """
    scenario, question = flags.load(), Question(find, group, most_devices)
    notes = flags.out or (None if flags.as_json else RESULTS)
    carry_out(flags, lambda options: prepare_capacity(scenario, question, options, notes))
