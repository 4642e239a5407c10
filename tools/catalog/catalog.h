/* SPDX-License-Identifier: GPL-2.0 */
/* The metrics that are known: the shipped ones, and those from --metrics. */
#ifndef A4XX_CATALOG_CATALOG_H
#define A4XX_CATALOG_CATALOG_H

#include "catalog/calibration.h"
#include "catalog/metric.h"
#include "catalog/shipped.h"
#include "catalog/term.h"

#define CATALOG_MAX_FILE_SIZE (8 << 20)

struct catalog;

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

/* Overrides a calibration constant, before any metric is evaluated. -ENOENT if there is none. */
int catalog__calibrate(struct catalog *catalog, const char *name, double value);
const struct calibration *catalog__calibration(const struct catalog *catalog);

/*
 * For counts that exist already, as in a file: adds an event that they have. Metrics then
 * find those events under any of their names. Call it before the first look-up.
 */
void catalog__add_counted(struct catalog *catalog, const struct event *event);
/* The counted event that @event names, or else @event itself. */
const struct event *catalog__counted(const struct catalog *catalog, const struct event *event);

/* Ignores case. NULL if there is none; prints nothing. */
const struct metric *catalog__find(struct catalog *catalog, const char *name);
/* Every metric, in order, and then NULL. */
const struct metric *catalog__metric(struct catalog *catalog, size_t index);

/* The names of the groups, sorted, and then NULL. */
char **catalog__groups(struct catalog *catalog);
void groups__delete(char **groups);

#endif
