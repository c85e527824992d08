#!/bootsoak/busybox sh
# The first process of a hunt's guest. Each of the user's arguments is a file under /bootsoak, so none is ever shell text.
# shellcheck shell=dash
if [ $$ != 1 ] || [ "${bootsoak_guest:-}" != 1 ]; then
  echo "This script runs only as a guest's init, with the kernel argument bootsoak_guest=1." >&2
  exit 2
fi

/bootsoak/busybox mkdir -p /bin /dev /proc /sys /tmp /mnt
/bootsoak/busybox --install -s /bin 2>/dev/null
export PATH=/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t debugfs debugfs /sys/kernel/debug
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr
ip link set lo up
# Closed connections would otherwise pile up for a minute, which is longer than most hunts.
echo 0 2>/dev/null >/proc/sys/net/ipv4/tcp_max_tw_buckets

# Sets 'text' to all of a file, also its last line ends.
load() {
  text=$(cat "$1" && echo .)
  text=${text%.}
}

# Setting the terminal waits until all that was printed has left the serial port.
stop() {
  stty sane
  poweroff -f
  while :; do sleep 60; done
}

# Usage: fail OUTPUT MARKER
fail() {
  printf '%s\n' "$1" | tail -n 10 | sed '/^$/d; s/^/probe: | /'
  echo "$2"
  stop
}

for module in /bootsoak/modules/*; do
  [ -d "$module" ] || continue
  load "$module/file" && file=$text
  load "$module/arguments"
  said=$(insmod "$file" ${text:+"$text"} 2>&1) || fail "$said" "PROBE_MODULE_FAILED module=${file##*/}"
done

for argument in /bootsoak/command/*; do
  load "$argument"
  set -- "$@" "$text"
done
load /bootsoak/folder && mkdir -p "$text"
cd "$text" || stop
load /bootsoak/path && PATH=$PATH$text
load /bootsoak/libraries && export LD_LIBRARY_PATH="$text"

# Its output goes to a file, because a pipe would stay open for as long as a daemon that it starts.
if [ -f /bootsoak/setup ]; then
  sh -e /bootsoak/setup </dev/null >/bootsoak/said 2>&1 || {
    status=$?
    fail "$(cat /bootsoak/said)" "PROBE_SETUP_FAILED status=$status"
  }
fi

case ${bootsoak_rounds:-auto} in
  auto) sh /bootsoak/probe -- "$@" ;;
  *) sh /bootsoak/probe -r "$bootsoak_rounds" -- "$@" ;;
esac
stop
