// SPDX-License-Identifier: GPL-2.0
/*
 * A submit says who; its retirement, which fence it got; and the driver's record
 * of that fence, what was counted. The last two may come in either order.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "source/bpf/attribution.h"
#include "source/bpf/job_counts.h"
#include "source/system/procfs.h"
#include "util/message.h"

/* Far more than can be queued, and than can wait for drm/msm's worker. */
#define MAX_SUBMITS 16384
#define MAX_FENCES 256

#define PID_LIMIT (1 << 22)
#define PIDS_PER_PAGE 1024

struct task {
	char comm[COMM_SIZE];
	bool in_family;
};

struct submit {
	u32 id;
	int pid; /* 0 in an unused entry */
	int tid;
	u64 time_ns;
	struct task process;
	char thread_comm[COMM_SIZE];
};

struct fence {
	u32 seqno;
	bool retired;
	u32 submit_id;
	unsigned int whole_pass; /* the one that counted all of the job, or ANY_PASS for none */
	struct a4xx_pmu_job *job; /* once it has ended */
};

struct attribution {
	struct job_filter filter;
	struct sink *sink;
	struct collector *collector;
	struct job_counts counts;
	struct losses losses;
	u64 most_jobs; /* in any pass */
	u64 nr_in_range;
	u64 nr_named;
	u64 nr_kept;

	/* The pass in hand */
	struct sample sample;
	int ancestor;
	u64 start_ns;
	u64 end_ns;
	unsigned int turn;
	u64 turn_start_ns;
	u64 nr_jobs;
	u64 nr_lost;
	unsigned int nr_waiting;

	struct task *pages[PID_LIMIT / PIDS_PER_PAGE];
	struct submit submits[MAX_SUBMITS];
	struct fence fences[MAX_FENCES];
	/* A stack from @nr_waiting up, so that the same few of @jobs stay in the cache. */
	struct a4xx_pmu_job *unused[MAX_FENCES];
	struct a4xx_pmu_job jobs[MAX_FENCES];
};

struct attribution *attribution__new(const struct plan *plan, const struct job_filter *filter,
				     struct sink *sink)
{
	struct attribution *attribution = xcalloc(1, sizeof(*attribution));

	if (filter)
		attribution->filter = *filter;
	attribution->sink = sink;
	job_counts__init(&attribution->counts, plan);
	for (size_t i = 0; i < MAX_FENCES; i++)
		attribution->unused[i] = &attribution->jobs[i];
	return attribution;
}

void attribution__delete(struct attribution *attribution)
{
	if (!attribution)
		return;

	for (size_t i = 0; i < ARRAY_SIZE(attribution->pages); i++)
		free(attribution->pages[i]);
	job_counts__exit(&attribution->counts);
	free(attribution);
}

void attribution__set_collector(struct attribution *attribution, struct collector *collector)
{
	attribution->collector = collector;
}

/* An entry outlives its process, and is overwritten when the id is used again. */
static struct task *task_of(struct attribution *attribution, u32 pid)
{
	struct task **page = &attribution->pages[pid % PID_LIMIT / PIDS_PER_PAGE];

	if (!*page)
		*page = xcalloc(PIDS_PER_PAGE, sizeof(**page));
	return &(*page)[pid % PIDS_PER_PAGE];
}

static void copy_comm(char *to, const char *from)
{
	memcpy(to, from, COMM_SIZE - 1);
}

void attribution__learn_processes(struct attribution *attribution, int ancestor)
{
	size_t nr;
	struct process *processes = procfs__processes(ancestor, &nr);

	for (size_t i = 0; i < nr; i++) {
		struct task *task = task_of(attribution, processes[i].pid);

		copy_comm(task->comm, processes[i].comm);
		task->in_family = processes[i].in_family;
	}
	free(processes);
}

void attribution__start_pass(struct attribution *attribution, unsigned int repeat,
			     unsigned int pass, int ancestor, u64 start_ns)
{
	attribution->sample = (struct sample){
		.kind = SAMPLE_JOB,
		.repeat = repeat,
		.pass = pass,
		.counts = attribution->counts.job,
	};
	attribution->ancestor = ancestor;
	attribution->start_ns = start_ns;
	attribution->end_ns = UINT64_MAX;
	attribution->nr_jobs = 0;
	attribution->nr_lost = 0;
	attribution__set_turn(attribution, pass, start_ns);
	job_counts__start_pass(&attribution->counts, pass);
	if (ancestor)
		task_of(attribution, ancestor)->in_family = true;
}

void attribution__end_pass(struct attribution *attribution, u64 end_ns)
{
	attribution->end_ns = end_ns;
}

void attribution__set_turn(struct attribution *attribution, unsigned int pass, u64 since_ns)
{
	attribution->turn = pass;
	attribution->turn_start_ns = since_ns;
}

void attribution__set_losses(struct attribution *attribution, struct losses losses)
{
	attribution->nr_lost += losses.jobs - attribution->losses.jobs;
	attribution->losses = losses;
}

bool attribution__is_waiting(const struct attribution *attribution)
{
	return attribution->nr_waiting;
}

static void add_task_record(struct attribution *attribution, const struct task_record *record)
{
	struct task *process = task_of(attribution, record->pid), *child;
	struct submit *submit = &attribution->submits[record->id % MAX_SUBMITS];

	/* Where /proc hides a process, a thread's name is better than none. */
	if (record->tid == record->pid || !*process->comm)
		copy_comm(process->comm, record->comm);

	if (record->type == RECORD_FORK) {
		child = task_of(attribution, record->id);
		copy_comm(child->comm, record->comm);
		child->in_family = process->in_family || (int)record->id == attribution->ancestor;
	} else if (record->type == RECORD_SUBMIT) {
		submit->id = record->id;
		submit->pid = record->pid;
		submit->tid = record->tid;
		submit->time_ns = record->time_ns;
		submit->process = *process;
		copy_comm(submit->thread_comm, record->comm);
	}
}

