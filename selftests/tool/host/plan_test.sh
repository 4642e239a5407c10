#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Requests, counter files and passes, as "a4xx-perf plan" shows them.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

plan() {
	expect_status 0 a4xx-perf plan --json "$@"
}

# expect_plan JQ_PATH JSON
expect_plan() {
	expect_eq "$(jq -c "$1" out)" "$2"
}

# refused TEXT FLAG...
refused() {
	text=$1
	shift
	expect_status 2 a4xx-perf plan "$@"
	expect_in err "$text"
	[ ! -s out ] || fail "output after an error: $(cat out)"
}

# counters TEXT: writes the file c.pmc, with printf's escapes.
counters() {
	printf '%b' "$1" >c.pmc
}

write_metrics() {
	cat >m.json <<-EOF
		[{"MetricName": "ab", "MetricGroup": "g", "MetricExpr": "vsc_busy_cycles / vsc_eot_num"},
		 {"MetricName": "ac", "MetricGroup": "g", "MetricExpr": "vsc_busy_cycles / vsc_working_cycles"},
		 {"MetricName": "wide", "MetricExpr": "ab + ac"},
		 {"MetricName": "hits", "MetricGroup": "g;ccu_only", "MetricExpr": "ccu_color_block_hit"}]
	EOF
}

lists_only_what_was_asked_for() {
	plan -e rb_z_pass,RB_Z_PASS -e a4xx/rb_z_pass/,a4xx/block=0xb,countable=0x27/
	expect_plan . '{"passes":[["rb_z_pass"]],"gpu":[],"range":null,"kernel":[]}'
	plan -e jobs,cp_always_count
	expect_plan .passes '[["jobs","cp_always_count"]]'
}

all_events_take_28_passes() {
	names=$(sed -n '/_select {/,/^};/s/^\tA4XX_PMU_\([A-Z0-9_]*\) =.*/\1/p' \
		"$TOP/uapi/linux/a4xx_pmu.h" | grep -vx -e JOBS -e GAPS | paste -sd,)
	plan --chip a430 -e "$names"
	expect_json out '.[0].passes | length == 28 and (add | length == 491 and (unique | length) == 491)'
}

the_catalogue_has_a_proven_plan() {
	for chip in a405 a420 a430; do
		expect_status 0 a4xx-perf plan --chip $chip -M all
		expect_in out "passes on $chip"
		expect_not_in out "not proven"
		for flags in "" --topdown -MSummary,Pipeline; do
			plan --chip $chip $flags
			expect_plan '.passes | length' 1
		done
	done
}

counters_depend_on_the_chip() {
	five=cp_busy,cp_pfp_idle,cp_ahb_idle,cp_me_busy_working,cp_resume_cycles
	plan --chip a430 -e $five
	expect_plan '.passes | length' 1
	plan --chip a420 -e $five
	expect_plan '.passes | length' 2
}

a_metric_is_whole_in_one_pass() {
	write_metrics
	plan --metrics m.json -M ab,ac
	expect_plan '.passes | map(sort) | sort' \
		'[["vsc_busy_cycles","vsc_eot_num"],["vsc_busy_cycles","vsc_working_cycles"]]'
}

what_cannot_be_whole_is_named() {
	write_metrics
	plan --metrics m.json -M wide -e axi_read_data_beats_id_sum
	expect_plan '[(.passes | length), .split]' '[4,["axi_read_data_beats_id_sum","wide"]]'
	expect_in err "wide is split across passes: it needs more than the 2 vsc counters"
}

braces_keep_events_together() {
	plan -e '{vsc_busy_cycles,vsc_eot_num},rb_z_pass,{ vsc_busy_cycles, vsc_working_cycles }'
	expect_plan .passes \
		'[["vsc_busy_cycles","vsc_eot_num","rb_z_pass"],["vsc_busy_cycles","vsc_working_cycles"]]'
	refused "more than the 2 vsc counters" -e '{vsc_busy_cycles,vsc_eot_num,vsc_working_cycles}'
	refused "closing '}'" -e '{rb_z_pass,rb_z_fail'
	for events in '{rb_z_pass}:S' '{{rb_z_pass}}' 'rb_z_pass}'; do
		refused "a group is {a,b}" -e "$events"
	done
}

what_the_chip_lacks() {
	write_metrics
	refused "a420 cannot count rb_z_fail" --chip a420 -e rb_z_fail
	refused "a405 can count no metric of 'ccu_only'" --chip a405 --metrics m.json -M ccu_only
	plan --chip a405 --metrics m.json -M g
	expect_not_in out ccu
	expect_not_in err hits
	plan --chip a405 --metrics m.json -M hits
	expect_in err "hits will be n/a"
}

unknown_names_get_help() {
	write_metrics
	refused "no event 'rb_z_pas'" -e rb_z_pas
	expect_in err rb_z_pass
	refused "use -e rb_z_pass" -M rb_z_pass
	refused "use -M wide" --metrics m.json -e wide
	refused "no metric or group 'wyde'" --metrics m.json -M wyde
	expect_in err wide
	refused "nothing to count" --no-builtin-metrics
	refused "needs the shipped metrics" --no-builtin-metrics --topdown
}

every_way_to_write_a_file() {
	for text in 'pmc: rb_z_pass rb_z_fail\n' '  PMC :\tRB_Z_Pass,rb_z_fail, # pmc: x' \
		'\0357\0273\0277pmc:rb_z_pass\0302\0240rb_z_fail\r\n\r\n# pmc: x\r\n' \
		'gpu:\rpmc: a4xx/block=0xb,countable=39/,rb_z_fail[0]\rrange:\rkernel:\r'; do
		counters "$text"
		plan -i c.pmc
		expect_plan . '{"passes":[["rb_z_pass","rb_z_fail"]],"gpu":[],"range":null,"kernel":[]}'
		expect_eq "$(cat err)" ""
	done
}

