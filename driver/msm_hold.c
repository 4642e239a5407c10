// SPDX-License-Identifier: GPL-2.0
/*
 * Makes the GPU idle, by keeping the DRM scheduler from starting a job until the ring
 * is empty. A hold ends with the newest job, so the scheduler is changed only while it
 * has one, and whatever ends a hung job ends the hold too.
 */
#include "msm.h"
#include "msm_compat.h"

#include <linux/suspend.h>

/* drm/msm ends a job that hangs after at most two of its checks, which are 500 ms apart. */
#define MSM_HOLD_JOB_TIMEOUT msecs_to_jiffies(1500)

static void a4xx_hold_work(struct work_struct *work)
{
	struct a4xx_hold *hold = container_of(work, struct a4xx_hold, work);

	while (READ_ONCE(hold->holding))
		if (!wait_for_completion_timeout(&hold->progress, MSM_HOLD_JOB_TIMEOUT))
			break;
}

static void a4xx_hold_start(struct a4xx_hold *hold, bool in_scheduler)
{
	u32 *limit = a4xx_sched_limit(hold->sched);

	WRITE_ONCE(hold->holding, true);
	if (hold->limit)
		return;

	/* A limit of one is cheaper than the work, which has to be woken. */
	if (a4xx_sched_can_limit(hold->sched, in_scheduler)) {
		hold->limit = *limit;
		WRITE_ONCE(*limit, 1);
	} else {
		a4xx_sched_block(hold->sched, &hold->work);
	}
}

static void a4xx_hold_wake_work(struct a4xx_hold *hold)
{
	if (!completion_done(&hold->progress))
		complete(&hold->progress);
}

static void a4xx_hold_release(struct a4xx_hold *hold)
{
	if (!hold->holding)
		return;

	if (hold->limit)
		WRITE_ONCE(*a4xx_sched_limit(hold->sched), hold->limit);
	hold->limit = 0;
	WRITE_ONCE(hold->holding, false);
	a4xx_hold_wake_work(hold);
}

static bool a4xx_hold_is_wanted(struct a4xx_msm *msm)
{
	return a4xx_wants_idle(msm->a4xx) && !READ_ONCE(msm->hold.system_sleeps);
}

/* Starts or ends a hold on the jobs that are running, as the core wants. */
void a4xx_hold_update(struct a4xx_msm *msm)
{
	struct a4xx_hold *hold = &msm->hold;

	guard(raw_spinlock_irqsave)(&hold->lock);

	if (!hold->sched || hold->holding == a4xx_hold_is_wanted(msm))
		return;

	if (hold->holding) {
		a4xx_hold_release(hold);
		a4xx_sched_wake(hold->sched);
	} else {
		a4xx_hold_start(hold, false);
	}
}

/*
 * On waking, drm/msm restarts its scheduler before its clocks. So a job that we
 * kept out of the ring until then could be written to a GPU that is still off.
 */
static int a4xx_hold_sleep_event(struct notifier_block *block, unsigned long event, void *unused)
{
	struct a4xx_msm *msm = container_of(block, struct a4xx_msm, hold.sleep_notifier);

	WRITE_ONCE(msm->hold.system_sleeps, event == PM_SUSPEND_PREPARE ||
						    event == PM_HIBERNATION_PREPARE ||
						    event == PM_RESTORE_PREPARE);
	a4xx_hold_update(msm);
	return NOTIFY_OK;
}

/* In the scheduler, before it writes @job to the ring. Returns whether a hold delayed the job. */
bool a4xx_hold_job_taken(struct a4xx_msm *msm, struct drm_sched_job *job, u32 seqno)
{
	struct a4xx_hold *hold = &msm->hold;
	bool was_held;

	guard(raw_spinlock_irqsave)(&hold->lock);

	was_held = a4xx_sched_queued_at(job) <= hold->released;
	hold->released = 0;
	hold->sched = job->sched;
	hold->newest = seqno;
	if (a4xx_hold_is_wanted(msm))
		a4xx_hold_start(hold, true);
	return was_held;
}

/* Before the scheduler learns of it, and so before it looks for the next job. */
void a4xx_hold_job_ended(struct a4xx_msm *msm, u32 seqno)
{
	struct a4xx_hold *hold = &msm->hold;

	guard(raw_spinlock_irqsave)(&hold->lock);

	if (!hold->sched)
		return;

	if (seqno == hold->newest) {
		hold->released = hold->holding ? a4xx_sched_now(hold->sched) : 0;
		a4xx_hold_release(hold);
		hold->sched = NULL;
	} else if (hold->holding) {
		a4xx_hold_wake_work(hold);
	}
}

/* The scheduler may be about to be freed, with jobs that will never end. */
void a4xx_hold_forget(struct a4xx_msm *msm)
{
	guard(raw_spinlock_irqsave)(&msm->hold.lock);

	a4xx_hold_release(&msm->hold);
	msm->hold.sched = NULL;
	msm->hold.released = 0;
}

void a4xx_hold_init(struct a4xx_msm *msm)
{
	raw_spin_lock_init(&msm->hold.lock);
	init_completion(&msm->hold.progress);
	INIT_WORK(&msm->hold.work, a4xx_hold_work);
	msm->hold.sleep_notifier.notifier_call = a4xx_hold_sleep_event;
	register_pm_notifier(&msm->hold.sleep_notifier);
}

void a4xx_hold_exit(struct a4xx_msm *msm)
{
	unregister_pm_notifier(&msm->hold.sleep_notifier);
	cancel_work_sync(&msm->hold.work);
}
