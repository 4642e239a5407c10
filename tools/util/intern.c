// SPDX-License-Identifier: GPL-2.0
#include <search.h>
#include <string.h>

#include "util/base.h"
#include "util/intern.h"

static int compare_texts(const void *a, const void *b)
{
	return strcmp(a, b);
}

const char *intern(const char *text)
{
	static void *texts;
	const char **node;

	if (!text)
		return NULL;

	node = tfind(text, &texts, compare_texts);
	if (!node)
		node = xcheck(tsearch(xstrdup(text), &texts, compare_texts));
	return *node;
}
