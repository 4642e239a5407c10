// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>

#include "pm4/decoder.h"
#include "pm4/marker.h"

#define NR_MRTS 8
#define MRT_STRIDE 5
#define RENDER_MODE_RESOLVE 2
/* A shader's length counts groups of 16 instructions, of two words each. */
#define SHADER_LENGTH_WORDS 32

struct decoder {
	struct pm4_job *job;
	struct pm4_memory *memory;
	u32 nr_marked; /* draws */
	u32 nr_staged; /* steps */
	bool has_target;

	/* Registers, whose values last from one buffer to the next */
	u32 dimension;
	u32 mrt_info[NR_MRTS];
	u32 depth_info;
	bool binning;
	bool resolving;
	struct pm4_range vertex, fragment, compute;
};

/* Mesa's buffers are uncached, so a value is read only if it is wanted. */
static void write_register(struct decoder *decoder, u32 reg, const u32 *value)
{
	u32 mrt = reg - RB_MRT0_BUF_INFO;

	if (mrt < NR_MRTS * MRT_STRIDE && mrt % MRT_STRIDE == 0)
		decoder->mrt_info[mrt / MRT_STRIDE] = *value;

	switch (reg) {
	case RB_FRAME_BUFFER_DIMENSION:
		decoder->dimension = *value;
		break;
	case RB_DEPTH_INFO:
		decoder->depth_info = *value;
		break;
	case PC_BINNING_COMMAND:
		decoder->binning = *value & 1;
		break;
	case GRAS_SC_CONTROL:
		decoder->resolving = ((*value >> 2) & 3) == RENDER_MODE_RESOLVE;
		break;
	case SP_VS_OBJ_START:
		decoder->vertex.address = *value;
		break;
	case SP_VS_LENGTH_REG:
		decoder->vertex.nr_words = *value * SHADER_LENGTH_WORDS;
		break;
	case SP_FS_OBJ_START:
		decoder->fragment.address = *value;
		break;
	case SP_FS_LENGTH_REG:
		decoder->fragment.nr_words = *value * SHADER_LENGTH_WORDS;
		break;
	case SP_CS_OBJ_START:
		decoder->compute.address = *value;
		break;
	case SP_CS_LENGTH_REG:
		decoder->compute.nr_words = *value * SHADER_LENGTH_WORDS;
		break;
	default:
		break;
	}
}

enum meaning {
	MEANS_NOTHING,
	MEANS_CALL,
	MEANS_DRAW,
	MEANS_DISPATCH,
	MEANS_MARKER,
	MEANS_NEW_TILE,
	MEANS_DEPTH_SETUP,
};

struct packet {
	const u32 *words;
	u32 nr_words;
	enum meaning meaning;
};

static int read_command(struct packet *packet, u32 opcode)
{
	switch (opcode) {
	case CP_INDIRECT_BUFFER_PFE:
	case CP_INDIRECT_BUFFER_PFD:
		packet->meaning = MEANS_CALL;
		return packet->nr_words == 3 ? 0 : -EPROTO;
	case CP_DRAW_INDX:
	case CP_DRAW_INDX_OFFSET:
		if (packet->nr_words < 4)
			return -EPROTO;
		/* An occlusion query draws nothing, and only outside the binning pass. */
		packet->meaning = packet->words[3] ? MEANS_DRAW : MEANS_NOTHING;
		return 0;
	case CP_DRAW_INDIRECT:
	case CP_DRAW_INDX_INDIRECT:
		packet->meaning = MEANS_DRAW;
		return 0;
	case CP_EXEC_CS:
	case CP_EXEC_CS_INDIRECT:
		packet->meaning = MEANS_DISPATCH;
		return 0;
	case CP_NOP:
		if (packet->words[1] == MARKER_MAGIC)
			packet->meaning = MEANS_MARKER;
		return 0;
	case CP_SET_BIN:
		packet->meaning = MEANS_NEW_TILE;
		return 0;
	/* What these skip cannot be known, and must not be cut apart. */
	case CP_COND_EXEC:
	case CP_COND_REG_EXEC:
	case CP_COND_INDIRECT_BUFFER_PFE:
	case CP_COND_INDIRECT_BUFFER_PFD:
		return -EPROTO;
	default:
		return 0;
	}
}

