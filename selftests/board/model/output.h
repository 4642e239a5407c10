/* SPDX-License-Identifier: GPL-2.0 */
/* The ports of the output device: the first for stdout, the second for stderr. */
#ifndef A4XX_MODEL_OUTPUT_H
#define A4XX_MODEL_OUTPUT_H

#define OUTPUT_BASE 0x0b040000
#define OUTPUT_CHUNK 4096
#define NR_OUTPUTS 2

struct output_port {
	uint32_t data; /* four more bytes of a chunk */
	uint32_t send; /* the chunk's length */
};

#endif
