#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# usage: a4xx-wayland frames.sh ROUNDS
# What the preloaded library costs a program on the board. Adds to the directory results.
set -eu

# The CPU limits the first scene, and the GPU the second.
light=shading
heavy=desktop:effect=blur:windows=4:passes=2:blur-radius=9:window-size=0.9

# frame_rates NAME [PROFILER...]: each scene runs twice, the first time to warm up.
frame_rates() {
	name=$1
	shift
	"$@" glmark2-es2-wayland -b $light:duration=0.5 -b $light:duration=2 \
		-b $heavy:duration=0.5 -b $heavy:duration=2 2>stderr |
		awk -v name="$name" '/FrameTime/ && ++runs % 2 == 0 {
			print 1000 / $(NF - 1) >>("results/" (runs == 2 ? "light-" : "heavy-") name)
		} END { exit runs != 4 }' || { cat stderr >&2 && exit 1; }
}

# In opposite orders, so that a drift in the host's speed cancels out.
for _ in $(seq "$1"); do
	for name in frames alone stages overlap overlap stages alone frames; do
		case $name in
		alone) frame_rates alone ;;
		frames) frame_rates frames a4xx-perf stat --per-frame --overlap -o rows -- ;;
		stages) frame_rates stages a4xx-perf stat --per-stage -o rows -- ;;
		overlap) frame_rates overlap a4xx-perf stat --per-stage --overlap -o rows -- ;;
		esac
	done
done

# Even the short run goes once round the ring that the library writes to.
for frames in 200 1000; do
	a4xx-perf stat --per-shader -e "$(paste -s -d, events)" -o rows -- ./measure \
		"results/library-$frames" a4xx-draw --frames $frames --draws 100 --vertices 3 >/dev/null
done
