// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "request/job_filter.h"
#include "util/message.h"
#include "util/out.h"
#include "util/pattern.h"

#define MAX_WARNINGS 8

/* In POSIX's syntax, or NULL. The caller frees it. */
static char *translate(const char *text)
{
	struct out posix;

	/* POSIX has no look-ahead, and no escapes in brackets. */
	if (strstr(text, "(?") || (strchr(text, '[') && strchr(text, '\\')))
		return NULL;

	out__init(&posix, OUT_MEMORY);
	for (const char *at = text; *at; at++) {
		if (*at != '\\' || !at[1]) {
			/* Whether a name matches does not depend on a repeat being lazy. */
			out__char(&posix, *at);
			at += strchr("*+?}", *at) && at[1] == '?';
		} else if (*++at == 'd') {
			out__str(&posix, "[0-9]");
		} else if (*at == 'w') {
			out__str(&posix, "[[:alnum:]_]");
		} else if (*at == 's') {
			out__str(&posix, "[[:space:]]");
		} else {
			out__printf(&posix, strchr("<>'`", *at) ? "%c" : "\\%c", *at);
		}
	}
	out__char(&posix, '\0');
	return posix.data;
}

bool name_pattern__init(struct name_pattern *pattern, const char *text)
{
	regex_t *regex = xcalloc(1, sizeof(*regex));
	char *posix = translate(text);
	bool compiled = posix && pattern__compile(regex, posix);

	free(posix);
	if (compiled)
		*pattern = (struct name_pattern){ xstrdup(text), regex };
	else
		free(regex);
	return compiled;
}

static bool name_pattern__matches(const struct name_pattern *pattern, const char *process,
				  const char *thread)
{
	return !regexec(pattern->regex, process, 0, NULL, 0) ||
	       !regexec(pattern->regex, thread, 0, NULL, 0);
}

static void name_pattern__exit(struct name_pattern *pattern)
{
	if (pattern->regex)
		regfree(pattern->regex);
	free(pattern->regex);
	free(pattern->text);
}

bool job_filter__is_set(const struct job_filter *filter)
{
	return filter->has_range || job_filter__reads_names(filter) || !job_filter__has_gpu(filter);
}

/* A board has one GPU, whose index is 0. */
bool job_filter__has_gpu(const struct job_filter *filter)
{
	for (size_t i = 0; i < filter->nr_gpus; i++)
		if (!filter->gpus[i])
			return true;
	return !filter->nr_gpus;
}

bool job_filter__reads_names(const struct job_filter *filter)
{
	return filter->kernels.nr || filter->include.text || filter->exclude.text;
}

static bool has_word(const char *name, const char *word)
{
	return memmem(name, strlen(name), word, strnlen(word, JOB_FILTER_NAME_LEN));
}

bool job_filter__keeps_names(const struct job_filter *filter, const char *process,
			     const char *thread)
{
	const struct words *words = &filter->kernels;

	if (filter->exclude.text && name_pattern__matches(&filter->exclude, process, thread))
		return false;
	if (filter->include.text && !name_pattern__matches(&filter->include, process, thread))
		return false;

	for (size_t i = 0; i < words->nr; i++)
		if (has_word(process, words->items[i]) || has_word(thread, words->items[i]))
			return true;
	return !words->nr;
}

void job_filter__warn_of_long_words(const struct job_filter *filter, const char *origin)
{
	unsigned int nr = 0;

	for (size_t i = 0; i < filter->kernels.nr && nr < MAX_WARNINGS; i++) {
		const char *word = filter->kernels.items[i];

		if (strlen(word) <= JOB_FILTER_NAME_LEN)
			continue;
		pr_warn("%s: Linux keeps %d bytes of a name, so '%.80s' is matched as '%.*s'",
			origin, JOB_FILTER_NAME_LEN, word, JOB_FILTER_NAME_LEN, word);
		nr++;
	}
}

void job_filter__exit(struct job_filter *filter)
{
	words__exit(&filter->kernels);
	name_pattern__exit(&filter->include);
	name_pattern__exit(&filter->exclude);
	free(filter->gpus);
	*filter = (struct job_filter){};
}
