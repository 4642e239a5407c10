// SPDX-License-Identifier: GPL-2.0
#include <linux/a4xx_pmu.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "source/live/gpu_counters.h"

#define SHORTEST_TURN_NS (2 * NSEC_PER_MSEC)
#define USUAL_TURN_NS (10 * NSEC_PER_MSEC)
/* How long a group may wait for the idle moment in which its selects are written. */
#define PATIENCE_NS (250 * NSEC_PER_MSEC)
#define RETRY_US 2000

/* When multiplexing, every group starts with these. */
enum {
	BUSY,
	JOBS
};

struct gpu_column {
	size_t column;
	const struct event_group *group;
	size_t index;
};

static void add_yardsticks(struct event_group *group)
{
	event_group__add(group, event__by_config(A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_PWR,
								 A4XX_PMU_PWR_BUSY_CLOCK_CYCLES)));
	event_group__add(group,
			 event__by_config(A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_DRIVER, A4XX_PMU_JOBS)));
}

static void make_groups(struct gpu_counters *gpu, unsigned int pass)
{
	const struct plan *plan = gpu->plan;

	if (plan->multiplexed && plan->nr_passes > 1) {
		gpu->passes = xcalloc(plan->nr_passes, sizeof(*gpu->passes));
		add_yardsticks(&gpu->steady);
		for (unsigned int i = 0; i < plan->nr_passes; i++)
			add_yardsticks(&gpu->passes[i]);
	}

	for (size_t i = 0; i < plan->nr_columns; i++) {
		const struct column *column = &plan->columns[i];
		struct event_group *group = &gpu->steady;

		if (column->event->kind != EVENT_A4XX || !plan__counts_column(plan, i, pass))
			continue;
		if (gpu->passes && event__needs_counter(column->event))
			group = &gpu->passes[column->pass];
		*array_push(gpu->columns, gpu->nr_columns) = (struct gpu_column){
			.column = i,
			.group = group,
			.index = event_group__add(group, column->event),
		};
	}
}

/* So that a run beside a compositor is exact from its start, and no estimate. */
static int await_scheduling(struct event_group *group)
{
	u64 deadline = now_ns() + PATIENCE_NS;
	int err;

	while (!(err = event_group__read(group)) && !group->reading->running_ns &&
	       now_ns() < deadline)
		usleep(RETRY_US);
	return err;
}

/* Every pass should get a turn in each interval, and none fall into step with the frames. */
static u64 turn_length(const struct plan *plan)
{
	u64 mean = USUAL_TURN_NS;

	if (plan->interval_ns)
		mean = MIN(mean, MAX(SHORTEST_TURN_NS, plan->interval_ns / (2 * plan->nr_passes)));
	return mean / 2 + random() % mean;
}

static int start_turn(struct gpu_counters *gpu, unsigned int turn)
{
	int err = event_group__enable(&gpu->passes[turn]);

	gpu->turn = turn;
	gpu->turn_start_ns = now_ns();
	gpu->turn_start_busy = gpu->steady.reading->values[BUSY];
	gpu->turn_start_jobs = gpu->passes[turn].reading->values[JOBS];
	gpu->turn_end_ns = gpu->turn_start_ns + turn_length(gpu->plan);
	return err;
}

int gpu_counters__start(struct gpu_counters *gpu, const struct plan *plan, unsigned int pass)
{
	int err;

	*gpu = (struct gpu_counters){ .plan = plan, .turn_end_ns = UINT64_MAX };
	make_groups(gpu, pass);

	err = event_group__open(&gpu->steady, gpu->passes);
	for (unsigned int i = 0; gpu->passes && i < plan->nr_passes && !err; i++)
		err = event_group__open(&gpu->passes[i], false);
	if (!err)
		err = event_group__enable(&gpu->steady);
	if (!err)
		err = await_scheduling(&gpu->steady);
	return err || !gpu->passes ? err : start_turn(gpu, 0);
}

static int read_groups(struct gpu_counters *gpu)
{
	int err = gpu->passes ? event_group__read(&gpu->passes[gpu->turn]) : 0;

	return err ? err : event_group__read(&gpu->steady);
}

int gpu_counters__read(struct gpu_counters *gpu, struct meter *meters)
{
	const struct group_reading *steady = gpu->steady.reading;
	int err = read_groups(gpu);

	for (size_t i = 0; i < gpu->nr_columns; i++) {
		const struct gpu_column *column = &gpu->columns[i];
		const struct group_reading *reading = column->group->reading;
		struct meter *meter = &meters[column->column];

		meter->value = reading->values[column->index];
		meter->enabled_ns = steady->enabled_ns;
		meter->running_ns = reading->running_ns;
		if (reading != steady) {
			meter->takes_turns = true;
			meter->busy = steady->values[BUSY];
			meter->running_busy = reading->values[BUSY];
		}
	}
	return err;
}

/* Selects change only between jobs, so a turn in which no job has ended may have seen nothing. */
static bool turn_needs_longer(const struct gpu_counters *gpu, u64 now)
{
	return gpu->steady.reading->values[BUSY] > gpu->turn_start_busy &&
	       gpu->passes[gpu->turn].reading->values[JOBS] == gpu->turn_start_jobs &&
	       now - gpu->turn_start_ns < PATIENCE_NS;
}

int gpu_counters__rotate(struct gpu_counters *gpu)
{
	int err = read_groups(gpu);
	u64 now = now_ns();

	if (!err && turn_needs_longer(gpu, now)) {
		gpu->turn_end_ns = now + turn_length(gpu->plan);
		return 0;
	}

	if (!err)
		err = event_group__disable(&gpu->passes[gpu->turn]);
	if (!err)
		err = event_group__read(&gpu->passes[gpu->turn]);
	return err ? err : start_turn(gpu, (gpu->turn + 1) % gpu->plan->nr_passes);
}

void gpu_counters__exit(struct gpu_counters *gpu)
{
	for (unsigned int i = 0; gpu->passes && i < gpu->plan->nr_passes; i++)
		event_group__exit(&gpu->passes[i]);
	event_group__exit(&gpu->steady);
	free(gpu->passes);
	free(gpu->columns);
	*gpu = (struct gpu_counters){};
}
