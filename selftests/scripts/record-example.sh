#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Makes the example capture: a program that changes scene, beside a paced one. From the top:
#
#   selftests/board/run --append 'msm.num_hw_submissions=1' \
#       --copy selftests/scripts/record-example.sh \
#       'sh record-example.sh' >tools/examples/modelled.jsonl
set -eu

ln -s "$(command -v a4xx-draw)" compositor
mkfifo scenes drawn
./compositor --scene blended --size 480x320 --draws 2 --frames 0 --fps 5 >/dev/null &
a4xx-draw --stdin <scenes >drawn &
exec 3>scenes 4<drawn
read -r _renderer <&4
read -r _version <&4

draw() {
	echo "--size 1024x768 $*" >&3
	read -r _ <&4
}

# Mesa starts, and compiles each shader, before the capture begins.
for scene in textured overdraw alu; do
	draw --scene $scene --frames 1
done

a4xx-perf record -o capture --per-job -I 250 --label 'Three scenes beside a compositor' &
record=$!
until [ -s capture ]; do
	kill -0 $record
	usleep 10000
done
draw --scene textured --frames 10 --draws 250
draw --scene overdraw --frames 8 --draws 200 --vertices 60000
draw --scene alu --frames 6 --draws 80
draw --scene textured --frames 16 --draws 300
kill $record
wait $record
# A plain report then shows the summary, and --per-job the jobs.
sed '1s/"breakdown":"job"/"breakdown":"run"/' capture
