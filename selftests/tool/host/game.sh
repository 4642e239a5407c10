# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# game [NAME=VALUE]...: prints the capture that game.awk describes, with the default events.
game() {
	a4xx-perf plan --json | jq -r '.passes[0] + ["jobs", "busy_ns"] | unique[]' |
		awk -f "$TOP/selftests/tool/host/game.awk" "$@" -
}
