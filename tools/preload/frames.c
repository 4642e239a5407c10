// SPDX-License-Identifier: GPL-2.0
#include <pthread.h>

#include "preload/channel.h"
#include "preload/frames.h"

static struct {
	int pid;
	pthread_mutex_t lock;
	bool started;
	u32 frame;
	u64 start_ns; /* the first frame starts with its first draw, not with loading */
	bool has_draws;
	bool follows_finish;
	u32 last_submitted;
} frames;

static void forget_parent(void)
{
	if (has_forked(&frames.pid))
		frames = (typeof(frames)){ .pid = frames.pid };
}

void frames__start(struct ring *ring)
{
	forget_parent();
	if (__atomic_load_n(&frames.started, __ATOMIC_ACQUIRE))
		return;

	pthread_mutex_lock(&frames.lock);
	if (!frames.started) {
		frames.frame = ring->frame;
		frames.last_submitted = ring->frame;
	}
	__atomic_store_n(&frames.started, true, __ATOMIC_RELEASE);
	pthread_mutex_unlock(&frames.lock);
}

u32 frames__draw(void)
{
	u32 frame;

	pthread_mutex_lock(&frames.lock);
	if (!frames.start_ns)
		frames.start_ns = monotonic_ns();
	frames.has_draws = true;
	frame = frames.frame;
	pthread_mutex_unlock(&frames.lock);
	return frame;
}

static void send_frame(struct ring *ring)
{
	u64 now = monotonic_ns();
	struct frame_message message = {
		.header = { FRAME_MESSAGE, sizeof(message) },
		.start_ns = frames.start_ns ?: now,
		.end_ns = now,
		.frame = frames.frame,
	};

	channel__send(ring, &message.header);
	ring->frame = ++frames.frame;
	frames.start_ns = now;
	frames.has_draws = false;
}

static void end_frame(bool by_finish)
{
	struct ring *ring = channel__ring();

	if (!ring)
		return;
	frames__start(ring);
	pthread_mutex_lock(&frames.lock);
	/* A swap straight after the glFinish() that ended a frame is the same ending. */
	if (frames.has_draws || (!by_finish && !frames.follows_finish)) {
		send_frame(ring);
		frames.follows_finish = by_finish;
	}
	frames.follows_finish &= by_finish;
	pthread_mutex_unlock(&frames.lock);
}

void frames__end_by_swap(void)
{
	end_frame(false);
}

void frames__end_by_finish(void)
{
	end_frame(true);
}

/*
 * A job with draws but no marker is Mesa's own, such as making mipmaps. One without
 * draws only carries the fence of a swap. Either may be submitted after that swap.
 */
void frames__place(struct submit_message *submit)
{
	forget_parent();
	pthread_mutex_lock(&frames.lock);
	if (submit->flags & SUBMIT_MARKED)
		frames.last_submitted = submit->frame;
	else if (frames.has_draws && (submit->nr_draws || !(submit->flags & SUBMIT_DECODED)))
		submit->frame = frames.frame;
	else if (frames.last_submitted + 1 < frames.frame)
		submit->frame = frames.frame - 1;
	else
		submit->frame = frames.last_submitted;
	if (frames.started)
		submit->flags |= SUBMIT_HAS_FRAME;
	pthread_mutex_unlock(&frames.lock);
}
