#!/bin/bash
# Installs this checkout in a Debian VM with real systemd, cuts its power and boots it again.
# The checks are in guest.sh. The VM has no network card: all that it needs is on a second disk.
# The image is kept in build/boot: delete it to start afresh.
set -euo pipefail
# shellcheck source=tests/systemd/debian.sh
. "$(dirname "$0")/debian.sh"
need mmdebstrap:mmdebstrap qemu-system-x86_64:qemu-system-x86 mke2fs:e2fsprogs fakeroot:fakeroot
PATH=$PATH:/usr/sbin
SUITE=bookworm  # its Python, 3.11, has a wheel of the real lgpio; arm.sh covers Trixie's
BUILD=$PWD/build/boot
RUN=$BUILD/run
mapfile -t WANTED < <(requirements project dependencies; requirements build-system requires)

# Like Raspberry Pi OS where the installer cares: an owner with sudo, and the system's lgpio,
# which Debian itself does not package.
image() {
    "$PYTHON" -m pip install --quiet --no-deps --target "$1/lgpio" --only-binary :all: \
        --python-version 3.11 --platform manylinux_2_34_x86_64 'lgpio>=0.2'
    cat >"$1/check.service" <<'UNIT'
[Unit]
After=basic.target
[Service]
Type=simple
ExecStart=/bin/sh -c 'mount -r /dev/vdb /mnt && /mnt/obolos/tests/systemd/guest.sh; echo "@@ exit $$?"'
StandardOutput=tty
TTYPath=/dev/ttyS0
[Install]
WantedBy=multi-user.target
UNIT
    # shellcheck disable=SC2016  # the hooks expand $1, their root
    mmdebstrap --quiet --variant=apt --arch=amd64 \
        --include=linux-image-amd64,systemd-sysv,udev,dbus,kmod,sudo,procps,python3-venv,python3-numpy \
        --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"
            echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"
            printf "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n" >"$1/etc/initramfs-tools/modules"' \
        --dpkgopt=force-confold \
        --customize-hook="sync-in $1/lgpio /usr/lib/python3/dist-packages" \
        --customize-hook="copy-in $1/check.service /etc/systemd/system" \
        --customize-hook='chroot "$1" sh -ec "systemctl enable check.service
            systemctl mask serial-getty@ttyS0.service
            useradd --create-home --groups sudo owner
            echo \"owner ALL=(ALL) NOPASSWD:SETENV: ALL\" >/etc/sudoers.d/owner
            echo table >/etc/hostname; echo 127.0.0.1 localhost table >/etc/hosts"' \
        "$SUITE" "$1/root.tar" "$(mirror)"
    (cd "$1" && fakeroot sh -ec 'mkdir root; tar -xf root.tar -C root
        cp root/boot/vmlinuz-* kernel; cp root/boot/initrd.img-* initrd
        mke2fs -q -t ext4 -d root disk.img 3G; rm -r root root.tar')
}
guest_wheels() { wheels "$1" x86_64 3.11 "${WANTED[@]}"; }

cached "$BUILD/image" "$SUITE" image
cached "$BUILD/wheels" "${WANTED[*]}" guest_wheels

rm -rf "$RUN"
mkdir -p "$RUN/disk/obolos"
git ls-files -z --cached --others --exclude-standard -- \
    pyproject.toml README.md LICENSE firmware_host systemd wiring tests/systemd tests/data |
    tar -c --null --files-from - --ignore-failed-read | tar -x -C "$RUN/disk/obolos"
cp -r "$BUILD/wheels" "$RUN/disk/wheels"
mke2fs -q -t ext4 -d "$RUN/disk" "$RUN/second.img" 200M >/dev/null
cp --sparse=always "$BUILD/image/disk.img" "$RUN/disk.img"

CPU=Nehalem  # the wheels use instructions that QEMU's default lacks
ACCEL=tcg
if [ -w /dev/kvm ] && grep -qwE 'vmx|svm' /proc/cpuinfo; then ACCEL=kvm; fi
vm=
trap '[ -z "$vm" ] || kill -KILL "$vm" 2>/dev/null' EXIT

# boot PHASE [QEMU_ARGUMENT...]: runs that function of guest.sh, and then pulls the plug. Killing
# QEMU loses whatever the guest has not yet sent to its disk.
boot() {
    local phase=$1 line ending="the VM stopped, or said nothing for 15 minutes"
    shift
    say "Booting for '$phase'"
    exec 3< <(exec qemu-system-x86_64 -accel "$ACCEL" -cpu "$CPU" -m 512 \
        -nodefaults -nic none -no-reboot -display none -serial stdio \
        -kernel "$BUILD/image/kernel" -initrd "$BUILD/image/initrd" \
        -append "root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off phase=$phase" \
        -drive "file=$RUN/disk.img,format=raw,if=virtio" \
        -drive "file=$RUN/second.img,format=raw,if=virtio,readonly=on" "$@" </dev/null)
    vm=$!
    while IFS= read -r -t 900 line <&3; do
        line=${line%$'\r'}
        echo "$line" >>"$RUN/console.log"
        case $line in
            *"@@ exit "*) ending=${line#*@@ } && break ;;
            *"@@ "*) say "  ${line#*@@ }" ;;
        esac
    done
    kill -KILL "$vm" 2>/dev/null || true
    wait "$vm" 2>/dev/null || true
    vm=
    [ "$ending" = "exit 0" ] && return
    tail -n 60 "$RUN/console.log"
    die "'$phase' failed ($ending): all of the console is in $RUN/console.log"
}

boot installing
boot running
boot after_the_cut -device qemu-xhci -chardev null,id=mute \
    -device usb-serial,chardev=mute,always-plugged=on
say "Passed"
