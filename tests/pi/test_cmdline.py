import pytest

from obolos.pi import cmdline

ORIGINAL = "quiet console=tty1 console=serial0,115200 root=/dev/sda2 console=ttyS0"


@pytest.mark.parametrize(
    ("edited", "restored"),
    [
        ("quiet console=tty1 root=/dev/sda2\n", ORIGINAL + "\n"),
        ("console=tty1 ro", "console=tty1 console=serial0,115200 console=ttyS0 ro"),
        ("ro console=ttyAMA0", "ro console=ttyAMA0"),
    ],
)
def test_consoles_go_back_in_their_order_among_the_owners_edits(edited, restored):
    assert cmdline.with_serial_consoles(edited, ORIGINAL) == restored


def test_only_a_console_on_the_header_is_taken_out():
    line = 'console=ttyAMA10,115200 netconsole=ttyS0 note="a  console=ttyS0 b"'
    assert cmdline.without_serial_consoles(f"console=serial0 {line}") == line
