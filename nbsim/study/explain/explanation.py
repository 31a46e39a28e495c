"""One handshake of a scenario, explained."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from nbsim.core.errors import InputError, Place
from nbsim.core.steps import Side
from nbsim.radio.account import Content, Rung, Wait, WorkedExample
from nbsim.scenario.scenario import Scenario
from nbsim.study.explain.bytes_carried import bytes_carried
from nbsim.study.explain.choice import choose_point, follow
from nbsim.study.explain.ladder import ladder
from nbsim.study.explain.story import Story
from nbsim.study.explain.time_spent import time_spent_us
from nbsim.study.manifest import Json, Manifest
from nbsim.study.study import Notify, Study, each_once, make_study, one_point, plan_points

WAYS = {Side.CLIENT: "uplink", Side.SERVER: "downlink"}


@dataclass(frozen=True)
class Explanation:
    manifest: Manifest
    """Of the one point."""
    point: int
    points: int
    run: int
    chosen_as: str
    """median, slowest, or the device's number."""
    story: Story

    @property
    def parameters(self) -> Json:
        return self.manifest.points[0].parameters

    @property
    def settings(self) -> Json:
        return self.manifest.expanded(self.manifest.points[0].settings)

    @cached_property
    def time_us(self) -> dict[Wait, int]:
        return time_spent_us(self.story)

    @cached_property
    def bytes(self) -> dict[Side, dict[Content, int]]:
        return {sender: bytes_carried(self.story, sender) for sender in Side}

    @cached_property
    def ladder(self) -> list[Rung]:
        return ladder(self.story)

    @cached_property
    def block(self) -> WorkedExample | None:
        return self.story.account.worked_example()

    @cached_property
    def retry(self) -> "Explanation | None":
        """The last, if the device tried again."""
        return replace(self, story=self.story.last_retry) if self.story.last_retry else None

    def as_json(self) -> Json:
        group = self.story.group
        return {
            "parameters": self.parameters,
            "point": self.point,
            "run": self.run,
            "flights_bytes": list(group.handshake.flights_bytes),
            "sizes_source": group.handshake.sizes_source,
            "notes": list(group.notes),
            "connection": asdict(self.story.record),
            "time_us": self.time_us,
            "bytes": {way: self.bytes[sender] for sender, way in WAYS.items()},
            "block": self.block.as_json() if self.block else None,
            "ladder": [asdict(rung) for rung in self.ladder],
            "retry": self.retry and self.retry.as_json(),
        }


def explain(
    source: Scenario | Study,
    notify: Notify,
    point: Sequence[str] = (),
    run: int | None = None,
    device: str | None = None,
) -> Explanation:
    """A stored explanation keeps its run and device, unless others are asked for."""
    points = source.points() if isinstance(source, Scenario) else source.manifest.points
    index = choose_point([each.parameters for each in points], point)
    earlier = {} if isinstance(source, Scenario) else source.manifest.inputs.get("explained", {})
    run = earlier.get("run", 0) if run is None else run
    device = str(earlier.get("device", "median")) if device is None else device.strip().casefold()
    if run >= points[index].runs:
        problem = f"there is no run {run}. Runs count from 0 to {points[index].runs - 1}."
        raise InputError(problem, place=Place("--run"))
    if isinstance(source, Scenario):
        notices: list[str] = []
        versions: dict[str, str] = {}
        ((_, plan),) = plan_points(source, each_once(notify, notices), index, versions)
        manifest = make_study(source, {index: plan}, notices, versions).manifest
    else:
        manifest, plan = one_point(source, index), source.plans[index]
    story = follow(plan, run, device)
    manifest.inputs["explained"] = {"run": run, "device": story.record.device}
    manifest.fingerprint = manifest.computed_fingerprint()
    return Explanation(manifest, index, len(points), run, device, story)
