#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# rocprofv3's job files, in JSON and YAML.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

DATA=$TOP/selftests/tool/host/data/inputs

plan() {
	expect_status 0 a4xx-perf plan --chip a430 -j -i "$1"
}

# refused MESSAGE TEXT
refused() {
	printf '%b\n' "$2" >in
	expect_status 2 a4xx-perf plan -i in
	expect_in err "$1"
}

# with_keys KEYS: plans one job that has these JSON members too.
with_keys() {
	printf '{"jobs": [{"pmc": ["rb_z_pass"], %s}]}\n' "$1" >in
	plan in
}

each_job_is_a_pass() {
	plan "$DATA/v3-job-file-a.yaml"
	expect_json out '.[0] | .passes == [["rb_z_pass", "rb_z_fail"]] and .kernel == ["game"]'
	expect_eq "$(cat err)" ""
	cat >in <<-'EOF'
		# Two passes, with one filter
		---
		jobs:
		  - &first
		    kernel_include_regex: game|.*editor.*
		    pmc:
		      - RB_Z_PASS
		      - tp_l1_misses
		  - <<: *first
		    pmc: "rb_z_fail rb_gmem_ch_read[1]"
	EOF
	plan - <in
	expect_json out '.[0] | .kernel == ["game", "editor"] and
		.passes == [["rb_z_pass", "tp_l1_misses"], ["rb_z_fail", "rb_gmem_ch1_read"]]'
	echo '{"jobs": [{"pmc_groups": [["rb_z_pass"], ["rb_z_fail"]]}]}' >in
	plan in
	expect_json out '.[0].passes == [["rb_z_pass"], ["rb_z_fail"]]'
}

a_filter_is_honoured_or_named() {
	with_keys '"kernel_include_regex": "^game\\d$", "kernel_exclude_regex": "weston"'
	expect_json out '.[0] | .kernel_include_regex == "^game\\d$" and .kernel_exclude_regex == "weston"'
	expect_eq "$(cat err)" ""
	with_keys '"kernel_include_regex": ".*", "kernel_exclude_regex": "", "kernel_iteration_range": null'
	expect_json out '.[0] | .kernel == [] and length == 4'
	expect_eq "$(cat err)" ""
	with_keys '"kernel_include_regex": "a(?!b)"'
	expect_in err "kernel_include_regex is not honoured"
	with_keys '"kernel_iteration_range": "[1, [8-12]]"'
	expect_in err "kernel_iteration_range is not honoured"
	with_keys '"output_format": ["csv"], "kernel_regex": "a"'
	expect_in err "not honoured: output_format, kernel_regex"
	with_keys '"kernel_exclude_regex": "a"}, {"pmc": ["rb_z_fail"]'
	expect_in err "differs between the jobs"
	expect_json out '.[0].kernel_exclude_regex == null'
}

a_long_name_gets_a_warning() {
	plan "$DATA/long-kernel-word-a.pmc"
	expect_in err "long-kernel-word-a.pmc:2: Linux keeps 15 bytes"
	with_keys '"kernel_include_regex": "terrain_renderer_main"'
	expect_in err "matched as 'terrain_rendere'"
	with_keys '"kernel_exclude_regex": "^terrain_renderer_main"'
	expect_in err "never match"
}

faults_are_named() {
	refused "in: job 2: no event or metric 'rb_z_fial'" 'jobs:\n- pmc: [rb_z_pass]\n- pmc: [rb_z_fial]'
	refused "in:1:" '{"jobs": [{"pmc": ["a",]}]}'
	refused "no tabs" 'jobs:\n\t- pmc: [rb_z_pass]'
	refused "twice" 'jobs:\n- pmc: [rb_z_pass]\n  pmc: [rb_z_fail]'
	refused "a list named 'jobs'" '- pmc: [rb_z_pass]'
	refused "job 1 must be a mapping" 'jobs: [rb_z_pass]'
	refused "a list of names" 'jobs:\n- pmc: [[rb_z_pass]]'
	refused "names no counters" 'jobs:\n- hip_trace: true'
	refused "one document" 'jobs: []\n---\njobs: []'
	refused "no anchor" 'jobs: &a [*a]'
	refused "too deeply" "jobs: $(printf '%100000s' '' | tr ' ' '[')"
}

run_tests each_job_is_a_pass a_filter_is_honoured_or_named a_long_name_gets_a_warning faults_are_named
