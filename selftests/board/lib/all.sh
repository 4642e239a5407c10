# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# All of the board's shell functions.

set -eu -o pipefail
shopt -s inherit_errexit

# shellcheck source=selftests/board/lib/paths.sh
. "$(dirname "${BASH_SOURCE[0]}")/paths.sh"
# shellcheck source=selftests/board/lib/cache.sh
. "$board/lib/cache.sh"
# shellcheck source=selftests/board/lib/apt.sh
. "$board/lib/apt.sh"
# shellcheck source=selftests/board/lib/kernel.sh
. "$board/lib/kernel.sh"
# shellcheck source=selftests/board/lib/qemu.sh
. "$board/lib/qemu.sh"
# shellcheck source=selftests/board/lib/userspace.sh
. "$board/lib/userspace.sh"
# shellcheck source=selftests/board/lib/debian.sh
. "$board/lib/debian.sh"
