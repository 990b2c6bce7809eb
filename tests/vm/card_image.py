"""A stand-in for an SD card with Raspberry Pi OS: Debian, in the same two partitions."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.flashed import DISK_ID, flash
from tests.vm import image
from tests.vm.host import CHECKOUT, cached, call, debian, need

OVERLAY = Path(__file__).parent / "card"
BOOKWORMS = (image.HERE / "guest", OVERLAY / "both", OVERLAY / "bookworm")  # laid over its root
RUN = CHECKOUT / "build/card"  # the consoles stay here afterwards
COPIES = RUN / "laptop"  # of the cards' backups
BOOT_AT, BOOT_MB, ROOT_MB, CARD_MB = 4, 256, 1200, 3000
ARM_PACKAGES = (
    *("base-files", "base-passwd", "bash", "busybox-static", "cloud-init", "coreutils", "dash"),
    *("dbus", "dosfstools", "e2fsprogs", "fdisk", "findutils", "grep", "kmod", "libc-bin"),
    *("libstdc++6", "linux-image-cloud-arm64", "mount", "python3", "sed", "systemd-sysv", "udev"),
    "util-linux",
)


class Card:
    ROOT_AT = (BOOT_AT + BOOT_MB) * 2**20

    def __init__(self, file):
        self.file = file
        self._fat = f"{file}@@{BOOT_AT}M"

    def flash(self, system, release, settings):
        need({"mcopy": "mtools", "mkfs.vfat": "dosfstools", "sfdisk": "fdisk"})
        self.file.unlink(missing_ok=True)
        call("truncate", f"--size={CARD_MB}M", self.file)
        table = f"label-id: 0x{DISK_ID}\n{BOOT_AT}M,{BOOT_MB}M,c\n{BOOT_AT + BOOT_MB}M,{ROOT_MB}M\n"
        call("sfdisk", "--quiet", self.file, input=table)
        fat = ("-n", "bootfs", "-F", "32", "-s", "1", f"--offset={BOOT_AT * 2048}")
        call("mkfs.vfat", *fat, self.file, BOOT_MB * 1024)
        place = (f"seek={BOOT_AT + BOOT_MB}", "bs=1M", "conv=sparse,notrunc", "status=none")
        call("dd", f"if={system}/root.img", f"of={self.file}", *place)
        with self.in_laptop() as folder:
            flash(folder, release, settings)

    def read(self, name):
        return call("mtype", "-i", self._fat, f"::{name}")

    @property
    def kernel_arguments(self):
        """What the firmware would pass on, but that the VM keeps its own console."""
        words = self.read("cmdline.txt").splitlines()[0].split()
        return " ".join(word for word in words if not word.startswith("console="))

    @contextmanager
    def in_laptop(self):
        """The boot partition as a folder. It is copied out and in, which needs no root."""
        with TemporaryDirectory() as scratch:
            call("mcopy", "-s", "-i", self._fat, "::", scratch)
            had_ours = Path(scratch, "obolos").exists()
            yield Path(scratch)
            if had_ours:
                call("mdeltree", "-i", self._fat, "::obolos")
            call("mcopy", "-s", "-o", "-i", self._fat, *Path(scratch).iterdir(), "::")

    def sd_card(self, *options, checkout=CHECKOUT):
        with self.in_laptop() as folder:
            command = (checkout / "systemd/sd-card", folder, "--backups", COPIES, *options)
            return call(sys.executable, *command, stdin=subprocess.DEVNULL)


def fresh(name):
    shutil.rmtree(folder := RUN / name, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def bookworm():
    """For x86-64, with the made-up board, and none of the table's libraries."""
    packages = (*image.PACKAGES, "dosfstools", "e2fsprogs", "fdisk")
    options = (image.SMALL_INITRD, image.OWNER, "--dpkgopt=force-confold")
    base = debian("bookworm", "amd64", "apt", packages, *options)
    return cached(_bookworm, base, image.module(), *map(image.digest, BOOKWORMS))


def trixie():
    """For ARM64. Its packages are only unpacked, so the recipe does what dpkg would have."""
    need({"cpio": "cpio", "depmod": "kmod"})
    base = debian("trixie", "arm64", "extract", ARM_PACKAGES)
    python = debian("trixie", "amd64", "extract", ("python3",))  # makes the same bytecode, quickly
    digests = map(image.digest, (OVERLAY / "both", OVERLAY / "trixie"))
    return cached(_trixie, base, python, *digests)


def _bookworm(folder, base, module, *_digests):
    script = """
        umask 022; mkdir root; tar -xf "$2" -C root; cp "$3" root/usr/local/lib
        size=$1; shift 3; for overlay; do cp -r "$overlay"/. root; done
        rm -r root/boot/firmware/*
        cp root/boot/vmlinuz-* kernel; cp root/boot/initrd.img-* initrd
        mke2fs -q -t ext4 -d root root.img "$size"M; rm -r root
    """
    call("fakeroot", "sh", "-ec", script, "-", ROOT_MB, base, module, *BOOKWORMS, cwd=folder)


def _trixie(folder, base, python, *_digests):
    script = """
        umask 022; mkdir root; tar -xf "$2" -C root; cp -r "$3"/both/. root; cd root
        for name in bin lib sbin; do [ -e $name ] || ln -s usr/$name $name; done
        cp usr/share/base-passwd/passwd.master etc/passwd
        cp usr/share/base-passwd/group.master etc/group
        for pair in mawk:awk nc.openbsd:nc busybox:hostname; do
            ln -s ${pair%:*} usr/bin/${pair#*:}
        done
        cat usr/share/ca-certificates/mozilla/* >etc/ssl/certs/ca-certificates.crt
        echo uninitialized >etc/machine-id
        echo 'datasource_list: [NoCloud]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
ssh_genkeytypes: []
users: []
cloud_init_modules: [bootcmd, set_hostname]
cloud_config_modules: [runcmd]
cloud_final_modules: [scripts_user, final_message]' >etc/cloud/cloud.cfg.d/99-pi.cfg
        mkdir -p boot/firmware; kernel=$(ls usr/lib/modules); depmod -b . $kernel; cd ..
        cp root/boot/vmlinuz-* kernel

        mkdir native; tar -xf "$4" -C native; libraries=native/usr/lib/x86_64-linux-gnu
        PYTHONHOME=$PWD/native/usr $libraries/ld-linux-x86-64.so.2 --library-path $libraries \\
            native/usr/bin/python3.13 -m compileall -q -s root -p / root/usr/lib/python3*

        mkdir -p ram/bin ram/lib/modules/$kernel; cp "$3"/trixie/init ram
        cp root/usr/bin/busybox ram/bin
        modprobe -d root -S $kernel --show-depends -a virtio_pci virtio_blk ext4 |
            while read -r how file _; do
                [ $how != insmod ] || xz -dc $file >ram/lib/modules/$kernel/$(basename $file .xz)
            done
        cp root/usr/lib/modules/$kernel/modules.builtin* ram/lib/modules/$kernel
        depmod -b ram $kernel 2>/dev/null
        (cd ram; find . | cpio --quiet -o -H newc) >initrd
        mke2fs -q -t ext4 -d root root.img "$1"M; rm -r root ram native
    """
    call("fakeroot", "sh", "-ec", script, "-", ROOT_MB, base, OVERLAY, python, cwd=folder)
