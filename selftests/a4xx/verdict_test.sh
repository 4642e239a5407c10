#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each verdict, from a profile injected into the modelled GPU.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"

# One job of a second keeps the GPU busy for most of the run. Sets the cycles that are 80% of it,
# and the same summed over the shader, texture or backend units.
calibrate() {
	needs_model
	cycles=480000000
	unit_cycles=$((4 * cycles))
	[ "$(cat /sys/bus/event_source/devices/a4xx/identifier)" != a405 ] || unit_cycles=$cycles
}

# expect_verdict JSON_VALUE EVENT=AMOUNT...
expect_verdict() {
	expected=$1
	shift
	expect_status 0 a4xx-perf stat --topdown --json -o - -- a4xx-inject --us 1000000 "$@"
	expect_json out ".[0].verdict.bottleneck == $expected"
}

each_stage_is_named() {
	calibrate
	expect_verdict '"command_processor"' rbbm_cp_busy_gfx_core_idle=$cycles
	expect_verdict '"geometry"' pc_working_cycles=$cycles
	expect_verdict '"shader_alu"' sp_alu_working_cycles=$unit_cycles
	expect_verdict '"texture"' tp_busy_cycles=$unit_cycles
	expect_verdict '"render_backend"' rb_busy_cycles=$unit_cycles
	expect_verdict '"memory"' uche_stall_by_vbif=$cycles
	expect_verdict '"balanced"' uche_stall_by_vbif=$((cycles / 4))
}

an_impossible_share_gives_none() {
	calibrate
	expect_verdict null uche_stall_by_vbif=$((3 * cycles))
}

the_summary_of_an_idle_gpu_fits_a_screen() {
	needs_model
	expect_status 0 a4xx-perf stat -- sleep 0.2
	expect_in err 'The GPU is not the limit'
	expect_in err 'pwr_busy_clock_cycles is zero'
	expect_in err 'not from hardware'
	expect_between "$(wc -l <err)" 16 24
	expect_between "$(wc -L <err)" 60 80
}

run_tests each_stage_is_named an_impossible_share_gives_none \
	the_summary_of_an_idle_gpu_fits_a_screen
