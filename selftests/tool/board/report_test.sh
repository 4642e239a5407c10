#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# report and diff over what record and stock perf make of real jobs.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

WORK='a4xx-inject --jobs 3 rb_z_pass=300 tp_l1_requests=400 tp_l1_misses=100'
COUNTS='.events.rb_z_pass.value == 900 and .metrics.l1_miss_rate.value == 25'

# shellcheck disable=SC2086
report_agrees_with_stat() {
	needs_model
	a4xx-perf stat -e rb_z_pass -M l1_miss_rate --json -o live -- $WORK
	a4xx-perf record -e rb_z_pass -M l1_miss_rate -o - -- $WORK | a4xx-perf report --json - >replayed
	expect_json live ".[0] | .modelled and $COUNTS"
	expect_eq "$(jq -c 'del(.duration)' replayed)" "$(jq -c 'del(.duration)' live)"
}

# shellcheck disable=SC2086
stock_perfs_output_gives_metrics() {
	needs_model
	# perf may drop the interval in which its command ends.
	perf stat -x, -I 50 -o counts -e a4xx/rb_z_pass/,a4xx/tp_l1_requests/,a4xx/tp_l1_misses/ \
		-- sh -c "$WORK; sleep 1"
	expect_status 0 a4xx-perf report --total --json counts
	expect_json out ".[0] | $COUNTS"
}

# shellcheck disable=SC2086
a_regression_trips_the_gate() {
	needs_model
	a4xx-perf record -r 2 -e tp_l1_misses -o before -- $WORK
	a4xx-perf record -r 2 -e tp_l1_misses -o after -- a4xx-inject --jobs 3 tp_l1_misses=110
	expect_status 0 a4xx-perf diff --fail-if 'change(tp_l1_misses) > 10' before after
	expect_status 3 a4xx-perf diff --fail-if 'change(tp_l1_misses) > 9' before after
	expect_in out "exceeds the noise"
}

run_tests report_agrees_with_stat stock_perfs_output_gives_metrics a_regression_trips_the_gate
