"""What the table can be busy with. Each mode is one class, in one file.

The *home* mode follows from the memory alone (see `home.py`), so a mode moves on just by saving a
fact, and a restart lands where the plug was pulled. An *aside*, such as a menu, lies over it for a
while and is not remembered.
"""
