// SPDX-License-Identifier: GPL-2.0
/*
 * Knows when the registers may be touched, and keeps the GPU awake while events
 * are open. A runtime PM reference is no licence to touch them: system sleep,
 * unbinding and hang recovery all stop the clocks regardless.
 */
#include "msm.h"

#include <linux/pm_runtime.h>

#define MSM_POLL_INTERVAL msecs_to_jiffies(10)

static const char *const a4xx_event_names[MSM_NR_EVENTS] = {
	[MSM_SUSPEND] = "suspend",
	[MSM_RESUME] = "resume",
	[MSM_RECOVERY_SUSPEND] = "recovery's suspend",
	[MSM_RECOVERY_RESUME] = "recovery's resume",
	[MSM_HANG] = "hang",
	[MSM_SUBMIT] = "submit",
	[MSM_RETIRE] = "retire",
	[MSM_FOUND_AWAKE] = "found awake",
	[MSM_FOUND_ASLEEP] = "found asleep",
};

/*
 * A submit is made under the lock that recovery holds, so it proves that none is under
 * way. A retire does not: before Linux commit b303e1d52811, the hung job is retired
 * ahead of the reset. An event that is not listed for a state leads to MSM_LOST.
 */
/* clang-format off */
static const struct {
	const char *name;
	enum a4xx_gpu_state gpu;
	u8 next[MSM_NR_EVENTS];
} a4xx_power_states[MSM_NR_STATES] = {
	[MSM_UNKNOWN] = { "unknown", A4XX_GPU_UNKNOWN, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_RESUME] = MSM_WAKING,
		[MSM_RECOVERY_SUSPEND] = MSM_RESET,
		[MSM_RECOVERY_RESUME] = MSM_RESTARTING,
		[MSM_HANG] = MSM_HUNG,
		[MSM_SUBMIT] = MSM_ON,
		[MSM_RETIRE] = MSM_UNKNOWN,
		[MSM_FOUND_AWAKE] = MSM_ON,
		[MSM_FOUND_ASLEEP] = MSM_OFF,
	} },
	[MSM_OFF] = { "off", A4XX_GPU_OFF, {
		[MSM_RESUME] = MSM_WAKING,
	} },
	[MSM_WAKING] = { "waking", A4XX_GPU_OFF, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_RESUME] = MSM_WAKING,
		[MSM_HANG] = MSM_HUNG,
		[MSM_SUBMIT] = MSM_ON,
		[MSM_RETIRE] = MSM_ON,
		[MSM_FOUND_AWAKE] = MSM_ON,
	} },
	[MSM_ON] = { "on", A4XX_GPU_ON, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_HANG] = MSM_HUNG,
		[MSM_SUBMIT] = MSM_ON,
		[MSM_RETIRE] = MSM_ON,
	} },
	[MSM_HUNG] = { "hung", A4XX_GPU_RESET, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_RECOVERY_SUSPEND] = MSM_RESET,
		[MSM_HANG] = MSM_HUNG,
		[MSM_SUBMIT] = MSM_ON,
		[MSM_RETIRE] = MSM_HUNG,
	} },
	[MSM_RESET] = { "reset", A4XX_GPU_RESET, {
		[MSM_RECOVERY_RESUME] = MSM_RESTARTING,
	} },
	[MSM_RESTARTING] = { "restarting", A4XX_GPU_RESET, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_HANG] = MSM_HUNG,
		[MSM_SUBMIT] = MSM_ON,
		[MSM_RETIRE] = MSM_ON,
		[MSM_FOUND_AWAKE] = MSM_ON,
	} },
	[MSM_LOST] = { "lost", A4XX_GPU_UNKNOWN, {
		[MSM_SUSPEND] = MSM_OFF,
		[MSM_SUBMIT] = MSM_ON,
	} },
};

/* clang-format on */

/* Runtime PM is neither at work nor forced aside, and believes that the GPU is on. */
static bool a4xx_pm_is_active(struct device *gpu)
{
	return READ_ONCE(gpu->power.runtime_status) == RPM_ACTIVE && pm_runtime_enabled(gpu);
}

static void a4xx_power_enter(struct a4xx_msm *msm, enum a4xx_power_state state)
{
	msm->power.state = state;
	msm->power.initialised &= state == MSM_ON;
	msm->power.hung_job_queued &= a4xx_power_states[state].gpu == A4XX_GPU_RESET;
	a4xx_gpu_set_state(msm->a4xx, a4xx_power_states[state].gpu);
}

