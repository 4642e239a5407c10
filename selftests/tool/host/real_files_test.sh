#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Files as people have them: from other versions of perf, other machines and other tools.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

DATA=$TOP/selftests/tool/host/data/inputs

report() {
	expect_status 0 a4xx-perf report --no-builtin-metrics -j "$@"
	expect_eq "$(cat err)" ""
}

# metric_is METRIC VALUE FILE [METRIC_FILE]
metric_is() {
	report --metrics "${4:-$DATA/cpu.json}" -M "$1" "$3"
	expect_json out ".[0].metrics.$1.value == $2"
}

# refused MESSAGE FILE
refused() {
	expect_status 2 a4xx-perf report --no-builtin-metrics "$2"
	expect_in err "$1"
}

# table LINE...: writes the file "in".
table() {
	printf '%s\n' " Performance counter stats for 'app':" "$@" " 1.000000000 seconds time elapsed" >in
}

# metric FORMULA [UNIT]: writes the metric "m" to m.json.
metric() {
	jq -n --arg formula "$1" --arg unit "${2-}" '[{MetricName: "m", MetricExpr: $formula, Unit: $unit}]' >m.json
}

synonyms_are_one_event() {
	metric_is ipc 1.5 "$DATA/event-synonym-a.txt"
	for pair in branches=branch-instructions:u faults=page-faults context-switches=cs \
		idle-cycles-backend=cpu/stalled-cycles-backend/ L1-dcache-load-misses=l1d-read-miss; do
		table "  7  ${pair#*=}"
		metric "$(echo "${pair%=*}" | sed 's/-/\\-/g')"
		metric_is m 7 in m.json
		report -e "${pair%=*}" in
		expect_json out '[.[0].events[].value] == [7]'
	done
	table "  7  branch-load-misses" "  8  L1-dcache-loads"
	metric 'has_event(branch\-misses) + has_event(L1\-dcache\-load\-misses)'
	metric_is m 0 in m.json
}

modifiers_may_stand_anywhere() {
	metric_is a53_ipc 1.5 "$DATA/pmu-modifier-a.txt"
	for spelling in ':u/' '/:u'; do
		sed "s|/u\$|$spelling|" "$DATA/pmu-modifier-a.txt" >in
		metric_is a53_ipc 1.5 in
	done
	table "  1  cycles:u" "  2  cycles:k" "  3  instructions"
	metric_is ipc null in
	expect_in out "cycles could be cycles:u or cycles:k"
	metric 'cpu\-cycles:k'
	metric_is m 2 in m.json
}

a_metrics_unit_picks_the_pmu() {
	metric_is big_ipc 2 "$DATA/metric-unit-pmu-a.txt" "$DATA/unit.json"
	metric_is big_ipc 2 "$DATA/pmu-modifier-a.txt" "$DATA/unit.json"
	metric_is big_ipc 1.5 "$DATA/event-synonym-a.txt" "$DATA/unit.json"
	grep -v a57 "$DATA/metric-unit-pmu-a.txt" >in
	metric_is big_ipc null in "$DATA/unit.json"
	expect_in out "not counted on armv8_cortex_a57"
	table "  5  uncore_imc_0/reads/" "  6  uncore_cha_0/reads/"
	metric reads iMC
	metric_is m 5 in m.json
}

only_the_branch_taken_needs_its_events() {
	table "  7  rb_z_pass"
	metric 'rb_z_fail if has_event(rb_z_fail) else rb_z_pass'
	metric_is m 7 in m.json
}

an_unknown_literal_spoils_only_its_metric() {
	expect_status 0 a4xx-perf list --no-builtin-metrics --metrics "$DATA/new-literal-a.json" -j metrics
	expect_json out "map([.name, .reason]) == [[\"clock_ns\", \"unknown literal '#target_cpu'\"], [\"plain\", null]]"
	metric_is plain 1646089 "$DATA/ps.csv" "$DATA/new-literal-a.json"
}

units_are_kept() {
	echo '12.50,Joules,power/energy-pkg/,1000,100.00,,' >csv
	echo '{"counter-value" : "12.500000", "unit" : "Joules", "event" : "power/energy-pkg/"}' >json
	for file in "$DATA/unit-dropped-a.txt" csv json; do
		expect_status 0 a4xx-perf report "$file"
		expect_in out "12.50 Joules power/energy-pkg/"
	done
}

metric_groups_have_headings() {
	report "$DATA/group-heading-a.txt"
	expect_json out '[.[0].events[].value] == [2000000, 3000000]'
	table "  1  cycles" "     TopdownL1 (cpu_core)   #  31.0 %  tma_backend_bound" \
		"   #  12.0 %  tma_retiring  (50.00%)"
	report in
	expect_json out '.[0].events.cycles == {value: 1, running: 1}'
}

a_clock_without_a_unit() {
	metric_is cpu_share 0.5 "$DATA/unitless-msec-a.txt"
	for line in "  500.000000  task-clock:u" "  500,000,000  task-clock" "  500.000000  task-clock (msec)"; do
		table "$line"
		metric_is cpu_share 0.5 in
	done
	for mark in . ","; do
		echo "500${mark}000000,,cpu-clock" >in
		report in
		expect_json out '.[0].events["cpu-clock"].value == 5e8'
	done
}

