// SPDX-License-Identifier: GPL-2.0
#include "chip_table.h"
#include "chips.h"

#define BLOCK(block, text)
#define COUNTABLE(block, name, text) { text, EVENT(block, name) },

const struct a4xx_event_desc a4xx_events[] = {
#include "a4xx_pmu_countables.h"
};

const unsigned int a4xx_nr_events = ARRAY_SIZE(a4xx_events);

const struct a4xx_chip *a4xx_chip_find(unsigned int model)
{
	for (int i = 0; i < ARRAY_SIZE(a4xx_chips); i++)
		if (a4xx_chips[i].model == model)
			return &a4xx_chips[i];
	return NULL;
}

const char *a4xx_chip_name(const struct a4xx_chip *chip)
{
	return chip->name;
}

bool a4xx_chip_has_event(const struct a4xx_chip *chip, const struct a4xx_event_desc *event)
{
	return a4xx_chip_counts(chip, event->config);
}

bool a4xx_chip_counter(const struct a4xx_chip *chip, unsigned int index,
		       struct a4xx_counter_desc *desc)
{
	for (unsigned int i = 0; i < chip->nr_banks; i++) {
		const struct a4xx_bank *bank = &chip->banks[i];

		if (index >= bank->nr) {
			index -= bank->nr;
			continue;
		}

		*desc = (struct a4xx_counter_desc){
			.config = bank->config,
			.select = bank->select ? bank->select + index : 0,
			.enable = bank->enable ? bank->enable + index : 0,
			.lo = bank->lo + index * bank->stride,
			.hi = bank->hi + index * bank->stride,
		};
		return true;
	}
	return false;
}
