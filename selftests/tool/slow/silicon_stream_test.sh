#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The PM4 decoder on a capture of glxgears from a real A420, which Mesa's source holds.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"
# shellcheck source=selftests/tool/slow/board.sh
. "$(dirname "$0")/board.sh"

# shellcheck disable=SC2317
fetch_capture() {
	use_suite bookworm "$(dpkg --print-architecture)"
	# shellcheck disable=SC2154
	apt-get "${apt_options[@]}" -qq --download-only source mesa
	tar -xOf mesa_*.orig.tar.gz --wildcards '*/glxgears-a420.rd.gz' >glxgears-a420.rd.gz
	rm mesa_*
}

glxgears_on_an_a420() {
	capture=$(with_board cached a420-capture '' fetch_capture)/glxgears-a420.rd.gz
	gcc -std=gnu11 -D_GNU_SOURCE -g -fsanitize=address,undefined -fno-sanitize-recover=all \
		-I"$TOP/tools" "$TOP"/selftests/tool/host/{gl/read_rd.c,streams.c} \
		"$(dirname "$(command -v a4xx-perf)")/tools/liba4xx-perf.a" -lm -o read_rd
	expect_eq "$(zcat "$capture" | ./read_rd)" \
		'submits=245 tiles=119 draws=2507 stores=238 indices=314906 changed=0'
}

run_tests glxgears_on_an_a420
