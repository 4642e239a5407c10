/* SPDX-License-Identifier: GPL-2.0 */
/* A perf PMU for the counters of Adreno 4xx GPUs, living beside drm/msm. */
#ifndef A4XX_H
#define A4XX_H

#undef pr_fmt
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include "compat.h"

#include <linux/a4xx_pmu.h>
#include <linux/bitfield.h>
#include <linux/io.h>
#include <linux/irq_work.h>
#include <linux/list.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>

#define A4XX_CONFIG_COUNTABLE GENMASK(7, 0)
#define A4XX_CONFIG_BLOCK GENMASK(15, 8)
#define A4XX_NR_COUNTABLES 256
#define A4XX_NR_BLOCK_IDS (A4XX_PMU_BLOCK_CCU + 1)

/* Registers are numbered in 32-bit words. */
#define A4XX_RBBM_CTL 0x003e
#define A4XX_RBBM_CTL_PWR_ENABLE GENMASK(5, 4)
#define A4XX_PERFCTR_CTL 0x0170
#define A4XX_PERFCTR_CTL_ENABLE BIT(0)
#define A4XX_GPU_BUSY_MASK 0x017a
#define A4XX_STATUS 0x0191
#define A4XX_STATUS_GPU_BUSY BIT(31)
#define A4XX_CP_SELECT_0 0x0500
/* Each job ends by writing its fence's number here. */
#define A4XX_CP_SCRATCH_2 0x057a
#define A4XX_LAST_REGISTER 0x30e3

struct a4xx_chip;

struct a4xx_event_desc {
	const char *name;
	u16 config;
	u16 absent_on;
};

/* A counter without a select always counts @config. The driver's own have no registers. */
struct a4xx_counter_desc {
	u16 config;
	u16 select;
	u16 enable;
	u16 lo;
	u16 hi;
};

/**
 * struct a4xx_counter - a counter, and the running total that events take differences of
 * @desc: its registers; only the block of the config matters if it has a select
 * @config: what it counts, or will once it is @live
 * @assigned: on the PMU's list while an open event wants @config
 * @live: the hardware counts @config, and @last is a reading of that
 * @users: events that are scheduled in
 * @patience: how many more times it refuses eviction, while an event waits for it
 * @stamp: when it was last asked for
 * @assignment: differs for each time that any counter was assigned
 * @sample: the group read that last read it
 * @last: the hardware's value when @total was brought up to date
 * @total: never goes backwards
 * @job_start: @total when the current job began
 */
struct a4xx_counter {
	struct a4xx_counter_desc desc;
	u16 config;
	struct list_head assigned;
	bool live;
	unsigned int users;
	unsigned int patience;
	u64 stamp;
	u64 assignment;
	u64 sample;
	u64 last;
	u64 total;
	u64 job_start;
};

/* Registers may be touched only in A4XX_POWER_ON. */
enum a4xx_power {
	A4XX_POWER_UNKNOWN, /* drm/msm was at work when the probes were attached */
	A4XX_POWER_OFF,
	A4XX_POWER_WAKING, /* the clocks start at some time after the resume tracepoint */
	A4XX_POWER_ON,
	A4XX_POWER_SUSPECT, /* a job has hung or faulted, and a reset may come at any time */
	A4XX_POWER_RESET, /* hang recovery is under way */
};

/* The hardware's counters, and the driver's two. */
#define A4XX_MAX_COUNTERS (A4XX_PMU_JOB_MAX_COUNTS + 2)

struct a4xx_pmu {
	struct pmu pmu;
	struct device *gpu;
	const struct a4xx_chip *chip;
	void __iomem *regs;

	/* The gate. Never call runtime PM under it: the probes run under the PM lock. */
	raw_spinlock_t lock;

	/* perf.c */
	unsigned int cpu;
	struct hlist_node hotplug;
	struct list_head unconfirmed;
	struct delayed_work confirm;
	u64 reschedule;
	bool migrating;
	u64 sample;
	bool in_sample;

	/* counters.c */
	struct a4xx_counter counters[A4XX_MAX_COUNTERS];
	unsigned int nr_counters;
	struct list_head assigned;
	struct a4xx_counter *jobs;
	struct a4xx_counter *gaps;
	unsigned int nr_open;
	unsigned int opens[A4XX_NR_BLOCK_IDS][A4XX_NR_COUNTABLES];
	u64 stamp;
	bool enabled; /* the global enables are set */
	bool initialised; /* drm/msm has run its hw_init since the power came on */

	/* power.c */
	enum a4xx_power power;
	unsigned int suspends;
	bool watching; /* the probes are attached to drm/msm */
	bool holding; /* a runtime PM reference; only the work changes it */
	struct irq_work kick;
	struct work_struct work;

	/* probes.c */
	struct notifier_block modules;

	/* jobs.c */
	struct a4xx_pmu_job __percpu *records;
	u64 job_start_ns;
	u64 job_start_gaps;
	u16 job_flags;
	u64 fence_context;
	u32 fence_seqno;
};

