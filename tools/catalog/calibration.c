// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "catalog/calibration.h"

static const struct calibration_constant constants[] = {
	{ "alu_cycle_scale", 0.5, "Busy cycles for each count of sp_alu_working_cycles" },
	{ "bus_width", NAN, "Bytes in a beat of the bus" },
};

const struct calibration_constant *calibration_constant__at(size_t index)
{
	return index < ARRAY_SIZE(constants) ? &constants[index] : NULL;
}

const struct calibration_constant *calibration_constant__find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(constants); i++)
		if (!strcasecmp(constants[i].name, name))
			return &constants[i];
	return NULL;
}

static struct calibration_constant *find_measured(const struct calibration *calibration,
						  const char *name)
{
	for (size_t i = 0; i < calibration->nr; i++)
		if (!strcasecmp(calibration->items[i].name, name))
			return &calibration->items[i];
	return NULL;
}

int calibration__set(struct calibration *calibration, const char *name, double value)
{
	const struct calibration_constant *constant = calibration_constant__find(name);
	struct calibration_constant *measured = find_measured(calibration, name);

	if (!constant)
		return -ENOENT;
	if (!measured)
		measured = array_push(calibration->items, calibration->nr);
	*measured = *constant;
	measured->value = value;
	return 0;
}

double calibration__value(const struct calibration *calibration, const char *name)
{
	const struct calibration_constant *constant = find_measured(calibration, name);

	if (!constant)
		constant = calibration_constant__find(name);
	return constant ? constant->value : NAN;
}

void calibration__exit(struct calibration *calibration)
{
	free(calibration->items);
	*calibration = (struct calibration){};
}