/* Needs the lock. The log is written by the work, as printing can wake a task. */
static void a4xx_power_step(struct a4xx_msm *msm, enum a4xx_power_event event)
{
	struct a4xx_power *power = &msm->power;
	enum a4xx_power_state next = a4xx_power_states[power->state].next[event];

	if (!power->attached)
		return;

	if (!next && power->state != MSM_LOST) {
		power->surprise_state = power->state;
		power->surprise_event = event;
		a4xx_gpu_lost(msm->a4xx);
	}
	a4xx_power_enter(msm, next ?: MSM_LOST);
}

/* Some states have work to do: dropping the reference, waking the GPU, or looking again. */
static void a4xx_power_unlock(struct a4xx_msm *msm, unsigned long flags)
{
	const struct a4xx_power *power = &msm->power;
	bool kick = power->surprise_state ||
		    (a4xx_wants_power(msm->a4xx) && power->state != MSM_ON);

	a4xx_unlock(msm->a4xx, flags);
	if (kick)
		a4xx_power_kick(msm);
}

/* The clocks are still on. Only hang recovery suspends behind runtime PM's back. */
void a4xx_power_suspending(struct a4xx_msm *msm)
{
	bool recovery = a4xx_pm_is_active(msm->gpu);
	unsigned long flags = a4xx_lock(msm->a4xx);

	msm->power.suspends++;
	a4xx_power_step(msm, recovery ? MSM_RECOVERY_SUSPEND : MSM_SUSPEND);
	a4xx_power_unlock(msm, flags);

	/* Unbinding always suspends first. */
	if (!recovery)
		a4xx_hold_forget(msm);
}

/* The clocks are still off. */
void a4xx_power_resuming(struct a4xx_msm *msm)
{
	unsigned long flags = a4xx_lock(msm->a4xx);

	a4xx_power_step(msm, a4xx_pm_is_active(msm->gpu) ? MSM_RECOVERY_RESUME : MSM_RESUME);
	a4xx_power_unlock(msm, flags);
}

/* Hang recovery resets the GPU before it says that it suspends, so this is the last reading. */
void a4xx_power_hang(struct a4xx_msm *msm)
{
	unsigned long flags = a4xx_lock(msm->a4xx);

	if (msm->power.state == MSM_ON)
		msm->power.hung_job_queued = true;
	a4xx_power_step(msm, MSM_HANG);
	a4xx_power_unlock(msm, flags);
}

/* drm/msm is about to wake the GPU for a job, if it sleeps, and to set it up, if it is not. */
void a4xx_power_submit(struct a4xx_msm *msm)
{
	struct a4xx_submit *submit = &msm->submit;
	unsigned long flags = a4xx_lock(msm->a4xx);

	if (a4xx_pm_is_active(msm->gpu))
		a4xx_power_step(msm, MSM_SUBMIT);
	submit->alone = a4xx_job_begins(msm->a4xx, submit->id, submit->seqno, submit->was_held);
	a4xx_power_unlock(msm, flags);
}

/* Later in the same submit, if no other job is active: the GPU is now on and set up. */
void a4xx_power_first_submit(struct a4xx_msm *msm)
{
	struct a4xx_power *power = &msm->power;
	unsigned long flags = a4xx_lock(msm->a4xx);

	if (!power->initialised || !msm->submit.alone) {
		if (a4xx_pm_is_active(msm->gpu))
			a4xx_power_step(msm, MSM_SUBMIT);
		if (power->state == MSM_ON && !power->initialised) {
			power->initialised = true;
			a4xx_gpu_initialised(msm->a4xx);
		}
		a4xx_gpu_idle(msm->a4xx);
		a4xx_job_begins(msm->a4xx, msm->submit.id, msm->submit.seqno, false);
	}
	msm->submit.alone = false;
	a4xx_power_unlock(msm, flags);
}

/* If the hung job is retired after the reset, the others are replayed only when we return. */
void a4xx_power_retire(struct a4xx_msm *msm)
{
	struct a4xx_power *power = &msm->power;
	unsigned long flags = a4xx_lock(msm->a4xx);
	bool before_replay = power->state == MSM_RESTARTING && power->hung_job_queued;

	power->hung_job_queued = false;
	if (a4xx_pm_is_active(msm->gpu))
		a4xx_power_step(msm, MSM_RETIRE);
	if (power->state == MSM_ON) {
		power->initialised = true;
		if (before_replay)
			a4xx_gpu_initialised(msm->a4xx);
	}
	a4xx_power_unlock(msm, flags);
}

/*
 * Jobs and recoveries hold a PM reference, and take it before they take our lock. So if
 * nobody but the user and ourselves holds one, the GPU is idle. Returns whether to look again.
 */
