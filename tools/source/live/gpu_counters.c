// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "source/live/gpu_counters.h"
#include "util/message.h"

/* Every group starts with these. */
enum {
	BUSY,
	JOBS
};

struct gpu_column {
	size_t column;
	const struct event_group *group;
	size_t index;
	bool is_clock;
};

static size_t add_event(struct event_group *group, const char *name)
{
	return event_group__add(group, event__known(name));
}

static void add_busy_and_jobs(struct event_group *group)
{
	add_event(group, "pwr_busy_clock_cycles");
	add_event(group, "jobs");
}

/* A clock ticks on an idle GPU too, so time is its weight. */
static bool is_clock(const struct event *event)
{
	return strstr(event->name, "always") || strstr(event->name, "elapsed_cycles") ||
	       !strcmp(event->name, "pwr_core_clock_cycles") || !strcmp(event->name, "powered_ns");
}

static void add_column(struct gpu_counters *gpu, struct event_group *group, size_t column,
		       const struct event *event)
{
	*array_push(gpu->columns, gpu->nr_columns) = (struct gpu_column){
		.column = column,
		.group = group,
		.index = event_group__add(group, event),
		.is_clock = is_clock(event),
	};
}

static void make_fixed_group(struct gpu_counters *gpu, const struct plan *plan, struct span span,
			     const struct gpu_options *options)
{
	add_busy_and_jobs(&gpu->fixed);
	if (options->with_activity) {
		gpu->busy_ns_index = add_event(&gpu->fixed, "busy_ns");
		gpu->held_ns_index = add_event(&gpu->fixed, "held_ns");
	}

	for (size_t i = span.first; i < span.end; i++) {
		const struct event *event = plan->columns[i].event;

		if (event__needs_counter(event))
			gpu->nr_groups = plan->multiplexed ? plan->nr_passes : 1;
		else if (event->kind == EVENT_A4XX)
			add_column(gpu, &gpu->fixed, i, event);
	}
}

static void make_select_groups(struct gpu_counters *gpu, const struct plan *plan, struct span span)
{
	gpu->groups = xcalloc(gpu->nr_groups, sizeof(*gpu->groups));
	for (unsigned int i = 0; i < gpu->nr_groups; i++)
		add_busy_and_jobs(&gpu->groups[i]);
	for (size_t i = 0; gpu->nr_groups == 1 && i < gpu->fixed.nr_events; i++)
		event_group__add(gpu->groups, gpu->fixed.events[i]);

	for (size_t i = span.first; i < span.end; i++) {
		const struct column *column = &plan->columns[i];

		if (event__needs_counter(column->event))
			add_column(gpu, &gpu->groups[plan->multiplexed ? column->pass : 0], i,
				   column->event);
	}
}

int gpu_counters__open(struct gpu_counters *gpu, const struct plan *plan, unsigned int pass,
		       const struct gpu_options *options)
{
	struct span span = plan__span(plan, pass);
	int err;

	*gpu = (struct gpu_counters){ .pinned = options->pinned && !plan->multiplexed };
	make_fixed_group(gpu, plan, span, options);
	make_select_groups(gpu, plan, span);
	if (gpu->nr_groups > 1)
		turns__init(&gpu->turns, gpu->nr_groups, options->turn_interval_ns);

	err = event_group__open(&gpu->fixed, true);
	if (!err && options->serial_jobs) {
		add_event(&gpu->hold, "serial_jobs");
		err = event_group__open(&gpu->hold, true);
	}
	for (unsigned int i = 0; i < gpu->nr_groups && !err; i++)
		err = event_group__open(&gpu->groups[i], gpu->pinned);
	return err;
}

/* The group of selected events that is enabled. */
static struct event_group *current_group(const struct gpu_counters *gpu)
{
	return &gpu->groups[gpu->turns.pass];
}

static struct turn_reading turn_reading(const struct gpu_counters *gpu)
{
	const struct group_reading *own = current_group(gpu)->reading;

	return (struct turn_reading){
		.ns = now_ns(),
		.busy_cycles = gpu->fixed.reading->values[BUSY],
		.running_ns = own->running_ns,
		.jobs = own->values[JOBS],
	};
}

static int begin_turn(struct gpu_counters *gpu)
{
	int err = event_group__enable(&gpu->groups[turns__advance(&gpu->turns)]);
	struct turn_reading now = turn_reading(gpu);

	turns__begin(&gpu->turns, &now);
	return err;
}

/* Waiting makes a run beside a compositor exact from its start, and no estimate. */
int gpu_counters__start(struct gpu_counters *gpu)
{
	int err = gpu->hold.nr_fds ? event_group__enable(&gpu->hold) : 0;

	if (!err)
		err = event_group__enable(&gpu->fixed);
	if (!err)
		err = event_group__await(&gpu->fixed, SELECT_TIMEOUT_NS);
	if (err || !gpu->nr_groups)
		return err;

	err = gpu->nr_groups > 1 ? begin_turn(gpu) : event_group__enable(gpu->groups);
	return err ? err : event_group__await(gpu->groups, SELECT_TIMEOUT_NS);
}

