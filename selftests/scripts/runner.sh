# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# Runs suites that print KTAP side by side, and adds up their results.

logs=$build/logs/${0##*/}
rm -rf "$logs"
mkdir -p "$logs"

# A board spends part of its time waiting for its GPU, so one more suite than cores keeps them busy.
JOBS=${JOBS:-$(($(nproc) + 1))}

run_suite() {
	local name=$1 log=$logs/$1.log TIMEFORMAT='%0R %0U %0S' real user system

	if ! { time "${@:2}" >"$log" 2>&1 </dev/null; } 2>"$logs/$name.time" &&
		! grep -q '^not ok' "$log"; then
		echo "not ok 0 $name as a whole" >>"$log"
	fi
	grep -qE '^(not )?ok ' "$log" || echo "not ok 0 $name ran no test" >>"$log"
	read -r real user system <"$logs/$name.time"
	{
		flock 9
		echo "# ==== $name: $real s, $((user + system)) s of CPU" | tee -a "$logs/times"
		grep -vE '^(# +(RUN|OK) |# (Starting|Totals|PASSED)|TAP version|1\.\.)' "$log"
	} 9>"$logs/lock"
}

# suite NAME COMMAND...
suite() {
	while [ "$(jobs -rp | wc -l)" -ge "$JOBS" ]; do
		wait -n || true
	done
	run_suite "$@" &
}

finish_suites() {
	wait
	echo "# The suites, longest first. With the builds, they took $SECONDS s."
	sed 's/====/ /' "$logs/times" | sort -t: -k2 -rn
	awk -f "$top/selftests/scripts/count.awk" "$logs"/*.log
}
