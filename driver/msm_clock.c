// SPDX-License-Identifier: GPL-2.0
/* Tells the core the rate of the GPU's clock, which devfreq changes even within a job. */
#include "msm.h"

#include <linux/clk.h>
#include <linux/err.h>

static void a4xx_clock_report(struct a4xx_msm *msm, unsigned long hz)
{
	unsigned long flags = a4xx_lock(msm->a4xx);

	a4xx_gpu_clock_changed(msm->a4xx, hz);
	a4xx_unlock(msm->a4xx, flags);
}

static int a4xx_clock_event(struct notifier_block *block, unsigned long event, void *data)
{
	struct clk_notifier_data *change = data;

	if (event == POST_RATE_CHANGE)
		a4xx_clock_report(container_of(block, struct a4xx_msm, clock_notifier),
				  change->new_rate);
	return NOTIFY_OK;
}

/* Fails until the clock's driver has probed, which may be after we are loaded. */
int a4xx_clock_follow(struct a4xx_msm *msm)
{
	struct clk *clock;
	unsigned long hz;
	int err;

	if (msm->clock)
		return 0;

	/* drm/msm accepts both names. */
	clock = clk_get(msm->gpu, "core");
	if (IS_ERR(clock))
		clock = clk_get(msm->gpu, "core_clk");
	if (IS_ERR(clock))
		return PTR_ERR(clock);

	msm->clock_notifier.notifier_call = a4xx_clock_event;
	err = clk_notifier_register(clock, &msm->clock_notifier);
	if (err) {
		clk_put(clock);
		return err;
	}

	/* A change between the reading and the report would be overwritten. */
	do {
		hz = clk_get_rate(clock);
		a4xx_clock_report(msm, hz);
	} while (hz != clk_get_rate(clock));
	msm->clock = clock;
	return 0;
}

void a4xx_clock_exit(struct a4xx_msm *msm)
{
	if (!msm->clock)
		return;

	clk_notifier_unregister(msm->clock, &msm->clock_notifier);
	clk_put(msm->clock);
}
