#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each verdict, from a profile injected into the modelled GPU.
# matrix: each_stage_is_named

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=selftests/tool/board/live.sh
. "$(dirname "$0")/live.sh"

job='a4xx-inject --us 50000'

# Sets the cycles that are 80% of a job, and the same summed over the shader, texture or backend
# units. How long the GPU idles depends on the host's speed, so here any work makes it the limit.
calibrate() {
	needs_model
	a4xx-perf list --json gpu_busy | jq -s 'map(select(.name == "gpu_busy") | {MetricName: .name,
		MetricExpr: .formula, MetricGroup: "Topdown", MetricThreshold: "gpu_busy > 0",
		ScaleUnit: "100%"})' >eager.json
	# shellcheck disable=SC2086
	cycles=$(a4xx-perf stat --json -o - -e pwr_busy_clock_cycles -- $job |
		jq '.events.pwr_busy_clock_cycles.value * 0.8 | floor')
	unit_cycles=$((4 * cycles))
	[ "$(cat /sys/bus/event_source/devices/a4xx/identifier)" != a405 ] || unit_cycles=$cycles
}

# expect_verdict JSON_VALUE EVENT=AMOUNT...
expect_verdict() {
	expected=$1
	shift
	# shellcheck disable=SC2086
	expect_status 0 a4xx-perf stat --topdown --metrics eager.json --json -o - -- $job "$@"
	expect_json out ".[0].verdict.bottleneck == $expected"
}

each_stage_is_named() {
	calibrate
	expect_verdict '"command_processor"' rbbm_cp_busy_gfx_core_idle="$cycles"
	expect_verdict '"geometry"' pc_working_cycles="$cycles"
	expect_verdict '"shader_alu"' sp_alu_working_cycles=$((2 * unit_cycles))
	expect_verdict '"texture"' tp_busy_cycles="$unit_cycles"
	expect_verdict '"render_backend"' rb_busy_cycles="$unit_cycles"
	expect_verdict '"memory"' uche_stall_by_vbif="$cycles"
	expect_verdict '"balanced"' uche_stall_by_vbif=$((cycles / 4))
}

an_impossible_share_gives_none() {
	calibrate
	expect_verdict null uche_stall_by_vbif=$((3 * cycles))
}

# The loading has a job of its own, and takes far longer than the drawing.
only_the_drawing_is_judged() {
	calibrate
	cat >program <<-END
		a4xx-inject; sleep 1
		$job --jobs 8 --queue 8 tp_busy_cycles=$unit_cycles; usleep 500000
	END
	stat_json -- sh program
	a4xx-perf record -o capture -- sh program
	a4xx-perf report --total --json capture >>out
	expect_json out 'length == 2 and all(.[]; .metrics.gpu_busy.value < 30 and (.verdict |
		.bottleneck == "texture" and .limit == "gpu" and .judged.part == "drawing" and .judged.from > 1))'

	a4xx-perf report --json --topdown capture >out
	expect_json out '.[0].metrics | has("overdraw") and
		all(.[]; .reason // "" | contains("not counted") | not)'
}

a_slow_cpu_is_named_and_so_is_the_stage() {
	calibrate
	# shellcheck disable=SC2086
	stat_json -- $job --jobs 4 --gap 150000 tp_busy_cycles="$unit_cycles"
	expect_json out '.[0].verdict | .limit == "cpu" and .stage == "texture" and .advice'
}

the_summary_of_an_idle_gpu_fits_a_screen() {
	needs_model
	expect_status 0 a4xx-perf stat -- sleep 0.2
	expect_in err 'no GPU job ran'
	expect_in err 'software rendering'
	expect_in err 'pwr_busy_clock_cycles is zero'
	expect_in err 'not from hardware'
	expect_between "$(wc -l <err)" 16 24
	expect_between "$(wc -L <err)" 60 80
}

a_metric_mixes_pmus_and_survives_a_missing_event() {
	needs_model
	cat >m.json <<'END'
[{"MetricName": "per_draw", "MetricExpr": "task\\-clock / pc_live_drawcalls"},
 {"MetricName": "guarded", "MetricExpr": "nothing if has_event(nothing) else pc_live_drawcalls"},
 {"MetricName": "misspelt", "MetricExpr": "rb_z_pas / duration_time"}]
END
	expect_status 0 a4xx-perf stat --json -o - --metrics m.json -M per_draw,guarded,misspelt -- \
		a4xx-inject pc_live_drawcalls=10
	expect_json out '.[0].metrics | .per_draw.value > 0 and .guarded.value == 10 and
		.misspelt.reason == "rb_z_pas was not counted"'
	expect_in err 'Did you mean rb_z_pass'
}

run_tests each_stage_is_named an_impossible_share_gives_none only_the_drawing_is_judged \
	a_slow_cpu_is_named_and_so_is_the_stage \
	the_summary_of_an_idle_gpu_fits_a_screen a_metric_mixes_pmus_and_survives_a_missing_event
