// SPDX-License-Identifier: GPL-2.0
/*
 * Jobs in virtual time, and the totals of every event. Nothing ticks: each
 * access first brings the model up to the present.
 */
#include "gpu.h"

#include "qemu/host-utils.h"
#include "sysemu/dma.h"

static const enum model_event clock_events[] = {
	EV_CP_ALWAYS_COUNT,    EV_RBBM_ALWAYS_ON,	EV_PWR_CORE_CLOCK_CYCLES,
	EV_ELAPSED_CYCLES_DDR, EV_ELAPSED_CYCLES_OCMEM,
};

static const enum model_event busy_events[] = {
	EV_CP_BUSY,
	EV_RBBM_STATUS_MASKED,
	EV_PWR_BUSY_CLOCK_CYCLES,
};

uint64_t timeline_total(const struct gpu *gpu, enum model_event event)
{
	const struct job *job = &gpu->job;
	uint64_t low, high;

	if (!gpu->busy)
		return gpu->totals[event];
	if (gpu->now >= job->start + job->cycles)
		return gpu->totals[event] + job->amounts[event];

	mulu64(&low, &high, job->amounts[event], gpu->now - job->start);
	divu128(&low, &high, job->cycles);
	return gpu->totals[event] + low;
}

static void add_cycles(uint64_t *amounts, const bool *except, uint64_t cycles, bool busy)
{
	for (size_t i = 0; i < ARRAY_SIZE(clock_events); i++)
		if (!except || !except[clock_events[i]])
			amounts[clock_events[i]] += cycles;
	for (size_t i = 0; busy && i < ARRAY_SIZE(busy_events); i++)
		if (!except || !except[busy_events[i]])
			amounts[busy_events[i]] += cycles;
}

/* Keeps what the job has counted so far, and forgets it. */
void timeline_abort(struct gpu *gpu)
{
	for (int event = 0; event < NR_EVENTS; event++)
		gpu->totals[event] = timeline_total(gpu, event);
	gpu->busy = false;
	timer_del(gpu->job_timer);
}

static void finish_job(struct gpu *gpu)
{
	struct job *job = &gpu->job;

	timeline_abort(gpu);
	gpu->regs[REG_A4XX_CP_RB_RPTR] = job->end_rptr;
	if (!job->interrupts)
		return;

	gpu->control[CONTROL_JOBS]++;
	gpu->regs[REG_AXXX_CP_SCRATCH_REG2] = job->seqno;
	stl_le_dma(gpu->dma, job->fence_address, job->fence, MEMTXATTRS_UNSPECIFIED);
	gpu->regs[REG_A4XX_RBBM_INT_0_STATUS] |= A4XX_INT0_CACHE_FLUSH_TS;
	gpu_update_irq(gpu);
}

/* Starts the next job in the ring, if the GPU is free. */
void timeline_kick(struct gpu *gpu)
{
	struct job *job = &gpu->job;

	if (gpu->busy || gpu->regs[REG_A4XX_CP_RB_RPTR] == gpu->regs[REG_A4XX_CP_RB_WPTR])
		return;

	*job = (struct job){ .start = gpu->now };
	commands_decode_job(gpu, job);
	add_cycles(job->amounts, job->injected, job->cycles, true);
	gpu->busy = true;
	timer_mod(gpu->job_timer, DIV_ROUND_UP((job->start + job->cycles) * 1000, MODEL_CLOCK_MHZ));
}

void timeline_advance(struct gpu *gpu)
{
	uint64_t present = muldiv64(qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL), MODEL_CLOCK_MHZ, 1000);

	while (gpu->busy) {
		uint64_t end = gpu->job.start + gpu->job.cycles;

		gpu->now = MAX(gpu->now, MIN(end, present));
		if (gpu->now < end || gpu->job.hangs)
			break;
		finish_job(gpu);
		timeline_kick(gpu);
	}

	/* What is left is time without a job, or with a hung one. */
	if (gpu_clocked(gpu) && !gpu->control[CONTROL_MUTE_IDLE])
		add_cycles(gpu->totals, NULL, present - gpu->now, gpu->busy);
	gpu->now = present;
}