void gpu_counters__let_jobs_overlap(struct gpu_counters *gpu)
{
	event_group__exit(&gpu->hold);
}

static u64 missed_ns(const struct group_reading *reading)
{
	return reading->enabled_ns - reading->running_ns;
}

static void note_copy_offsets(struct gpu_counters *gpu)
{
	const struct group_reading *fixed = gpu->fixed.reading, *copies = gpu->groups->reading;

	gpu->copy_offsets = xcalloc(gpu->fixed.nr_events, sizeof(*gpu->copy_offsets));
	for (size_t i = 0; i < gpu->fixed.nr_events; i++)
		gpu->copy_offsets[i] = fixed->values[i] - copies->values[i];
	gpu->enabled_offset_ns = fixed->enabled_ns - copies->enabled_ns;
	gpu->first_missed_ns = missed_ns(copies);
}

static void read_fixed_from_copies(struct gpu_counters *gpu)
{
	const struct group_reading *copies = gpu->groups->reading;
	struct group_reading *fixed = gpu->fixed.reading;

	for (size_t i = 0; i < gpu->fixed.nr_events; i++)
		fixed->values[i] = copies->values[i] + gpu->copy_offsets[i];
	fixed->enabled_ns = copies->enabled_ns + gpu->enabled_offset_ns;
}

static int read_groups(struct gpu_counters *gpu)
{
	int err = gpu->nr_groups ? event_group__read(current_group(gpu)) : 0;

	if (err)
		return err;
	if (gpu->copy_offsets && missed_ns(gpu->groups->reading) == gpu->first_missed_ns) {
		read_fixed_from_copies(gpu);
		return 0;
	}

	err = event_group__read(&gpu->fixed);
	if (!err && gpu->nr_groups == 1 && !gpu->copy_offsets)
		note_copy_offsets(gpu);
	return err;
}

int gpu_counters__read(struct gpu_counters *gpu, struct meter *meters)
{
	const struct group_reading *fixed = gpu->fixed.reading;
	int err = read_groups(gpu);

	for (size_t i = 0; i < gpu->nr_columns; i++) {
		const struct gpu_column *column = &gpu->columns[i];
		const struct group_reading *own = column->group->reading;
		bool takes_turns = own != fixed && gpu->nr_groups > 1;

		meters[column->column] = (struct meter){
			.value = own->values[column->index],
			.enabled_ns = takes_turns ? fixed->enabled_ns : own->enabled_ns,
			.running_ns = own == fixed ? own->enabled_ns : own->running_ns,
			.weighed_by_work = gpu->nr_groups && !column->is_clock,
			.busy = fixed->values[BUSY],
			.running_busy = own->values[BUSY],
		};
	}
	return err;
}

int gpu_counters__read_activity(struct gpu_counters *gpu, struct activity_point *point)
{
	const struct group_reading *fixed = gpu->fixed.reading;
	int err = event_group__read(&gpu->fixed);

	*point = (struct activity_point){
		.ns = fixed->enabled_ns,
		.busy_ns = fixed->values[gpu->busy_ns_index],
		.held_ns = fixed->values[gpu->held_ns_index],
	};
	return err;
}

u64 gpu_counters__next_rotation_ns(const struct gpu_counters *gpu)
{
	return gpu->nr_groups > 1 ? gpu->turns.next_check_ns : UINT64_MAX;
}

int gpu_counters__rotate(struct gpu_counters *gpu)
{
	int err = read_groups(gpu);
	struct turn_reading now = turn_reading(gpu);

	if (err || !turns__is_over(&gpu->turns, &now))
		return err;

	err = event_group__disable(current_group(gpu));
	if (!err)
		err = event_group__read(current_group(gpu));
	return err ? err : begin_turn(gpu);
}

u32 gpu_counters__register(const struct gpu_counters *gpu, size_t column)
{
	for (size_t i = 0; gpu->pinned && i < gpu->nr_columns; i++)
		if (gpu->columns[i].column == column)
			return event_group__register(gpu->columns[i].group, gpu->columns[i].index);
	return 0;
}

void gpu_counters__exit(struct gpu_counters *gpu)
{
	for (unsigned int i = 0; i < gpu->nr_groups; i++)
		event_group__exit(&gpu->groups[i]);
	event_group__exit(&gpu->fixed);
	event_group__exit(&gpu->hold);
	turns__exit(&gpu->turns);
	free(gpu->groups);
	free(gpu->columns);
	free(gpu->copy_offsets);
	*gpu = (struct gpu_counters){};
}
