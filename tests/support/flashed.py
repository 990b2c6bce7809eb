"""A boot partition as Imager leaves it, after pi-gen's and Imager's sources."""

from tests.support.fake_pi import OVERLAYS

DISK_ID = "0a1b2c3d"
_LINE = (
    f"console=serial0,115200 console=tty1 root=PARTUUID={DISK_ID}-02 rootfstype=ext4"
    " fsck.repair=yes rootwait"
)
GROWS = {"bookworm": "quiet init=/usr/lib/raspberrypi-sys-mods/firstboot", "trixie": "resize"}
_MADE = {"bookworm": "2025-05-13", "trixie": "2025-12-04"}
_IMAGERS_WORDS = {
    "bookworm": " cfg80211.ieee80211_regdom=GR systemd.run=/boot/firstrun.sh"
    " systemd.run_success_action=reboot systemd.unit=kernel-command-line.target",
    "trixie": " cfg80211.ieee80211_regdom=GR ds=nocloud;i=rpi-imager-1",
}
_FIRSTRUN = """#!/bin/sh
set +e
echo styx >/etc/imager-was-here
rm -f /boot/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/cmdline.txt
exit 0
"""
# The early step calls off the console's question, as naming a user does.
_USER_DATA = """#cloud-config
hostname: styx
bootcmd:
  - touch /etc/imager-was-here
runcmd:
  - echo styx >/etc/imager-was-here
"""
NO_USER = "#cloud-config\nhostname: styx\n"  # so the console asks, and the last stage never comes


def flash(folder, release, settings):
    """With Imager's `settings`, the system writes /etc/imager-was-here once it has taken them."""
    files = {
        "issue.txt": f"Raspberry Pi reference {_MADE[release]}\nGenerated using pi-gen, stage2\n",
        "config.txt": "#dtparam=i2c_arm=on\nauto_initramfs=1\n\n[cm4]\notg_mode=1\n\n[all]\n",
        "cmdline.txt": f"{_LINE} {GROWS[release]}"
        + (_IMAGERS_WORDS[release] if settings else "\n"),
        **dict.fromkeys(("kernel8.img", "initramfs8", "bcm2712-rpi-5-b.dtb"), ""),
        **{f"overlays/{name}.dtbo": "" for names in OVERLAYS.values() for name in names},
    }
    if release == "trixie":
        files["meta-data"] = "instance-id: rpi-imager-1\n"
        files["user-data"] = _USER_DATA if settings else "#cloud-config\n#hostname: example\n"
    elif settings:
        files["firstrun.sh"] = _FIRSTRUN
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder
