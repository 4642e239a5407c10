// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "catalog/host.h"
#include "catalog/literal.h"
#include "util/message.h"

static struct setting {
	char *name;
	double value;
} *settings;
static size_t nr_settings;

static double chip_value(const char *name, const struct chip *chip)
{
	const struct {
		const char *name;
		unsigned int value;
	} values[] = {
		{ "num_sp", chip->nr_sp },
		{ "num_tp", chip->nr_tp },
		{ "num_rb", chip->nr_rb },
		{ "num_ccu", chip->nr_ccu },
		{ "bus_width", chip->bytes_per_beat },
	};

	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		if (!strcasecmp(values[i].name, name))
			return values[i].value;
	return NAN;
}

bool literal__exists(const char *name)
{
	return !isnan(chip_value(name, chip__default())) || calibration_constant__find(name) ||
	       host__has_fact(name) || !strcasecmp(name, "core_wide");
}

static void add_setting(char *text)
{
	const char *written = strsep(&text, "="), *name = written + (*written == '#');
	char *end = NULL;
	double value = text ? strtod(text, &end) : NAN;

	if (!literal__exists(name) || !isfinite(value) || end == text || *end)
		pr_warn(LITERALS_VARIABLE ": ignoring '%s': write LITERAL=NUMBER", written);
	else
		*array_push(settings, nr_settings) = (struct setting){ xstrdup(name), value };
}

static double environment_value(const char *name)
{
	const char *variable = getenv(LITERALS_VARIABLE);
	static bool is_read;

	if (!is_read && variable && *variable) {
		char *copy = xstrdup(variable);

		for (char *rest = copy; rest;)
			add_setting(strsep(&rest, ","));
		free(copy);
		is_read = true;
	}

	for (size_t i = nr_settings; i--;)
		if (!strcasecmp(settings[i].name, name))
			return settings[i].value;
	return NAN;
}

double literal__value(const char *name, const struct chip *chip,
		      const struct calibration *calibration)
{
	double value = environment_value(name);

	/* A command's counts cover whole cores only where a core has one thread. */
	if (isnan(value) && !strcasecmp(name, "core_wide"))
		value = literal__value("smt_on", chip, calibration) == 0;
	if (isnan(value))
		value = calibration__value(calibration, name);
	if (isnan(value))
		value = chip_value(name, chip);
	return isnan(value) ? host__fact(name) : value;
}
