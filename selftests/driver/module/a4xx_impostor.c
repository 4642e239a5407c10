// SPDX-License-Identifier: GPL-2.0
/* Does what other kernels and real boards do, and the virtual board's drm/msm does not. */
#include <linux/dma-fence.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>
#include <linux/slab.h>
#include <linux/tracepoint.h>

#define MODEL_GPU "b000000.gpu"

static char *act = "";
module_param(act, charp, 0);
MODULE_PARM_DESC(act, "flip, hide-ops, hang-without-reset or unannounced-reset");

static const char *flip_driver_name(struct dma_fence *fence)
{
	return "msm";
}

static const char *flip_timeline_name(struct dma_fence *fence)
{
	return "CRTC:47-crtc-0";
}

/* Signals a fence as a display's out-fence is signalled. */
static int flip(void)
{
	static const struct dma_fence_ops ops = {
		.get_driver_name = flip_driver_name,
		.get_timeline_name = flip_timeline_name,
	};
	static DEFINE_SPINLOCK(lock);
	struct dma_fence *fence = kzalloc(sizeof(*fence), GFP_KERNEL);

	if (!fence)
		return -ENOMEM;

	dma_fence_init(fence, &ops, &lock, dma_fence_context_alloc(1), 1);
	dma_fence_signal(fence);
	dma_fence_put(fence);
	return 0;
}

static struct tracepoint *fence_signaled;
static DEFINE_PER_CPU(const void *, hidden_ops);

/* Runs before every other probe of dma_fence_signaled, and show_ops() after them. */
static void hide_ops(void *unused, struct dma_fence *fence)
{
	const struct dma_fence_ops **ops = (void *)&fence->ops;

	/* Only the GPU's own fences are safe from other CPUs meanwhile. */
	if (*ops && !strcmp((*ops)->get_driver_name(fence), "msm"))
		this_cpu_write(hidden_ops, xchg(ops, NULL));
}

static void show_ops(void *unused, struct dma_fence *fence)
{
	if (this_cpu_read(hidden_ops))
		*(const void **)&fence->ops = this_cpu_xchg(hidden_ops, NULL);
}

static void find_fence_signaled(struct tracepoint *tracepoint, void *unused)
{
	if (!strcmp(tracepoint->name, "dma_fence_signaled"))
		fence_signaled = tracepoint;
}

static int start_hiding_ops(void)
{
	for_each_kernel_tracepoint(find_fence_signaled, NULL);
	if (!fence_signaled)
		return -ENOENT;
	return tracepoint_probe_register_prio(fence_signaled, show_ops, NULL, 0) ?:
		       tracepoint_probe_register_prio(fence_signaled, hide_ops, NULL, INT_MAX);
}

static DECLARE_COMPLETION(recovered);

static int recover_nothing(void *gpu)
{
	pm_runtime_get_sync(gpu);
	pm_runtime_put_autosuspend(gpu);
	kthread_complete_and_exit(&recovered, 0);
}

/* Older kernels end a recovery without a reset if no other job is queued. */
static int hang_without_reset(struct device *gpu)
{
	struct task_struct *task = kthread_run(recover_nothing, gpu, "gpu-worker");

	if (!IS_ERR(task))
		wait_for_completion(&recovered);
	return PTR_ERR_OR_ZERO(task);
}

/* Stops and starts the clocks as a recovery does, with nothing to say that one has begun. */
static int unannounced_reset(struct device *gpu)
{
	return pm_generic_runtime_suspend(gpu) ?: pm_generic_runtime_resume(gpu);
}

static int with_gpu(int (*function)(struct device *gpu))
{
	struct device *gpu = bus_find_device_by_name(&platform_bus_type, NULL, MODEL_GPU);
	int err = gpu ? function(gpu) : -ENODEV;

	put_device(gpu);
	return err;
}

static int __init impostor_init(void)
{
	if (!strcmp(act, "flip"))
		return flip();
	if (!strcmp(act, "hide-ops"))
		return start_hiding_ops();
	if (!strcmp(act, "hang-without-reset"))
		return with_gpu(hang_without_reset);
	if (!strcmp(act, "unannounced-reset"))
		return with_gpu(unannounced_reset);
	return -EINVAL;
}
module_init(impostor_init);

static void __exit impostor_exit(void)
{
	if (!fence_signaled)
		return;

	tracepoint_probe_unregister(fence_signaled, hide_ops, NULL);
	tracepoint_synchronize_unregister();
	tracepoint_probe_unregister(fence_signaled, show_ops, NULL);
	tracepoint_synchronize_unregister();
}
module_exit(impostor_exit);

MODULE_DESCRIPTION("Test helper for a4xx_pmu, on the virtual board only");
MODULE_LICENSE("GPL");
