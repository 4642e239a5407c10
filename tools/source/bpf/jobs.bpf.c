// SPDX-License-Identifier: GPL-2.0
/*
 * Reports the steps of each GPU job, and who is whose child. User space joins
 * them, which keeps the work in interrupt context small.
 *
 * No kernel structure is read, so no BTF is needed. The 32-bit ARM JIT has
 * neither atomics nor calls between BPF functions.
 */
#include <linux/bpf.h>
#include <linux/types.h>

#include <bpf/bpf_helpers.h>

#include "source/bpf/records.h"

/* Any other result would hide a tracepoint's event from perf's users. */
#define PASS_ON 1

#define RING_SIZE (2 << 20)

char LICENSE[] SEC("license") = "GPL";

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(map_flags, BPF_F_MMAPABLE);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(struct shared_state));
} shared SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, RING_SIZE);
} ring SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(struct job_record));
} scratch SEC(".maps");

static __always_inline void *only_value(void *map)
{
	__u32 key = 0;

	return bpf_map_lookup_elem(map, &key);
}

static __always_inline void count_loss(enum record_type type)
{
	struct shared_state *state = only_value(&shared);

	if (state && type == RECORD_JOB)
		state->losses.jobs++;
	else if (state)
		state->losses.others++;
}

/* User space looks at its own pace: waking it for each job would slow the workload. */
static __always_inline void send(enum record_type type, void *record, __u64 size)
{
	/* These two always come with a job, whose own record can do the asking. */
	int urgent = type != RECORD_SUBMIT && type != RECORD_RETIRE &&
		     bpf_ringbuf_query(&ring, BPF_RB_AVAIL_DATA) > RING_SIZE / 4;

	if (bpf_ringbuf_output(&ring, record, size,
			       urgent ? BPF_RB_FORCE_WAKEUP : BPF_RB_NO_WAKEUP))
		count_loss(type);
}

static __always_inline struct task_record current_task_record(enum record_type type)
{
	__u64 ids = bpf_get_current_pid_tgid();

	return (struct task_record){
		.type = type,
		.pid = ids >> 32,
		.tid = ids,
	};
}

static __always_inline void send_from_task(enum record_type type, __u32 id)
{
	struct task_record record = current_task_record(type);

	record.id = id;
	if (type == RECORD_SUBMIT)
		record.time_ns = bpf_ktime_get_ns();
	bpf_get_current_comm(record.comm, sizeof(record.comm));
	send(type, &record, sizeof(record));
}

static __always_inline __u32 read_field(const char *event, __u32 offset)
{
	__u32 value = 0;

	bpf_probe_read_kernel(&value, sizeof(value), event + offset);
	return value;
}

SEC("tracepoint/sched/sched_process_fork")
int on_fork(void *event)
{
	const struct shared_state *state = only_value(&shared);

	if (state)
		send_from_task(RECORD_FORK, read_field(event, state->fork_child_pid_offset));
	return PASS_ON;
}

/* An exec renames too. The arguments are the task and its new name. */
SEC("raw_tracepoint/task_rename")
int on_rename(struct bpf_raw_tracepoint_args *event)
{
	struct task_record record = current_task_record(RECORD_RENAME);

	/* A 32-bit kernel extends only one of these two pointers with its sign. */
	if (record.tid != record.pid || (__u32)event->args[0] != (__u32)bpf_get_current_task())
		return 0;

	bpf_probe_read_kernel_str(record.comm, sizeof(record.comm), (void *)event->args[1]);
	send(RECORD_RENAME, &record, sizeof(record));
	return 0;
}

/* The arguments are the thread, the ring and the submit's id. */
SEC("raw_tracepoint/msm_gpu_submit")
int on_submit(struct bpf_raw_tracepoint_args *event)
{
	send_from_task(RECORD_SUBMIT, event->args[2]);
	return 0;
}

/* Not raw, because its argument is a structure of drm/msm's own. */
SEC("tracepoint/drm_msm_gpu/msm_gpu_submit_retired")
int on_retire(void *event)
{
	const struct shared_state *state = only_value(&shared);
	struct retire_record record = { .type = RECORD_RETIRE };

	if (!state)
		return PASS_ON;

	record.id = read_field(event, state->retired_id_offset);
	record.seqno = read_field(event, state->retired_seqno_offset);
	send(RECORD_RETIRE, &record, sizeof(record));
	return PASS_ON;
}

/* Raw, because any other kind is skipped when it interrupts a BPF program. */
SEC("raw_tracepoint/a4xx_pmu_job")
int on_job(struct bpf_raw_tracepoint_args *event)
{
	const struct a4xx_pmu_job *job = (void *)event->args[0];
	struct job_record *record = only_value(&scratch);
	__u16 nr = 0;
	__u64 size;

	bpf_probe_read_kernel(&nr, sizeof(nr), &job->nr);
	size = offsetof(struct a4xx_pmu_job, counts) + nr * sizeof(*job->counts);
	/* The verifier must see the bound on the very register that is passed on. */
	barrier_var(size);
	if (!record || size > sizeof(*job) || bpf_probe_read_kernel(&record->job, size, job)) {
		count_loss(RECORD_JOB);
		return 0;
	}

	record->type = RECORD_JOB;
	bpf_probe_read_kernel(&record->times, sizeof(record->times), &job->busy_ns);
	send(RECORD_JOB, record, offsetof(struct job_record, job) + size);
	return 0;
}
