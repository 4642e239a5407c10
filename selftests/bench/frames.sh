#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# usage: a4xx-wayland frames.sh ROUNDS
# What the preloaded library costs a program on the board. Adds to the directory results.
set -eu

# frame_rate NAME [PROFILER...]
frame_rate() {
	name=$1
	shift
	"$@" glmark2-es2-wayland -s 256x256 -b shading:duration=0.5 -b shading:duration=2 2>stderr |
		awk '/FrameTime/ && ++scenes == 2 { rate = 1000 / $(NF - 1) }
			END { print rate; exit !rate }' >>"results/glmark2-$name" ||
		{ cat stderr >&2 && exit 1; }
}

# In opposite orders, so that a drift in the host's speed cancels out.
for _ in $(seq "$1"); do
	for name in frames alone stages stages alone frames; do
		case $name in
		alone) frame_rate alone ;;
		frames) frame_rate frames a4xx-perf stat --per-frame --overlap -o rows -- ;;
		stages) frame_rate stages a4xx-perf stat --per-stage -o rows -- ;;
		esac
	done
done

# Even the short run goes once round the ring that the library writes to.
for frames in 200 1000; do
	a4xx-perf stat --per-shader -e "$(paste -s -d, events)" -o rows -- ./measure \
		"results/library-$frames" a4xx-draw --frames $frames --draws 100 --vertices 3 >/dev/null
done
