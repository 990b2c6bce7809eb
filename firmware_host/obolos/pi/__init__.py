"""Facts about Raspberry Pis: boards, pins, boot files, installed paths and power.

The installer uses this before anything is installed, and `sd-card` uses it on any laptop. So it
needs only the standard library, and is told which root or boot partition to look at.
"""
