#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# usage: guest.sh ROUNDS
# The board's half of the benchmark. The contenders take turns, so that they share any noise.
set -eu

events=$(paste -s -d, events)
perf_group="{$(sed 's|.*|a4xx/&/|' events | paste -s -d,)}"
few=$(head -n 16 events | paste -s -d,)
mkdir results

measure() {
	name=$1
	shift
	./measure "results/$name" "$@" >/dev/null 2>stderr || { cat stderr >&2 && exit 1; }
}

# sample NAME PROFILER FLAG...
sample() {
	name=$1 profiler=$2
	shift 2
	measure "$name" "$profiler" stat -x, -I 10 --interval-count 300 -o "$name.csv" "$@"
}

# jobs_with NAME QUEUE [PROFILER...]: times the jobs alone, not the profiler's start.
jobs_with() {
	name=$1 queue=$2
	shift 2
	"$@" ./measure "results/$name" a4xx-inject --jobs 1000 --us 1000 --queue "$queue"
}

a4xx-inject
for _ in $(seq "$1"); do
	for _ in 1 2 3; do
		measure start-perf perf stat -e a4xx/rb_z_pass/ true
		measure start-ours a4xx-perf stat -e rb_z_pass -- true
		measure start-bare ./bare 0 0xb27
	done

	sample sample-perf perf -a -e "$perf_group"
	sample sample-ours a4xx-perf -e "$events"
	sample sample-metrics a4xx-perf -e "$events" -M "$(paste -s -d, metrics)"
	# shellcheck disable=SC2046
	measure sample-bare ./bare 300 $(cat configs)

	# The difference is smaller than the host's slow changes, so these runs are many and short.
	for queue in 1 1 1 1 1 1 8; do
		jobs_with "jobs-alone-$queue" "$queue"
		jobs_with "jobs-ours-$queue" "$queue" a4xx-perf stat --per-job -e "$few" -x, -o jobs.csv --
	done
done

a4xx-perf record -I 10 --interval-count 300 -e "$events" -o - |
	jq -s 'map(select(.kind == "interval")) | (.[299].end_ns - .[0].start_ns) / 1e6 - 3000' \
		>results/drift
tar c results
