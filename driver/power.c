// SPDX-License-Identifier: GPL-2.0
/*
 * Knows when the registers may be touched, and keeps the GPU awake while events
 * are open. A runtime PM reference is no licence to touch them: system sleep,
 * unbinding and hang recovery all stop the clocks regardless.
 */
#include "a4xx.h"

#include <linux/pm_runtime.h>

/* Runtime PM is neither at work nor forced aside, and believes that the GPU is on. */
static bool a4xx_pm_is_active(struct device *gpu)
{
	return READ_ONCE(gpu->power.runtime_status) == RPM_ACTIVE && pm_runtime_enabled(gpu);
}

static void a4xx_open_gate(struct a4xx_pmu *a4xx)
{
	a4xx->power = A4XX_POWER_ON;
	a4xx_hardware_program(a4xx);
}

/* drm/msm has a job in hand, so the GPU is on and initialised. Needs the lock. */
void a4xx_power_proven(struct a4xx_pmu *a4xx)
{
	if (!a4xx->watching || !a4xx_pm_is_active(a4xx->gpu))
		return;

	a4xx->power = A4XX_POWER_ON;
	a4xx_hardware_initialised(a4xx);
	a4xx_hardware_program(a4xx);
}

/* Hang recovery resets the GPU before it says that it suspends, so this is the last chance. */
void a4xx_power_suspect(struct a4xx_pmu *a4xx)
{
	guard(raw_spinlock_irqsave)(&a4xx->lock);

	if (a4xx->power != A4XX_POWER_ON && a4xx->power != A4XX_POWER_UNKNOWN)
		return;

	a4xx_hardware_update(a4xx);
	a4xx->gaps->total++;
	a4xx->power = A4XX_POWER_SUSPECT;
}

/* The clocks are still on. Only hang recovery suspends behind runtime PM's back. */
void a4xx_power_suspending(struct a4xx_pmu *a4xx)
{
	guard(raw_spinlock_irqsave)(&a4xx->lock);

	if (a4xx_pm_is_active(a4xx->gpu)) {
		a4xx->gaps->total += a4xx->power != A4XX_POWER_SUSPECT;
		a4xx->power = A4XX_POWER_RESET;
	} else {
		/* What we suspected was a fault, which resets nothing. */
		if (a4xx->power == A4XX_POWER_SUSPECT)
			a4xx->power = A4XX_POWER_ON;
		a4xx_hardware_update(a4xx);
		a4xx->power = A4XX_POWER_OFF;
	}
	a4xx->suspends++;
	a4xx_hardware_lost(a4xx);
}

/* The clocks are still off. */
void a4xx_power_resuming(struct a4xx_pmu *a4xx)
{
	guard(raw_spinlock_irqsave)(&a4xx->lock);

	a4xx->power = a4xx_pm_is_active(a4xx->gpu) ? A4XX_POWER_RESET : A4XX_POWER_WAKING;
	if (a4xx->nr_open)
		a4xx_power_kick(a4xx);
}

/*
 * A recovery that began before the probes were attached holds a PM reference.
 * While anybody but the user holds one, we wait for a job to prove the state.
 */
static void a4xx_settle_unknown(struct a4xx_pmu *a4xx)
{
	struct device *gpu = a4xx->gpu;
	int harmless = !gpu->power.runtime_auto + READ_ONCE(a4xx->holding);

	if (a4xx->power != A4XX_POWER_UNKNOWN || !a4xx->watching)
		return;

	if (pm_runtime_status_suspended(gpu))
		a4xx->power = A4XX_POWER_OFF;
	else if (a4xx_pm_is_active(gpu) && atomic_read(&gpu->power.usage_count) == harmless)
		a4xx_open_gate(a4xx);
}

/* Says that the probes are now attached to drm/msm, or that it is going away. */
void a4xx_power_watch(struct a4xx_pmu *a4xx, bool watching)
{
	guard(raw_spinlock_irqsave)(&a4xx->lock);

	a4xx->watching = watching;
	a4xx->power = watching ? A4XX_POWER_UNKNOWN : A4XX_POWER_OFF;
	a4xx_hardware_lost(a4xx);
	a4xx_settle_unknown(a4xx);
}

static void a4xx_wake(struct a4xx_pmu *a4xx)
{
	unsigned int suspends = READ_ONCE(a4xx->suspends);

	/* Until the DRM device is first opened, runtime PM is disabled. */
	if (!READ_ONCE(a4xx->watching) || pm_runtime_resume(a4xx->gpu) < 0)
		return;

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	/* After another suspend, the resume probe has queued the work again. */
	if (a4xx->power == A4XX_POWER_WAKING && a4xx->suspends == suspends &&
	    a4xx_pm_is_active(a4xx->gpu))
		a4xx_open_gate(a4xx);
}

static void a4xx_power_work(struct work_struct *work)
{
	struct a4xx_pmu *a4xx = container_of(work, struct a4xx_pmu, work);
	bool wanted = READ_ONCE(a4xx->nr_open);

	if (wanted && !a4xx->holding) {
		pm_runtime_get_noresume(a4xx->gpu);
		WRITE_ONCE(a4xx->holding, true);
	} else if (!wanted && a4xx->holding) {
		WRITE_ONCE(a4xx->holding, false);
		pm_runtime_mark_last_busy(a4xx->gpu);
		pm_runtime_put_autosuspend(a4xx->gpu);
	}
	if (!wanted)
		return;

	a4xx_wake(a4xx);
	scoped_guard(raw_spinlock_irqsave, &a4xx->lock)
		a4xx_settle_unknown(a4xx);
}

static void a4xx_queue_work(struct irq_work *kick)
{
	/* Freezable, so that it cannot race with system sleep. */
	queue_work(system_freezable_wq, &container_of(kick, struct a4xx_pmu, kick)->work);
}

/* Has the GPU woken, or let go. perf may call us under the scheduler's locks. */
void a4xx_power_kick(struct a4xx_pmu *a4xx)
{
	irq_work_queue(&a4xx->kick);
}

void a4xx_power_init(struct a4xx_pmu *a4xx)
{
	a4xx->power = A4XX_POWER_OFF;
	init_irq_work(&a4xx->kick, a4xx_queue_work);
	INIT_WORK(&a4xx->work, a4xx_power_work);
}

void a4xx_power_exit(struct a4xx_pmu *a4xx)
{
	irq_work_sync(&a4xx->kick);
	flush_work(&a4xx->work);
}
