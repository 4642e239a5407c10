// SPDX-License-Identifier: GPL-2.0
/*
 * A program that loads or exits gives the GPU little to do, but seldom nothing. So it
 * counts as drawing from the first fiftieth of its GPU work until the last fiftieth.
 */
#include <stdlib.h>
#include <sys/param.h>

#include "source/live/activity.h"

#define EDGE_PARTS 50
#define SHORTEST_STEP_NS (10 * NSEC_PER_MSEC)

u64 activity__add(struct activity *activity, const struct activity_point *point)
{
	size_t nr = activity->nr_points;

	/* An idle stretch needs only its two ends. */
	if (nr >= 2 && activity->points[nr - 2].busy_ns == point->busy_ns)
		activity->points[nr - 1] = *point;
	else
		*array_push(activity->points, activity->nr_points) = *point;

	/* Steps grow with the work done, so a long run wakes us seldom and keeps few points. */
	return MAX(SHORTEST_STEP_NS, (point->busy_ns - activity->points->busy_ns) / EDGE_PARTS);
}

struct drawing activity__drawing(const struct activity *activity, u64 start_ns)
{
	const struct activity_point *origin = activity->points, *end, *first, *last;
	u64 work, edge;

	if (!activity->nr_points)
		return (struct drawing){};

	end = &origin[activity->nr_points - 1];
	work = end->busy_ns - origin->busy_ns;
	edge = work / EDGE_PARTS;
	if (!work)
		return (struct drawing){};

	for (first = origin; first->busy_ns - origin->busy_ns <= edge;)
		first++;
	for (last = end; end->busy_ns - last->busy_ns <= edge;)
		last--;

	/* The steps at the edges were partly idle, but a few jobs leave too little without them. */
	if (last->busy_ns <= first->busy_ns + work / 2) {
		first--;
		last++;
	}
	return (struct drawing){
		.start_ns = start_ns + first->ns - origin->ns,
		.end_ns = start_ns + last->ns - origin->ns,
		.busy_ns = last->busy_ns - first->busy_ns,
		.held_ns = last->held_ns - first->held_ns,
	};
}

void activity__exit(struct activity *activity)
{
	free(activity->points);
	*activity = (struct activity){};
}
