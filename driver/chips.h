/* SPDX-License-Identifier: GPL-2.0 */
/* The chips: their events, and the counters that are ours to use. */
#ifndef A4XX_CHIPS_H
#define A4XX_CHIPS_H

#include <linux/types.h>

struct a4xx_chip;

struct a4xx_event_desc {
	const char *name;
	u16 config;
};

/* A counter without a select always counts @config. The driver's own have no registers. */
struct a4xx_counter_desc {
	u16 config;
	u16 select;
	u16 enable;
	u16 lo;
	u16 hi;
};

extern const struct a4xx_event_desc a4xx_events[];
extern const unsigned int a4xx_nr_events;

/* The chip of a model number, such as 430, or NULL. */
const struct a4xx_chip *a4xx_chip_find(unsigned int model);
const char *a4xx_chip_name(const struct a4xx_chip *chip);
bool a4xx_chip_has_event(const struct a4xx_chip *chip, const struct a4xx_event_desc *event);
/* Describes the chip's counter @index, or returns false after the last one. */
bool a4xx_chip_counter(const struct a4xx_chip *chip, unsigned int index,
		       struct a4xx_counter_desc *desc);

#endif
