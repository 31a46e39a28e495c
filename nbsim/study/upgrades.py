"""The one place that knows older formats of stored results. Format 1 is the first release's.

A stored file is never rewritten. What is read from it passes through the upgrade to each later
format in turn, so that all other code meets today's format alone.

A change to what is stored needs an edit in the last upgrade, or in a new one once that format has
been released. `tests/study/test_formats.py` names any that is missing.

    added("groups.transport.*_stack", sack=False)
    renamed("**.steps", waits_for="follows")
    removed("groups.handshake", "has_records")
    changed("cell", lambda cell: {**cell, "backhaul_us": 1000 * cell["backhaul_ms"]})

A path leads to sections, through any lists on the way. `*` stands for any letters of a key, `**`
for any depth, and "" is the whole. A section that is null is left so.
"""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any, Literal

Section = dict[str, Any]
Edit = Callable[[Section], Section]
"""Gives a new section. It must leave the old one as it is, since points share their sections."""

Kind = Literal["plan", "settings", "sizes", "run"]
"""A point's plan, its resolved scenario, one group's sizes, or the result of one run."""


def changed(path: str, edit: Edit) -> Edit:
    keys = path.split(".") if path else []
    return lambda section: dict(_edited(section, keys, edit))


def added(path: str, /, **values: Any) -> Edit:
    """Each value is the one that best says what the older format meant without the key."""
    return changed(path, lambda section: values | section)


def renamed(path: str, /, **names: str) -> Edit:
    return changed(path, lambda section: {names.get(key, key): section[key] for key in section})


def removed(path: str, *keys: str) -> Edit:
    return changed(path, lambda section: {key: section[key] for key in section if key not in keys})


def _edited(value: Any, keys: Sequence[str], edit: Edit) -> Any:
    if isinstance(value, list):
        return [_edited(item, keys, edit) for item in value]
    if not isinstance(value, dict):
        return value
    if not keys:
        return edit(value)
    if keys[0] == "**":
        deeper = {key: _edited(inner, keys, edit) for key, inner in value.items()}
        return _edited(deeper, keys[1:], edit)
    return {
        key: _edited(inner, keys[1:], edit) if fnmatchcase(key, keys[0]) else inner
        for key, inner in value.items()
    }


def _with_network(plan: Section) -> Section:
    on_cell = {"name": "nb-iot", "cell": plan["cell"], "scheduler": plan["scheduler"]}
    return plan | {"network": {"name": "plain", "link": plan["link"]} if plan["link"] else on_cell}


_NO_SIZES = {"record_bytes": 0, "message_bytes": 0, "chain_bytes": 0}
_TCP = "groups.transport.*_stack"

_TO_FORMAT_2: dict[Kind, list[Edit]] = {
    "plan": [
        # Handshakes and their steps
        added("**.steps.messages", extensions=[]),
        added(
            "groups.handshake",
            unused_keys=[],
            resumption_obstacle={"problem": "it is only stored.", "key": "handshake.protocol"},
        ),
        added("groups.handshake", server_framing=None, survives_rebinding=False),
        added("groups.handshake", needs={"of_client": _NO_SIZES, "of_server": _NO_SIZES}),
        added("**.needs", versions=[], groups=[], signatures=[], suites=[], features=[]),
        added("groups", support=[]),
        # Applications
        added("groups.handshake", over_coap=None),
        added("groups.application", reachable=False, server_delay_s=0, jobs={}),
        added("groups.application", username_bytes=0, password_bytes=0, range_bytes=None),
        added("groups.application", request_header_bytes=0, response_header_bytes=0),
        added("**.steps", delay_us=0),
        added("groups.application", request_datagram_bytes=0),
        # Transports
        added("**.resend", burst_records=None, keeps_backoff=False),
        added("**.resend", on_repeat=True, records_apart=False),
        added(_TCP, sack=False, nagle=False, f_rto=False, tail_loss_probes=False, cubic_beta=None),
        added(_TCP, receive_window_bytes=None, send_buffer_bytes=None, window_update_share=0),
        added(_TCP, pingpong_acks=False, ack_timer_ticks=False, acks_short_segments=False),
        added(_TCP, syn_timeout_shrinks_window=False, syn_linear_timeouts=0, syn_answer_gap_ms=0),
        added(_TCP, rtt_estimator="rfc6298", data_backoff=2),
        added(_TCP, connect_timeout_s=None, last_wait_s=None),
        added("groups.transport.settings", timers_wait_for_link=False),
        # Devices
        added("groups.devices", extra_loss_db=0, speed_kmh=0),
        added("groups.fleet", ids=[]),
        added("groups.model", technologies=[]),
        added("groups.devices", spreading_factor=None),
        # The plan as a whole
        changed("", _with_network),
        removed("", "cell", "scheduler", "link"),
        # The cell, under "network.cell"
        added("network.cell", uplink_buffer_bytes=None, downlink_buffer_bytes=None),
        added("network.cell", discard_timer_ms=None, data_plane="user", downlink_gap=None),
        added("network.cell", rejection_wait_s=None, t300_s=None, monitors_every_search_space=True),
        added("network.cell", access_backoff_doubles=True, access_attempts_per_level=None),
        added("network.cell", technology="nb-iot", border_spacing_m=1732, link_failure_ms=3400),
    ],
    "settings": [
        added("cell", technology="nb-iot"),
    ],
    "sizes": [added("", needs=None, support=[])],
    "run": [],
}

_UPGRADES = [_TO_FORMAT_2]
FORMAT_VERSION = len(_UPGRADES) + 1


def upgraded(kind: Kind, section: Section, format_version: int) -> Section:
    """What was stored in that format, in today's."""
    for upgrade in _UPGRADES[format_version - 1 :]:
        for edit in upgrade[kind]:
            section = edit(section)
    return section
