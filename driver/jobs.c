// SPDX-License-Identifier: GPL-2.0
/* The start and the end of each job: the idle moments, and the a4xx_pmu_job tracepoint. */
#include "a4xx.h"

#include <linux/percpu.h>
#include <linux/timekeeping.h>

#define CREATE_TRACE_POINTS
#include "trace.h"

/* The totals must be up to date. */
static void a4xx_mark_start(struct a4xx_pmu *a4xx, u16 flags)
{
	struct a4xx_counter *counter;

	a4xx->job_start_ns = ktime_get_ns();
	a4xx->job_start_gaps = a4xx->gaps->total;
	a4xx->job_flags = flags;
	for_each_assigned(counter, a4xx)
		counter->job_start = counter->total;
}

/* Nobody listens, so no counter is read, and a job that is traced later has no start. */
static bool a4xx_skip_tracing(struct a4xx_pmu *a4xx)
{
	if (trace_a4xx_pmu_job_enabled() && a4xx->nr_open)
		return false;

	a4xx->job_start_ns = 0;
	return true;
}

/* The GPU is idle, and stays so until we return. */
void a4xx_job_starting(struct a4xx_pmu *a4xx)
{
	guard(raw_spinlock_irqsave)(&a4xx->lock);

	a4xx_power_proven(a4xx);
	if (a4xx_skip_tracing(a4xx))
		return;

	/* There is a start only if the end of the job before was read. */
	if (a4xx->job_start_ns)
		a4xx_hardware_update_idle(a4xx);
	else
		a4xx_hardware_update(a4xx);
	a4xx_mark_start(a4xx, 0);
}

/* Whoever polls a fence signals it, so they can come out of order. */
static bool a4xx_fence_is_next(struct a4xx_pmu *a4xx, const struct dma_fence *fence)
{
	s32 step = fence->context == a4xx->fence_context ? fence->seqno - a4xx->fence_seqno : 1;

	a4xx->fence_context = fence->context;
	if (step > 0)
		a4xx->fence_seqno = fence->seqno;
	return step == 1;
}

/* Idle, with no later job finished: so none had begun when the counters were read. */
static bool a4xx_was_last_job(struct a4xx_pmu *a4xx, u32 seqno)
{
	return !a4xx_gpu_is_busy(a4xx) && a4xx_read(a4xx, A4XX_CP_SCRATCH_2) == seqno;
}

static void a4xx_fill_record(struct a4xx_pmu *a4xx, struct a4xx_pmu_job *job, bool in_order)
{
	struct a4xx_counter *counter;
	u16 end_flags = 0;

	a4xx_hardware_update(a4xx);
	if (!a4xx->job_start_ns)
		a4xx_mark_start(a4xx, A4XX_PMU_JOB_GAP);
	if (!in_order || (a4xx_gate_is_open(a4xx) && !a4xx_was_last_job(a4xx, job->seqno)))
		end_flags = A4XX_PMU_JOB_OVERLAP;

	job->start_ns = a4xx->job_start_ns;
	job->flags = a4xx->job_flags | end_flags;
	if (a4xx->gaps->total != a4xx->job_start_gaps || !a4xx_gate_is_open(a4xx))
		job->flags |= A4XX_PMU_JOB_GAP;

	job->nr = 0;
	for_each_assigned(counter, a4xx) {
		if (counter->live || (counter->users && counter->desc.lo)) {
			job->configs[job->nr] = counter->config;
			job->counts[job->nr++] = counter->total - counter->job_start;
		}
	}

	a4xx_mark_start(a4xx, end_flags);
	job->end_ns = a4xx->job_start_ns;
}

/* No known path runs a job without telling the probes first. If one does, it is a gap. */
static bool a4xx_job_was_missed(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	if (a4xx->power == A4XX_POWER_RESET)
		return false;

	for_each_assigned(counter, a4xx)
		if (counter->users && counter->desc.lo && !counter->live)
			return true;
	return false;
}

/* Before the job's owner is woken, and before the scheduler may start another. */
void a4xx_job_ended(struct a4xx_pmu *a4xx, const struct dma_fence *fence)
{
	struct a4xx_pmu_job *job = NULL;
	unsigned long flags;
	bool in_order;

	raw_spin_lock_irqsave(&a4xx->lock, flags);
	in_order = a4xx_fence_is_next(a4xx, fence);
	a4xx->jobs->total++;
	a4xx->gaps->total += a4xx_job_was_missed(a4xx);
	if (!a4xx_skip_tracing(a4xx)) {
		job = this_cpu_ptr(a4xx->records);
		job->seqno = fence->seqno;
		a4xx_fill_record(a4xx, job, in_order);
	}
	a4xx_hardware_program(a4xx);
	raw_spin_unlock(&a4xx->lock);

	/* Outside the lock, because a listener may read our events. */
	if (job)
		trace_a4xx_pmu_job(job);
	local_irq_restore(flags);
}
