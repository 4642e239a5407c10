// SPDX-License-Identifier: GPL-2.0
/*
 * Shares out the counters. A counter is assigned to an encoding, not to an
 * event, and keeps it while it can: changing a select needs an idle GPU.
 */
#include "a4xx.h"

static struct a4xx_counter *a4xx_add_counter(struct a4xx_pmu *a4xx, struct a4xx_counter_desc desc)
{
	struct a4xx_counter *counter = &a4xx->counters[a4xx->nr_counters++];

	counter->desc = desc;
	counter->config = desc.config;
	INIT_LIST_HEAD(&counter->assigned);
	return counter;
}

void a4xx_counters_init(struct a4xx_pmu *a4xx)
{
	struct a4xx_counter_desc desc;

	INIT_LIST_HEAD(&a4xx->assigned);
	while (a4xx_chip_counter(a4xx->chip, a4xx->nr_counters, &desc) &&
	       !WARN_ON(a4xx->nr_counters == A4XX_PMU_JOB_MAX_COUNTS))
		a4xx_add_counter(a4xx, desc);

	desc = (struct a4xx_counter_desc){ A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_DRIVER, A4XX_PMU_JOBS) };
	a4xx->jobs = a4xx_add_counter(a4xx, desc);
	list_add_tail(&a4xx->jobs->assigned, &a4xx->assigned);
	desc.config = A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_DRIVER, A4XX_PMU_GAPS);
	a4xx->gaps = a4xx_add_counter(a4xx, desc);
	list_add_tail(&a4xx->gaps->assigned, &a4xx->assigned);
}

static bool a4xx_in_pool(const struct a4xx_counter *counter, u8 block)
{
	return counter->desc.select && a4xx_block(counter->desc.config) == block;
}

unsigned int a4xx_block_size(struct a4xx_pmu *a4xx, u8 block)
{
	unsigned int size = 0;

	for_each_counter(counter, a4xx)
		size += a4xx_in_pool(counter, block);
	return size;
}

static struct a4xx_counter *a4xx_fixed_counter(struct a4xx_pmu *a4xx, u16 config)
{
	for_each_counter(counter, a4xx)
		if (!counter->desc.select && counter->desc.config == config)
			return counter;
	return NULL;
}

bool a4xx_config_is_fixed(struct a4xx_pmu *a4xx, u16 config)
{
	return a4xx_fixed_counter(a4xx, config);
}

/* Finding a counter makes it the last in line for eviction. */
struct a4xx_counter *a4xx_counter_find(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *counter;

	for_each_assigned(counter, a4xx) {
		if (counter->config == config) {
			counter->stamp = ++a4xx->stamp;
			return counter;
		}
	}
	return NULL;
}

static struct a4xx_counter *a4xx_free_counter(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *fixed = a4xx_fixed_counter(a4xx, config);

	if (fixed)
		return fixed;

	for_each_counter(counter, a4xx)
		if (a4xx_in_pool(counter, a4xx_block(config)) && list_empty(&counter->assigned))
			return counter;
	return NULL;
}

/*
 * Without patience, events that take turns on a busy GPU would each evict the
 * other before its select was used. It wears off, as the event may be disabled.
 */
static struct a4xx_counter *a4xx_victim(struct a4xx_pmu *a4xx, u8 block)
{
	struct a4xx_counter *victim = NULL;

	for_each_counter(counter, a4xx)
		if (a4xx_in_pool(counter, block) && !counter->users && !counter->patience &&
		    (!victim || counter->stamp < victim->stamp))
			victim = counter;
	if (victim)
		return victim;

	for_each_counter(counter, a4xx)
		if (a4xx_in_pool(counter, block) && counter->patience)
			counter->patience--;
	return NULL;
}

static void a4xx_assign(struct a4xx_pmu *a4xx, struct a4xx_counter *counter, u16 config)
{
	counter->config = config;
	list_move_tail(&counter->assigned, &a4xx->assigned);
	counter->live = false;
	counter->patience = 0;
	counter->stamp = ++a4xx->stamp;
	counter->assignment = counter->stamp;
	counter->job_start = counter->total;
}

static unsigned int *a4xx_opens(struct a4xx_pmu *a4xx, u16 config)
{
	return &a4xx->opens[a4xx_block(config)][a4xx_countable(config)];
}

/* While all open events fit, each has its counter from here to its close. */
void a4xx_counters_open(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *counter;

	a4xx->nr_open++;
	if (a4xx_block(config) == A4XX_PMU_BLOCK_DRIVER || (*a4xx_opens(a4xx, config))++)
		return;

	counter = a4xx_free_counter(a4xx, config);
	if (counter) {
		a4xx_assign(a4xx, counter, config);
		a4xx_counter_program(a4xx, counter);
		/* Nobody waits for it yet. */
		counter->patience = 0;
	}
}

void a4xx_counters_close(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *counter;

	a4xx->nr_open--;
	if (a4xx_block(config) == A4XX_PMU_BLOCK_DRIVER || --*a4xx_opens(a4xx, config))
		return;

	counter = a4xx_counter_find(a4xx, config);
	if (counter) {
		list_del_init(&counter->assigned);
		counter->live = false;
	}
}

/* Whether the counter sees all that the GPU does from now on. */
static bool a4xx_counter_is_ready(struct a4xx_pmu *a4xx, const struct a4xx_counter *counter)
{
	if (!counter->desc.lo)
		return true;

	switch (a4xx->power) {
	case A4XX_POWER_ON:
	case A4XX_POWER_SUSPECT:
		return counter->live;
	case A4XX_POWER_OFF:
	case A4XX_POWER_WAKING:
	case A4XX_POWER_RESET:
		/* A probe will program it before the next job. */
		return true;
	default:
		return false;
	}
}

/* Asks for a counter for an open encoding, and returns whether one is ready. */
bool a4xx_counter_request(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *counter = a4xx_counter_find(a4xx, config);

	if (!counter) {
		counter = a4xx_free_counter(a4xx, config) ?: a4xx_victim(a4xx, a4xx_block(config));
		if (!counter)
			return false;

		a4xx_assign(a4xx, counter, config);
		counter->patience = a4xx->nr_open;
	}

	a4xx_counter_program(a4xx, counter);
	return a4xx_counter_is_ready(a4xx, counter);
}

/* The caller drops its use by decrementing @users. */
struct a4xx_counter *a4xx_counter_get(struct a4xx_pmu *a4xx, u16 config)
{
	struct a4xx_counter *counter = a4xx_counter_find(a4xx, config);

	if (!counter || !a4xx_counter_is_ready(a4xx, counter))
		return NULL;

	counter->users++;
	counter->patience = 0;
	return counter;
}