#define to_a4xx(p) container_of(p, struct a4xx_pmu, pmu)

#define for_each_counter(counter, a4xx)                       \
	for (struct a4xx_counter *counter = (a4xx)->counters; \
	     counter < (a4xx)->counters + (a4xx)->nr_counters; counter++)

/* Only these can be live or have users, and they are few. */
#define for_each_assigned(counter, a4xx) list_for_each_entry(counter, &(a4xx)->assigned, assigned)

static inline u8 a4xx_block(u16 config)
{
	return FIELD_GET(A4XX_CONFIG_BLOCK, config);
}

static inline u8 a4xx_countable(u16 config)
{
	return FIELD_GET(A4XX_CONFIG_COUNTABLE, config);
}

static inline bool a4xx_gate_is_open(struct a4xx_pmu *a4xx)
{
	lockdep_assert_held(&a4xx->lock);
	return a4xx->power == A4XX_POWER_ON;
}

/* Every register access is one of these two. */
static inline u32 a4xx_read(struct a4xx_pmu *a4xx, u16 reg)
{
	if (WARN_ON_ONCE(!a4xx_gate_is_open(a4xx)))
		return 0;
	return readl_relaxed(a4xx->regs + sizeof(u32) * reg);
}

static inline void a4xx_write(struct a4xx_pmu *a4xx, u16 reg, u32 value)
{
	if (!WARN_ON_ONCE(!a4xx_gate_is_open(a4xx)))
		writel_relaxed(value, a4xx->regs + sizeof(u32) * reg);
}

static inline bool a4xx_gpu_is_busy(struct a4xx_pmu *a4xx)
{
	return a4xx_read(a4xx, A4XX_STATUS) & A4XX_STATUS_GPU_BUSY;
}

/* chips.c */
extern const struct a4xx_event_desc a4xx_events[];
extern const unsigned int a4xx_nr_events;

const struct a4xx_chip *a4xx_chip_find(unsigned int model);
const char *a4xx_chip_name(const struct a4xx_chip *chip);
bool a4xx_chip_has_event(const struct a4xx_chip *chip, const struct a4xx_event_desc *event);
bool a4xx_chip_counter(const struct a4xx_chip *chip, unsigned int index,
		       struct a4xx_counter_desc *desc);

/* counters.c. All but the first three need the lock. */
void a4xx_counters_init(struct a4xx_pmu *a4xx);
bool a4xx_config_is_fixed(struct a4xx_pmu *a4xx, u16 config);
unsigned int a4xx_block_size(struct a4xx_pmu *a4xx, u8 block);
void a4xx_counters_open(struct a4xx_pmu *a4xx, u16 config);
void a4xx_counters_close(struct a4xx_pmu *a4xx, u16 config);
struct a4xx_counter *a4xx_counter_find(struct a4xx_pmu *a4xx, u16 config);
bool a4xx_counter_request(struct a4xx_pmu *a4xx, u16 config);
struct a4xx_counter *a4xx_counter_get(struct a4xx_pmu *a4xx, u16 config);

/* hardware.c. All need the lock, and do nothing to the GPU unless the gate is open. */
void a4xx_counter_update(struct a4xx_pmu *a4xx, struct a4xx_counter *counter);
void a4xx_counter_program(struct a4xx_pmu *a4xx, struct a4xx_counter *counter);
void a4xx_hardware_update(struct a4xx_pmu *a4xx);
void a4xx_hardware_update_idle(struct a4xx_pmu *a4xx);
void a4xx_hardware_program(struct a4xx_pmu *a4xx);
void a4xx_hardware_initialised(struct a4xx_pmu *a4xx);
void a4xx_hardware_lost(struct a4xx_pmu *a4xx);

/* power.c */
void a4xx_power_init(struct a4xx_pmu *a4xx);
void a4xx_power_exit(struct a4xx_pmu *a4xx);
void a4xx_power_kick(struct a4xx_pmu *a4xx);
void a4xx_power_watch(struct a4xx_pmu *a4xx, bool watching);
void a4xx_power_suspending(struct a4xx_pmu *a4xx);
void a4xx_power_resuming(struct a4xx_pmu *a4xx);
void a4xx_power_suspect(struct a4xx_pmu *a4xx);
void a4xx_power_proven(struct a4xx_pmu *a4xx);

/* jobs.c */
void a4xx_job_starting(struct a4xx_pmu *a4xx);
void a4xx_job_ended(struct a4xx_pmu *a4xx, const struct dma_fence *fence);

/* probes.c */
int a4xx_probes_attach(struct a4xx_pmu *a4xx);
void a4xx_probes_detach(struct a4xx_pmu *a4xx);

/* perf.c */
int a4xx_perf_register(struct a4xx_pmu *a4xx);
void a4xx_perf_unregister(struct a4xx_pmu *a4xx);

/* sysfs.c */
int a4xx_sysfs_init(struct a4xx_pmu *a4xx);
void a4xx_sysfs_exit(void);

#endif
