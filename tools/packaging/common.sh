# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
#
# For the scripts behind targets.mk, which run from the top of the checkout.

set -eu
umask 022

O=${O:-$PWD/build}
version=$(sed -n 's/^VERSION := //p' tools/build/toolchain.mk)

die() {
	echo "$*" >&2
	exit 1
}
