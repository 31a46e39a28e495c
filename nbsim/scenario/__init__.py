"""From what the user wrote to checked points.

    file and --set -> WrittenScenario -> Draft -> Point -> Plan, in `simulation`

Change           A value for one key, from the file, a case, an axis or `--set` (changes.py).
Case             A name, with its changes.
Axis             A swept key, with its values. An override is an axis of one value.
WrittenScenario  A base, cases and axes. A case at a value of each axis is a draft (written.py).
Draft            One point's values, still unchecked text that knows its line (draft.py).
Point            A draft laid over its cell's model and checked: typed settings (compose.py).
Group            The devices of a point that share their settings.
Scenario         All the points. It is the public class (scenario.py).
Configuration    The keys that `advise` sets in a draft, to try one design (candidates.py).
Plan             A point with its keys made and its model files read: all that a run needs.

layout.py lists the file's keys, and resolved.py writes the points down for the manifest.
"""
