#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# report over what perf stat prints.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

RAW=a4xx/block=0xb,countable=39/
EXPECTED='{rb_z_pass: {value: 28419601, running: 1}, rb_z_fail: {value: 1200, running: 0.505, estimated: true},
	"task-clock": {value: 1234560000, running: 1}, cycles: {value: null, running: 0}}'

report() {
	expect_status 0 a4xx-perf report --no-builtin-metrics -j "$@"
}

# Reads stdin, and expects no warning.
gives_the_counts() {
	tee in
	report --total in
	expect_json out ".[0].events | del(.cycles.reason) == $EXPECTED"
	expect_eq "$(cat err)" ""
}

refused() {
	expect_status 2 a4xx-perf report --no-builtin-metrics in
	expect_in err "$1"
}

# table GROUP_MARK DECIMAL_MARK
table() {
	cat <<-EOF
		# started on Mon Jan  5 10:00:00 2026

		 Performance counter stats for 'app -x 1,2' (3 runs):

		        28${1}419${1}601      $RAW     ( +-  0${2}50% )
		             1${1}200      a4xx/rb_z_fail/       #    1${2}234 K/sec     (50${2}50%)
		                                                   #    0${2}5 another (metric)
		          1${1}234${2}56 msec task-clock           #    0${2}435 CPUs utilized
		     <not counted>      cycles                                          (0${2}00%)

		       0${2}152578605 +- 0${2}0000197 seconds time elapsed  ( +-  0${2}01% )

		Some events weren't counted. Try disabling the NMI watchdog:
	EOF
}

# csv SEPARATOR DECIMAL_MARK [PREFIX] [NOISE]
csv() {
	sed "s/~/$2/g; s=@=$1=g" <<-EOF
		${3-}28419601@@$RAW@${4-}56875504@100~00@@
		${3-}1200@@a4xx/rb_z_fail/@${4-}28722130@50~50@1~234@K/sec
		${3-}@@@@@0~5@another
		${3-}1234~56@msec@task-clock@${4-}1234560000@100~00@0~435@CPUs utilized
		${3-}<not counted>@@cycles@${4-}0@0~00@@
	EOF
}

