#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# matrix: a_working_board_has_no_problem nobody_is_told_what_to_do

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

a_working_board_has_no_problem() {
	needs_gpu
	chip=$(cat /sys/bus/event_source/devices/a4xx/identifier)
	expect_status 0 a4xx-perf doctor --json
	expect_json out "any(.check == \"device tree\" and (.message | contains(\"${chip#a}\")))"
	expect_json out 'any(.check == "trial" and .status == "ok")'
	expect_json out 'any(.check == "library" and .status == "ok")'
}

nobody_is_told_what_to_do() {
	needs_model
	level=$(cat /proc/sys/kernel/perf_event_paranoid)
	[ "$level" -ge 1 ] || skip "any user may count"
	expect_status 1 su nobody -c 'a4xx-perf doctor --json'
	expect_json out "map(select(.status == \"problem\")) | length == 1 and
		(.[0].message | contains(\"is $level\")) and (.[0].remedy | contains(\"setcap\"))"
	expect_in out "cap_bpf=ep '$(realpath "$(command -v a4xx-perf)")'"
}

validation_stops_without_its_workload() {
	needs_model
	cp "$(command -v a4xx-perf)" .
	expect_status 1 env PATH=/usr/bin ./a4xx-perf doctor --validate
	expect_in a4xx-validation.txt 'no rows for frames'
	expect_in a4xx-validation.txt 'cannot run a4xx-draw'
	expect_in a4xx-validation.txt 'did not finish'
}

run_tests a_working_board_has_no_problem nobody_is_told_what_to_do \
	validation_stops_without_its_workload
