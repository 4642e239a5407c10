/* SPDX-License-Identifier: GPL-2.0 */
/* The metrics that are known: the shipped ones, and those from --metrics. */
#ifndef A4XX_CATALOG_CATALOG_H
#define A4XX_CATALOG_CATALOG_H

#include "catalog/event.h"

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
	const char *formula;
	const char *threshold;
	const char *unit; /* ScaleUnit without its multiplier */
	enum basis basis;
	bool shipped;
	/* All that it reads on the catalog's chip, through other metrics and its threshold too. */
	const struct event **events;
	size_t nr_events;
	/* Why this chip cannot compute it, or NULL. */
	const char *unavailable;
};

/* The shipped JSON is parsed when a metric is first looked up, and not before. */
struct catalog *catalog__new(const struct chip *chip, bool with_shipped);
void catalog__delete(struct catalog *catalog);

/* Adds to or overrides the metrics so far. Load every file before the first look-up. */
int catalog__load_file(struct catalog *catalog, const char *path);
int catalog__load_text(struct catalog *catalog, const char *origin, const char *json);
/* The texts loaded so far, in order, and then NULL: a capture keeps them. */
const char *catalog__loaded_text(const struct catalog *catalog, size_t index, const char **origin);
/* Call after the last load: reports a cycle, by its members. */
int catalog__check(struct catalog *catalog);

/* Ignores case. NULL if there is none; prints nothing. */
const struct metric *catalog__find(struct catalog *catalog, const char *name);
/* Every metric, in order, and then NULL. */
const struct metric *catalog__metric(struct catalog *catalog, size_t index);
bool metric__in_group(const struct metric *metric, const char *group);
const char *basis__name(enum basis basis);

/* After an error about @name: hints at the closest events, metrics and groups, if any. */
void catalog__suggest(struct catalog *catalog, const char *name);

#endif
