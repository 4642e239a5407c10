// SPDX-License-Identifier: GPL-2.0
/* What the CPU and a command stream may not do. Whatever no source calls safe is forbidden. */
#include "rules.h"

#include "counters.h"
#include "violation.h"

/* In RBBM_PERFCTR_LOAD_CMD0: CP_0 and RBBM_1. */
#define MSM_LOAD_BITS (BIT(0) | BIT(9))
#define A420_CP_SELECTS 5

static void check_any_read(struct gpu *gpu, uint32_t reg)
{
	const struct counter_layout *selected = counter_with_select(reg);

	if (selected && (selected->block == BLOCK_SP || selected->block == BLOCK_TP ||
			 selected->block == BLOCK_HLSQ))
		report_violation(gpu, VIOLATION_SELECT_READ, "read of the write-only select %#x",
				 reg);
}

void rules_check_cpu_read(struct gpu *gpu, uint32_t reg)
{
	const struct counter_layout *counter = counter_with_value(reg);

	if (!gpu_clocked(gpu))
		report_violation(gpu, VIOLATION_UNCLOCKED, "read of %#x with the clocks off", reg);
	/* drm/msm does not stop devfreq for a reset. */
	if (counter && !is_devfreqs(counter) && gpu->regs[REG_A4XX_RBBM_SW_RESET_CMD])
		report_violation(gpu, VIOLATION_READ_IN_RESET, "read of counter %#x during a reset",
				 reg);
	check_any_read(gpu, reg);
}

void rules_check_stream_read(struct gpu *gpu, uint32_t reg)
{
	const struct counter_layout *counter = counter_with_value(reg);

	if (counter && counter->block == BLOCK_VBIF)
		report_violation(gpu, VIOLATION_BAD_STREAM, "a packet reads VBIF's counter %#x",
				 reg);
	check_any_read(gpu, reg);
}

static bool disturbs_msm(uint32_t reg, uint32_t value)
{
	switch (reg) {
	case REG_A4XX_CP_PERFCTR_CP_SEL_0:
		return value != CP_ALWAYS_COUNT;
	case REG_A4XX_RBBM_PERFCTR_LOAD_CMD0:
		return value & MSM_LOAD_BITS;
	case REG_A4XX_RBBM_PERFCTR_CTL:
		return value != 1;
	case REG_A4XX_RBBM_PERFCTR_RBBM_SEL_1:
	case REG_A4XX_RBBM_PERFCTR_CP_0_LO:
	case REG_A4XX_RBBM_PERFCTR_CP_0_HI:
	case REG_A4XX_RBBM_PERFCTR_RBBM_1_LO:
	case REG_A4XX_RBBM_PERFCTR_RBBM_1_HI:
		return true;
	default:
		return false;
	}
}

static bool select_is_absent(const struct gpu *gpu, const struct counter_layout *counter)
{
	return (gpu->chip == 405 && counter->block == BLOCK_CCU) ||
	       (gpu->chip == 420 && counter->block == BLOCK_CP &&
		counter->index >= A420_CP_SELECTS);
}

static void check_any_write(struct gpu *gpu, uint32_t reg, uint32_t value)
{
	const struct counter_layout *selected = counter_with_select(reg);

	if (disturbs_msm(reg, value))
		report_violation(gpu, VIOLATION_MSM_COUNTER,
				 "write of %#x to %#x changes a counter of drm/msm", value, reg);
	if (selected && select_is_absent(gpu, selected))
		report_violation(gpu, VIOLATION_ABSENT_REGISTER,
				 "write to select %#x, which A%u lacks", reg, gpu->chip);
}

void rules_check_cpu_write(struct gpu *gpu, uint32_t reg, uint32_t value)
{
	const struct counter_layout *selected = counter_with_select(reg);
	/* drm/msm itself powers down the A430's shaders after stopping the clocks. */
	bool is_msm_collapse = gpu->chip == 430 && reg == REG_A4XX_RBBM_POWER_CNTL_IP &&
			       (value & A4XX_RBBM_POWER_CNTL_IP_SW_COLLAPSE);

	if (!gpu_clocked(gpu) && !is_msm_collapse)
		report_violation(gpu, VIOLATION_UNCLOCKED, "write to %#x with the clocks off", reg);
	if (selected && selected->block != BLOCK_VBIF && gpu->busy)
		report_violation(gpu, VIOLATION_BUSY_SELECT, "write to select %#x during a job",
				 reg);
	check_any_write(gpu, reg, value);
}

void rules_check_stream_write(struct gpu *gpu, uint32_t reg, uint32_t value, bool drawing)
{
	if (counter_with_select(reg) && drawing)
		report_violation(gpu, VIOLATION_BUSY_SELECT,
				 "a packet writes select %#x with no wait for idle", reg);
	check_any_write(gpu, reg, value);
}