static bool passes_filter(struct attribution *attribution, const struct submit *submit, u64 index)
{
	const struct job_filter *filter = &attribution->filter;
	bool in_range = !filter->has_range || (index >= filter->start && index < filter->end);
	bool named = job_filter__keeps_names(filter, submit->process.comm, submit->thread_comm);

	attribution->nr_in_range += in_range;
	attribution->nr_named += named;
	attribution->nr_kept += in_range && named;
	return in_range && named && job_filter__has_gpu(filter);
}

/* The job stays readable until the next one is added. */
static const struct a4xx_pmu_job *take_job(struct attribution *attribution, struct fence *fence)
{
	struct a4xx_pmu_job *job = fence->job;

	if (job)
		attribution->unused[--attribution->nr_waiting] = job;
	fence->job = NULL;
	fence->retired = false;
	return job;
}

static int send_job(struct attribution *attribution, struct fence *fence)
{
	const struct submit *submit = &attribution->submits[fence->submit_id % MAX_SUBMITS];
	const struct a4xx_pmu_job *job = take_job(attribution, fence);
	const struct job_origin origin = { submit->pid, submit->tid, submit->time_ns, job };
	struct collector *collector = attribution->collector;
	struct sample *sample = &attribution->sample;

	/* Unless records were lost, it was submitted before we looked. */
	if (!submit->pid || submit->id != fence->submit_id) {
		attribution->nr_lost += submit->pid || attribution->losses.others;
		return 0;
	}
	if (attribution->ancestor && !submit->process.in_family)
		return 0;

	sample->job = attribution->nr_jobs++;
	attribution->most_jobs = MAX(attribution->most_jobs, attribution->nr_jobs);
	if (!passes_filter(attribution, submit, sample->job))
		return collector ? collector__add_job(collector, &origin, NULL) : 0;

	sample->start_ns = job->start_ns;
	sample->end_ns = job->end_ns;
	sample->pid = submit->pid;
	copy_comm(sample->comm, submit->process.comm);
	sample->exact = !(job->flags & (A4XX_PMU_JOB_OVERLAP | A4XX_PMU_JOB_GAP));
	job_counts__set(&attribution->counts, job, fence->whole_pass);
	if (collector)
		return collector__add_job(collector, &origin, sample);
	return attribution->sink->sample(attribution->sink, sample);
}

static void forget_fence(struct attribution *attribution, struct fence *fence)
{
	if (take_job(attribution, fence))
		attribution->nr_lost++;
}

static struct fence *fence_of(struct attribution *attribution, u32 seqno)
{
	struct fence *fence = &attribution->fences[seqno % MAX_FENCES];

	if (fence->seqno != seqno)
		forget_fence(attribution, fence);
	fence->seqno = seqno;
	return fence;
}

static int add_retirement(struct attribution *attribution, const struct retire_record *record)
{
	struct fence *fence = fence_of(attribution, record->seqno);

	fence->retired = true;
	fence->submit_id = record->id;
	return fence->job ? send_job(attribution, fence) : 0;
}

static int add_job(struct attribution *attribution, const struct job_record *record, size_t size)
{
	const struct a4xx_pmu_job *job = &record->job;
	struct fence *fence;

	if (job->start_ns < attribution->start_ns || job->end_ns > attribution->end_ns)
		return 0;

	fence = fence_of(attribution, job->seqno);
	if (!fence->job)
		fence->job = attribution->unused[attribution->nr_waiting++];
	memcpy(fence->job, job, MIN(size - offsetof(struct job_record, job), sizeof(*job)));
	fence->job->busy_ns = record->times.busy_ns;
	fence->job->held_ns = record->times.held_ns;
	fence->whole_pass = job->start_ns >= attribution->turn_start_ns ? attribution->turn :
									  ANY_PASS;
	return fence->retired ? send_job(attribution, fence) : 0;
}

int attribution__add(struct attribution *attribution, const void *record, size_t size)
{
	switch (*(const u32 *)record) {
	case RECORD_JOB:
		return add_job(attribution, record, size);
	case RECORD_RETIRE:
		return add_retirement(attribution, record);
	default:
		add_task_record(attribution, record);
		return 0;
	}
}

void attribution__complete_total(struct attribution *attribution, struct sample *total,
				 struct count *counts)
{
	for (size_t i = 0; i < MAX_FENCES && attribution->nr_waiting; i++)
		forget_fence(attribution, &attribution->fences[i]);
	total->lost_jobs = attribution->nr_lost;
	job_counts__cover(&attribution->counts, counts);
}

void attribution__warn_unmatched(const struct attribution *attribution)
{
	const struct job_filter *filter = &attribution->filter;
	u64 jobs = attribution->most_jobs;

	if (filter->has_range && !attribution->nr_in_range)
		pr_warn("the range: filter matched nothing among %" PRIu64 " GPU jobs", jobs);
	if (job_filter__reads_names(filter) && !attribution->nr_named) {
		pr_warn("the kernel: filter matched nothing among %" PRIu64 " GPU jobs", jobs);
		pr_hint("It looks in the first %d bytes of process and thread names.",
			COMM_SIZE - 1);
	}
	if (attribution->nr_in_range && attribution->nr_named && !attribution->nr_kept)
		pr_warn("the range: and kernel: filters together matched nothing");
}
