// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "catalog/spelling.h"

#define MODIFIERS "ukhIGHpPSDWebRX"

/* Each list holds names of one thing, between bars. The first is the one that we use. */
static const char *const event_synonyms[] = {
	"cycles|cpu-cycles",
	"branches|branch-instructions",
	"stalled-cycles-frontend|idle-cycles-frontend",
	"stalled-cycles-backend|idle-cycles-backend",
	"page-faults|faults",
	"context-switches|cs",
	"cpu-migrations|migrations",
	NULL,
};

static const char *const caches[] = {
	"L1-dcache|l1-data|l1-d|l1d",
	"L1-icache|l1-instruction|l1-i|l1i",
	"LLC|L2",
	"dTLB|d-tlb|Data-TLB",
	"iTLB|i-tlb|Instruction-TLB",
	"branch|bpu|btb|bpc",
	"node",
	NULL,
};

static const char *const cache_operations[] = {
	"load|loads|read",
	"store|stores|write",
	"prefetch|prefetches|speculative-read|speculative-load",
	NULL,
};

static const char *const cache_results[] = { "refs|Reference|ops|access", "misses|miss", NULL };

/* Moves *@text past a name from @lists and the '-' after it. Returns its list's index, or -1. */
static int take_name(const char **text, const char *const *lists)
{
	for (int i = 0; lists[i]; i++) {
		for (const char *name = lists[i]; *name; name += *name == '|') {
			size_t len = strcspn(name, "|");

			if (!strncasecmp(*text, name, len) && strchr("-", (*text)[len])) {
				*text += len + !!(*text)[len];
				return i;
			}
			name += len;
		}
	}
	return -1;
}

static char *canonical_name(const char *name)
{
	const char *rest = name;
	int event = take_name(&rest, event_synonyms), cache, operation, result;

	if (event >= 0 && !*rest)
		return xstrndup(event_synonyms[event], strcspn(event_synonyms[event], "|"));

	/* This one is a hardware event of its own, and not the branch cache's. */
	if (!strcasecmp(name, "branch-misses"))
		return xstrdup(name);

	rest = name;
	cache = take_name(&rest, caches);
	operation = take_name(&rest, cache_operations);
	result = take_name(&rest, cache_results);
	if (cache < 0 || *rest)
		return xstrdup(name);
	/* A cache event counts loads, and their accesses, unless it says otherwise. */
	return xasprintf("cache %d %d %d", cache, operation < 0 ? 0 : operation, result > 0);
}

/* Cuts @text at @mark, if only modifiers follow that. */
static u32 take_modifiers(char *text, char mark)
{
	char *at = strrchr(text, mark);
	u32 modifiers = 0;

	if (!at || at[1 + strspn(at + 1, MODIFIERS)])
		return 0;
	for (*at++ = '\0'; *at; at++)
		modifiers |= BIT(strcspn(MODIFIERS, (char[]){ *at, '\0' }));
	return modifiers;
}

void spelling__parse(struct spelling *spelling, const char *name)
{
	char *copy = xstrdup(name), *event = strchr(copy, '/');

	spelling->pmu = xstrndup(copy, event ? event - copy : 0);
	event = event ? event + 1 : copy;
	spelling->modifiers = take_modifiers(event, ':');
	spelling->modifiers |= take_modifiers(event, '/');
	/* perf also takes them inside the slashes. */
	spelling->modifiers |= take_modifiers(event, ':');
	spelling->event = canonical_name(event);
	free(copy);
}

void spelling__exit(struct spelling *spelling)
{
	free(spelling->pmu);
	free(spelling->event);
}

static const char *without_uncore(const char *pmu)
{
	return strncasecmp(pmu, "uncore_", strlen("uncore_")) ? pmu : pmu + strlen("uncore_");
}

bool unit__names_pmu(const char *unit, const char *pmu)
{
	char *pattern = xstrdup(without_uncore(unit)), *name = xstrdup(without_uncore(pmu));
	size_t len = strlen(name);
	bool matches;

	/* A comma stands for an instance's number: "hisi_sccl,ddrc" is hisi_sccl1_ddrc0. */
	for (char *at = pattern; (at = strchr(at, ','));)
		*at = '*';
	matches = !fnmatch(pattern, name, FNM_CASEFOLD);

	while (len && strchr("0123456789", name[len - 1]))
		len--;
	name[len - (len && name[len - 1] == '_')] = '\0';
	matches = matches || !fnmatch(pattern, name, FNM_CASEFOLD);
	free(pattern);
	free(name);
	return matches;
}