every_form_of_share_marks_an_estimate() {
	metric_is ipc 1.5 "$DATA/old-share-a.txt"
	expect_json out '.[0].metrics.ipc | .estimated and .running == 0.25'
	for ending in '(scaled from 30.00%)' '( +-  1.00% ) [30.00%]' '# 5.00% of all (30,00%)' \
		"# 1.50 insn per cycle$(printf '\n   ') # 0.25 stalled cycles per insn  (30.00%)"; do
		table "  6  instructions  $ending"
		report in
		expect_json out '.[0].events.instructions == {value: 6, running: 0.3, estimated: true}'
	done
	table "  6  instructions  (30 of 100)"
	refused "in:2: '(30 of 100)' follows the event" in
}

what_each_cpu_repeats_is_not_added_up() {
	refused --percore-show-thread "$DATA/percore-twice-a.txt"
	table "S0-D0-C0  2  1,000  cpu/event=0x3c,percore/" "S0-D0-C1  2  3,000  cpu/event=0x3c,percore/" \
		"S0-D0-C0  1  500 ns  duration_time" "S0-D0-C1  1  500 ns  duration_time"
	report in
	expect_json out '[.[0].events[].value] == [4000, 500]'
}

other_programs_output_is_refused() {
	refused "holds no counts from perf stat" "$DATA/foreign-csv-a.csv"
	for text in 'id,name,role\n1,alice,admin' '1,2,3,4,5' '100 frames' 'Results\n   100  frames' \
		'3000,,cycles,1.5,GHz' 'time,unit,what\n3,,frames'; do
		printf '%b\n' "$text" >in
		expect_status 2 a4xx-perf report in
	done
	{ cat "$DATA/ps.csv" && printf '5,,cyc'; } >in
	refused "in:5: the line is cut short" in
}

our_own_output_is_refused() {
	expect_status 2 a4xx-perf diff --fail-if 'change(rb_z_fail) > 5' \
		"$DATA/own-table-before.txt" "$DATA/own-table-after.txt"
	expect_in err "own table"
	for flags in --total --intervals '-x,' '-x; --per-job' -j '-j --per-process'; do
		# shellcheck disable=SC2086
		a4xx-perf report $flags -e rb_z_fail -o in "$TOP/tools/examples/modelled.jsonl"
		refused "'a4xx-perf record'" in
	done
}

a_spreadsheets_error_is_no_comment() {
	refused "div0.csv:1: the count is not a number" "$DATA/div0.csv"
	for error in '#N/A' '#WERT!' '#####'; do
		sed "2s|^411522|$error|; s/,/;/g" "$DATA/ps.csv" >in
		refused "in:2:" in
	done
	sed '1s/^/#/; 2s/^/# /' "$DATA/ps.csv" >in
	report in
	expect_json out '.[0].events | keys == ["task-clock", "tp_l1_requests"]'
}

a_spreadsheets_spelling_is_read() {
	printf '%s\n' '5.0E-02;1.234567E+06;;a4xx/block=0xb;countable=39/;1.002E+09;5.00E+01' >in
	report in
	expect_json out '.[0] | .duration == 0.05 and (.events.rb_z_pass | .value == 1234567 and .running == 0.5)'
	sed s/msec/MSEC./ "$DATA/ps.csv" >in
	refused "no unit of a clock" in
}

a_multiplier_has_no_comma() {
	expect_status 2 a4xx-perf report --metrics "$DATA/scale-comma.json" -M a "$DATA/ps.csv"
	expect_in err comma
	for scale in 1.000.000x "1 000 B" "1'000x"; do
		sed "s/1,5x/$scale/" "$DATA/scale-comma.json" >m.json
		expect_status 2 a4xx-perf list --metrics m.json
		expect_in err "grouped digits"
	done
}

reformatted_json_gets_its_remedy() {
	refused "jq -c ." "$DATA/capture-pretty.json"
	jq -c . "$DATA/capture-pretty.json" >capture
	expect_status 0 a4xx-perf report capture
	jq -S . capture >in
	refused "jq -c ." in
	jq -cs . capture >in
	refused "jq -c '.[]'" in
	echo '{"counter-value": "1", "event": "cycles"}' | jq . >in
	refused "jq -c ." in
	jq -cs '. + .' in >array
	refused "jq -c '.[]'" array
}

# The line is under the cap on one allocation, but the array that it holds is not.
a_lack_of_memory_is_no_cut() {
	head -n 2 "$TOP/tools/examples/modelled.jsonl" >in
	awk 'BEGIN { printf "{\"a\":["; while (i++ < 300000) printf "0,"; print "0]}" }' >>in
	export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=2:detect_leaks=0
	expect_status 1 a4xx-perf report in
	expect_in err "out of memory"
	expect_not_in err "cut short"
}

run_tests synonyms_are_one_event modifiers_may_stand_anywhere a_metrics_unit_picks_the_pmu \
	only_the_branch_taken_needs_its_events an_unknown_literal_spoils_only_its_metric units_are_kept \
	metric_groups_have_headings a_clock_without_a_unit every_form_of_share_marks_an_estimate \
	what_each_cpu_repeats_is_not_added_up other_programs_output_is_refused our_own_output_is_refused \
	a_spreadsheets_error_is_no_comment a_spreadsheets_spelling_is_read \
	a_multiplier_has_no_comma reformatted_json_gets_its_remedy \
	a_lack_of_memory_is_no_cut