static int read_packet(struct decoder *decoder, struct packet *packet, const u32 *words, u32 left)
{
	u32 header = words[0], reg = header & 0x7fff;

	*packet = (struct packet){ .words = words, .nr_words = pm4_packet_words(header) };
	if (packet->nr_words > left)
		return -EPROTO;

	switch (pm4_type(header)) {
	case PM4_WRITE_REGISTERS:
		for (u32 i = 1; i < packet->nr_words; i++)
			write_register(decoder, reg + i - 1, &words[i]);
		if (reg == RB_DEPTH_INFO)
			packet->meaning = MEANS_DEPTH_SETUP;
		return 0;
	case PM4_FILLER:
		return 0;
	case PM4_COMMAND:
		return read_command(packet, pm4_opcode(header));
	default:
		return -EPROTO;
	}
}

/* Returns the array with room for one more, or NULL. */
static void *grow(void *items, u32 nr, u32 *capacity, size_t size)
{
	if (nr < *capacity)
		return items;

	items = reallocarray(items, 2 * nr + 16, size);
	if (items)
		*capacity = 2 * nr + 16;
	return items;
}

static int add_draw(struct decoder *decoder, struct pm4_draws *draws, const struct packet *packet,
		    u32 end)
{
	struct pm4_draw draw = { end, { decoder->compute } }, *items;

	if (draws->nr == PM4_MAX_DRAWS)
		return -E2BIG;
	items = grow(draws->items, draws->nr, &draws->capacity, sizeof(*items));
	if (!items)
		return -ENOMEM;

	if (packet->meaning == MEANS_DRAW) {
		draw.shaders[0] = decoder->vertex;
		draw.shaders[1] = decoder->fragment;
	}
	draws->items = items;
	items[draws->nr++] = draw;
	return 0;
}

static int map_buffer(struct decoder *decoder, struct pm4_range range, const u32 **words)
{
	if (!range.nr_words || range.nr_words > PM4_MAX_BUFFER_WORDS || range.address % 4)
		return -EPROTO;
	*words = decoder->memory->map(decoder->memory, range);
	return *words ? 0 : -EFAULT;
}

static int read_ib2(struct decoder *decoder, struct pm4_ib2 *ib2)
{
	struct pm4_draws *draws = ib2->binning ? &decoder->job->binning_draws :
						 &decoder->job->draws;
	struct packet packet;
	const u32 *words;
	int err = map_buffer(decoder, ib2->range, &words);

	ib2->first_draw = draws->nr;
	for (u32 at = 0; !err && at < ib2->range.nr_words; at += packet.nr_words) {
		err = read_packet(decoder, &packet, words + at, ib2->range.nr_words - at);
		if (err)
			break;

		if (packet.meaning == MEANS_CALL)
			err = -EPROTO;
		else if (packet.meaning == MEANS_DRAW || packet.meaning == MEANS_DISPATCH)
			err = add_draw(decoder, draws, &packet, at + packet.nr_words);
		else if (packet.meaning == MEANS_MARKER && !ib2->binning)
			while (decoder->nr_marked < draws->nr)
				draws->items[decoder->nr_marked++].marker = packet.words;
	}
	ib2->nr_draws = draws->nr - ib2->first_draw;
	return err;
}

/* A load sets these registers for its own use, so they count only when the draws begin. */
static void note_target(struct decoder *decoder)
{
	u32 color = 0;

	for (size_t i = 0; i < NR_MRTS && !(color & 0x3f); i++)
		color = decoder->mrt_info[i];

	decoder->has_target = true;
	decoder->job->target = (struct pm4_target){
		.width = decoder->dimension & 0x3fff,
		.height = (decoder->dimension >> 16) & 0x3fff,
		.color_format = color & 0x3f,
		.depth_format = decoder->depth_info & 3,
		.srgb = (color >> 13) & 1,
	};
}

