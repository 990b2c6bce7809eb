"""The table's hardware, emulated at the wires. `rig.Rig` ties the parts together.

Nothing here imports `obolos.devices`: the two meet only in bytes and levels.
"""
