// SPDX-License-Identifier: GPL-2.0
/*
 * Watches drm/msm, which exports nothing, through tracepoints: three of its own,
 * and two of the core kernel's that fire at the start and the end of a job.
 */
#include "a4xx.h"

#include <linux/module.h>
#include <linux/pm_runtime.h>
#include <linux/sched.h>
#include <linux/tracepoint.h>
#include <trace/events/dma_fence.h>
#include <trace/events/rpm.h>

struct msm_gem_submit;

/* Under CFI, each probe's type must be exactly that of its tracepoint. */

static void a4xx_probe_suspend(void *a4xx, int unused)
{
	a4xx_power_suspending(a4xx);
}

static void a4xx_probe_resume(void *a4xx, int unused)
{
	a4xx_power_resuming(a4xx);
}

/* After a recovery, this comes between the new hw_init and the replay of the other jobs. */
static void a4xx_probe_retired(void *data, struct msm_gem_submit *submit, u64 elapsed, u64 clock,
			       u64 start, u64 end)
{
	struct a4xx_pmu *a4xx = data;

	guard(raw_spinlock_irqsave)(&a4xx->lock);
	a4xx_power_proven(a4xx);
}

static void a4xx_probe_rpm_resume(void *data, struct device *dev, int flags)
{
	struct a4xx_pmu *a4xx = data;

	if (dev != a4xx->gpu)
		return;

	/* The only asynchronous get is msm_gpu_submit()'s, going from idle to active. */
	if (flags == (RPM_GET_PUT | RPM_ASYNC))
		a4xx_job_starting(a4xx);
	/* That thread takes a reference only to deal with a hang or a fault. */
	else if (in_task() && (current->flags & PF_KTHREAD) && !strcmp(current->comm, "gpu-worker"))
		a4xx_power_suspect(a4xx);
}

static void a4xx_probe_fence_signaled(void *a4xx, struct dma_fence *fence)
{
	if (!strcmp(a4xx_fence_driver(fence), "msm"))
		a4xx_job_ended(a4xx, fence);
}

/* Attached in this order, so that no resume is seen without the suspend that follows it. */
static struct a4xx_probe {
	const char *name;
	void *function;
	struct tracepoint *tracepoint;
} a4xx_msm_probes[] = {
	{ "msm_gpu_suspend", a4xx_probe_suspend },
	{ "msm_gpu_resume", a4xx_probe_resume },
	{ "msm_gpu_submit_retired", a4xx_probe_retired },
};

static void a4xx_match_tracepoint(struct tracepoint *tracepoint, void *nr_found)
{
	for (int i = 0; i < ARRAY_SIZE(a4xx_msm_probes); i++) {
		if (!strcmp(tracepoint->name, a4xx_msm_probes[i].name)) {
			a4xx_msm_probes[i].tracepoint = tracepoint;
			++*(int *)nr_found;
		}
	}
}

static void a4xx_unregister_msm(struct a4xx_pmu *a4xx, int nr)
{
	while (nr--)
		tracepoint_probe_unregister(a4xx_msm_probes[nr].tracepoint,
					    a4xx_msm_probes[nr].function, a4xx);
	tracepoint_synchronize_unregister();
}

/* Without all of the probes, the gate stays closed and events do not run. */
static void a4xx_attach_msm(struct a4xx_pmu *a4xx, int nr_found)
{
	int err = nr_found == ARRAY_SIZE(a4xx_msm_probes) ? 0 : -ENOENT;

	for (int i = 0; i < nr_found && !err; i++) {
		err = tracepoint_probe_register(a4xx_msm_probes[i].tracepoint,
						a4xx_msm_probes[i].function, a4xx);
		if (err)
			a4xx_unregister_msm(a4xx, i);
	}

	if (!err) {
		a4xx_power_watch(a4xx, true);
		return;
	}

	pr_err("cannot attach to drm/msm's tracepoints (%pe): nothing will count\n", ERR_PTR(err));
	scoped_guard(raw_spinlock_irqsave, &a4xx->lock)
		a4xx->power = A4XX_POWER_UNKNOWN;
}

static void a4xx_detach_msm(struct a4xx_pmu *a4xx)
{
	bool attached = a4xx->watching;

	a4xx_power_watch(a4xx, false);
	if (attached)
		a4xx_unregister_msm(a4xx, ARRAY_SIZE(a4xx_msm_probes));
}

/* Also called for the modules that are loaded when it is registered or unregistered. */
static int a4xx_module_event(struct notifier_block *block, unsigned long state, void *data)
{
	struct a4xx_pmu *a4xx = container_of(block, struct a4xx_pmu, modules);
	struct module *module = ((struct tp_module *)data)->mod;
	int nr_found = 0;

	if (strcmp(module->name, "msm"))
		return NOTIFY_DONE;

	if (state == MODULE_STATE_COMING) {
		for (int i = 0; i < module->num_tracepoints; i++)
			a4xx_match_tracepoint(tracepoint_ptr_deref(&module->tracepoints_ptrs[i]),
					      &nr_found);
		a4xx_attach_msm(a4xx, nr_found);
	} else if (state == MODULE_STATE_GOING) {
		a4xx_detach_msm(a4xx);
	}
	return NOTIFY_OK;
}

int a4xx_probes_attach(struct a4xx_pmu *a4xx)
{
	int nr_found = 0;
	int err;

	err = register_trace_rpm_resume(a4xx_probe_rpm_resume, a4xx);
	if (err)
		return err;

	err = register_trace_dma_fence_signaled(a4xx_probe_fence_signaled, a4xx);
	if (err)
		goto unregister_rpm;

	a4xx->modules.notifier_call = a4xx_module_event;
	err = register_tracepoint_module_notifier(&a4xx->modules);
	if (err)
		goto unregister_fence;

	for_each_kernel_tracepoint(a4xx_match_tracepoint, &nr_found);
	if (nr_found)
		a4xx_attach_msm(a4xx, nr_found);
	return 0;

unregister_fence:
	unregister_trace_dma_fence_signaled(a4xx_probe_fence_signaled, a4xx);
unregister_rpm:
	unregister_trace_rpm_resume(a4xx_probe_rpm_resume, a4xx);
	tracepoint_synchronize_unregister();
	return err;
}

void a4xx_probes_detach(struct a4xx_pmu *a4xx)
{
	unregister_tracepoint_module_notifier(&a4xx->modules);
	a4xx_detach_msm(a4xx);
	unregister_trace_dma_fence_signaled(a4xx_probe_fence_signaled, a4xx);
	unregister_trace_rpm_resume(a4xx_probe_rpm_resume, a4xx);
	tracepoint_synchronize_unregister();
}