static bool a4xx_power_look(struct a4xx_msm *msm)
{
	struct a4xx_power *power = &msm->power;
	struct device *gpu = msm->gpu;
	int harmless = !gpu->power.runtime_auto + READ_ONCE(power->has_reference);

	if (!power->attached || (power->state != MSM_UNKNOWN && power->state != MSM_RESTARTING))
		return false;

	if (power->state == MSM_UNKNOWN && pm_runtime_status_suspended(gpu)) {
		a4xx_power_step(msm, MSM_FOUND_ASLEEP);
	} else if (a4xx_pm_is_active(gpu) && atomic_read(&gpu->power.usage_count) == harmless) {
		a4xx_gpu_idle(msm->a4xx);
		a4xx_power_step(msm, MSM_FOUND_AWAKE);
	}
	return power->state != MSM_ON;
}

/* Without all of drm/msm's tracepoints, the gate stays closed and events do not run. */
void a4xx_power_attach(struct a4xx_msm *msm, bool succeeded)
{
	unsigned long flags = a4xx_lock(msm->a4xx);

	msm->power.attached = succeeded;
	a4xx_power_enter(msm, MSM_UNKNOWN);
	a4xx_power_look(msm);
	a4xx_power_unlock(msm, flags);
}

void a4xx_power_detach(struct a4xx_msm *msm)
{
	unsigned long flags = a4xx_lock(msm->a4xx);

	msm->power.attached = false;
	a4xx_power_enter(msm, MSM_OFF);
	a4xx_unlock(msm->a4xx, flags);
}

static void a4xx_power_wake(struct a4xx_msm *msm)
{
	struct a4xx_power *power = &msm->power;
	unsigned int suspends = READ_ONCE(power->suspends);
	unsigned long flags;

	/* Until the DRM device is first opened, runtime PM is disabled. */
	if (!READ_ONCE(power->attached) || pm_runtime_resume(msm->gpu) < 0)
		return;

	/* After another suspend, the resume probe has queued the work again. */
	flags = a4xx_lock(msm->a4xx);
	if (power->state == MSM_WAKING && power->suspends == suspends &&
	    a4xx_pm_is_active(msm->gpu))
		a4xx_power_step(msm, MSM_FOUND_AWAKE);
	a4xx_unlock(msm->a4xx, flags);

	if (a4xx_clock_follow(msm))
		pr_warn_once("cannot follow the GPU's core clock: busy_ns stays at 0\n");
}

static void a4xx_power_set_reference(struct a4xx_msm *msm, bool wanted)
{
	if (wanted == msm->power.has_reference)
		return;

	if (wanted) {
		pm_runtime_get_noresume(msm->gpu);
		WRITE_ONCE(msm->power.has_reference, true);
	} else {
		WRITE_ONCE(msm->power.has_reference, false);
		pm_runtime_mark_last_busy(msm->gpu);
		pm_runtime_put_autosuspend(msm->gpu);
	}
}

static void a4xx_power_log_surprise(struct a4xx_msm *msm)
{
	unsigned long flags = a4xx_lock(msm->a4xx);
	enum a4xx_power_state state = msm->power.surprise_state;
	enum a4xx_power_event event = msm->power.surprise_event;

	msm->power.surprise_state = 0;
	a4xx_unlock(msm->a4xx, flags);
	if (state)
		pr_warn_ratelimited("unexpected %s while the GPU was %s: counts were lost\n",
				    a4xx_event_names[event], a4xx_power_states[state].name);
}

static void a4xx_power_work(struct work_struct *work)
{
	struct a4xx_msm *msm = container_of(work, struct a4xx_msm, power.work.work);
	unsigned long flags;
	bool wanted, again;

	a4xx_power_log_surprise(msm);

	/* Older kernels do not reset a hung GPU that has no other job: they let it power off. */
	wanted = a4xx_wants_power(msm->a4xx) && READ_ONCE(msm->power.state) != MSM_HUNG;
	a4xx_power_set_reference(msm, wanted);
	if (!wanted)
		return;

	a4xx_power_wake(msm);
	flags = a4xx_lock(msm->a4xx);
	again = a4xx_power_look(msm);
	a4xx_unlock(msm->a4xx, flags);
	if (again)
		queue_delayed_work(system_freezable_wq, &msm->power.work, MSM_POLL_INTERVAL);
}

/* Freezable, so that the work cannot race with system sleep. */
void a4xx_power_kick(struct a4xx_msm *msm)
{
	mod_delayed_work(system_freezable_wq, &msm->power.work, 0);
}

void a4xx_power_init(struct a4xx_msm *msm)
{
	msm->power.state = MSM_OFF;
	INIT_DELAYED_WORK(&msm->power.work, a4xx_power_work);
}

void a4xx_power_exit(struct a4xx_msm *msm)
{
	cancel_delayed_work_sync(&msm->power.work);
	a4xx_power_set_reference(msm, false);
}
