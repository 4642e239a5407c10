/* SPDX-License-Identifier: GPL-2.0 */
/* Frame rate and frame-time percentiles, from the rows of frames. */
#ifndef A4XX_VIEW_FRAME_TIMES_H
#define A4XX_VIEW_FRAME_TIMES_H

#include "core/row.h"

struct frame_time {
	u64 frame;
	u64 duration_ns; /* from swap to swap */
	u64 gpu_ns;
	u64 held_ns;
	size_t arrival; /* how many frames were added before it */
	const char *comm;
	int pid;
};

/* Starts zeroed. */
struct frame_times {
	struct frame_time *all;
	size_t nr_all;

	/*
	 * frame_times__finish() sets the rest, for the process with the most GPU time. Its frame 0
	 * includes the program's start-up, and is left out unless there is no other.
	 */
	const struct frame_time *frames; /* the shortest first */
	size_t nr;
	bool skipped_first;
	size_t nr_processes;
	double rate; /* frames a second */
	u64 mean_ns;
	u64 mean_gpu_ns;
	u64 mean_held_ns;
	double gpu_limited; /* the share of the frames, from 0 to 1 */
};

/* Ignores rows of other kinds. */
void frame_times__add(struct frame_times *times, const struct row *row);
/* Returns whether there is any frame. */
bool frame_times__finish(struct frame_times *times);
/* The frame time that @percent of the frames do not exceed: 50 is the median, 100 the worst. */
u64 frame_times__percentile(const struct frame_times *times, double percent);
void frame_times__exit(struct frame_times *times);

#endif
