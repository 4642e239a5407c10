/* SPDX-License-Identifier: GPL-2.0 */
/* Constants in formulas that only a board can settle. Each is the literal #name. */
#ifndef A4XX_CATALOG_CALIBRATION_H
#define A4XX_CATALOG_CALIBRATION_H

#include "util/base.h"

struct calibration_constant {
	const char *name;
	double value; /* the default; NaN if that is the chip's literal of the same name */
	const char *description;
};

/* Every constant, and then NULL. */
const struct calibration_constant *calibration_constant__at(size_t index);
const struct calibration_constant *calibration_constant__find(const char *name);

/* The constants that were measured on one board. Starts zeroed. */
struct calibration {
	struct calibration_constant *items;
	size_t nr;
};

/* -ENOENT if no constant has that name. Prints nothing. */
int calibration__set(struct calibration *calibration, const char *name, double value);
/* The measured value, or else the default, or else NaN. */
double calibration__value(const struct calibration *calibration, const char *name);
void calibration__exit(struct calibration *calibration);

#endif
