#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# diff, its gate, and the script for git bisect.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"
# shellcheck source=selftests/tool/host/captures.sh
. "$(dirname "$0")/captures.sh"

BISECT=$TOP/tools/scripts/a4xx-perf-bisect

# capture RB_Z_PASS...: one repeat for each, with $KEYS in the header and $ENDING in each total
capture() {
	header '[["rb_z_pass","rb_z_fail","gaps"]]' "\"repeats\":$#${KEYS:+,$KEYS}"
	repeat=0
	for count; do
		total 0 10 "$count,${FAILS-100},${GAPS-0}" "\"repeat\":$repeat${ENDING:+,$ENDING}"
		repeat=$((repeat + 1))
	done
}

compare() {
	expect_status 0 a4xx-perf diff --no-builtin-metrics "$@"
}

# gate STATUS CONDITION BEFORE AFTER
gate() {
	write_metrics
	expect_status "$1" a4xx-perf diff --no-builtin-metrics --metrics m.json --fail-if "$2" "$3" "$4"
}

changes_and_headers_are_shown() {
	write_metrics
	(KEYS='"kernel":"6.1","machine":"same","environment":["FD_MESA_DEBUG=nobin"]' capture 100) >a
	(KEYS='"kernel":"6.12","machine":"same"' capture 300) >b
	compare --metrics m.json -j a b
	expect_json out '.[0] | .events.rb_z_pass == {before: 100, after: 300, change: 200, exceeds_noise: null} and
		.events.gaps.change == 0 and .metrics.passed.change == 50 and
		(.header | length == 2 and .kernel == {before: "6.1", after: "6.12"})'
	compare a b
	expect_in out "+200.00%  rb_z_pass"
	expect_in out "FD_MESA_DEBUG: nobin -> (none)"
	compare -x, a b
	expect_in out "event,rb_z_pass,,100,300,200,,"
}

# With a deviation of 10 in 3 runs each, 95% confidence needs a step of 22.7.
repeats_tell_noise_from_change() {
	capture 90 100 110 >a
	capture 112 122 132 >near
	capture 113 123 133 >far
	compare -j a near
	expect_json out '.[0].events.rb_z_pass.exceeds_noise == false'
	compare -j a far
	expect_json out '.[0].events | .rb_z_pass.exceeds_noise and .rb_z_fail.exceeds_noise == false'
	gate 0 'change(rb_z_pass) > 5 & exceeds_noise(rb_z_pass)' a near
	gate 3 'change(rb_z_pass) > 5 & exceeds_noise(rb_z_pass)' a far
}

perf_stats_own_noise_counts() {
	write_metrics
	for count in 1000 1020 1200; do
		printf '%s\n' "$count,,a4xx/rb_z_pass/,1.00%,100,100.00,," \
			"1000,,a4xx/rb_z_fail/,0.00%,100,100.00,," >$count
	done
	compare --metrics m.json -j 1000 1020
	expect_json out '.[0] | [.events.rb_z_pass, .metrics.passed | .exceeds_noise] == [false, false]'
	compare --metrics m.json -j 1000 1200
	expect_json out '.[0] | [.events.rb_z_pass, .metrics.passed | .exceeds_noise] == [true, true]'
}

the_gate_trips_only_when_it_should() {
	capture 100 >a
	capture 105 >b
	gate 0 'change(rb_z_pass) > 5' a b
	gate 0 'change(rate) > 5' a b
	gate 3 'change(a4xx/RB_Z_PASS/) >= 5%' a b
	expect_in err "change(a4xx/RB_Z_PASS/) is 5"
	gate 3 'change(PASSED) > 2' a b
	gate 0 'change(passed) > 2' b a
	gate 3 'change(passed) < -2' b a
	gate 3 'abs(change(passed)) > 2' b a
	gate 3 'after(passed) - before(passed) > 1 | change(gaps) > 0' a b
}

doubt_never_passes_the_gate() {
	capture 100 >good
	(GAPS=1 capture 100) >gap
	(ENDING='"status":1' capture 100) >failed
	(ENDING='"interrupted":true' capture 100) >interrupted
	capture 100 100 | head -n 2 >short
	capture 100 | head -n 1 >empty
	capture '[0,100,0]' >uncounted
	for bad in gap failed interrupted short empty uncounted missing; do
		gate 2 'change(rb_z_pass) > 5' good $bad
		gate 2 'change(rb_z_pass) > 5' $bad good
	done

	capture 0 >zero
	capture 500 >impossible
	gate 2 'change(rb_z_pass) > 5' zero good
	gate 2 'change(odds) < 0' good impossible
	gate 2 '0 & change(sp_power0) > 5' good good
	gate 2 'exceeds_noise(rb_z_pass)' good good
	gate 2 '1 / change(rb_z_pass) > 1' good good
}

a_bad_condition_is_named() {
	capture 100 >a
	gate 2 'change(pased) > 5' a a
	expect_in err passed
	gate 2 'change(passed) >' a a
	expect_in err "column 17"
	for condition in 'passed > 5' 'change(passed > 5' '1 > 5' ''; do
		gate 2 "$condition" a a
	done
}

bisect_maps_each_outcome() {
	capture 100 >base
	capture 200 >worse
	(GAPS=1 capture 100) >gap
	condition='change(rb_z_pass) > 5'
	expect_status 0 "$BISECT" base "$condition" cat base
	expect_status 1 "$BISECT" base "$condition" -- cat worse
	expect_status 125 "$BISECT" base "$condition" cat gap
	expect_status 125 "$BISECT" base "$condition" false
	expect_status 125 "$BISECT" --build false base "$condition" cat base
	expect_status 125 env A4XX_PERF=nonesuch "$BISECT" base "$condition" cat base
	expect_status 255 "$BISECT" base "$condition"
}

git_bisect_finds_the_commit() {
	command -v git || skip "needs git"
	capture 100 >base
	export GIT_CONFIG_GLOBAL=/dev/null
	git init -q repo
	cd repo
	for count in 100 broken 101 102 150 151 152; do
		capture $count >result
		git add result
		git -c user.name=test -c user.email=test@example.org commit -qm "count $count"
	done
	git bisect start HEAD HEAD~6
	git bisect run "$BISECT" ../base 'change(rb_z_pass) > 5' cat result
	expect_eq "$(git log -1 --format=%s refs/bisect/bad)" "count 150"
}

run_tests changes_and_headers_are_shown repeats_tell_noise_from_change perf_stats_own_noise_counts \
	the_gate_trips_only_when_it_should doubt_never_passes_the_gate a_bad_condition_is_named \
	bisect_maps_each_outcome git_bisect_finds_the_commit
