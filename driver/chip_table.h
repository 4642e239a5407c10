/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The one description of each chip. Both driver/chips.c and tools/catalog/chip.c
 * compile it. The model of the GPU must not, so that a wrong number fails a test.
 */
#ifndef A4XX_CHIP_TABLE_H
#define A4XX_CHIP_TABLE_H

#include <linux/a4xx_pmu.h>

#ifdef __KERNEL__
#include <linux/kernel.h>
#else
#include "util/base.h"
#endif

/*
 * A run of @nr counters of one block. The registers are the first counter's, in 32-bit
 * words. Selects and enables are consecutive, and values lie @stride apart.
 */
struct a4xx_bank {
	__u16 config; /* the block; without a select, also the one thing that it counts */
	__u8 nr;
	__u8 stride;
	__u16 select;
	__u16 enable;
	__u16 lo;
	__u16 hi;
};

struct a4xx_chip {
	const char *name;
	unsigned int model;
	__u8 nr_sp;
	__u8 nr_tp;
	__u8 nr_rb;
	__u8 nr_ccu;
	__u8 bytes_per_beat;
	/* The counters that drm/msm leaves to us. A block that has none has no events. */
	const struct a4xx_bank *banks;
	unsigned int nr_banks;
	/* The configs of the events that it lacks, in blocks that it has */
	const __u16 *absent;
	unsigned int nr_absent;
};

/* clang-format off */

#define EVENT(block, name) A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_##block, A4XX_PMU_##name)
#define BLOCK_OF(block) A4XX_PMU_CONFIG(A4XX_PMU_BLOCK_##block, 0)
#define STRIDED(block, nr, select, lo, stride) \
	{ BLOCK_OF(block), nr, stride, select, 0, lo, (lo) + 1 }
#define BANK(block, nr, select, lo) STRIDED(block, nr, select, lo, 2)
#define FIXED(block, name, low) { EVENT(block, name), 1, .lo = (low), .hi = (low) + 1 }

/* CP_0 is drm/msm's timestamp, which we only read. RBBM_1 is devfreq's. */
#define A4XX_COMMON_BANKS				\
	FIXED(CP, CP_ALWAYS_COUNT, 0x09c),		\
	FIXED(PWR, PWR_CORE_CLOCK_CYCLES, 0x166),	\
	FIXED(PWR, PWR_BUSY_CLOCK_CYCLES, 0x168),	\
	BANK(RBBM, 1, 0x176, 0x0ac),			\
	BANK(RBBM, 2, 0x178, 0x0b0),			\
	BANK(PC, 8, 0xd10, 0x0b4),			\
	BANK(VFD, 8, 0xe43, 0x0c4),			\
	BANK(HLSQ, 8, 0xe06, 0x0d4),			\
	BANK(VPC, 4, 0xe65, 0x0e4),			\
	BANK(TSE, 4, 0xc88, 0x0f4),			\
	BANK(RAS, 4, 0xc8c, 0x0fc),			\
	BANK(UCHE, 8, 0xe8e, 0x104),			\
	BANK(TP, 8, 0xf04, 0x114),			\
	BANK(SP, 12, 0xec4, 0x124),			\
	BANK(RB, 8, 0xcc7, 0x13c),			\
	BANK(VSC, 2, 0xc50, 0x14c),			\
	{ BLOCK_OF(VBIF), 4, .stride = 1, .select = 0x30d0, .enable = 0x30c0, \
	  .lo = 0x30d8, .hi = 0x30e0 }

static const struct a4xx_bank a405_banks[] = {
	BANK(CP, 7, 0x501, 0x09e),
	A4XX_COMMON_BANKS,
};

static const struct a4xx_bank a420_banks[] = {
	/* Selects 1 to 4 drive counters 1, 3, 5 and 7. */
	STRIDED(CP, 4, 0x501, 0x09e, 4),
	BANK(CCU, 4, 0xccf, 0x0ec),
	A4XX_COMMON_BANKS,
};

static const __u16 a420_absent[] = {
	EVENT(HLSQ, HLSQ_SP_VS_STAGE_CONSTANT),
	EVENT(HLSQ, HLSQ_SP_VS_STAGE_INSTRUCTIONS),
	EVENT(HLSQ, HLSQ_SP_FS_STAGE_CONSTANT),
	EVENT(HLSQ, HLSQ_SP_FS_STAGE_INSTRUCTIONS),
	EVENT(UCHE, UCHE_READ_REQUESTS_MARB),
	EVENT(UCHE, UCHE_READ_REQUESTS_SP),
	EVENT(UCHE, UCHE_WRITE_REQUESTS_MARB),
	EVENT(UCHE, UCHE_WRITE_REQUESTS_SP),
	EVENT(UCHE, UCHE_WRITE_REQUESTS_VPC),
	EVENT(RB, RB_Z_FAIL),
	EVENT(RB, RB_S_FAIL),
};

static const struct a4xx_bank a430_banks[] = {
	BANK(CP, 7, 0x501, 0x09e),
	BANK(CCU, 4, 0xccf, 0x0ec),
	A4XX_COMMON_BANKS,
};

/* The one published bus width is an A405 board's. The other chips are assumed to share it. */
static const struct a4xx_chip a4xx_chips[] = {
	{
		.name = "a405", .model = 405,
		.nr_sp = 1, .nr_tp = 1, .nr_rb = 1, .nr_ccu = 0, .bytes_per_beat = 16,
		.banks = a405_banks, .nr_banks = ARRAY_SIZE(a405_banks),
	}, {
		.name = "a420", .model = 420,
		.nr_sp = 4, .nr_tp = 4, .nr_rb = 4, .nr_ccu = 4, .bytes_per_beat = 16,
		.banks = a420_banks, .nr_banks = ARRAY_SIZE(a420_banks),
		.absent = a420_absent, .nr_absent = ARRAY_SIZE(a420_absent),
	}, {
		.name = "a430", .model = 430,
		.nr_sp = 4, .nr_tp = 4, .nr_rb = 4, .nr_ccu = 4, .bytes_per_beat = 16,
		.banks = a430_banks, .nr_banks = ARRAY_SIZE(a430_banks),
	},
};

/* clang-format on */

static inline bool a4xx_chip_counts(const struct a4xx_chip *chip, __u16 config)
{
	unsigned int block = A4XX_PMU_CONFIG_BLOCK(config);

	for (unsigned int i = 0; i < chip->nr_absent; i++)
		if (chip->absent[i] == config)
			return false;
	for (unsigned int i = 0; i < chip->nr_banks; i++) {
		const struct a4xx_bank *bank = &chip->banks[i];

		if (bank->select ? A4XX_PMU_CONFIG_BLOCK(bank->config) == block :
				   bank->config == config)
			return true;
	}
	return block == A4XX_PMU_BLOCK_DRIVER;
}

#endif
