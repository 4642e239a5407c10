// SPDX-License-Identifier: GPL-2.0
/* The GL extensions that the scenes use. */
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>

#include "draw.h"

#include <GLES2/gl2ext.h>

static PFNGLPUSHDEBUGGROUPKHRPROC push_group;
static PFNGLPOPDEBUGGROUPKHRPROC pop_group;
static PFNGLOBJECTLABELKHRPROC label_object;
static PFNGLGENQUERIESEXTPROC make_queries;
static PFNGLBEGINQUERYEXTPROC begin_query;
static PFNGLENDQUERYEXTPROC end_query;
static PFNGLGETQUERYOBJECTUI64VEXTPROC read_query;
static GLuint query;

#define LOOK_UP(function, name) ((function) = (typeof(function))eglGetProcAddress(name))

void extensions__look_up(void)
{
	LOOK_UP(push_group, "glPushDebugGroupKHR");
	LOOK_UP(pop_group, "glPopDebugGroupKHR");
	LOOK_UP(label_object, "glObjectLabelKHR");
	LOOK_UP(make_queries, "glGenQueriesEXT");
	LOOK_UP(begin_query, "glBeginQueryEXT");
	LOOK_UP(end_query, "glEndQueryEXT");
	LOOK_UP(read_query, "glGetQueryObjectui64vEXT");
}

void debug__push_group(const char *name)
{
	push_group(GL_DEBUG_SOURCE_APPLICATION_KHR, 0, -1, name);
}

void debug__pop_group(void)
{
	pop_group();
}

void debug__label_program(GLuint program, const char *name)
{
	label_object(GL_PROGRAM_KHR, program, -1, name);
}

int timer__begin(void)
{
	if (!query) {
		if (!strstr((const char *)glGetString(GL_EXTENSIONS),
			    "GL_EXT_disjoint_timer_query"))
			return draw_error("--timer needs GL_EXT_disjoint_timer_query");
		make_queries(1, &query);
	}
	begin_query(GL_TIME_ELAPSED_EXT, query);
	return 0;
}

void timer__end(void)
{
	end_query(GL_TIME_ELAPSED_EXT);
}

uint64_t timer__nanoseconds(void)
{
	GLuint64 nanoseconds = 0;

	read_query(query, GL_QUERY_RESULT_EXT, &nanoseconds);
	return nanoseconds;
}