a_line_is_a_pass_or_is_split() {
	write_metrics
	counters 'pmc: rb_z_pass\npmc: AB rb_gmem_ch_read[1]\npmc: axi_read_requests_id_max\n'
	plan --metrics m.json -i c.pmc
	expect_plan '.passes | map(length)' '[1,3,4,4,4,4]'
	expect_plan '.passes[1] | sort' '["rb_gmem_ch1_read","vsc_busy_cycles","vsc_eot_num"]'
}

flags_fill_the_lines_spare_counters() {
	counters 'pmc: vsc_busy_cycles vsc_eot_num\npmc: pwr_core_clock_cycles\n'
	plan -i c.pmc -e vsc_working_cycles,vsc_eot_num
	expect_plan .passes \
		'[["vsc_busy_cycles","vsc_eot_num"],["pwr_core_clock_cycles","vsc_working_cycles"]]'
}

filters() {
	for case in '7={"start":7,"end":8}' '1 : 4={"start":1,"end":4}' '3:={"start":3,"end":null}' \
		':2={"start":0,"end":2}'; do
		counters "range: ${case%=*}\npmc: jobs\nkernel: App, b/c d\ngpu: 0,1"
		plan --syntax-only -i c.pmc
		expect_plan '[.range, .kernel, .gpu]' "[${case#*=},[\"App\",\"b/c\",\"d\"],[0,1]]"
	done
}

malformed_lines_have_numbers() {
	for line in 'range: invalid' 'range: 0 2' 'range: 1:2:3' 'range: -1' 'range: :' 'range: 1-4' \
		'range: 99999999999999999999' 'gpu: first' 'gpu: -1' 'gpu: 0x1' 'rb_z_fail'; do
		counters "pmc: rb_z_pass\r\n\r\n$line\r\n"
		refused "c.pmc:3: " --syntax-only -i c.pmc
	done
	counters '\npmc: rb_gmem_ch_read[2]'
	refused "c.pmc:2: rb_gmem_ch_read has no instance 2" -i c.pmc
	counters 'pmc: jobs\npmc: rb_z_pas'
	refused "c.pmc:2: no event or metric 'rb_z_pas'" -i c.pmc
	expect_in err rb_z_pass
	counters '# nothing\n'
	refused "names no counters" -i c.pmc
	refused "missing.pmc: No such file" -i missing.pmc
}

nothing_is_ignored_silently() {
	counters 'pmc: jobs\nkernels: a\nrange: 1\nrange: 0 : 0\npmc:\nkernel: a\nkernel: a\n'
	plan -i c.pmc
	expect_plan '[.passes, .range]' '[[["jobs"]],{"start":0,"end":0}]'
	expect_in err "c.pmc:2: ignoring the unknown key 'kernels'"
	expect_in err "c.pmc:4: this range: replaces that of line 3"
	expect_in err "c.pmc:4: the range 0 : 0 is empty"
	expect_in err "c.pmc:5: this pmc: line is empty"
	expect_eq "$(wc -l <err)" 4
}

another_gpus_file() {
	echo "pmc: $(seq -f 'TCC_Hit[%g]' -s ' ' 0 127) SQ_WAVES_sum" >c.pmc
	plan --syntax-only -i c.pmc
	expect_plan '.passes[0] | [length, .[5]]' '[129,"TCC_Hit[5]"]'
	refused "these are not a4xx counters: TCC_Hit[0] and 128 more" -i c.pmc
	expect_eq "$(wc -l <err)" 2
}

the_examples_plan_on_every_chip() {
	for file in "$TOP"/tools/examples/*.pmc; do
		for chip in a405 a420 a430; do
			plan --chip $chip -i "$file"
			expect_plan '.passes | length' "$(grep -c '^pmc' "$file")"
			expect_eq "$(cat err)" ""
		done
	done
}

the_example_capture_is_labelled_and_has_a_verdict() {
	expect_status 0 a4xx-perf report "$TOP/tools/examples/modelled.jsonl"
	expect_in out "not from hardware"
	expect_in out "Likely bottleneck: texture"
	expect_between "$(wc -l <out)" 10 40
	expect_eq "$(cat err)" ""
}

text_shows_counters_and_filters() {
	counters 'pmc: rb_z_pass rb_z_fail vsc_eot_num\nrange: 1:4\nkernel: \033[2J'
	expect_status 0 a4xx-perf plan --chip a430 -i c.pmc
	expect_in out "1 pass on a430"
	expect_in out "Pass 1: rb 2/8, vsc 1/2"
	expect_in out "range: jobs 1 to 3"
	expect_in out 'kernel: \x1b[2J'
	expect_status 1 sh -c 'a4xx-perf plan -e jobs >/dev/full'
}

run_tests lists_only_what_was_asked_for all_events_take_28_passes the_catalogue_has_a_proven_plan \
	counters_depend_on_the_chip a_metric_is_whole_in_one_pass what_cannot_be_whole_is_named \
	braces_keep_events_together what_the_chip_lacks unknown_names_get_help \
	every_way_to_write_a_file a_line_is_a_pass_or_is_split flags_fill_the_lines_spare_counters \
	filters malformed_lines_have_numbers nothing_is_ignored_silently another_gpus_file \
	the_examples_plan_on_every_chip the_example_capture_is_labelled_and_has_a_verdict \
	text_shows_counters_and_filters
