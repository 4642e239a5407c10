// SPDX-License-Identifier: GPL-2.0
/*
 * usage: player ROUTE STEP...
 * A GL program that makes the calls that its arguments name. ROUTE is how it finds them:
 * link (if built with LINKED), dlsym or getproc; or plugin, which loads the linked build.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mock_egl.h"

#define APPLICATION 0x824a
#define POINTER(name) typeof(name) *name##_;

static struct {
	MOCK_FUNCTIONS(POINTER)
	POINTER(eglGetProcAddress)
} gl;

static __thread char *context = (char *)0x100;
static __thread void *surface;

int play(char **steps);

static void find_functions(const char *route)
{
#ifdef LINKED
#define FIND(name) gl.name##_ = name;
	gl.eglGetProcAddress_ = eglGetProcAddress;
#else
#define FIND(name) \
	gl.name##_ = strcmp(route, "dlsym") ? gl.eglGetProcAddress_(#name) : dlsym(egl, #name);
	void *egl;

	if (dlsym(RTLD_DEFAULT, "eglSwapBuffers") || !dlerror())
		puts("found EGL before loading it");
	egl = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
	gl.eglGetProcAddress_ = dlsym(egl, "eglGetProcAddress");
#endif
	MOCK_FUNCTIONS(FIND)
}

static void make_current(void *new_surface)
{
	surface = new_surface;
	gl.eglMakeCurrent_(NULL, surface, surface, context);
}

static void *load_in_thread(void *unused)
{
	context += 0x100;
	make_current(NULL);
	gl.glDrawArrays_(4, -1, 3);
	gl.glFinish_();
	return NULL;
}

static void swap_with_damage(void)
{
	unsigned int (*swap)(void *display, void *surface, const int *rectangles,
			     int nr) = gl.eglGetProcAddress_("eglSwapBuffersWithDamageKHR");

	swap(NULL, surface, NULL, 0);
}

static void take_step(const char *step)
{
	pthread_t thread;

	if (!strcmp(step, "window"))
		make_current(WINDOW);
	else if (!strcmp(step, "pbuffer"))
		make_current(PBUFFER);
	else if (!strcmp(step, "next-context"))
		context++;
	else if (!strcmp(step, "previous-context"))
		context--;
	else if (!strcmp(step, "destroy"))
		gl.eglDestroyContext_(NULL, context);
	else if (!strcmp(step, "swap"))
		gl.eglSwapBuffers_(NULL, surface);
	else if (!strcmp(step, "damage"))
		swap_with_damage();
	else if (!strcmp(step, "bad-swap"))
		printf("swap gave %u\n", gl.eglSwapBuffers_(NULL, NULL));
	else if (!strcmp(step, "finish"))
		gl.glFinish_();
	else if (!strcmp(step, "draw"))
		gl.glDrawArrays_(4, -1, 3);
	else if (!strcmp(step, "clear"))
		gl.glClearBufferfi_(1, 2, 0.5F, 4);
	else if (!strcmp(step, "fbo"))
		gl.glBindFramebuffer_(0, 1);
	else if (!strcmp(step, "debug"))
		gl.glEnable_(0x92e0);
	else if (*step == '+')
		gl.glPushDebugGroup_(APPLICATION, 0, -1, step + 1);
	else if (!strcmp(step, "bad-push"))
		gl.glPushDebugGroup_(0, 0, -1, "refused");
	else if (!strcmp(step, "-"))
		gl.glPopDebugGroup_();
	else if (!strcmp(step, "list"))
		gl.glNewList_(1, 0);
	else if (!strcmp(step, "end-list"))
		gl.glEndList_();
	else if (!strcmp(step, "loader") && !pthread_create(&thread, NULL, load_in_thread, NULL))
		pthread_join(thread, NULL);
	else if (!strcmp(step, "fork") && fork())
		wait(NULL);
	else if (!strcmp(step, "many-swaps"))
		for (int i = 0; i < 100000; i++)
			gl.eglSwapBuffers_(NULL, surface);
	else if (!strcmp(step, "read"))
		getchar();
	else if (!strcmp(step, "next"))
		printf("next is %s\n", dlsym(RTLD_NEXT, "ioctl") == dlsym(RTLD_DEFAULT, "ioctl") ?
					       "the first" :
					       "a later one");
}

int play(char **steps)
{
	find_functions(*steps);
	while (*++steps)
		take_step(*steps);
	return 0;
}

int main(int argc, char **argv)
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	if (strcmp(argv[1], "plugin"))
		return play(argv + 1);
	return ((typeof(play) *)dlsym(dlopen("plugin.so", RTLD_NOW | RTLD_LOCAL), "play"))(argv +
											   1);
}
