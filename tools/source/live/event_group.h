/* SPDX-License-Identifier: GPL-2.0 */
/* a4xx events that are scheduled together, and read with one system call. */
#ifndef A4XX_SOURCE_LIVE_EVENT_GROUP_H
#define A4XX_SOURCE_LIVE_EVENT_GROUP_H

#include "catalog/event.h"

/* What read() gives for PERF_FORMAT_GROUP with both times. */
struct group_reading {
	u64 nr;
	u64 enabled_ns;
	u64 running_ns;
	u64 values[];
};

/* Starts zeroed. */
struct event_group {
	const struct event **events;
	size_t nr_events;
	struct group_reading *reading; /* the latest; all 0 before the first */

	struct perf_evlist *evlist;
	struct perf_evsel *leader;
	int fd;
};

/* Returns the event's index in the reading. Adding it again gives the same one. */
size_t event_group__add(struct event_group *group, const struct event *event);

/* The group opens disabled. No other group can push a pinned one off the PMU. */
int event_group__open(struct event_group *group, bool pinned);
int event_group__enable(struct event_group *group);
int event_group__disable(struct event_group *group);
int event_group__read(struct event_group *group);
void event_group__exit(struct event_group *group);

#endif
