// SPDX-License-Identifier: GPL-2.0
/* The physical counters: which event each one follows, and its value. */
#include "counters.h"

#include "totals.h"

#define NO_EVENT (-1)
#define NR_COUNTABLES 256
#define UNNAMED_RBBM_COUNTABLE 31
/* RBBM_RBBM_CTL, for PWR counter @index. */
#define PWR_RESET(index) BIT(index)
#define PWR_ENABLE(index) BIT(4 + (index))
/* a4xx.xml lacks VBIF's clear registers, which are this far above its enables. */
#define VBIF_CLEAR_OFFSET 8

#define LAYOUT(block, index, select, enable, lo, hi) \
	{ BLOCK_##block, index, select, enable, lo, hi },
static const struct counter_layout layouts[] = { MODEL_COUNTERS(LAYOUT) };

#define EVENT(block, name, countable) { BLOCK_##block, countable },
static const struct {
	enum model_block block;
	uint32_t countable;
} events[] = { MODEL_EVENTS(EVENT) };

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its cursor */
#define for_each_counter(layout)                            \
	for (const struct counter_layout *layout = layouts; \
	     layout < layouts + ARRAY_SIZE(layouts); layout++)
/* NOLINTEND(bugprone-macro-parentheses) */

static struct counter *state_of(struct gpu *gpu, const struct counter_layout *layout)
{
	G_STATIC_ASSERT(ARRAY_SIZE(layouts) <= MAX_COUNTERS);
	return &gpu->counters[layout - layouts];
}

/* Accesses ask these. A search would be charged to the profiler as its own cost. */
static const struct counter_layout *by_select[NR_REGISTERS], *by_value[NR_REGISTERS];
static int16_t by_countable[NR_BLOCKS][NR_COUNTABLES];

void counters_index(void)
{
	for_each_counter(layout) {
		if (layout->select)
			by_select[layout->select] = layout;
		by_value[layout->lo] = layout;
		by_value[layout->hi] = layout;
	}
	memset(by_countable, NO_EVENT, sizeof(by_countable));
	/* Where two events have one countable, the first is counted. */
	for (int event = NR_EVENTS; event--;)
		by_countable[events[event].block][events[event].countable] = event;
}

const struct counter_layout *counter_with_select(uint32_t reg)
{
	return by_select[reg];
}

const struct counter_layout *counter_with_value(uint32_t reg)
{
	return by_value[reg];
}

/* The countable that a counter follows, or -1 if it stands still. */
static int64_t countable_of(const struct gpu *gpu, const struct counter_layout *layout)
{
	static const int a420_cp_selects[] = { 0, 1, -1, 2, 2, 3, 3, 4 };
	const uint32_t *regs = gpu->regs;

	if (layout->block == BLOCK_PWR) {
		/* With no block in the mask, the GPU is never busy. */
		if (layout->index == PWR_BUSY_CLOCK_CYCLES && !regs[REG_A4XX_RBBM_GPU_BUSY_MASKED])
			return -1;
		if (!(regs[REG_A4XX_RBBM_RBBM_CTL] & PWR_ENABLE(layout->index)))
			return -1;
		return layout->index;
	}

	if (!(regs[layout->enable ? layout->enable : REG_A4XX_RBBM_PERFCTR_CTL] & 1))
		return -1;
	if (gpu->chip == 405 && layout->block == BLOCK_CCU)
		return -1;
	if (gpu->chip == 420 && layout->block == BLOCK_CP) {
		if (a420_cp_selects[layout->index] < 0)
			return -1;
		return regs[REG_A4XX_CP_PERFCTR_CP_SEL_0 + a420_cp_selects[layout->index]];
	}
	return regs[layout->select];
}

static int event_of(const struct gpu *gpu, const struct counter_layout *layout)
{
	int64_t countable = countable_of(gpu, layout);

	if (countable >= 0 &&
	    gpu->control[CONTROL_MISWIRE] == MISWIRE(layout->block, layout->index))
		countable++;
	if (countable < 0 || countable >= NR_COUNTABLES)
		return NO_EVENT;
	return by_countable[layout->block][countable];
}

static uint64_t value_of(struct gpu *gpu, const struct counter *counter)
{
	if (counter->event == NO_EVENT)
		return counter->offset;
	return counter->offset + totals_now(gpu, counter->event);
}

static void set_value(struct gpu *gpu, struct counter *counter, uint64_t value)
{
	counter->offset += value - value_of(gpu, counter);
}

/* LO and HI do not latch: each read sees the counter as it is then. */
uint32_t counters_read(struct gpu *gpu, uint32_t reg, int unfinished)
{
	const struct counter_layout *layout = counter_with_value(reg);
	const struct counter *counter = state_of(gpu, layout);
	uint64_t value = value_of(gpu, counter);

	if (counter->event != NO_EVENT)
		value -= totals_unfinished(gpu, unfinished, counter->event);
	return value >> (reg == layout->hi ? 32 : 0);
}

/* A counter keeps its value when it changes event. */
static void reconnect(struct gpu *gpu, const struct counter_layout *layout)
{
	struct counter *counter = state_of(gpu, layout);
	uint64_t value = value_of(gpu, counter);

	counter->event = event_of(gpu, layout);
	set_value(gpu, counter, value);
}

void counters_reconnect(struct gpu *gpu)
{
	for_each_counter(layout)
		reconnect(gpu, layout);
}

static bool is_loaded_by(const struct gpu *gpu, const struct counter_layout *layout, uint32_t reg)
{
	unsigned int bit = (layout->lo - REG_A4XX_RBBM_PERFCTR_CP_0_LO) / 2;

	return layout->select && !layout->enable && !is_devfreqs(layout) &&
	       reg == REG_A4XX_RBBM_PERFCTR_LOAD_CMD0 + bit / 32 &&
	       (gpu->regs[reg] & BIT(bit % 32));
}

static bool is_cleared_by(const struct gpu *gpu, const struct counter_layout *layout, uint32_t reg)
{
	if (layout->block == BLOCK_PWR)
		return reg == REG_A4XX_RBBM_RBBM_CTL && (gpu->regs[reg] & PWR_RESET(layout->index));
	return layout->enable && reg == layout->enable + VBIF_CLEAR_OFFSET && (gpu->regs[reg] & 1);
}

void counters_written(struct gpu *gpu, uint32_t reg)
{
	const struct counter_layout *selected = counter_with_select(reg);
	bool is_global = reg == REG_A4XX_RBBM_PERFCTR_CTL || reg == REG_A4XX_RBBM_RBBM_CTL ||
			 reg == REG_A4XX_RBBM_GPU_BUSY_MASKED;
	uint64_t load = deposit64(gpu->regs[REG_A4XX_RBBM_PERFCTR_LOAD_VALUE_LO], 32, 32,
				  gpu->regs[REG_A4XX_RBBM_PERFCTR_LOAD_VALUE_HI]);

	for_each_counter(layout) {
		if (is_global || reg == layout->enable ||
		    (selected && selected->block == layout->block))
			reconnect(gpu, layout);
		if (is_loaded_by(gpu, layout, reg))
			set_value(gpu, state_of(gpu, layout), load);
		if (is_cleared_by(gpu, layout, reg))
			set_value(gpu, state_of(gpu, layout), 0);
	}
}

/* After a loss of power or a reset the enables are off, and the rest is junk. */
void counters_scramble(struct gpu *gpu)
{
	for_each_counter(layout) {
		struct counter *counter = state_of(gpu, layout);

		counter->event = NO_EVENT;
		if (is_devfreqs(layout)) {
			gpu->regs[layout->select] = UNNAMED_RBBM_COUNTABLE;
			continue;
		}

		counter->offset = (uint64_t)g_rand_int(gpu->junk) << 32;
		counter->offset |= g_rand_int(gpu->junk);
		if (layout->select)
			gpu->regs[layout->select] = g_rand_int_range(gpu->junk, 1, 32);
	}
}
