/* SPDX-License-Identifier: GPL-2.0 */
/* What the BPF programs put in their ring buffer. The layout is the same on every ABI. */
#ifndef A4XX_SOURCE_BPF_RECORDS_H
#define A4XX_SOURCE_BPF_RECORDS_H

#include <linux/a4xx_pmu.h>

#define RECORD_COMM_SIZE 16

enum record_type {
	RECORD_FORK,
	RECORD_RENAME,
	RECORD_SUBMIT,
	RECORD_RETIRE,
	RECORD_JOB,
};

/* Something that thread @tid of process @pid did. */
struct task_record {
	__u32 type;
	__u32 pid;
	__u32 id; /* of the new task, or of the submit */
	__u32 tid;
	__u64 time_ns; /* of a submit, on CLOCK_MONOTONIC */
	char comm[RECORD_COMM_SIZE]; /* the thread's name, or the process's new one */
};

struct retire_record {
	__u32 type;
	__u32 id;
	__u32 seqno;
};

/* It ends after the last count that is in use, so the job's last two members come first. */
struct job_record {
	__u32 type;
	__u32 padding;
	struct {
		__u64 busy_ns;
		__u64 held_ns;
	} times;
	struct a4xx_pmu_job job;
};

/* What did not fit in the ring buffer. */
struct losses {
	__u32 jobs;
	__u32 others;
};

/* In a map that user space maps too: libbpf has no global variables without CONFIG_NET. */
struct shared_state {
	/* From tracefs */
	__u32 fork_child_pid_offset;
	__u32 retired_id_offset;
	__u32 retired_seqno_offset;
	/* Jobs end one at a time, so their count is exact. Of the others, only a change matters. */
	struct losses losses;
};

#endif
