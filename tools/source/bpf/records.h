/* SPDX-License-Identifier: GPL-2.0 */
/* What the BPF programs put in their ring buffer. The layout is the same on every ABI. */
#ifndef A4XX_SOURCE_BPF_RECORDS_H
#define A4XX_SOURCE_BPF_RECORDS_H

#include <linux/a4xx_pmu.h>

enum record_type {
	RECORD_FORK,
	RECORD_JOB,
};

struct fork_record {
	__u32 type;
	__u32 parent; /* a process */
	__u32 child; /* a process or a thread */
};

/* It ends after the last count that is in use, so the job's later members come first. */
struct job_record {
	__u32 type;
	__u32 padding;
	__u64 busy_ns;
	__u64 held_ns;
	struct a4xx_pmu_submit submit;
	struct a4xx_pmu_job job;
};

/* In a map that user space maps too: libbpf has no global variables without CONFIG_NET. */
struct shared_state {
	__u32 fork_child_pid_offset; /* from tracefs */
	__u32 nr_lost_jobs; /* Jobs end one at a time, so this is exact. */
};

#endif
