// SPDX-License-Identifier: GPL-2.0
/* An off-screen EGL surface, which needs neither a display nor a compositor. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "draw.h"

static struct {
	EGLDisplay display;
	EGLConfig config;
	EGLContext context;
	EGLSurface pbuffer;
	unsigned int width;
	unsigned int height;
} egl;

static int egl_error(const char *what)
{
	return draw_error("cannot %s (EGL error 0x%x)", what, eglGetError());
}

static int create_context(void)
{
	/* clang-format off */
	static const EGLint wanted[] = {
		EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
		EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT,
		EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
		EGL_DEPTH_SIZE, 16,
		EGL_NONE
	};
	/* clang-format on */
	static const EGLint version[] = { EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE };
	EGLint nr_configs;

	egl.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
	if (!egl.display || !eglInitialize(egl.display, NULL, NULL))
		return egl_error("start Mesa's surfaceless EGL platform");
	if (!eglChooseConfig(egl.display, wanted, &egl.config, 1, &nr_configs) || !nr_configs)
		return egl_error("find an RGBA8 pbuffer configuration with depth");

	egl.context = eglCreateContext(egl.display, egl.config, EGL_NO_CONTEXT, version);
	return egl.context ? 0 : egl_error("create a GLES2 context");
}

int surface__open(unsigned int width, unsigned int height)
{
	const EGLint size[] = { EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE };
	EGLSurface old = egl.pbuffer;

	if (!egl.context && create_context())
		return -1;
	if (width == egl.width && height == egl.height)
		return 0;

	egl.pbuffer = eglCreatePbufferSurface(egl.display, egl.config, size);
	if (!egl.pbuffer || !eglMakeCurrent(egl.display, egl.pbuffer, egl.pbuffer, egl.context))
		return egl_error("create a surface of that size");
	if (old)
		eglDestroySurface(egl.display, old);

	egl.width = width;
	egl.height = height;
	glViewport(0, 0, width, height);
	return 0;
}

int surface__save(const char *path)
{
	GLubyte(*pixels)[4] = calloc((size_t)egl.width * egl.height, sizeof(*pixels));
	FILE *file = pixels ? fopen(path, "w") : NULL;
	bool failed = !file;

	if (file) {
		glReadPixels(0, 0, egl.width, egl.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
		fprintf(file, "P6\n%u %u\n255\n", egl.width, egl.height);
		for (unsigned int y = egl.height; y--;)
			for (unsigned int x = 0; x < egl.width && !failed; x++)
				failed = fwrite(pixels[y * egl.width + x], 3, 1, file) != 1;
		failed |= fclose(file) != 0;
	}
	free(pixels);
	return failed ? draw_error("cannot write %s: %s", path, strerror(errno)) : 0;
}

void surface__close(void)
{
	if (!egl.display)
		return;
	eglMakeCurrent(egl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglTerminate(egl.display);
}
