/* SPDX-License-Identifier: GPL-2.0 */
/* What a packet or a register's value means for a job, to the decoder and the skimmer alike. */
#ifndef A4XX_PM4_MEANING_H
#define A4XX_PM4_MEANING_H

#include "pm4/format.h"
#include "pm4/marker.h"
#include "pm4/packet.h"

#define NR_MRTS 8
#define MRT_STRIDE 5
#define MRT_BUF_INFO(index) (RB_MRT0_BUF_INFO + MRT_STRIDE * (index))

enum meaning {
	MEANS_NOTHING,
	MEANS_CALL,
	MEANS_DRAW,
	MEANS_DISPATCH,
	MEANS_MARKER,
	MEANS_NEW_TILE,
	MEANS_DEPTH_SETUP,
	MEANS_FILLER,
	MEANS_UNKNOWN,
};

static inline enum meaning command_meaning(const u32 *words, u32 nr_words, u32 opcode)
{
	/* What a command may mean. Its operands have the last word. */
	static const u8 meanings[256] = {
		[CP_INDIRECT_BUFFER_PFE] = MEANS_CALL,
		[CP_INDIRECT_BUFFER_PFD] = MEANS_CALL,
		[CP_DRAW_INDX] = MEANS_DRAW,
		[CP_DRAW_INDX_OFFSET] = MEANS_DRAW,
		[CP_DRAW_INDIRECT] = MEANS_DRAW,
		[CP_DRAW_INDX_INDIRECT] = MEANS_DRAW,
		[CP_EXEC_CS] = MEANS_DISPATCH,
		[CP_EXEC_CS_INDIRECT] = MEANS_DISPATCH,
		[CP_NOP] = MEANS_MARKER,
		[CP_SET_BIN] = MEANS_NEW_TILE,
		/* What these skip cannot be known, and must not be cut apart. */
		[CP_COND_EXEC] = MEANS_UNKNOWN,
		[CP_COND_REG_EXEC] = MEANS_UNKNOWN,
		[CP_COND_INDIRECT_BUFFER_PFE] = MEANS_UNKNOWN,
		[CP_COND_INDIRECT_BUFFER_PFD] = MEANS_UNKNOWN,
	};
	enum meaning meaning = meanings[opcode];

	if (meaning == MEANS_NOTHING)
		return meaning;
	if (meaning == MEANS_CALL && nr_words != 3)
		return MEANS_UNKNOWN;
	if (meaning == MEANS_MARKER && words[1] != MARKER_MAGIC)
		return MEANS_NOTHING;
	if (opcode != CP_DRAW_INDX && opcode != CP_DRAW_INDX_OFFSET)
		return meaning;
	if (nr_words < 4)
		return MEANS_UNKNOWN;
	/* An occlusion query draws nothing, and only outside the binning pass. */
	return words[3] ? MEANS_DRAW : MEANS_NOTHING;
}

/* @place is where a register was last written, or NULL. It is uncached, so it is read late. */
static inline u32 written_value(const u32 *place)
{
	return place ? *place : 0;
}

/* A load sets these registers for its own use, so they count only when the draws begin. */
static inline struct pm4_target written_target(const u32 *dimension, const u32 *depth_info,
					       const u32 *const *mrts)
{
	u32 size = written_value(dimension), color = 0;

	for (size_t i = 0; i < NR_MRTS && !(color & 0x3f); i++)
		color = written_value(mrts[i]);

	return (struct pm4_target){
		.width = size & 0x3fff,
		.height = (size >> 16) & 0x3fff,
		.color_format = color & 0x3f,
		.depth_format = written_value(depth_info) & 3,
		.srgb = (color >> 13) & 1,
	};
}

#endif
