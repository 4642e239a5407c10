# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
#
# Where things are, for every script that runs on the host.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
board=$top/selftests/board
build=$top/build
cache=${A4XX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/a4xx-pmu}
ksrc=$cache/linux-source

# These scripts choose their own compilers and flags, whatever a calling make had.
unset MAKEFLAGS MFLAGS MAKELEVEL ARCH CROSS_COMPILE LLVM CC CFLAGS LDFLAGS KDIR KSRC O
export PATH=$PATH:/usr/sbin:/sbin

say() {
	echo "$*" >&2
}

die() {
	say "${0##*/}: $*"
	exit 1
}