# json DECIMAL_MARK [PREFIX]
json() {
	sed "s/~/$1/g" <<-EOF
		{${2-}"counter-value" : "28419601~000000", "unit" : "", "event" : "$RAW", "event-runtime" : 56875504, "pcnt-running" : 100~00, "metric-value" : -nan, "metric-unit" : "(null)"}
		{${2-}"counter-value" : "1200~000000", "unit" : "", "event" : "a4xx/rb_z_fail/", "variance" : 0~50, "event-runtime" : 28722130, "pcnt-running" : 50~50,
		{${2-}"metric-value" : 0~5, "metric-unit" : "another"}
		{${2-}"counter-value" : "1234~560000", "unit" : "msec", "event" : "task-clock", "event-runtime" : 1234560000, "pcnt-running" : 100~00}
		{${2-}"counter-value" : "<not counted>", "unit" : "", "event" : "cycles", "event-runtime" : 0, "pcnt-running" : 0~00}
	EOF
}

tables_of_any_locale() {
	for mark in "" "," "'" "$(printf '\342\200\231')"; do
		table "$mark" . | gives_the_counts
	done
	for mark in "" . " " "$(printf '\302\240')" "$(printf '\342\200\257')"; do
		table "$mark" , | gives_the_counts
	done
	table , . | sed s/28,419,601/2,84,19,601/ | gives_the_counts
	expect_json out '.[0].duration == 0.152578605'
	table , . | grep -E 'a4xx|clock|cycles' | gives_the_counts
	table , . | grep -E 'a4xx|clock|cycles' | sed 's/^/     0.100217004 /' | gives_the_counts
}

csv_with_any_separator() {
	for separator in "," ";" "$(printf '\t')" " " : "|" / - "::" SEP; do
		csv "$separator" . | gives_the_counts
		csv "$separator" , '     0.052876848@' '0~50%@' | gives_the_counts
	done
	csv , , | gives_the_counts
	csv , . S0-D0-C0@1@ | gives_the_counts
	csv '","' . | sed 's/.*/"&"/; s/100\.00/100/' | gives_the_counts
	csv '","' . | sed 's/.*/"&"/' | gives_the_counts
}

json_even_where_it_is_not_json() {
	json . | gives_the_counts
	json . | sed 's/"28419601.000000"/2.8419601e7/' | gives_the_counts
	json , '"interval" : 0.052148624, ' | gives_the_counts
}

crlf_and_bom() {
	for form in "table , ." "csv , ." "json ."; do
		{ printf '\357\273\277' && $form | sed 's/$/\r/'; } | gives_the_counts
	done
}

intervals_are_rows() {
	cat >in <<-'EOF'
		     0.100000000,10,,a4xx/rb_z_pass/,100,100.00,,
		     0.100000000,1,,a4xx/rb_z_fail/,100,100.00,,
		60 frames, 1 second
		     0.250000000,20,,a4xx/rb_z_pass/,100,100.00,,
		     0.250000000,<not counted>,,a4xx/rb_z_fail/,0,100.00,,
		         summary,30,,a4xx/rb_z_pass/,200,100.00,,
	EOF
	report in
	expect_json out '[.[] | [.duration, .events[].value]] == [[0.1, 10, 1], [0.15, 20, null]]'
	expect_in err "the first at line 3"
	report --total in
	expect_json out '[.[0].events[]] == [{value: 30, running: 1}, {value: 1, running: 1}]'
	sed 's/,0,100.00/,0,0.00/' in >missed
	report --total missed
	expect_json out '.[0].incomplete == "an event was not counted in some intervals"'
	head -n 4 in >short
	report --total short
	expect_json out '.[0] | .events.rb_z_pass.value == 30 and has("incomplete")'
}

places_add_up_and_twins_do_not() {
	printf '%s\n' " Performance counter stats for 'app':" "CPU0   10   cycles" "CPU1   20   cycles" \
		"Web Content-12   5   faults" "app-13   6   faults" \
		"  7   a4xx/rb_z_pass/" "  8   $RAW" >in
	report in
	expect_json out '[.[0].events[].value] == [30, 11, 7]'
	expect_in err "rb_z_pass is there twice"
}

the_commands_own_output_is_no_count() {
	{ echo "100 frames" && table , .; } | gives_the_counts
}

ambiguity_is_named() {
	printf ' Performance counter stats for app:\n  1.234 msec task-clock\n' >in
	refused "in:2: '1.234' is ambiguous"
	{ table , . && table , .; } >in
	refused "a second run"
	{ csv , . 0.200000000@ && csv , . 0.100000000@; } >in
	refused "in:6: a second run"
	csv , . | sed s/^1200/12x0/ >in
	refused "in:2: the count is not a number"
	csv ";" . | sed s/^28419601/2.84E+07/ >in
	refused spreadsheet
	table , . | sed s/28,419,601/28,41,9601/ >in
	refused "is not a count"
	csv , . | sed 's=cycles,=&/user.slice,=' >in
	refused cgroup
	csv , . | tr '\n' '\r' >in
	refused "CR alone"
	echo "hello" >in
	refused "no counts"
}

only_the_metrics_that_the_events_allow() {
	csv , . >in
	for flags in "" "-M all"; do
		# shellcheck disable=SC2086
		expect_status 0 a4xx-perf report -j $flags in
		expect_json out '.[0].metrics | has("depth_pass_rate") and all(.[]; .value != null)'
	done
}

power8_metrics_just_work() {
	metrics=$KSRC/tools/perf/pmu-events/arch/powerpc/power8/metrics.json
	[ -f "$metrics" ] || skip "no kernel source"
	printf '%s\n' "3000,,pm_run_cyc:u,100,100.00,," "2000,,cpu/pm_run_inst_cmpl/,100,100.00,," >in
	report --metrics "$metrics" -M run_cpi in
	expect_json out '.[0].metrics.run_cpi.value == 1.5'
	expect_status 0 a4xx-perf report --metrics "$metrics" in
	expect_in out run_cpi
	expect_not_in out n/a
	expect_not_in out GPU
}

real_perf_in_each_form() {
	perf stat -e page-faults true 2>/dev/null || skip "perf cannot count here"
	for flags in "" "-x," "-j" "-r 2" "-x; -r 2" "-j -r 2" "-I 20" "-x, -I 20" "-j -I 20"; do
		# perf may drop the interval in which its command ends, however long a stall makes it.
		case $flags in
		*-I*) seconds=1 ;;
		*) seconds=0 ;;
		esac
		# shellcheck disable=SC2086
		perf stat $flags -o in -e page-faults,software/config=2,config1=0/ sleep $seconds
		report --total in
		expect_json out '[.[0].events[].value] | length == 2 and min > 10 and max < 10000'
	done
}

run_tests tables_of_any_locale csv_with_any_separator json_even_where_it_is_not_json crlf_and_bom \
	intervals_are_rows places_add_up_and_twins_do_not the_commands_own_output_is_no_count \
	ambiguity_is_named only_the_metrics_that_the_events_allow power8_metrics_just_work \
	real_perf_in_each_form
