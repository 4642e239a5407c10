// SPDX-License-Identifier: GPL-2.0
/* Two frames of old desktop GL in a debug context. It prints all that it can observe. */
#include <stdio.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#define GL(name) ((typeof(name) *)eglGetProcAddress(#name))

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
			  const char *text, const void *data)
{
	printf("callback: %s\n", text);
}

static void draw_frame(void)
{
	GLubyte pixel[4];
	GLint nr_logged;

	GL(glPushDebugGroup)(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "group");
	GL(glClear)(GL_COLOR_BUFFER_BIT);
	GL(glBegin)(GL_TRIANGLES);
	GL(glCallList)(1);
	GL(glEnd)();
	GL(glCallList)(2);
	GL(glPopDebugGroup)();

	/* An error of the program's own must still be there after a draw. */
	GL(glEnable)(0);
	GL(glDrawArrays)(GL_TRIANGLES, 0, 0);
	printf("error: %#x\n", GL(glGetError)());
	GL(glFinish)();

	GL(glReadPixels)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
	GL(glGetIntegerv)(GL_DEBUG_LOGGED_MESSAGES, &nr_logged);
	printf("red: %d, logged: %d, error: %#x, debug output: %d\n", pixel[0], nr_logged,
	       GL(glGetError)(), GL(glIsEnabled)(GL_DEBUG_OUTPUT));
}

int main(void)
{
	static const EGLint wanted[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE };
	static const EGLint size[] = { EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE };
	static const EGLint debug[] = { EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE };
	EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
	EGLSurface surface;
	EGLConfig config;
	EGLint nr;

	if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
	    !eglChooseConfig(display, wanted, &config, 1, &nr))
		return 1;
	surface = eglCreatePbufferSurface(display, config, size);
	if (!eglMakeCurrent(display, surface, surface,
			    eglCreateContext(display, config, NULL, debug)))
		return 1;
	printf("EGL error: %#x\n", eglGetError());

	GL(glNewList)(1, GL_COMPILE);
	GL(glVertex2f)(-1, -1);
	GL(glVertex2f)(3, -1);
	GL(glVertex2f)(-1, 3);
	GL(glEndList)();
	GL(glNewList)(2, GL_COMPILE);
	GL(glClear)(GL_DEPTH_BUFFER_BIT);
	GL(glEndList)();

	draw_frame();
	GL(glDebugMessageCallback)(print_message, NULL);
	draw_frame();
	return 0;
}
