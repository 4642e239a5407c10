# SPDX-License-Identifier: GPL-2.0
#
# usage: awk -v n=N -f every_kind.awk
# Writes a capture of made-up counts with two repeats. Each has N processes, which all have a
# frame, a job, a target, a region, a draw and a shader of their own; and N intervals.

function line(keys, start, end, count) {
	printf "{%s,\"repeat\":%d,\"start_ns\":%.0f,\"end_ns\":%.0f,\"counts\":[%.0f,%.0f]}\n", keys,
		repeat, 1000 * start, 1000 * end, count, 1000 * (end - start)
}

BEGIN {
	print "{\"format\":\"a4xx-perf capture\",\"version\":2,\"chip\":\"a430\",\"repeats\":2," \
		"\"passes\":[[\"pc_ia_vertices\",\"busy_ns\"]],\"show_events\":[\"pc_ia_vertices\"]," \
		"\"interval_ns\":10000,\"has_jobs\":true,\"has_frames\":true,\"has_draws\":true}"
	for (repeat = 0; repeat < 2; repeat++) {
		for (i = 0; i < n; i++) {
			now = 10 * (repeat * n + i)
			owner = sprintf("\"pid\":%d,\"comm\":\"p%d\",\"frame\":0", repeat * n + i + 1, i % 1000)
			line(sprintf("\"kind\":\"job\",\"job\":%d,%s,\"exact\":true,\"region\":\"r%d\"," \
				"\"draws\":1,\"target\":{\"width\":%d,\"height\":1}", i, owner, i, i),
				now, now + 8, i % 97)
			line("\"kind\":\"stage\",\"stage\":\"draw\",\"exact\":true", now, now + 7, i % 97)
			line(sprintf("\"kind\":\"draw\",\"draw\":0,\"exact\":true,\"region\":\"r%d/d\"," \
				"\"shader\":\"%016x\"", i, i), now, now + 6, i % 97)
			line("\"kind\":\"frame\"," owner, now, now + 10, 0)
			line("\"kind\":\"interval\"", now, now + 10, i % 97)
		}
		line("\"kind\":\"total\"", 10 * repeat * n, now + 10, 97 * n)
	}
}
