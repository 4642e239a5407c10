#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Counts the calls to the allocator with uprobes, which is slow under emulation.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

a_sample_allocates_nothing() {
	# shellcheck disable=SC2016
	expect_status 0 "$TOP/selftests/board/run" '
		perf probe -q -x /opt/bin/a4xx-perf -a heap:malloc=malloc -a heap:calloc=calloc \
			-a heap:realloc=realloc
		echo "[{\"MetricName\": \"m\", \"MetricExpr\": \"rb_z_pass / duration_time\"}]" >m.json
		for samples in 3 60; do
			perf stat -x, -o calls -e "heap:*" a4xx-perf stat -e jobs -M m --metrics m.json \
				--no-builtin-metrics -I 2 --interval-count $samples -x, -o /dev/null
			awk -F, "{ sum += \$1 } END { print sum }" calls
		done'
	expect_json out 'length == 2 and .[0] > 0 and .[0] == .[1]'
}

run_tests a_sample_allocates_nothing
