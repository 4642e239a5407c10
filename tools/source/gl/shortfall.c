// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "source/gl/library.h"
#include "source/gl/shortfall.h"
#include "util/message.h"

#define NO_FRAMES "no frames were seen, so there are only jobs: "

void shortfall__add_job(struct shortfall *shortfall, const struct submit_message *submit,
			bool has_counts)
{
	shortfall->nr_undecoded += !(submit->flags & SUBMIT_DECODED);
	shortfall->nr_spanning += !!(submit->flags & SUBMIT_SPANS_FRAMES);
	shortfall->nr_stages_only += !!(submit->flags & SUBMIT_STAGES_ONLY);
	shortfall->nr_too_big += !!(submit->flags & SUBMIT_TOO_BIG);
	shortfall->nr_without_memory += !!(submit->flags & SUBMIT_NO_MEMORY);
	shortfall->nr_without_counts += (submit->flags & SUBMIT_SAMPLED) && !has_counts;
}

static void explain_no_frames(const struct shortfall *shortfall)
{
	if (!shortfall->has_command) {
		pr_warn(NO_FRAMES "a library cannot be preloaded into a program that is running");
		pr_hint("Let a4xx-perf start it: put the command after --, and leave out -p.");
	} else if (!shortfall->has_library) {
		pr_warn(NO_FRAMES PRELOAD_LIBRARY " is missing");
		pr_hint(PRELOAD_LIBRARY_REMEDY);
	} else if (!shortfall->nr_loaded) {
		pr_warn(NO_FRAMES "the command did not load " PRELOAD_LIBRARY);
		pr_hint("A static or setuid program cannot, nor can one for another architecture.");
	} else if (!shortfall->has_context) {
		pr_warn(NO_FRAMES "no process with our library in it made an EGL context current");
		pr_hint("The program may use GLX, be static or setuid, or have lost LD_PRELOAD.");
	} else {
		pr_warn(NO_FRAMES "the program ended none while the GPU was counted");
		pr_hint("A frame ends with eglSwapBuffers(), or off-screen with glFinish().");
	}
}

static bool warn_of_jobs(u64 nr, const char *what)
{
	if (nr)
		pr_warn("%" PRIu64 " %s %s", nr, nr == 1 ? "job" : "jobs", what);
	return nr;
}

void shortfall__warn(const struct shortfall *shortfall)
{
	if (!shortfall->nr_frames)
		explain_no_frames(shortfall);
	if (shortfall->nr_without_ring)
		pr_warn("only %d GL processes can be followed at once: %" PRIu64
			" more gave no frames",
			NR_RINGS, shortfall->nr_without_ring);
	if (shortfall->nr_lost_messages)
		pr_warn("%" PRIu64 " frames or labels were lost, because they came too fast",
			shortfall->nr_lost_messages);

	warn_of_jobs(shortfall->nr_undecoded,
		     "could not be decoded, and ran unchanged, without target, region or draws");
	if (warn_of_jobs(shortfall->nr_spanning, "drew for several frames, and went to the last"))
		pr_hint("Swapping a pbuffer flushes nothing. Call glFlush() with each swap.");
	warn_of_jobs(shortfall->nr_stages_only,
		     "had too many draws and tiles to sample each draw, and gave only stages");
	warn_of_jobs(shortfall->nr_too_big, "had too many tiles to sample, and ran unchanged");
	if (shortfall->nr_stages_only || shortfall->nr_too_big)
		pr_hint("Draws x tiles x (events + 3) must stay under %u: count fewer events.",
			PM4_MAX_READS);
	warn_of_jobs(shortfall->nr_without_memory, "ran unchanged, for lack of memory for samples");
	warn_of_jobs(shortfall->nr_without_counts,
		     "gave no stages or draws: the program ended or stopped before it sent them");
}
