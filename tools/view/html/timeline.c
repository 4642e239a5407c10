// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "view/html/numbers.h"
#include "view/html/timeline.h"

/* With many series, each gets fewer points, so that the page stays small. */
#define MAX_CELLS 10000
#define MAX_POINTS 400
#define MIN_POINTS 32

/* One series at one point. */
struct cell {
	double least;
	double peak;
	double sum;
	u64 nr;
};

struct point {
	u64 start_ns;
	u64 end_ns;
};

struct timeline {
	size_t nr_series;
	size_t capacity; /* even */
	size_t nr_points;
	u64 nr_samples;
	u64 per_point; /* samples in each point but the last */
	struct point *points;
	struct cell *cells; /* point by point */
};

struct timeline *timeline__new(size_t nr_series)
{
	struct timeline *timeline = xcalloc(1, sizeof(*timeline));
	size_t capacity = fmax(MIN_POINTS, fmin(MAX_POINTS, MAX_CELLS / (nr_series + 1.0)));

	timeline->nr_series = nr_series;
	timeline->capacity = capacity - capacity % 2;
	timeline->per_point = 1;
	timeline->points = xcalloc(capacity, sizeof(*timeline->points));
	timeline->cells = xcalloc(capacity * nr_series, sizeof(*timeline->cells));
	return timeline;
}

void timeline__delete(struct timeline *timeline)
{
	free(timeline->points);
	free(timeline->cells);
	free(timeline);
}

static struct cell *cells_of(const struct timeline *timeline, size_t point)
{
	return timeline->cells + point * timeline->nr_series;
}

static void cell__merge(struct cell *cell, struct cell other)
{
	if (!other.nr)
		return;
	if (!cell->nr || other.least < cell->least)
		cell->least = other.least;
	if (!cell->nr || other.peak > cell->peak)
		cell->peak = other.peak;
	cell->sum += other.sum;
	cell->nr += other.nr;
}

static void merge_pairs(struct timeline *timeline)
{
	timeline->nr_points /= 2;
	timeline->per_point *= 2;
	for (size_t i = 0; i < timeline->nr_points; i++) {
		struct cell *merged = cells_of(timeline, i);

		timeline->points[i].start_ns = timeline->points[2 * i].start_ns;
		timeline->points[i].end_ns = timeline->points[2 * i + 1].end_ns;
		for (size_t j = 0; j < timeline->nr_series; j++) {
			merged[j] = cells_of(timeline, 2 * i)[j];
			cell__merge(&merged[j], cells_of(timeline, 2 * i + 1)[j]);
		}
	}
}

void timeline__add(struct timeline *timeline, const struct sample *sample, const double *numbers)
{
	struct cell *cells;

	if (timeline->nr_samples++ == timeline->nr_points * timeline->per_point) {
		if (timeline->nr_points == timeline->capacity)
			merge_pairs(timeline);
		memset(cells_of(timeline, timeline->nr_points), 0,
		       timeline->nr_series * sizeof(*cells));
		timeline->points[timeline->nr_points++].start_ns = sample->start_ns;
	}

	timeline->points[timeline->nr_points - 1].end_ns = sample->end_ns;
	cells = cells_of(timeline, timeline->nr_points - 1);
	for (size_t i = 0; i < timeline->nr_series; i++)
		if (!isnan(numbers[i]))
			cell__merge(&cells[i],
				    (struct cell){ numbers[i], numbers[i], numbers[i], 1 });
}

static double cell__least(const struct cell *cell)
{
	return cell->least;
}

static double cell__mean(const struct cell *cell)
{
	return cell->sum / cell->nr;
}

static double cell__peak(const struct cell *cell)
{
	return cell->peak;
}

static void write_series(const struct timeline *timeline, struct jsonw *json, const char *key,
			 size_t series, double (*pick)(const struct cell *cell))
{
	jsonw__array(json, key);
	for (size_t i = 0; i < timeline->nr_points; i++) {
		const struct cell *cell = &cells_of(timeline, i)[series];

		jsonw__short(json, NULL, cell->nr ? pick(cell) : NAN);
	}
	jsonw__end_array(json);
}

void timeline__write(const struct timeline *timeline, struct jsonw *json, const char *key,
		     const struct run *run)
{
	jsonw__object(json, key);
	jsonw__u64(json, "samples", timeline->nr_samples);
	jsonw__u64(json, "per_point", timeline->per_point);

	jsonw__array(json, "times");
	for (size_t i = 0; i < timeline->nr_points; i++) {
		jsonw__array(json, NULL);
		jsonw__seconds(json, NULL, run__offset(run, timeline->points[i].start_ns));
		jsonw__seconds(json, NULL, run__offset(run, timeline->points[i].end_ns));
		jsonw__end_array(json);
	}
	jsonw__end_array(json);

	jsonw__array(json, "series");
	for (size_t i = 0; i < timeline->nr_series; i++) {
		jsonw__object(json, NULL);
		write_series(timeline, json, "mean", i, cell__mean);
		if (timeline->per_point > 1) {
			write_series(timeline, json, "least", i, cell__least);
			write_series(timeline, json, "peak", i, cell__peak);
		}
		jsonw__end_object(json);
	}
	jsonw__end_array(json);
	jsonw__end_object(json);
}
