/* SPDX-License-Identifier: GPL-2.0 */
/* The metrics that are known: the shipped ones, and those from --metrics. */
#ifndef A4XX_CATALOG_CATALOG_H
#define A4XX_CATALOG_CATALOG_H

#include "catalog/event.h"

#define CATALOG_MAX_FILE_SIZE (8 << 20)
#define CATALOG_MAX_METRICS 50000
#define CATALOG_MAX_CHAIN 1000 /* of metrics, each using the next */

/* Each of these groups fits one pass on every chip, and is enough for a verdict. */
#define GROUP_SUMMARY "Summary"
#define GROUP_TOPDOWN "Topdown"
/* The blocks' busy and stalled shares. It fits one pass together with the summary. */
#define GROUP_PIPELINE "Pipeline"

struct catalog;

enum basis {
	BASIS_UNSTATED,
	BASIS_TRANSLATED,
	BASIS_INFERRED,
	BASIS_UNCALIBRATED,
};

/* Texts are never NULL, but may be empty. */
struct metric {
	const char *name;
	const char *groups; /* separated by ';' */
	const char *description;
	const char *long_description;
	const char *formula;
	const char *threshold;
	const char *unit; /* ScaleUnit without its multiplier */
	double scale; /* that multiplier */
	enum basis basis;
	bool shipped;
	/* All that it reads on the catalog's chip, through other metrics and its threshold too. */
	const struct event **events;
	size_t nr_events;
	size_t nr_formula_events; /* these come first; only the threshold reads the rest */
	/* Why no counts could give it a value, or NULL. Such a metric has no events. */
	const char *unavailable;
	bool off_chip; /* the reason is that this chip cannot count it */
	bool in_cycle; /* the reason is that it uses itself */
};

/* The shipped JSON is parsed when a metric is first looked up, and not before. */
struct catalog *catalog__new(const struct chip *chip, bool with_shipped);
void catalog__delete(struct catalog *catalog);

/* Adds to or overrides the metrics so far. Load every file before the first look-up. */
int catalog__load_file(struct catalog *catalog, const char *path);
int catalog__load_text(struct catalog *catalog, const char *origin, const char *json);
/* The texts loaded so far, in order, and then NULL: a capture keeps them. */
const char *catalog__loaded_text(const struct catalog *catalog, size_t index, const char **origin);
/*
 * Call after the last load. A cycle gets a warning that names its members, and
 * leaves them unavailable; a chain past the limit is an error.
 */
int catalog__check(struct catalog *catalog);

/* Ignores case. NULL if there is none; prints nothing. */
const struct metric *catalog__find(struct catalog *catalog, const char *name);
/* Every metric, in order, and then NULL. */
const struct metric *catalog__metric(struct catalog *catalog, size_t index);
bool metric__in_group(const struct metric *metric, const char *group);
/* Whether its unit is a percentage, so that it lies between 0 and 100. */
bool metric__is_share(const struct metric *metric);
const char *basis__name(enum basis basis);

/* The names of the groups, sorted, and then NULL. */
char **catalog__groups(struct catalog *catalog);
void groups__delete(char **groups);
/* Of a shipped group; otherwise "". */
const char *group__description(const char *group);

/* After an error about @name: hints at the closest events, metrics and groups, if any. */
void catalog__suggest(struct catalog *catalog, const char *name);

#endif
