# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# Runs suites that print KTAP, as many at once as there are cores, and adds up their results.

logs=$build/logs/${0##*/}
rm -rf "$logs"
mkdir -p "$logs"

run_suite() {
	local name=$1 log=$logs/$1.log start=$SECONDS

	if ! "${@:2}" >"$log" 2>&1 </dev/null && ! grep -q '^not ok' "$log"; then
		echo "not ok 0 $name as a whole" >>"$log"
	fi
	grep -qE '^(not )?ok ' "$log" || echo "not ok 0 $name ran no test" >>"$log"
	{
		flock 9
		echo "# ==== $name, $((SECONDS - start)) s"
		grep -vE '^(# +(RUN|OK) |# (Starting|Totals|PASSED)|TAP version|1\.\.)' "$log"
	} 9>"$logs/lock"
}

# suite NAME COMMAND...
suite() {
	while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do
		wait -n || true
	done
	run_suite "$@" &
}

# on_board KERNEL CHIP [TEST]...
on_board() {
	suite "$1-$2" timeout 2400 "$board/run" --kernel "$1" --chip "$2" "kselftest ${*:3}"
}

# The tests that boot the board themselves.
board_script() {
	TOP=$top KSELFTEST_DIR=$ksrc/tools/testing/selftests/kselftest "$@"
}

driver_boots() {
	for test in "$top"/selftests/driver/boots/*_test.sh; do
		KERNEL=$1 suite "$1-$(basename "$test" _test.sh)" board_script "$test"
	done
}

default_suites() {
	on_board 6.12 a430
	suite host "$top/selftests/tool/host/run"
	for test in "$board"/tests/*_test.sh; do
		suite "$(basename "$test" _test.sh)" board_script "$test"
	done
	driver_boots 6.12
	on_board 6.12 none
}

# A script that failed "as a whole" counts only if none of its tests did.
finish_suites() {
	wait
	awk '
		FNR == 1 || /^# selftests:/ { failed_here = 0 }
		/^ok .*# SKIP/ { skipped++; next }
		/^ok / { passed++ }
		/^not ok / && !(failed_here && /as a whole$/) {
			failed++
			failed_here = 1
			print "# FAILED in " FILENAME ": " $0
		}
		END {
			printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
			exit failed > 0
		}' "$logs"/*.log
}
