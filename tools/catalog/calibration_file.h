/* SPDX-License-Identifier: GPL-2.0 */
/* A calibration as JSON: in the file that keeps the board's, and in a capture's header. */
#ifndef A4XX_CATALOG_CALIBRATION_FILE_H
#define A4XX_CATALOG_CALIBRATION_FILE_H

#include <jansson.h>

#include "catalog/catalog.h"
#include "util/json_writer.h"

#define CALIBRATION_VARIABLE "A4XX_PERF_CALIBRATION"
#define CALIBRATION_PATH "/var/lib/a4xx-perf/calibration.json"

/* The key "calibration", unless no constant was measured. */
void calibration__write_json(const struct calibration *calibration, struct jsonw *writer);
/*
 * Applies the key "calibration" of @object, if it has one. Returns false unless that is an
 * object of positive numbers. A constant that this tool does not know is skipped.
 */
bool catalog__calibrate_from_json(struct catalog *catalog, const json_t *object);

/* NULL if the user has asked for no calibration. */
const char *calibration_file__path(void);
/* Applies the file, if there is one and it was made on this @machine. Reports a bad one. */
int calibration_file__load(struct catalog *catalog, const struct chip *chip, const char *machine);
/* Replaces the file in one step. Returns a negative errno, and prints nothing. */
int calibration_file__save(const struct calibration *calibration, const struct chip *chip,
			   const char *machine);

#endif
