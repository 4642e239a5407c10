/* SPDX-License-Identifier: GPL-2.0 */
/* a4xx-draw: GLES2 scenes whose work is known. It shares no code with a4xx-perf. */
#ifndef A4XX_DRAW_DRAW_H
#define A4XX_DRAW_DRAW_H

#include <stdbool.h>
#include <stdio.h>

#include <GLES2/gl2.h>

/* GLES2 has 16-bit indices, and this many vertices share fewer than 65536 corners. */
#define MAX_VERTICES 180000
/* A 16-bit depth buffer still tells this many layers apart. */
#define MAX_DRAWS 10000

enum depth_order {
	DEPTH_OFF,
	BACK_TO_FRONT,
	FRONT_TO_BACK,
};

struct scene {
	const char *name;
	const char *summary;
	const char *fragment_shader;
	enum depth_order depth;
	bool indexed;
	bool textured;
	bool blended;
};

struct work {
	const struct scene *scene;
	unsigned int frames; /* 0: until a signal */
	unsigned int draws; /* in a frame */
	unsigned int vertices; /* in a draw */
	unsigned int width;
	unsigned int height;
	unsigned int fps; /* 0: unpaced */
	const char *image;
};

/* Prints one line on stderr, and yields -1. */
#define draw_error(fmt, ...) (fprintf(stderr, "a4xx-draw: " fmt "\n", ##__VA_ARGS__), -1)

/* Makes a context current on a pbuffer of this size. Later calls keep the context. */
int surface__open(unsigned int width, unsigned int height);
/* Writes the last frame as a binary PPM file. */
int surface__save(const char *path);
void surface__close(void);

/* Binds buffers whose triangles cover the surface exactly once, to attribute 0. */
int mesh__bind(unsigned int vertices, bool indexed);

/* Every scene, in order, and then NULL. */
const struct scene *scene__at(size_t index);
/* Sets the GL state for @work, without giving the GPU anything to do. */
int scene__prepare(const struct work *work);
/* Draws one frame, and waits for it. */
int scene__draw_frame(const struct work *work);

#endif
