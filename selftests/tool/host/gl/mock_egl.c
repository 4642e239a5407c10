// SPDX-License-Identifier: GPL-2.0
/*
 * A libEGL with GL in it, as Mesa's is without GLVND. It prints each marker, and what
 * the program's debug callback would see. Surface 1 is a window, and 2 a pbuffer.
 */
#include <stdio.h>
#include <string.h>

#include "mock_egl.h"

#define GL_DEBUG_OUTPUT 0x92e0

static __thread int debug_output, framebuffer, in_begin_or_list;

unsigned int eglMakeCurrent(void *display, void *draw, void *read, void *context)
{
	return 1;
}

unsigned int eglDestroyContext(void *display, void *context)
{
	return 1;
}

/* Mesa's flushes through the public name too. */
unsigned int eglSwapBuffers(void *display, void *surface)
{
	glFinish();
	return !!surface;
}

static unsigned int swap_with_damage(void *display, void *surface, const int *rectangles, int nr)
{
	return eglSwapBuffers(display, surface);
}

static unsigned int query_surface(void *display, void *surface, int name, int *value)
{
	if (surface == PBUFFER)
		*value = 0;
	return 1;
}

static void check_allowed(void)
{
	if (in_begin_or_list)
		puts("GL error");
}

static const char *get_string(unsigned int name)
{
	return name == 0x1f01 ? "FD405" : "OpenGL ES 3.0 Mesa mock";
}

static void get_integer(unsigned int name, int *value)
{
	check_allowed();
	*value = name == 0x8ca6 ? framebuffer : 3;
}

static unsigned char is_enabled(unsigned int name)
{
	check_allowed();
	return name == GL_DEBUG_OUTPUT && debug_output;
}

void glEnable(unsigned int name)
{
	debug_output |= name == GL_DEBUG_OUTPUT;
}

static void disable(unsigned int name)
{
	debug_output &= name != GL_DEBUG_OUTPUT;
}

static void insert_message(unsigned int source, unsigned int type, unsigned int id,
			   unsigned int severity, int length, const char *text)
{
	unsigned int frame;

	check_allowed();
	if (debug_output)
		puts("callback: marker");
	memcpy(&frame, text + 4, sizeof(frame));
	printf("marker %u [%s]\n", frame, text + 8);
}

static void get_label(unsigned int type, unsigned int name, int size, int *length, char *label)
{
	*label = '\0';
}

void glBindFramebuffer(unsigned int target, unsigned int name)
{
	framebuffer = name;
}

void glFinish(void)
{
}

void glDrawArrays(unsigned int mode, int first, int count)
{
	if (mode != 4 || first != -1 || count != 3)
		puts("wrong arguments");
}

void glClearBufferfi(unsigned int buffer, int index, float depth, int stencil)
{
	if (buffer != 1 || index != 2 || depth != 0.5F || stencil != 4)
		puts("wrong arguments");
}

void glPushDebugGroup(unsigned int source, unsigned int id, int length, const char *name)
{
	if (debug_output)
		printf("callback: %s\n", name);
}

void glPopDebugGroup(void)
{
}

void glNewList(unsigned int list, unsigned int mode)
{
	in_begin_or_list = 1;
}

void glEndList(void)
{
	in_begin_or_list = 0;
}

#define ENTRY(name) { #name, name }

void *eglGetProcAddress(const char *name)
{
	static const struct {
		const char *name;
		void *function;
	} entries[] = {
		{ "eglSwapBuffersWithDamageKHR", swap_with_damage },
		{ "eglQuerySurface", query_surface },
		{ "glGetString", get_string },
		{ "glGetIntegerv", get_integer },
		{ "glIsEnabled", is_enabled },
		{ "glDisable", disable },
		{ "glDebugMessageInsert", insert_message },
		{ "glGetObjectLabel", get_label },
		ENTRY(eglMakeCurrent),
		ENTRY(eglDestroyContext),
		ENTRY(eglSwapBuffers),
		ENTRY(glEnable),
		ENTRY(glBindFramebuffer),
		ENTRY(glFinish),
		ENTRY(glDrawArrays),
		ENTRY(glClearBufferfi),
		ENTRY(glPushDebugGroup),
		ENTRY(glPopDebugGroup),
		ENTRY(glNewList),
		ENTRY(glEndList),
	};

	for (size_t i = 0; i < sizeof(entries) / sizeof(*entries); i++)
		if (!strcmp(name, entries[i].name))
			return entries[i].function;
	return NULL;
}
