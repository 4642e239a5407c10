#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# usage: a4xx-wayland frames.sh CONTENDER...
# Runs glmark2 under each contender. As each scene ends, prints its result's name and its ms a frame.
set -eu

# The emulated CPU limits most of glmark2's default scenes, and the GPU limits this one.
heavy=desktop:effect=blur:windows=4:passes=2:blur-radius=9:window-size=0.9

# frame_times RESULT GLMARK2_ARGUMENT...
frame_times() {
	result=$1
	shift
	{ $profiler glmark2-es2-wayland -b :duration=1 "$@" 2>stderr || echo failed; } |
		while read -r line; do
			case $line in
			*failed) cat stderr >&2 && exit 1 ;;
			*FrameTime:*) echo "$result ${line##*FrameTime: }" ;;
			esac
		done
}

for contender; do
	case $contender in
	alone) profiler='' ;;
	frames) profiler='a4xx-perf stat --per-frame --overlap -o rows --' ;;
	stages) profiler='a4xx-perf stat --per-stage -o rows --' ;;
	capture) profiler='a4xx-perf record --per-stage -o /dev/null --' ;;
	esac
	frame_times "default-$contender"
	frame_times "heavy-$contender" -b $heavy -b $heavy -b $heavy
done