static int find_ib2(struct decoder *decoder, struct pm4_range range, const struct pm4_ib2 **found)
{
	struct pm4_job *job = decoder->job;
	struct pm4_ib2 *ib2;

	for (ib2 = job->ib2s; ib2 < job->ib2s + job->nr_ib2s; ib2++) {
		*found = ib2;
		if (ib2->range.address == range.address && ib2->range.nr_words == range.nr_words &&
		    ib2->binning == decoder->binning)
			return 0;
	}
	if (job->nr_ib2s == PM4_MAX_IB2S)
		return -E2BIG;

	job->nr_ib2s++;
	*found = ib2;
	*ib2 = (struct pm4_ib2){ .range = range, .binning = decoder->binning };
	if (!ib2->binning && !decoder->has_target)
		note_target(decoder);
	return read_ib2(decoder, ib2);
}

/* Setting up comes first, so the stage of a step is known only from what follows it. */
static void end_stage(struct decoder *decoder, enum pm4_stage stage)
{
	while (decoder->nr_staged < decoder->job->nr_steps)
		decoder->job->steps[decoder->nr_staged++].stage = stage;
}

static int add_step(struct pm4_job *job, const struct packet *packet, const struct pm4_ib2 *ib2)
{
	struct pm4_step *steps = grow(job->steps, job->nr_steps, &job->steps_capacity,
				      sizeof(*steps));

	if (!steps)
		return -ENOMEM;
	job->steps = steps;
	steps[job->nr_steps++] = (struct pm4_step){ packet->words, packet->nr_words, .ib2 = ib2 };
	return 0;
}

static int add_call(struct decoder *decoder, const struct packet *packet)
{
	struct pm4_range range = { packet->words[1], packet->words[2] };
	const struct pm4_ib2 *ib2;
	int err = find_ib2(decoder, range, &ib2);

	if (err)
		return err;
	end_stage(decoder, PM4_OTHER);
	err = add_step(decoder->job, packet, ib2);
	end_stage(decoder, ib2->binning ? PM4_BINNING : PM4_DRAW);
	return err;
}

static int extend_step(struct decoder *decoder, const struct packet *packet, bool starts_cmd)
{
	struct pm4_job *job = decoder->job;
	struct pm4_step *last = starts_cmd ? NULL : &job->steps[job->nr_steps - 1];

	/* The filler after a call stays with it. */
	if (last && (decoder->nr_staged < job->nr_steps ||
		     (last->ib2 && last->nr_words == 3 && packet->nr_words == 1))) {
		last->nr_words += packet->nr_words;
		return 0;
	}
	return add_step(job, packet, NULL);
}

static int add_ib1_packet(struct decoder *decoder, const struct packet *packet, bool starts_cmd)
{
	struct pm4_job *job = decoder->job;
	int err;

	if (packet->meaning == MEANS_CALL)
		return add_call(decoder, packet);

	/* Each tile starts with this, so what came before the first is no part of its load. */
	if (packet->meaning == MEANS_DEPTH_SETUP && !job->nr_tiles)
		end_stage(decoder, PM4_OTHER);

	err = extend_step(decoder, packet, starts_cmd);
	job->nr_tiles += packet->meaning == MEANS_NEW_TILE;
	if (packet->meaning == MEANS_DRAW)
		end_stage(decoder, decoder->resolving ? PM4_STORE : PM4_LOAD);
	return err;
}

static int read_cmd(struct decoder *decoder, struct pm4_range cmd)
{
	struct packet packet;
	const u32 *words;
	int err = map_buffer(decoder, cmd, &words);

	for (u32 at = 0; !err && at < cmd.nr_words; at += packet.nr_words) {
		err = read_packet(decoder, &packet, words + at, cmd.nr_words - at);
		if (!err)
			err = add_ib1_packet(decoder, &packet, !at);
	}
	return err;
}

int pm4_job__decode(struct pm4_job *job, struct pm4_memory *memory, const struct pm4_range *cmds,
		    u32 nr_cmds)
{
	struct decoder decoder = { .job = job, .memory = memory };
	int err = 0;

	job->target = (struct pm4_target){};
	job->nr_tiles = 0;
	job->draws.nr = 0;
	job->binning_draws.nr = 0;
	job->nr_ib2s = 0;
	job->nr_steps = 0;

	for (u32 i = 0; i < nr_cmds && !err; i++)
		err = read_cmd(&decoder, cmds[i]);
	end_stage(&decoder, PM4_OTHER);
	return err;
}

void pm4_job__exit(struct pm4_job *job)
{
	free(job->draws.items);
	free(job->binning_draws.items);
	free(job->steps);
}
