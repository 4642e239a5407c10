// SPDX-License-Identifier: GPL-2.0
/* The command processor: walks PM4 packets in the ring and its indirect buffers. */
#include "gpu.h"

#include "sysemu/dma.h"

#define MAX_DEPTH 2
#define MAX_BUFFER_WORDS BIT(24)
#define MAX_PACKET_WORDS BIT(14)
/* Registers from here on hold drawing state, which is all that packets may change. */
#define FIRST_STATE_REGISTER 0x2000
#define LAST_STATE_REGISTER 0x27ff

static void run_buffer(struct gpu *gpu, struct job *job, uint32_t address, uint32_t nr, int depth);

bool gpu_fetch(struct gpu *gpu, uint32_t address, uint32_t *words, size_t nr)
{
	if (dma_memory_read(gpu->dma, address, words, 4 * nr, MEMTXATTRS_UNSPECIFIED)) {
		report_violation(gpu, VIOLATION_BAD_STREAM, "no memory at %#x", address);
		return false;
	}
	while (nr--)
		le32_to_cpus(&words[nr]);
	return true;
}

static uint64_t primitives_of(enum pc_di_primtype type, uint64_t vertices)
{
	switch (type) {
	case DI_PT_LINELIST:
	case DI_PT_RECTLIST:
		return vertices / 2;
	case DI_PT_LINESTRIP:
		return MAX(vertices, 1) - 1;
	case DI_PT_TRILIST:
		return vertices / 3;
	case DI_PT_TRIFAN:
	case DI_PT_TRISTRIP:
		return MAX(vertices, 2) - 2;
	default:
		return vertices;
	}
}

static void run_draw(struct gpu *gpu, struct job *job, const uint32_t *payload)
{
	uint32_t type = XML_FIELD(payload[0], CP_DRAW_INDX_OFFSET_0_PRIM_TYPE);
	uint32_t source = XML_FIELD(payload[0], CP_DRAW_INDX_OFFSET_0_SOURCE_SELECT);
	uint64_t instances = payload[1], vertices = payload[2];
	struct draw draw = {
		.vertices = instances * vertices,
		.primitives = instances * primitives_of(type, vertices),
		.indexed = source == DI_SRC_SEL_DMA,
	};

	cost_draw(gpu, job, &draw);
}

/* The injection replaces all that the job has cost so far. */
static void run_injection(struct job *job, const uint32_t *payload, uint32_t nr)
{
	const struct injection *injection = (const void *)payload;
	const struct injected_amount *amount = (const void *)(injection + 1);

	memset(job->amounts, 0, sizeof(job->amounts));
	job->cycles = (uint64_t)injection->microseconds * MODEL_CLOCK_MHZ;
	job->hangs = injection->hang;
	for (; (const uint32_t *)(amount + 1) <= payload + nr; amount++) {
		if (amount->event >= NR_EVENTS)
			continue;
		job->amounts[amount->event] += deposit64(amount->low, 32, 32, amount->high);
		job->injected[amount->event] = true;
	}
}

static void run_type3(struct gpu *gpu, struct job *job, uint32_t opcode, const uint32_t *payload,
		      uint32_t nr, int depth)
{
	switch (opcode) {
	case CP_INDIRECT_BUFFER:
	case CP_INDIRECT_BUFFER_PFD:
		if (nr >= 2)
			run_buffer(gpu, job, payload[0], payload[1], depth + 1);
		break;
	case CP_DRAW_INDX_OFFSET:
		if (nr >= 3)
			run_draw(gpu, job, payload);
		break;
	case CP_EVENT_WRITE:
		if (depth || nr < 3 || !(payload[0] & CP_EVENT_WRITE_0_IRQ))
			break;
		job->interrupts = true;
		job->fence_address = payload[1];
		job->fence = payload[2];
		break;
	case CP_NOP:
		if (4 * nr >= sizeof(struct injection) && payload[0] == INJECTION_MAGIC)
			run_injection(job, payload, nr);
		break;
	default:
		/* The rest change nothing that is modelled. */
		break;
	}
}

static void run_type0(struct gpu *gpu, struct job *job, uint32_t reg, const uint32_t *values,
		      uint32_t nr, int depth)
{
	for (uint32_t i = 0; i < nr; i++, reg++) {
		if (reg >= FIRST_STATE_REGISTER && reg <= LAST_STATE_REGISTER)
			gpu->regs[reg] = values[i];
		if (reg == REG_AXXX_CP_SCRATCH_REG2 && !depth)
			job->seqno = values[i];
	}
}

static uint32_t payload_words(uint32_t header)
{
	return header >> 30 == 2 ? 0 : extract32(header, 16, 14) + 1;
}

static void run_packet(struct gpu *gpu, struct job *job, const uint32_t *packet, int depth)
{
	uint32_t header = packet[0], nr = payload_words(header);

	/* drm/msm's own packets are free, so that an injected job costs what it says. */
	if (depth)
		cost_packet(job, 1 + nr);

	switch (header >> 30) {
	case 0:
		run_type0(gpu, job, extract32(header, 0, 15), packet + 1, nr, depth);
		break;
	case 2:
		break;
	case 3:
		run_type3(gpu, job, extract32(header, 8, 8), packet + 1, nr, depth);
		break;
	default:
		report_violation(gpu, VIOLATION_BAD_STREAM, "packet %#x is of no known type",
				 header);
	}
}

static void run_buffer(struct gpu *gpu, struct job *job, uint32_t address, uint32_t nr, int depth)
{
	g_autofree uint32_t *words = NULL;

	if (depth > MAX_DEPTH || nr > MAX_BUFFER_WORDS) {
		report_violation(gpu, VIOLATION_BAD_STREAM, "buffer %#x is too deep or too long",
				 address);
		return;
	}

	words = g_new(uint32_t, nr);
	if (!gpu_fetch(gpu, address, words, nr))
		return;

	for (uint32_t at = 0; at < nr; at += 1 + payload_words(words[at])) {
		if (payload_words(words[at]) >= nr - at) {
			report_violation(gpu, VIOLATION_BAD_STREAM, "a packet overruns buffer %#x",
					 address);
			return;
		}
		run_packet(gpu, job, words + at, depth);
	}
}

void commands_decode_job(struct gpu *gpu, struct job *job)
{
	static uint32_t packet[1 + MAX_PACKET_WORDS];
	uint32_t size = 2 << XML_FIELD(gpu->regs[REG_A4XX_CP_RB_CNTL], AXXX_CP_RB_CNTL_BUFSZ);
	uint32_t base = gpu->regs[REG_A4XX_CP_RB_BASE];
	uint32_t end = gpu->regs[REG_A4XX_CP_RB_WPTR];
	uint32_t at = gpu->regs[REG_A4XX_CP_RB_RPTR];

	while (at != end && !job->interrupts) {
		uint32_t nr = 0;

		do {
			if (at == end || end >= size ||
			    !gpu_fetch(gpu, base + 4 * at, &packet[nr], 1)) {
				report_violation(gpu, VIOLATION_BAD_STREAM,
						 "the ring ends inside a packet");
				job->hangs = true;
				return;
			}
			at = (at + 1) % size;
		} while (nr++ < payload_words(packet[0]));
		run_packet(gpu, job, packet, 0);
	}
	job->end_rptr = at;
}
