#!/usr/bin/env bash
# Usage: soak.sh [ladder] [NAME=VALUE...] [OPTION...]
# Builds the reference guest, and soaks Debian's Linux kernel with it under QEMU.
#   ladder      climb the memory ladder once, and not the rounds
#   NAME=VALUE  a kernel argument, such as leak=8 or fault=panic
#   OPTION      an option of 'bootsoak run', such as --repeat 3
# KERNEL names another x86-64 kernel image.
set -euo pipefail

root=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
work=$root/target/guest

die() {
  printf 'soak.sh: %s\n' "$1" >&2
  exit 2
}
# An exit code of 1 would blame the kernel.
trap 'die "cannot build the guest"' ERR

require_programs() {
  local need missing=()
  for need in qemu-system-x86_64:qemu-system-x86 musl-gcc:musl-tools cpio:cpio; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
  done
  ((${#missing[@]} == 0)) || die "install these Debian packages first: ${missing[*]}"
}

# The package is unpacked and not installed, so the host's own boot is left alone.
fetch_kernel() {
  local package
  package=$(LC_ALL=C apt-cache depends linux-image-cloud-amd64 2>/dev/null | awk '$1 == "Depends:" { print $2 }') || true
  [[ $package ]] || die "cannot find the Debian package linux-image-cloud-amd64; run 'apt-get update', or set KERNEL"
  echo "soak.sh: fetching $package" >&2
  (cd "$scratch" && apt-get download -qq -o "APT::Sandbox::User=$(id -un)" "$package" >&2) || die "cannot download $package; run 'apt-get update', or set KERNEL"
  dpkg -x "$scratch"/*.deb "$scratch/kernel"
  mv "$scratch"/kernel/boot/vmlinuz-* "$work/vmlinuz"
}

build_guest() {
  musl-gcc -static -std=gnu11 -O2 -Wall -Wextra -Werror -o "$scratch/init" "$root"/fixtures/guest/*.c
  (cd "$scratch" && echo init | cpio --quiet --create --format=newc >initrd)
  mv "$scratch/initrd" "$work/initrd"
}

memory=256
arguments='rounds={rounds} seed={seed}'
options=(--rounds '120,12000')
# Counts that are given twice add up.
[[ " $*" != *' --rounds'* ]] || options=()
case ${1:-} in
  -h | --help) sed -n '2,7s/^# //p' "$0" && exit ;;
  ladder) memory=1280 arguments=mode=ladder options=() && shift ;;
esac
while [[ ${1:--} != -* ]]; do
  [[ $1 == *=* ]] || die "'$1' is no kernel argument and no option; see --help"
  # The guest dies of a bad value, and that would look like the kernel's panic.
  case $1 in
    rounds=* | seed=* | leak=* | floor=*) [[ ${1#*=} =~ ^[0-9]+$ ]] || die "'$1' needs a whole number" ;;
    fault=*) [[ $1 =~ ^fault=(panic|hang|early)$ ]] || die "'$1': the faults are panic, hang and early" ;;
  esac
  arguments+=" $1"
  shift
done

require_programs
mkdir -p "$work"
scratch=$(mktemp -d "$work/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
kernel=${KERNEL:-$work/vmlinuz}
[[ ${KERNEL:-} || -f $kernel ]] || fetch_kernel
[[ -r $kernel ]] || die "cannot read the kernel $kernel"
build_guest
rm -rf "$scratch"

exec "$root/scripts/bootsoak" run "${options[@]}" "$@" -- \
  qemu-system-x86_64 -accel tcg -m "$memory" -smp 1 -nic none -no-reboot -display none -serial 'file:{log}' \
  -kernel "$kernel" -initrd "$work/initrd" -append "console=ttyS0 bootsoak_guest=1 $arguments"
