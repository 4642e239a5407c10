/* SPDX-License-Identifier: GPL-2.0 */
/* Which GPU jobs a counter file selects. */
#ifndef A4XX_REQUEST_JOB_FILTER_H
#define A4XX_REQUEST_JOB_FILTER_H

#include "request/words.h"

/* Linux keeps this many bytes of the name of a process or thread. */
#define JOB_FILTER_NAME_LEN 15

/* A regular expression, with the text that it was written as. */
struct name_pattern {
	char *text; /* NULL if there is none */
	void *regex;
};

/* Starts zeroed. */
struct job_filter {
	bool has_range;
	u64 start;
	u64 end; /* excluded; UINT64_MAX if open */
	struct words kernels;
	struct name_pattern include;
	struct name_pattern exclude;
	unsigned int *gpus;
	size_t nr_gpus;
};

/* Takes rocprofv3's syntax, as far as POSIX shares it. Returns false beyond that. */
bool name_pattern__init(struct name_pattern *pattern, const char *text);

/* Whether it can reject a job at all. */
bool job_filter__is_set(const struct job_filter *filter);
bool job_filter__has_gpu(const struct job_filter *filter);
bool job_filter__reads_names(const struct job_filter *filter);
bool job_filter__keeps_names(const struct job_filter *filter, const char *process,
			     const char *thread);
void job_filter__warn_of_long_words(const struct job_filter *filter, const char *origin);
void job_filter__exit(struct job_filter *filter);

#endif
