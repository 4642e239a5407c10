/* SPDX-License-Identifier: GPL-2.0 */
/* The frames of this process, which all its contexts share. */
#ifndef A4XX_PRELOAD_FRAMES_H
#define A4XX_PRELOAD_FRAMES_H

#include "preload/protocol.h"

/* The process has a context, so it may have frames. */
void frames__start(struct ring *ring);
/* Notes a draw, and returns its frame. */
u32 frames__draw(void);
void frames__end_by_swap(void);
void frames__end_by_finish(void);
/* Gives a frame to a job that has no marker. Call it for every job, in order. */
void frames__place(struct submit_message *submit);

#endif
