"""The firmware's rules, as Raspberry Pi's documentation gives them, in a folder anywhere."""

import pytest

from obolos.pi.boards import identify
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.partition import Partition

PI4 = "4 Model B Rev 1.5"


@pytest.fixture
def read(tmp_path):
    def read(text, board=PI4, **files):
        for name, content in {"config.txt": text, **files}.items():
            path = tmp_path / "bootfs" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.replace("; ", "\n").encode())
        return ConfigTxt(Partition(tmp_path / "bootfs"), identify(f"Raspberry Pi {board}"))

    return read


def names(boot):
    return [overlay.name for overlay in boot.overlays]


@pytest.mark.parametrize(
    ("board", "obeyed"),
    [
        ("Zero 2 W Rev 1.0", "pi0 pi0w pi02"),
        ("3 Model B Rev 1.2", "pi3"),
        ("3 Model B Plus Rev 1.3", "pi3 pi3+"),
        (PI4, "pi4 board-type=0x11"),
        ("400 Rev 1.0", "pi4 pi400"),
        ("Compute Module 4 Rev 1.0", "pi4 cm4"),
        ("5 Model B Rev 1.0", "pi5"),
    ],
)
def test_each_board_obeys_its_own_sections(read, board, obeyed):
    sections = [
        "pi0",
        "pi0w",
        "pi02",
        "pi3",
        "pi3+",
        "pi4",
        "pi400",
        "cm4",
        "pi5",
        "board-type=0x11",
    ]
    text = "".join(f"[{name}]; dtoverlay={name}; " for name in sections)
    assert names(read(text, board)) == obeyed.split()


def test_filters_of_different_kinds_add_up_until_all(read):
    boot = read("[pi5]; [HDMI:0]; dtoverlay=a; [pi4]; dtoverlay=b; [all]; dtoverlay=c")
    assert names(boot) == ["b", "c"]
    assert (boot.says("dtoverlay=b"), boot.says("dtoverlay=c")) == (False, True)


def test_with_no_board_any_models_lines_may_hold(read):
    boot = read("[pi4]; cmdline=four.txt; [pi5]; cmdline=five.txt; [none]; cmdline=x", board="")
    assert boot.cmdline_files == ["cmdline.txt", "four.txt", "five.txt"]


def test_an_include_stands_for_its_lines_filters_and_scope(read):
    files = {"a": "dtoverlay=w1-gpio", "b": "dtoverlay=b; [pi5]", "c": "[all]; dtoverlay=c"}
    boot = read("include a; dtparam=gpiopin=21; include b; dtoverlay=d; include c", **files)
    assert names(boot) == ["w1-gpio", "b"]
    assert boot.overlays[0].parameters == {"gpiopin": "21"}
    assert str(boot.overlays[1].line) == "dtoverlay=b (b, line 1)"


def test_an_include_that_is_missing_circular_or_outside_is_passed_over(read, tmp_path):
    (tmp_path / "outside").write_text("dtoverlay=outside")
    text = "include gone; include /config.txt; include ../outside; include .; dtoverlay=a"
    assert names(read(text)) == ["a"]


def test_a_line_ends_at_its_98th_character(read):
    line = "dtoverlay=a,x=".ljust(90, "x") + ",pin=1234"
    assert read(line).overlays[0].parameters["pin"] == "123"


def test_a_file_as_people_save_it(read):
    boot = read("\ufeffdtparam=i2c\r\n  dtoverlay=pi3-disable-bt \r\ncmdline=b.txt  # root B\r\n")
    assert boot.says("dtparam=i2c_arm=on") and boot.says("dtoverlay=disable-bt")
    assert boot.cmdline_files == ["b.txt"]


def test_the_later_line_holds(read):
    boot = read("dtparam=i2c_arm=on,spi=on; dtparam=i2c1=off")
    assert not boot.says("dtparam=i2c_arm=on")
    assert boot.against("dtparam=i2c_arm=on").number == 2
    assert boot.against("dtparam=spi=on") is boot.against("dtparam=spi=off") is None


def test_os_prefix_counts_only_where_it_leads_somewhere(read):
    text, line = "os_prefix=new/", "dtoverlay=uart3"
    assert read(text).cmdline_files == ["cmdline.txt"]
    boot = read(text, **{"new/bcm2711-rpi-4-b.dtb": "", "overlays/UART3.DTBO": ""})
    assert (boot.cmdline_files, boot.lacks_overlay_for(line)) == (["new/cmdline.txt"], None)
    boot = read(text + "; cmdline=/own.txt", **{"new/overlays/README": ""})
    assert boot.cmdline_files == ["own.txt"]
    assert boot.lacks_overlay_for(line) == "new/overlays/uart3.dtbo"
