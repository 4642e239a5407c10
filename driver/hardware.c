// SPDX-License-Identifier: GPL-2.0
/* Reads the counters and writes their selects. Nothing here ever loads or clears one. */
#include "a4xx.h"

#include <linux/moduleparam.h>

static bool select_while_busy;
module_param(select_while_busy, bool, 0644);
MODULE_PARM_DESC(select_while_busy,
		 "Write counter selects while the GPU works, which may hang it (default: N)");

/* LO and HI may not latch, so a carry can fall between the two reads. */
static u64 a4xx_read_value(struct a4xx_pmu *a4xx, const struct a4xx_counter *counter)
{
	u32 lo = a4xx_read(a4xx, counter->desc.lo);
	u32 hi = a4xx_read(a4xx, counter->desc.hi);
	u32 hi_again;

	if (counter->live && hi == upper_32_bits(counter->last))
		return (u64)hi << 32 | lo;

	lo = a4xx_read(a4xx, counter->desc.lo);
	hi_again = a4xx_read(a4xx, counter->desc.hi);
	/* If it carried just now, it passed through a LO of 0. */
	return (u64)hi_again << 32 | (hi_again == hi ? lo : 0);
}

void a4xx_counter_update(struct a4xx_pmu *a4xx, struct a4xx_counter *counter)
{
	u64 value;

	if (!counter->live || !a4xx_gate_is_open(a4xx))
		return;

	value = a4xx_read_value(a4xx, counter);
	/* Somebody has loaded it, or it is narrower than we believe. */
	if ((s64)(value - counter->last) < 0)
		a4xx->gaps->total++;
	else
		counter->total += value - counter->last;
	counter->last = value;
}

void a4xx_hardware_update(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	for_each_assigned(counter, a4xx)
		a4xx_counter_update(a4xx, counter);
}

/* For when no job has run since the last update: most have stood still, and LO shows that. */
void a4xx_hardware_update_idle(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	if (!a4xx_gate_is_open(a4xx))
		return;

	for_each_assigned(counter, a4xx)
		if (counter->live && a4xx_read(a4xx, counter->desc.lo) != (u32)counter->last)
			a4xx_counter_update(a4xx, counter);
}

/*
 * drm/msm initialises the GPU only for a job, so one that we woke does not count
 * yet. These are the values that it will write.
 */
static void a4xx_enable(struct a4xx_pmu *a4xx)
{
	if (a4xx->enabled)
		return;

	a4xx->enabled = true;
	if (a4xx_gpu_is_busy(a4xx))
		return;

	a4xx_write(a4xx, A4XX_CP_SELECT_0, A4XX_PMU_CP_ALWAYS_COUNT);
	a4xx_write(a4xx, A4XX_GPU_BUSY_MASK, U32_MAX);
	a4xx_write(a4xx, A4XX_RBBM_CTL, A4XX_RBBM_CTL_PWR_ENABLE);
	a4xx_write(a4xx, A4XX_PERFCTR_CTL, A4XX_PERFCTR_CTL_ENABLE);
}

static bool a4xx_write_select(struct a4xx_pmu *a4xx, const struct a4xx_counter *counter)
{
	const struct a4xx_counter_desc *desc = &counter->desc;

	if (!desc->select)
		return true;

	/* VBIF is outside the pipeline, and Qualcomm's driver writes its selects at any time. */
	if (a4xx_block(desc->config) != A4XX_PMU_BLOCK_VBIF && !READ_ONCE(select_while_busy) &&
	    a4xx_gpu_is_busy(a4xx))
		return false;

	a4xx_write(a4xx, desc->select, a4xx_countable(counter->config));
	if (desc->enable)
		a4xx_write(a4xx, desc->enable, 1);
	return true;
}

/* Makes an assigned counter live, if the GPU allows that now. */
void a4xx_counter_program(struct a4xx_pmu *a4xx, struct a4xx_counter *counter)
{
	if (counter->live || !counter->desc.lo || !a4xx_gate_is_open(a4xx))
		return;

	a4xx_enable(a4xx);
	if (!a4xx_write_select(a4xx, counter))
		return;

	counter->last = a4xx_read_value(a4xx, counter);
	counter->live = true;
	/* Keep it until perf's rotation has come round to the event that waits. */
	if (!counter->users)
		counter->patience = a4xx->nr_open;
}

void a4xx_hardware_program(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	for_each_assigned(counter, a4xx)
		a4xx_counter_program(a4xx, counter);
}

/* No source says that a select written before hw_init takes effect, so it is written again. */
void a4xx_hardware_initialised(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	if (a4xx->initialised)
		return;

	a4xx->initialised = true;
	a4xx->enabled = true;
	for_each_assigned(counter, a4xx)
		if (counter->live)
			a4xx_write_select(a4xx, counter);
}

/* Values, selects and enables may all be junk from here on. */
void a4xx_hardware_lost(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter *counter;

	a4xx->enabled = false;
	a4xx->initialised = false;
	for_each_assigned(counter, a4xx)
		counter->live = false;
}
