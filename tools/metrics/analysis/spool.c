// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "metrics/analysis/spool.h"
#include "util/file.h"
#include "util/message.h"

#define MEMORY_LIMIT (2U << 20)

void spool__init(struct spool *spool, const struct plan *plan)
{
	*spool = (struct spool){};
	out__init(&spool->out, OUT_MEMORY);
	tally__init(&spool->scratch, plan);
}

void spool__exit(struct spool *spool)
{
	out__finish(&spool->out);
	if (spool->out.fd != OUT_MEMORY)
		close(spool->out.fd);
	tally__exit(&spool->scratch);
	free(spool->reels);
}

void spool__begin(struct spool *spool, unsigned int repeat, struct span span)
{
	*array_push(spool->reels, spool->nr_reels) =
		(struct reel){ repeat, span, .offset = spool->size, .end = spool->size };
}

static size_t counts_size(const struct reel *reel)
{
	return (reel->span.end - reel->span.first) * sizeof(struct count);
}

static int report(int err)
{
	return err ? failure("cannot keep the samples of a pass in %s: %s", file__temporary_dir(),
			     strerror(-err)) :
		     0;
}

int spool__put(struct spool *spool, const struct sample *sample)
{
	struct reel *reel = &spool->reels[spool->nr_reels - 1];

	if (spool->out.fd == OUT_MEMORY && spool->size > MEMORY_LIMIT) {
		int fd = file__temporary();

		if (fd < 0)
			return report(fd);
		spool->out.fd = fd;
	}

	out__bytes(&spool->out, sample, sizeof(*sample));
	out__bytes(&spool->out, sample->counts + reel->span.first, counts_size(reel));
	spool->size += sizeof(*sample) + counts_size(reel);
	reel->end = spool->size;
	return report(spool->out.err);
}

void spool__drop(struct spool *spool)
{
	spool->nr_reels--;
}

static int read_at(struct spool *spool, u64 offset, void *to, size_t size)
{
	if (spool->out.fd == OUT_MEMORY)
		memcpy(to, spool->out.data + offset, size);
	else if (pread(spool->out.fd, to, size, offset) != (ssize_t)size)
		return report(-EIO);
	return 0;
}

static int peek(struct spool *spool, struct reel *reel)
{
	if (reel->offset == reel->end)
		return 0;
	return read_at(spool, reel->offset, &reel->next, sizeof(reel->next));
}

int spool__rewind(struct spool *spool)
{
	/* spool__put() has reported an earlier error. */
	int err = spool->out.err ? -EIO : report(out__flush(&spool->out));

	for (size_t i = 0; i < spool->nr_reels && !err; i++)
		err = peek(spool, &spool->reels[i]);
	return err;
}

static int take_from(struct spool *spool, struct reel *reel, struct tally *tally)
{
	int err = read_at(spool, reel->offset + sizeof(reel->next),
			  spool->scratch.counts + reel->span.first, counts_size(reel));

	if (err)
		return err;

	reel->next.counts = spool->scratch.counts;
	tally__join(tally, &reel->next, reel->span);
	reel->offset += sizeof(reel->next) + counts_size(reel);
	return peek(spool, reel);
}

int spool__take(struct spool *spool, struct tally *repeats)
{
	u64 lowest = UINT64_MAX;
	int found = 0;

	for (size_t i = 0; i < spool->nr_reels; i++) {
		const struct reel *reel = &spool->reels[i];

		if (reel->offset < reel->end && reel->next.job < lowest)
			lowest = reel->next.job;
	}

	for (size_t i = 0; i < spool->nr_reels; i++) {
		struct reel *reel = &spool->reels[i];
		int err;

		if (reel->offset == reel->end || reel->next.job != lowest)
			continue;
		err = take_from(spool, reel, &repeats[reel->repeat]);
		if (err)
			return err;
		found = 1;
	}
	return found;
}
