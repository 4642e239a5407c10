// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "view/html/numbers.h"
#include "view/html/shortlist.h"

#define MAX_CELLS 12000
#define MAX_ROWS 500
#define MIN_ROWS 20

struct entry {
	struct sample sample; /* without its counts */
	u64 arrival;
	u64 nr_jobs;
	char *incomplete;
	double numbers[];
};

struct shortlist {
	size_t nr_numbers;
	size_t capacity;
	size_t nr;
	u64 nr_offered;
	/* The lightest first. Places not yet taken are NULL, and weigh least. */
	struct entry **heap;
};

struct shortlist *shortlist__new(size_t nr_numbers)
{
	struct shortlist *list = xcalloc(1, sizeof(*list));

	list->nr_numbers = nr_numbers;
	list->capacity = fmax(MIN_ROWS, fmin(MAX_ROWS, MAX_CELLS / (nr_numbers + 1.0)));
	list->heap = xcalloc(list->capacity, sizeof(*list->heap));
	return list;
}

void shortlist__delete(struct shortlist *list)
{
	for (size_t i = 0; i < list->capacity; i++) {
		if (list->heap[i])
			free(list->heap[i]->incomplete);
		free(list->heap[i]);
	}
	free(list->heap);
	free(list);
}

/* The unattributed row is always kept. */
static u64 sample__weight(const struct sample *sample)
{
	return sample->kind == SAMPLE_UNATTRIBUTED ? UINT64_MAX : sample__duration(sample);
}

static bool is_lighter(const struct entry *a, const struct entry *b)
{
	return b && (!a || sample__weight(&a->sample) < sample__weight(&b->sample));
}

static void sift_down(struct shortlist *list)
{
	struct entry **heap = list->heap, *moved = heap[0];
	size_t at = 0;

	for (size_t child; (child = 2 * at + 1) < list->capacity; at = child) {
		child += child + 1 < list->capacity && is_lighter(heap[child + 1], heap[child]);
		if (!is_lighter(heap[child], moved))
			break;
		heap[at] = heap[child];
	}
	heap[at] = moved;
}

void shortlist__offer(struct shortlist *list, const struct row *row, const double *numbers)
{
	size_t size = list->nr_numbers * sizeof(*numbers);
	struct entry *entry = list->heap[0];

	list->nr_offered++;
	if (entry && sample__weight(row->sample) <= sample__weight(&entry->sample))
		return;
	if (!entry) {
		entry = xcalloc(1, sizeof(*entry) + size);
		list->heap[0] = entry;
		list->nr++;
	}

	free(entry->incomplete);
	entry->incomplete = row->incomplete ? xstrdup(row->incomplete) : NULL;
	entry->sample = *row->sample;
	entry->sample.counts = NULL;
	entry->arrival = list->nr_offered;
	entry->nr_jobs = row->sample->nr_jobs;
	memcpy(entry->numbers, numbers, size);
	sift_down(list);
}

static int compare_arrivals(const void *first, const void *second)
{
	const struct entry *a = *(struct entry *const *)first, *b = *(struct entry *const *)second;

	if (!a || !b)
		return !a - !b;
	return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void entry__write(const struct entry *entry, size_t nr_numbers, struct jsonw *json,
			 const struct run *run)
{
	const struct sample *sample = &entry->sample;

	jsonw__object(json, NULL);
	if (sample->kind == SAMPLE_JOB) {
		jsonw__u64(json, "job", sample->job);
		jsonw__seconds(json, "start", run__offset(run, sample->start_ns));
	} else if (sample->kind == SAMPLE_PROCESS) {
		jsonw__u64(json, "jobs", entry->nr_jobs);
	}
	if (sample->kind != SAMPLE_UNATTRIBUTED) {
		jsonw__u64(json, "pid", sample->pid);
		jsonw__string(json, "comm", sample->comm);
		jsonw__bool(json, "exact", sample->exact);
		jsonw__short(json, "ms", (double)sample__duration(sample) / NSEC_PER_MSEC);
	}
	if (entry->incomplete)
		jsonw__string(json, "incomplete", entry->incomplete);

	jsonw__array(json, "values");
	for (size_t i = 0; i < nr_numbers; i++)
		jsonw__short(json, NULL, entry->numbers[i]);
	jsonw__end_array(json);
	jsonw__end_object(json);
}

void shortlist__write(struct shortlist *list, struct jsonw *json, const char *key,
		      const struct run *run)
{
	qsort(list->heap, list->capacity, sizeof(*list->heap), compare_arrivals);

	jsonw__object(json, key);
	jsonw__u64(json, "offered", list->nr_offered);
	jsonw__array(json, "rows");
	for (size_t i = 0; i < list->nr; i++)
		entry__write(list->heap[i], list->nr_numbers, json, run);
	jsonw__end_array(json);
	jsonw__end_object(json);
}
