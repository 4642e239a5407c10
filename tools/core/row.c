// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "core/row.h"

int run__sort_index(const struct run *run)
{
	static const char *const own[] = { "gpu_time", "duration", "jobs", "draws" };
	const struct display *display = run->display;

	for (size_t i = 0; i < display->nr_terms + display->nr_metrics; i++)
		if (!strcasecmp(run__name(run, i), display->sort))
			return i;
	for (size_t i = 0; i < ARRAY_SIZE(own); i++)
		if (!strcasecmp(own[i], display->sort))
			return SORT_GPU_TIME - (int)i;
	return SORT_UNKNOWN;
}

double row__sort_value(const struct row *row, const struct run *run, int index)
{
	const struct value *value;

	switch (index) {
	case SORT_GPU_TIME:
		return row->gpu_ns;
	case SORT_DURATION:
		return sample__duration(row->sample);
	case SORT_JOBS:
		return row->sample->nr_jobs;
	case SORT_DRAWS:
		return row->sample->known & BIT(KEY_DRAWS) ? row->sample->nr_draws : -INFINITY;
	case SORT_UNKNOWN:
		return -INFINITY;
	default:
		value = row__value(row, run, index);
		return value->reason ? -INFINITY : value->number;
	}
}
