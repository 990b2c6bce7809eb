"""A Pi's boot partition, read as its firmware reads it.

The installer uses this before anything is installed, so it needs only the standard library. It is
told the partition's folder and the board, and assumes nothing of the machine that it runs on.

`imports` and `progress` are programs, which the installer runs in the version that it unpacks.
"""
