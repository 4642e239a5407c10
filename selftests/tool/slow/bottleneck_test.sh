#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The verdict on a real, GPU-bound program under a compositor, and times from a fresh boot.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

board=$TOP/selftests/board/run

a_gpu_bound_scene_always_gets_the_same_verdict() {
	cat >guest <<-'END'
		set -e
		# At its lowest rate the GPU is the limit, however slowly the host emulates the CPU.
		echo 200000000 >/sys/class/devfreq/b000000.gpu/max_freq
		scene='glmark2-es2-wayland -s 1920x1080 --off-screen'
		scene="$scene -b desktop:effect=blur:windows=8:passes=2:blur-radius=9:window-size=0.9"
		a4xx-perf stat --json -o /tmp/out/launched -- $scene:nframes=3:duration=600

		# Loading and the first frame take the GPU under ten seconds.
		loading_ns=$(($(a4xx-model total busy_ns) + 10000000000))
		$scene:duration=1000 &
		until [ "$(a4xx-model total busy_ns)" -gt $loading_ns ]; do usleep 100000; done
		for _ in $(seq 10); do
			a4xx-perf stat --json -o - --timeout 2000 >>/tmp/out/attached
		done
		kill $!
	END
	expect_status 0 "$board" --chip a405 --append msm.vram=192m --copy guest --out results \
		'a4xx-wayland sh guest'
	expect_json results/launched '.[0].verdict |
		.bottleneck == "texture" and .limit == "gpu" and .judged.part == "drawing"'
	expect_json results/attached 'length == 10 and
		all(.[].verdict; .bottleneck == "texture" and .limit == "gpu")'
}

# The GPU has no power until its first client opens it.
the_first_client_gets_true_times() {
	# shellcheck disable=SC2016
	expect_status 0 "$board" 'a4xx-perf stat --json -o - -M gpu_busy_time,gpu_clock,gpu_busy -- \
		sh -c "sleep 2; a4xx-inject --jobs 10 --us 10000"
		echo "{\"busy_ns\": $(a4xx-model total busy_ns),
			\"cycles\": $(a4xx-model total pwr_core_clock_cycles),
			\"powered_ns\": $(a4xx-model total powered_ns)}"'
	# shellcheck disable=SC2016
	expect_json out '.[1] as $truth | .[0].duration as $seconds | .[0].metrics | map_values(.value) |
		all(.gpu_busy_time * 1e6 / $truth.busy_ns, .gpu_busy * 1e7 * $seconds / $truth.busy_ns,
			.gpu_clock / 1e3 * $truth.powered_ns / $truth.cycles; . > 0.9 and . < 1.1)'
}

run_tests a_gpu_bound_scene_always_gets_the_same_verdict the_first_client_gets_true_times
