// SPDX-License-Identifier: GPL-2.0
/* The chips: their events, and the counters that are ours to use. */
#include "a4xx.h"

enum a4xx_model {
	A4XX_NONE,
	A4XX_A405 = 405,
	A4XX_A420 = 420,
	A4XX_A430 = 430,
};

/* A run of counters with evenly spaced registers. */
struct a4xx_bank {
	struct a4xx_counter_desc first;
	u8 nr;
	u8 value_stride;
};

struct a4xx_chip {
	const char *name;
	enum a4xx_model model;
	/* Before the common ones. Each list ends with an empty bank. */
	const struct a4xx_bank *banks;
};

#define COUNTABLE(block, name, text, absent_on) \
	{ text, A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_##block, A4XX_PMU_##name), A4XX_##absent_on },

const struct a4xx_event_desc a4xx_events[] = {
#include "a4xx_pmu_countables.h"
};

const unsigned int a4xx_nr_events = ARRAY_SIZE(a4xx_events);

/* clang-format off */
#define STRIDED(block, nr, select, lo, stride) \
	{ { A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_##block, 0), select, 0, lo, (lo) + 1 }, nr, stride }
#define BANK(block, nr, select, lo) STRIDED(block, nr, select, lo, 2)
#define FIXED(block, name, lo) \
	{ { A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_##block, A4XX_PMU_##name), 0, 0, lo, (lo) + 1 }, 1 }

static const struct a4xx_bank a4xx_common_banks[] = {
	/* CP_0 is drm/msm's timestamp, which we only read. RBBM_1 is devfreq's. */
	FIXED(CP, CP_ALWAYS_COUNT, 0x09c),
	FIXED(PWR, PWR_CORE_CLOCK_CYCLES, 0x166),
	FIXED(PWR, PWR_BUSY_CLOCK_CYCLES, 0x168),
	BANK(RBBM, 1, 0x176, 0x0ac),
	BANK(RBBM, 2, 0x178, 0x0b0),
	BANK(PC, 8, 0xd10, 0x0b4),
	BANK(VFD, 8, 0xe43, 0x0c4),
	BANK(HLSQ, 8, 0xe06, 0x0d4),
	BANK(VPC, 4, 0xe65, 0x0e4),
	BANK(TSE, 4, 0xc88, 0x0f4),
	BANK(RAS, 4, 0xc8c, 0x0fc),
	BANK(UCHE, 8, 0xe8e, 0x104),
	BANK(TP, 8, 0xf04, 0x114),
	BANK(SP, 12, 0xec4, 0x124),
	BANK(RB, 8, 0xcc7, 0x13c),
	BANK(VSC, 2, 0xc50, 0x14c),
	{ { A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_VBIF, 0), 0x30d0, 0x30c0, 0x30d8, 0x30e0 }, 4, 1 },
	{}
};

static const struct a4xx_bank a405_banks[] = {
	BANK(CP, 7, 0x501, 0x09e),
	{}
};

static const struct a4xx_bank a420_banks[] = {
	/* Selects 1 to 4 drive counters 1, 3, 5 and 7. */
	STRIDED(CP, 4, 0x501, 0x09e, 4),
	BANK(CCU, 4, 0xccf, 0x0ec),
	{}
};

static const struct a4xx_bank a430_banks[] = {
	BANK(CP, 7, 0x501, 0x09e),
	BANK(CCU, 4, 0xccf, 0x0ec),
	{}
};

/* clang-format on */

static const struct a4xx_chip a4xx_chips[] = {
	{ "a405", A4XX_A405, a405_banks },
	{ "a420", A4XX_A420, a420_banks },
	{ "a430", A4XX_A430, a430_banks },
};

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
	return event->absent_on != chip->model;
}

/* Describes the chip's counter @index, or returns false after the last one. */
bool a4xx_chip_counter(const struct a4xx_chip *chip, unsigned int index,
		       struct a4xx_counter_desc *desc)
{
	const struct a4xx_bank *lists[] = { chip->banks, a4xx_common_banks };

	for (int i = 0; i < ARRAY_SIZE(lists); i++) {
		for (const struct a4xx_bank *bank = lists[i]; bank->nr; index -= bank++->nr) {
			if (index >= bank->nr)
				continue;

			*desc = bank->first;
			desc->select += index;
			desc->enable += desc->enable ? index : 0;
			desc->lo += index * bank->value_stride;
			desc->hi += index * bank->value_stride;
			return true;
		}
	}
	return false;
}
