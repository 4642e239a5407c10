// SPDX-License-Identifier: GPL-2.0
#include <linux/a4xx_pmu.h>
#include <strings.h>

#include "catalog/chip.h"
#include "util/file.h"
#include "util/message.h"

enum {
	A405,
	A420,
	A430,
	NR_CHIPS
};

/* The one published bus width is an A405 board's. The other chips are assumed to share it. */
static const struct chip chips[NR_CHIPS] = {
	[A405] = { "a405", .nr_sp = 1, .nr_tp = 1, .nr_rb = 1, .nr_ccu = 0, .bytes_per_beat = 16 },
	[A420] = { "a420", .nr_sp = 4, .nr_tp = 4, .nr_rb = 4, .nr_ccu = 4, .bytes_per_beat = 16 },
	[A430] = { "a430", .nr_sp = 4, .nr_tp = 4, .nr_rb = 4, .nr_ccu = 4, .bytes_per_beat = 16 },
};

/* drm/msm keeps one counter each of cp and rbbm for itself. */
static const struct block {
	const char *name;
	u8 id;
	u8 counters[NR_CHIPS];
} blocks[] = {
	{ "cp", A4XX_PMU_BLOCK_CP, { 7, 4, 7 } },
	{ "rbbm", A4XX_PMU_BLOCK_RBBM, { 3, 3, 3 } },
	{ "pc", A4XX_PMU_BLOCK_PC, { 8, 8, 8 } },
	{ "vfd", A4XX_PMU_BLOCK_VFD, { 8, 8, 8 } },
	{ "hlsq", A4XX_PMU_BLOCK_HLSQ, { 8, 8, 8 } },
	{ "vpc", A4XX_PMU_BLOCK_VPC, { 4, 4, 4 } },
	{ "tse", A4XX_PMU_BLOCK_TSE, { 4, 4, 4 } },
	{ "ras", A4XX_PMU_BLOCK_RAS, { 4, 4, 4 } },
	{ "uche", A4XX_PMU_BLOCK_UCHE, { 8, 8, 8 } },
	{ "tp", A4XX_PMU_BLOCK_TP, { 8, 8, 8 } },
	{ "sp", A4XX_PMU_BLOCK_SP, { 12, 12, 12 } },
	{ "rb", A4XX_PMU_BLOCK_RB, { 8, 8, 8 } },
	{ "pwr", A4XX_PMU_BLOCK_PWR, { 0, 0, 0 } },
	{ "vbif", A4XX_PMU_BLOCK_VBIF, { 4, 4, 4 } },
	{ "vsc", A4XX_PMU_BLOCK_VSC, { 2, 2, 2 } },
	{ "ccu", A4XX_PMU_BLOCK_CCU, { 0, 4, 4 } },
	{ "driver", A4XX_PMU_BLOCK_DRIVER, { 0, 0, 0 } },
};

static const struct chip *find_chip(const char *name)
{
	for (size_t i = 0; i < NR_CHIPS; i++)
		if (!strcasecmp(chips[i].name, name))
			return &chips[i];
	return NULL;
}

const struct chip *chip__by_name(const char *name)
{
	const struct chip *chip = find_chip(name);

	if (!chip)
		pr_err("no chip '%s': the chips are a405, a420 and a430", name);
	return chip;
}

const struct chip *chip__of_driver(void)
{
	char name[16];

	return file__read_line(PMU_SYSFS "/identifier", name, sizeof(name)) ? NULL :
									      find_chip(name);
}

const struct chip *chip__default(void)
{
	return &chips[A430];
}

static const struct block *find_block(u8 id)
{
	for (size_t i = 0; i < ARRAY_SIZE(blocks); i++)
		if (blocks[i].id == id)
			return &blocks[i];
	return NULL;
}

unsigned int chip__counters(const struct chip *chip, u8 id)
{
	const struct block *block = find_block(id);

	return block ? block->counters[chip - chips] : 0;
}

const char *block__name(u8 id)
{
	const struct block *block = find_block(id);

	return block ? block->name : NULL;
}
