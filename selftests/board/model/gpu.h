/* SPDX-License-Identifier: GPL-2.0 */
/* A modelled Adreno 4xx: its state, and what its files need of each other. */
#ifndef A4XX_MODEL_GPU_H
#define A4XX_MODEL_GPU_H

#include "qemu/osdep.h"
#include "hw/sysbus.h"
#include "qemu/timer.h"

/* The generated header packs floats with these two of Mesa's. The model never does. */
uint32_t fui(float value);
uint16_t _mesa_float_to_half(float value);

#include "adreno_common.xml.h"
#include "adreno_pm4.xml.h"
#include "a4xx.xml.h"
#include "interface.h"

#define TYPE_A4XX_GPU "a4xx-gpu"
#define NR_REGISTERS (MODEL_GPU_SIZE / 4)
#define MAX_COUNTERS 128
#define MAX_CPUS 8

/* A field of a register, by its name in a4xx.xml. */
#define XML_FIELD(value, field) (((value) & field##__MASK) >> field##__SHIFT)

enum power_line {
	LINE_CLOCK,
	LINE_SUPPLY,
	NR_LINES
};

/* The commands up to and including one that raises the interrupt. */
struct job {
	uint64_t start; /* times are core clock cycles since boot */
	uint64_t cycles;
	uint64_t amounts[NR_EVENTS]; /* counted evenly over @cycles */
	bool injected[NR_EVENTS];
	bool hangs;
	bool interrupts;
	uint32_t end_rptr;
	uint32_t fence_address;
	uint32_t fence;
	uint32_t seqno;
};

/* A counter's value is @offset, plus the total of @event if it is counting one. */
struct counter {
	uint64_t offset;
	int event;
};

struct gpu {
	SysBusDevice parent;
	MemoryRegion mmio;
	MemoryRegion control_mmio;
	AddressSpace *dma;
	qemu_irq irq;
	QEMUTimer *job_timer;
	GRand *junk;

	uint32_t chip; /* 405, 420 or 430 */
	bool lines[NR_LINES];
	uint32_t regs[NR_REGISTERS];
	uint32_t control[NR_CONTROLS];
	/* The last thing that each CPU did to the GPU was to see it idle. */
	bool saw_idle[MAX_CPUS];

	uint64_t now;
	bool busy;
	struct job job;
	uint64_t totals[NR_EVENTS]; /* without the running job's share */
	struct counter counters[MAX_COUNTERS];
};

DECLARE_INSTANCE_CHECKER(struct gpu, A4XX_GPU, TYPE_A4XX_GPU)

static inline bool gpu_clocked(const struct gpu *gpu)
{
	return gpu->lines[LINE_CLOCK] && gpu->lines[LINE_SUPPLY];
}

/* registers.c */
void gpu_update_irq(struct gpu *gpu);

/* rules.c */
G_GNUC_PRINTF(3, 4)
void report_violation(struct gpu *gpu, enum violation kind, const char *fmt, ...);
void rules_check_read(struct gpu *gpu, uint32_t reg);
void rules_check_write(struct gpu *gpu, uint32_t reg, uint32_t value);

/* timeline.c */
void timeline_advance(struct gpu *gpu);
void timeline_kick(struct gpu *gpu);
void timeline_abort(struct gpu *gpu);
uint64_t timeline_total(const struct gpu *gpu, enum model_event event);

/* counters.c */
struct counter_layout {
	enum model_block block;
	unsigned int index;
	uint32_t select, enable, lo, hi;
};

/* RBBM_1 stands still whatever happens, because on 32 bits drm/msm warns if it jumps. */
static inline bool is_devfreqs(const struct counter_layout *layout)
{
	return layout->lo == REG_A4XX_RBBM_PERFCTR_RBBM_1_LO;
}

void counters_index(void);
const struct counter_layout *counter_with_select(uint32_t reg);
const struct counter_layout *counter_with_value(uint32_t reg);
uint32_t counters_read(struct gpu *gpu, uint32_t reg);
void counters_written(struct gpu *gpu, uint32_t reg);
void counters_reconnect(struct gpu *gpu);
void counters_scramble(struct gpu *gpu);

/* commands.c */
void commands_decode_job(struct gpu *gpu, struct job *job);
bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr);

/* cost.c */
struct draw {
	uint64_t vertices;
	uint64_t primitives;
	bool indexed;
};

void cost_draw(struct gpu *gpu, struct job *job, const struct draw *draw);
void cost_packet(struct job *job, uint32_t nr_words);

#endif
